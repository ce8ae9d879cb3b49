"""Finds the arguments that `ros2 launch` would drop without a word."""

from collections.abc import Collection, Iterable, Iterator

from cairn.vocabulary.calls import did_you_mean

_OF_LAUNCH_ITSELF = ("launch-prefix", "launch-prefix-filter", "sigterm_timeout", "sigkill_timeout")


def complaints(typed: Iterable[str], declared: Collection[str]) -> Iterator[str]:
    """They are no refusals, for a launch file that includes Cairn's has arguments of its own."""
    for argument in typed:
        name = argument.partition(":=")[0]
        if name not in declared and name not in _OF_LAUNCH_ITSELF:
            yield f"Cairn ignores the argument {name}{did_you_mean(name, declared)}"

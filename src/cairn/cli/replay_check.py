"""`cairn replay --check`, in words."""

from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path

from cairn.config.documents import read_document
from cairn.config.loading import flattened
from cairn.config.root import Config
from cairn.recording.bag import Bag
from cairn.recording.checking import Difference, check

_INEXACT = (
    "This bag lacks the start of the run, some Percepts or safety/journal, so the reflexes may"
    " differ for want of what they knew then."
)


def check_and_tell(bag: Bag, config: str | None) -> int:
    finding = check(bag, {} if config is None else _settings_in(Path(config)))
    same = f"{finding.decisions} ticks, {finding.by_reflexes} of them with a reflex at work"
    if finding.difference is None:
        print(f"Today's reflexes decide the same in all {same}.")
        return 0
    print(_in_words(finding.difference))
    print(f"Before that they decide the same in {same}.")
    if not finding.is_exact:
        print(_INEXACT)
    return 1


def _settings_in(file: Path) -> dict[str, object]:
    """Only those that it names."""
    return dict(flattened(read_document(file, Config).model_dump(mode="json", exclude_unset=True)))


def _in_words(difference: Difference) -> str:
    body, (x, y, z) = difference.percept.body, difference.percept.body.block
    cause = f" ({difference.cause})" if difference.cause else ""
    lines = [
        f"First difference at tick {difference.percept.tick}, {difference.seconds:.1f} s into the"
        f" bag: at {x} {y} {z}, health {body.health:.3g}, food {body.food}.",
    ]
    for label, decision, why in (
        ("recorded:", difference.recorded, ""),
        ("today:", difference.today, cause),
    ):
        lines.append(f"  {label:10}{decision.reflex or 'no reflex'}{why}")
        for name in difference.channels:
            lines.append(f"    {name}: {_brief(getattr(decision.command, name))}")
    return "\n".join(lines)


def _brief(value: object) -> str:
    if isinstance(value, Enum):
        return value.name.lower()
    if is_dataclass(value):
        parts = (f"{each.name} {_brief(getattr(value, each.name))}" for each in fields(value))
        return ", ".join(parts)
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)

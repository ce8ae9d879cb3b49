"""The kinds of trial. Each lays out a scenario on the flat world by the throw of seeded dice."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from cairn.bench.scenarios.schema import Scenario
from cairn.bench.survival import fights, hazards
from cairn.vocabulary.codes import InputError

Kind = Callable[[Random], Scenario]
KINDS: dict[str, Kind] = {kind.__name__: kind for kind in (*hazards.KINDS, *fights.KINDS)}
GROUPS = {
    "hazards": [kind.__name__ for kind in hazards.KINDS],
    "fights": [kind.__name__ for kind in fights.KINDS],
}


class Trial(NamedTuple):
    kind: str
    seed: int

    def __str__(self) -> str:
        return f"{self.kind}+{self.seed}"

    def lay_out(self) -> tuple[Scenario, float]:
        """The scenario, and the yaw that the bot starts with."""
        dice = Random(str(self))
        return KINDS[self.kind](dice), dice.uniform(-180, 180)


def trials_of(names: Sequence[str], seeds: Sequence[int]) -> list[Trial]:
    """`names` are of kinds or of groups; none means every kind."""
    kinds = dict.fromkeys(kind for name in names or KINDS for kind in GROUPS.get(name, [name]))
    if unknown := [kind for kind in kinds if kind not in KINDS]:
        raise InputError(f"There is no kind of trial called {unknown[0]!r}: see --dry-run.")
    return [Trial(kind, seed) for kind in kinds for seed in seeds]

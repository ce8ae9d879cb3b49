"""One run of a skill: where its progress and its checkpoint go."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.vocabulary.outcome import Checkpoint, Outcome, Progress
from cairn.vocabulary.skills import Skill
from cairn.world.view import View

Routines = dict[type[Skill], Callable[[Pilot, Any, "Job"], Ticks[str]]]
Preconditions = dict[type[Skill], Callable[[View, Any, Checkpoint], object]]
"""Each raises `Failure` if its skill cannot start."""


class Listener(Protocol):
    def report(self, feedback: Progress) -> None: ...
    def finish(self, result: Outcome) -> None: ...


class Job:
    def __init__(self, resume: Checkpoint) -> None:
        self.progress = Progress(state=resume)
        self.signs_of_life = 0

    @property
    def state(self) -> Checkpoint:
        return self.progress.state

    @state.setter
    def state(self, state: Checkpoint) -> None:
        self.progress = replace(self.progress, state=state)

    def fix_target(self, have: int, more: int) -> int:
        """The count to end with. A resumed job keeps the one that it began with."""
        self.state = replace(self.state, target=self.state.target or have + more)
        return self.state.target

    def fix_baseline(self, have: int) -> int:
        """The count at the start, before any interruption."""
        baseline = have if self.state.baseline is None else self.state.baseline
        self.state = replace(self.state, baseline=baseline)
        return baseline

    def fix_anchor(self, here: BlockPos) -> BlockPos:
        """Where it began, before any interruption."""
        x, y, z = self.state.anchor or here
        self.state = replace(self.state, anchor=(x, y, z))
        return x, y, z

    def still_going(self) -> None:
        """Tells the watchdog that waiting, as for a bite or for morning, is part of the work."""
        self.signs_of_life += 1

    def report(self, done: int, total: int, note: str) -> None:
        self.progress = Progress(max(0, min(done, total)), total, note, self.state)

"""Ends a circle of being preempted and resuming that gets nowhere."""

import math

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.goals.recovery import GivenUp
from cairn.navigation.geology import is_underground
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Outcome, Progress
from cairn.vocabulary.skills import Collect, Explore, Flee, Skill, Sleep
from cairn.world.description import is_night
from cairn.world.view import View

_PREEMPTIONS = 4
_PATIENCE_TICKS = 45 * TICKS_PER_SECOND
"""One fight can preempt a skill many times in a few seconds."""
_CALM_TICKS = 5 * TICKS_PER_SECOND
_DETOURS = 2
_LOSSES = 8


class Standoff:
    """Lasts for one step."""

    def __init__(self, step: Skill) -> None:
        self._step = step
        self._least_left = math.inf
        self._fruitless: list[Outcome] = []
        self._detours = 0
        self._losses = 0
        self._lost_at: Progress | None = None

    def outlasts(self, outcome: Outcome, progress: Progress) -> bool:
        """Whether a node or the connection failed, and not the step, unless that always does it."""
        if outcome.code != Code.NOT_READY:
            return outcome.code == Code.DISCONNECTED
        self._losses = self._losses + 1 if progress == self._lost_at else 1
        self._lost_at = progress
        return self._losses < _LOSSES

    def note(self, preempted: Outcome, progress: Progress, began: int) -> None:
        if not preempted.reason:
            return  # It was not safety, but another mission.
        left = progress.total - progress.done
        # A step with no end in sight, such as following, is doing its work whenever it runs.
        if left < self._least_left if progress.total else preempted.tick - began >= _CALM_TICKS:
            self._least_left = left if progress.total else self._least_left
            self._fruitless, self._detours = [], 0
        else:
            self._fruitless.append(preempted)

    def detour(self, view: View) -> Skill | None:
        """What to try before the step is resumed, if it is time to. In the end it gives up."""
        if len(self._fruitless) < _PREEMPTIONS:
            return None
        first, *_, last = self._fruitless
        if last.tick - first.tick < _PATIENCE_TICKS:
            return None
        self._fruitless, self._detours = [], self._detours + 1
        if self._detours > _DETOURS:
            raise GivenUp(Code.PREEMPTED, f"safety keeps stopping {self._step} ({last.reason})")
        if self._detours == _DETOURS and is_night(view) and not is_underground(view):
            return Sleep(shelter=True)
        # From elsewhere, other blocks are the nearest and another way is the shortest.
        return Explore(distance=48) if isinstance(self._step, Collect) else Flee(distance=32)

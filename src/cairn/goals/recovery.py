"""Mends failed steps with the table in `remedies`, and knows when to give up."""

from collections import defaultdict
from collections.abc import Callable

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.goals.crew import Waits
from cairn.goals.remedies import remedies_for
from cairn.memory.memory import Memory
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import harvest_of
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Collect, Skill
from cairn.world.view import View

MAX_DEPTH = 8
_REPEATS = 3
_MEMORY_TICKS = 60 * TICKS_PER_SECOND
_NO_WAY = (Code.NO_PATH, Code.NOT_FOUND, Code.MISSING_ITEM, Code.STUCK)


class GivenUp(Failure):
    """No outer step may try to mend it."""


class Setbacks:
    """Notices when recovery is going round in a circle."""

    def __init__(self) -> None:
        self._ticks: dict[tuple[str, Code, int], list[int]] = defaultdict(list)

    def note(self, step: Skill, failure: Failure, view: View) -> None:
        """Raises the failure for good if it is the third of its kind within a minute."""
        # Running out of one vein after another is progress, and not the same failure.
        drops = harvest_of(view.game, step.block).drops if isinstance(step, Collect) else ()
        ticks, now = self._ticks[str(step), failure.code, count_of(view, drops)], view.percept.tick
        ticks.append(now)
        recent = sum(now - each <= _MEMORY_TICKS for each in ticks)
        # Slow failures never come three to a minute, and must not go on for ever either.
        if recent >= _REPEATS or len(ticks) > MAX_DEPTH:
            raise GivenUp(failure.code, failure.reason)

    def forget(self, step: Skill) -> None:
        """It was a remedy or a part of a long job, and has come right."""
        for key in [key for key in self._ticks if key[0] == str(step)]:
            del self._ticks[key]


class Recovery:
    """Lasts for one mission."""

    def __init__(self, run: Callable[[Skill], Waits[object]], memory: Memory) -> None:
        self._remedies = remedies_for(memory)
        self.setbacks = Setbacks()
        self._run = run
        self._depth = 0
        self._on_the_spot = False

    def mend(self, skill: Skill, failure: Failure, view: View) -> Waits[None]:
        """Returns once `skill` is worth another try, and raises if it is not."""
        remedy = self._remedies.get(failure.code)
        barred = self._depth >= MAX_DEPTH or (self._on_the_spot and failure.code in _NO_WAY)
        if remedy is None or barred or (steps := remedy.steps(view, skill)) is None:
            raise failure
        self.setbacks.note(skill, failure, view)
        before = self._depth, self._on_the_spot
        self._depth, self._on_the_spot = self._depth + 1, self._on_the_spot or remedy.on_the_spot
        try:
            for step in steps:
                yield from self._run(step)
        except Failure as further:
            if remedy.on_the_spot and further.code in _NO_WAY:
                raise Failure(Code.NO_PATH, f"{failure.reason}, and {further.reason}") from None
            raise
        finally:
            self._depth, self._on_the_spot = before

"""How far a plan has got, so that planning again does not mean doing it all again."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from cairn.skills.stores.stock import count_of
from cairn.vocabulary.materials import harvest_of, members, parts_of
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import (
    Attack,
    BuildFromSchematic,
    Collect,
    DigDown,
    DigUp,
    Farm,
    FishAndDeposit,
    Follow,
    Give,
    Goto,
    Obtain,
    Place,
    Skill,
)
from cairn.world.view import View

_NEARBY = 8


@dataclass(slots=True)
class Course:
    steps: list[Skill] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    """One for each step that is finished."""
    earlier: list[str] = field(default_factory=list)
    """The same for the steps of earlier plans."""
    rounds: int = 0
    """How often the planner has been asked."""
    from_model: bool = False
    """Unlike the grammar, the model may plan otherwise when it is asked again."""
    more: bool = False
    """After these steps the goal needs another plan."""
    plan_id: int = 0
    answer: str = ""
    """What the model has said in chat."""
    _gains: list[tuple[Collect | Obtain, int]] = field(default_factory=list)
    """How much of what each finished step brought was still carried when the next began."""
    _deaths: int = 0

    @property
    def finished(self) -> list[Skill]:
        return self.steps[: len(self.reasons)]

    @property
    def left(self) -> list[Skill]:
        return self.steps[len(self.reasons) :]

    @property
    def obtains_ahead(self) -> list[Obtain]:
        """Those that directly follow the step under way, and can share its trips."""
        run = takewhile(lambda step: isinstance(step, Obtain), self.left[1:])
        return [step for step in run if isinstance(step, Obtain)]

    def sequel(self, steps: Iterable[Skill] = ()) -> "Course":
        """The next plan for the same goal."""
        return Course(list(steps), earlier=[*self.earlier, *self.reasons], rounds=self.rounds)

    def slack(self, step: Skill) -> float:
        """How far from where it left off `step` can just as well go on."""
        if isinstance(step, DigDown | DigUp):
            return 0
        was_sent = any(isinstance(each, Goto) for each in self.finished)
        is_local = was_sent or isinstance(step, Attack | Farm | Place)
        return _NEARBY if is_local and not isinstance(step, Goto | Follow | Give) else math.inf

    def take_stock(self, view: View) -> None:
        self._deaths = view.percept.body.deaths
        gathering = (step for step in self.finished if isinstance(step, Collect | Obtain))
        self._gains = [(step, min(step.count, held_for(view, step))) for step in gathering]

    def repairs(self, view: View) -> Iterator[tuple[Skill, Checkpoint]]:
        """The finished steps that a death has undone: lost items, and the last journey."""
        if view.percept.body.deaths == self._deaths:
            return
        for step, kept in self._gains:
            if held_for(view, step) < kept:
                yield step, Checkpoint(target=kept)
        for journey in [step for step in self.finished if isinstance(step, Goto)][-1:]:
            yield journey, Checkpoint()

    def in_words(self) -> str:
        """For the model, which sees only the goal and the situation otherwise."""
        done = f" Done already (repeat only what is lost): {', '.join(map(str, self.finished))}."
        stopped = f" It stopped at: {self.left[0]}." if self.left else ""
        return done * bool(self.finished) + stopped


def carried_over(step: Skill, state: Checkpoint, view: View) -> Checkpoint:
    """What still holds of a checkpoint when the bot may be elsewhere, and may have lost all."""
    if isinstance(step, Collect | Obtain):
        return Checkpoint(target=min(state.target, held_for(view, step) + step.count))
    if not step.primitive or isinstance(step, BuildFromSchematic | FishAndDeposit):
        return state
    return replace(state, placed=(), anchor=(), baseline=None)


def held_for(view: View, step: Collect | Obtain) -> int:
    """How many of what it gathers are carried. A kit counts by its scarcest part."""
    if isinstance(step, Collect):
        return count_of(view, harvest_of(view.game, step.block).drops)
    return min(count_of(view, members(view.game, part)) for part in parts_of(step.item))

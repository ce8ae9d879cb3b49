"""One goal in the executive's queue."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cairn.goals.course import Course
from cairn.goals.crew import Errand
from cairn.vocabulary.missions import MissionResult
from cairn.vocabulary.outcome import Checkpoint, Progress
from cairn.vocabulary.plans import PlanReply
from cairn.vocabulary.skills import Follow, Logout, Skill
from cairn.world.percept import Percept


class Origin(StrEnum):
    USER = "user"
    RULE = "rule"
    UPKEEP = "upkeep"
    OWN = "own"


@dataclass(frozen=True, slots=True)
class Hold:
    """Keeps a goal waiting while later ones go ahead."""

    reason: str
    is_over: Callable[[], bool] | None = None
    """Without it, the hold lasts until an owner says to go on."""
    is_wary: bool = False
    """Something is amiss, so rules and all but vital chores wait too."""


class Start(NamedTuple):
    """What a mission's time and deaths are counted from."""

    tick: int = 0
    deaths: int = 0


@dataclass(eq=False)
class Mission:
    goal: str | Skill
    """Words, or a skill that the executive itself serves."""
    timeout: float = 0.0
    resume: Checkpoint = field(default_factory=Checkpoint)
    on_end: Callable[["Mission"], None] = lambda _: None
    origin: Origin = Origin.USER
    speaker: str = ""
    """The owner who said it in chat, if that is where it came from."""
    course: Course = field(default_factory=Course)
    """Where it has steps from the start, the planner is not asked."""
    urgent: bool = False
    """It goes before what is under way, and no rule interrupts it."""
    thinking: bool = False
    """It may be a mere question, so the planner is asked without waiting for its turn."""
    kept: Mapping[str, int] = field(default_factory=dict)
    """What it may not use up."""
    restored: bool = False
    """It is left over from an earlier run."""
    key: str = ""
    """By which its sender can ask for it again."""

    start: Start | None = None
    """None until it has had its turn."""
    hold: Hold | None = None
    errand: Errand | None = None
    left_off: Percept | None = None
    """When it lost the controls to another mission."""
    step: str = ""
    progress: Progress = field(default_factory=Progress)
    replies: list[PlanReply] = field(default_factory=list)
    settled: str = ""
    """The goal as a !command with every choice made, once it has made any."""
    result: MissionResult | None = None

    @property
    def needs_no_turn(self) -> bool:
        left = self.course.left
        return bool(left) and not (self.course.more or any(step.moves_body for step in left))

    @property
    def is_unasked(self) -> bool:
        return self.origin in (Origin.UPKEEP, Origin.OWN)

    @property
    def is_endless(self) -> bool:
        return any(isinstance(step, Follow) and not step.seconds for step in self.course.left[:1])

    @property
    def is_leaving(self) -> bool:
        return any(isinstance(step, Logout) for step in self.course.left[:1])

    @property
    def running(self) -> Skill | None:
        """The primitive skill that was last started for it."""
        return self.errand.skill if self.errand else None

    @property
    def is_between_steps(self) -> bool:
        return self.errand is not None and self.errand.outcome is not None

"""What a team's work is made of. All times are the team's game seconds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from operator import attrgetter

from cairn.game.geometry import Vec3
from cairn.vocabulary.codes import Code


class TaskState(IntEnum):
    WAITING = 0
    """For a task that it comes after."""
    READY = 1
    RUNNING = 2
    DONE = 3
    FAILED = 4


@dataclass(frozen=True, slots=True)
class Part:
    """One bot's share of a task."""

    goal: str
    """Sent as a Mission. In a task of several parts, {bot0}, {bot1}... stand for their bots."""
    bots: tuple[str, ...] = ()
    """Only these may do it. Empty for any."""
    same_as: str = ""
    """Only the bot that did this task may do it. That task then comes first."""
    same_as_part: int = 0
    needs: Mapping[str, int] = field(default_factory=dict)
    """Only a bot that carries all this may do it."""
    wants: Mapping[str, int] = field(default_factory=dict)
    """A bot that carries this is preferred: another has to fetch it first."""
    place: Vec3 | None = None

    @property
    def skill(self) -> str:
        """The name of its !command, or "" for a goal in words."""
        return self.goal[1:].partition(" ")[0] if self.goal[0] == "!" else ""


@dataclass(frozen=True, slots=True)
class Happening:
    at: float
    what: str
    """started, done, failed or released."""
    bots: tuple[str, ...] = ()
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Task:
    id: str
    title: str
    parts: tuple[Part, ...] = ()
    """One for each bot that it needs at once. With none it is a milestone: see `conclude`."""
    after: tuple[str, ...] = ()
    estimate: float = 10.0
    timeout: float = 0.0
    """For each attempt; 0 is no limit."""
    priority: int = 0
    """Higher goes first, under any policy."""
    max_attempts: int = 3
    origin: str = ""
    """What made it, such as a decomposer or the model."""
    job: str = ""
    """The milestone that it serves."""
    notes: Mapping[str, str | int] = field(default_factory=dict)
    """For its maker's own use."""

    # The graph alone sets the rest.
    state: TaskState = TaskState.WAITING
    order: tuple[int, ...] = ()
    """Sorts tasks as they were given, with the pieces of a split task in its place."""
    starts: int = 0
    attempts: int = 0
    """How many have failed."""
    crew: tuple[str, ...] = ()
    """The bot of each part, while it runs and once it is done."""
    at_work: tuple[str, ...] = ()
    """Those of the crew that have not finished their part."""
    started: float = 0.0
    failed_by: tuple[str, ...] = ()
    not_before: float = 0.0
    code: Code = Code.NONE
    reason: str = ""
    """With `code`, how the last attempt ended."""
    history: tuple[Happening, ...] = ()

    def goal_of(self, bot: str) -> str:
        """What is sent to one of the crew."""
        goal = self.parts[self.crew.index(bot)].goal
        if len(self.crew) > 1:
            for index, name in enumerate(self.crew):
                goal = goal.replace(f"{{bot{index}}}", name)
        return goal


BY_ORDER = attrgetter("order")


@dataclass(frozen=True, slots=True)
class Worker:
    """What the scheduler knows of a bot. The graph knows whether it has a task."""

    name: str
    position: Vec3 = (0.0, 0.0, 0.0)
    inventory: Mapping[str, int] = field(default_factory=dict)
    absent: str = ""
    """Why it takes no task now, in words that follow its name: "is not in the world"."""
    forbidden: frozenset[str] = frozenset()
    """The skills that it may not use."""


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of one bot's time on one task."""

    bot: str
    task: str
    title: str
    start: float
    end: float
    outcome: str
    """running, done, failed or released."""
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Edit:
    at: float
    verb: str
    """insert, move, delete or split."""
    tasks: tuple[str, ...]
    why: str = ""

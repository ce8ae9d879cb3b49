"""A team as people see it: on its topic, in the dashboard, in `cairn status` and in the report."""

from dataclasses import dataclass

from cairn.game.geometry import Vec3
from cairn.team.tasks import Span, TaskState


@dataclass(frozen=True, slots=True)
class TaskView:
    id: str
    title: str
    state: TaskState
    after: tuple[str, ...] = ()
    """Those that are shown too."""
    goals: tuple[str, ...] = ()
    """One for each bot that it needs. A milestone has none."""
    crew: tuple[str, ...] = ()
    attempts: int = 0
    """How many have failed."""
    estimate: float = 0.0
    reason: str = ""
    """How the last attempt ended."""
    blockers: tuple[str, ...] = ()
    """What keeps it from starting, in words."""
    stuck: bool = False
    """It cannot start as things stand: it, or a task before it, has failed or has no able bot."""


@dataclass(frozen=True, slots=True)
class BotView:
    name: str
    ros_namespace: str = ""
    task: str = ""
    """The id of the task that it works on."""
    step: str = ""
    absent: str = ""
    """Why it takes no task now, if so."""
    position: Vec3 = (0.0, 0.0, 0.0)
    health: float = 0.0
    food: int = 0
    deaths: int = 0


@dataclass(frozen=True, slots=True)
class TeamState:
    """Of a large graph, only the tasks round the work in hand and the latest spans are carried."""

    goal: str = ""
    policy: str = ""
    game_seconds: float = 0.0
    """The clock that the spans are timed by."""
    counts: tuple[int, ...] = (0, 0, 0, 0, 0)
    """Of all tasks, shown or not, how many are waiting, ready, running, done and failed."""
    tasks: tuple[TaskView, ...] = ()
    bots: tuple[BotView, ...] = ()
    spans: tuple[Span, ...] = ()
    spans_left_out: int = 0
    note: str = ""
    """What the coordinator is doing, or how the goal ended."""
    ended: bool = False
    ok: bool = False
    llm_calls: int = 0
    cost_usd: float = 0.0

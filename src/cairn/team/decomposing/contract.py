"""What a decomposer is given, and what it gives back.

A job is one step of the team's goal. In the graph it is a milestone, which waits for the tasks
that its decomposer makes. A decomposer is a plain function, with no state but the job's notes.
It looks at the job when its turn comes, whenever one of its tasks ends or a bot comes or goes,
and once a game second. It returns the tasks to add, and may edit the graph too.

The job is done once a look adds nothing and no task is open. A task that fails does not fail the
job: the decomposer makes up for it, or raises `Failure`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel

from cairn.config.root import Config
from cairn.game.game import Game
from cairn.team.graph import TaskGraph
from cairn.team.tasks import Task, TaskState
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.missions import MissionResult, Status
from cairn.vocabulary.skills import Skill

OPEN = (TaskState.WAITING, TaskState.READY, TaskState.RUNNING)


class Brief(BaseModel):
    """What a milestone asks for."""

    calls: tuple[SkillCall, ...]
    bot: str = ""
    crew: int = 0
    follows: str = ""
    """The job whose bots go on with this one."""

    @classmethod
    def of(cls, milestone: Task) -> "Brief":
        return cls.model_validate_json(str(milestone.notes["brief"]))


def milestone(
    task_id: str,
    calls: Sequence[Skill],
    after: Iterable[str] = (),
    *,
    bot: str = "",
    crew: int = 0,
    follows: str = "",
) -> Task:
    """A job. A decomposer may add these too, and they are decomposed in their turn."""
    brief = Brief(calls=tuple(map(SkillCall.of, calls)), bot=bot, crew=crew, follows=follows)
    title = ", ".join(map(str, calls))
    return Task(task_id, title, (), tuple(after), notes={"brief": brief.model_dump_json()})


@dataclass(slots=True)
class Job:
    id: str
    calls: tuple[Skill, ...]
    """One, but for several `obtain` in a row."""
    tasks: list[Task] = field(default_factory=list)
    """All that it has had, in their order, but for those that were deleted."""
    open: list[Task] = field(default_factory=list)
    """Those that run or still may. One that waits for a failed one is deleted after the look."""
    notes: dict[str, str | int | float] = field(default_factory=dict)
    """Stored with the graph. Keep absolute targets here."""
    results: Mapping[str, tuple[MissionResult, ...]] = field(default_factory=dict)
    """By task, how its last attempt ended for each bot that saw it through."""
    crew: int = 0
    """How many bots are to do it, each in full. 0 shares it among the team."""
    bots: tuple[str, ...] = ()
    """Which, if that matters."""
    summary: str = ""
    """Set it to say how the job went. By default that is what its last task said."""

    @property
    def call(self) -> Skill:
        return self.calls[0]

    def having(self, state: TaskState) -> list[Task]:
        return [task for task in self.tasks if task.state == state]

    def new_id(self) -> str:
        self.notes["ids"] = number = int(self.notes.get("ids", 0)) + 1
        return f"{self.id}.{number}"


@dataclass(frozen=True, slots=True)
class Team:
    game: Game
    config: Config
    bots: Mapping[str, Status]
    """Those that are present, in the roster's order. There is at least one."""
    graph: TaskGraph

    def finish(self, task: Task, reason: str) -> None:
        """It is not needed any more: as done if it runs, and as if it had never been if not."""
        if self.graph[task.id].state == TaskState.RUNNING:
            for bot in self.graph[task.id].at_work:
                self.graph.succeed(bot, reason)
        else:
            self.graph.delete(task.id, why=reason)

    def held(self, items: Iterable[str]) -> Counter[str]:
        """How many of `items` each bot has, for those that have any."""
        wanted = frozenset(items)
        held: Counter[str] = Counter()
        for name, status in self.bots.items():
            pairs = zip(status.items, status.counts, strict=True)
            held[name] = sum(count for item, count in pairs if item in wanted)
        return +held

    def able(self, *skills: type[Skill]) -> list[str]:
        names = {skill.name() for skill in skills}
        return [name for name, status in self.bots.items() if names.isdisjoint(status.forbidden)]


Decomposer = Callable[[Job, Team], Sequence[Task]]

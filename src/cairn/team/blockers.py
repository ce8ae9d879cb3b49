"""What keeps each task from starting, directly and through others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from cairn.team.graph import TaskGraph
from cairn.team.scheduling.matching import can_crew
from cairn.team.scheduling.offers import eligible
from cairn.team.scheduling.roll import Roll
from cairn.team.tasks import Task, TaskState, Worker
from cairn.team.wording import first_few

_NAMED = 4
"""How many of a kind are spelled out."""


@dataclass(frozen=True, slots=True)
class Blocker:
    task: str
    kind: str
    """waiting, running, failed, no_able_bot, no_free_bot, resting or milestone."""
    words: str
    through: str = ""
    """The predecessor by way of which it blocks, unless it does so directly."""


class Blockers:
    """Of the graph as it is now: make another after a change."""

    def __init__(self, graph: TaskGraph, workers: Sequence[Worker]) -> None:
        self._graph = graph
        self._roll = Roll(graph, workers)
        self._standings: dict[str, tuple[str, str]] = {}
        self._roots: dict[str, tuple[str, ...]] = {}

    def of(self, task_id: str) -> tuple[str, ...]:
        """In words, the gravest first, and with only a few of each kind spelled out."""
        direct, far = self._near(task_id), self._far(task_id)
        more = [f"waits for {len(direct) - _NAMED} more tasks"] * (len(direct) > _NAMED)
        blockers = sorted([*direct, *far], key=lambda each: not self._is_dead_end(each.task))
        unsaid = set(direct[_NAMED:])
        return (*(each.words for each in blockers if each not in unsaid), *more)

    def detailed(self, task_id: str) -> list[Blocker]:
        """Every unfinished predecessor, and the gravest few of what holds those up in the end."""
        return [*self._near(task_id), *self._far(task_id)]

    def stuck(self, task_id: str) -> bool:
        """It, or a task before it, has failed or has no able bot."""
        return task_id in self._doomed

    def _near(self, task_id: str) -> list[Blocker]:
        task = self._graph[task_id]
        if task.state == TaskState.READY:
            return [Blocker(task_id, *self._standing(task))]
        if task.state != TaskState.WAITING:
            return []
        earlier = sorted(self._unfinished(task), key=lambda each: not self.stuck(each.id))
        return [self._blocker(each) for each in earlier]

    def _far(self, task_id: str) -> list[Blocker]:
        task = self._graph[task_id]
        if task.state != TaskState.WAITING:
            return []
        ways: dict[str, Task] = {}
        for earlier in self._unfinished(task):
            for root in self._roots_of(earlier):
                ways.setdefault(root, earlier)
        roots = self._gravest(ways.keys() - set(task.after))
        return [self._blocker(self._graph[root], ways[root]) for root in roots]

    def _blocker(self, task: Task, way: Task | None = None) -> Blocker:
        kind, standing = self._standing(task)
        lead = f"through {way.title!r}, waits" if way else "waits"
        words = f"{lead} for {task.title!r}, which {standing}"
        return Blocker(task.id, kind, words, way.id if way else "")

    def _unfinished(self, task: Task) -> list[Task]:
        earlier = map(self._graph.__getitem__, task.after)
        return [each for each in earlier if each.state != TaskState.DONE]

    def _roots_of(self, start: Task) -> tuple[str, ...]:
        """The gravest few tasks at or before this one that wait for no other."""
        roots, stack = self._roots, [start]
        while start.id not in roots:
            task = stack.pop()
            if task.id in roots:
                continue
            earlier = self._unfinished(task) if task.state == TaskState.WAITING else []
            if unknown := [each for each in earlier if each.id not in roots]:
                stack += [task, *unknown]
            else:
                found = {root for each in earlier for root in roots[each.id]}
                roots[task.id] = self._gravest(found or [task.id])
        return roots[start.id]

    def _gravest(self, ids: Iterable[str]) -> tuple[str, ...]:
        def gravity(each: str) -> tuple[bool, tuple[int, ...]]:
            return not self._is_dead_end(each), self._graph[each].order

        return tuple(sorted(ids, key=gravity)[:_NAMED])

    def _is_dead_end(self, task_id: str) -> bool:
        task = self._graph[task_id]
        if task.state == TaskState.READY and task.parts:
            return not can_crew(eligible(task, self._roll))
        return task.state == TaskState.FAILED

    @cached_property
    def _doomed(self) -> set[str]:
        graph = self._graph
        suspects = (*graph.having(TaskState.FAILED), *graph.having(TaskState.READY))
        return set(graph.downstream(task.id for task in suspects if self._is_dead_end(task.id)))

    def _standing(self, task: Task) -> tuple[str, str]:
        if task.id not in self._standings:
            self._standings[task.id] = self._judge(task)
        return self._standings[task.id]

    def _judge(self, task: Task) -> tuple[str, str]:
        """A kind, and words that follow the task's title."""
        if task.state == TaskState.WAITING:
            return "waiting", "is waiting too"
        if task.state == TaskState.RUNNING:
            return "running", f"is being done by {first_few(task.at_work, _NAMED)}"
        if task.state == TaskState.FAILED:
            return "failed", f"has failed: {task.reason or task.code.name.lower()}"
        if not task.parts:
            return "milestone", "is for the coordinator to plan or to conclude"
        if self._is_dead_end(task.id):
            return "no_able_bot", f"has no able bot: {self._inability(task)}"
        if (rest := task.not_before - self._graph.now) > 0:
            return "resting", f"is tried again in {rest:.0f} s"
        if len(task.parts) > 1:
            return "no_free_bot", f"needs {len(task.parts)} bots to be free at once"
        (able,) = eligible(task, self._roll)
        if able == self._roll.everyone:
            return "no_free_bot", "needs a free bot"
        names = first_few(self._roll.names(able), _NAMED)
        return "no_free_bot", f"needs a free bot ({names} could do it)"

    def _inability(self, task: Task) -> str:
        roll = self._roll
        for part in task.parts:
            if not roll.able(part):
                refused = roll.refusals(roll.conditions(part)).items()
                reasons = (
                    f"{names[0]} {why}"
                    if len(names) == 1
                    else f"{why} ({first_few(names, _NAMED)})"
                    for why, names in refused
                )
                return "; ".join(reasons) or "the team has no bots"
        return f"it needs {len(task.parts)} at once, and too few are able"

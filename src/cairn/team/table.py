"""Holds a graph's tasks and indexes, and makes each change whole: in memory and in the store."""

import gc
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from cairn.team.ledger import Entry, Keeper, Ledger, decoded, encoded
from cairn.team.links import Links
from cairn.team.shaping import check_ties
from cairn.team.tasks import BY_ORDER, Span, Task, TaskState
from cairn.vocabulary.codes import InputError

E = TypeVar("E", bound=Entry)
_LARGE = 2000


class TaskTable:
    def __init__(self, keeper: Keeper | None = None) -> None:
        """With a keeper, goes on from what it has kept, and writes each change through to it."""
        self._keeper = keeper
        self._change: Ledger | None = None
        self._former: dict[str, Task | None] = {}
        kept = keeper.load() if keeper else Ledger()
        self.now = kept.now
        """The team's game seconds. Whoever steps the graph sets it."""
        self._log, self._notes = kept.log, kept.notes
        self._restore(kept.tasks)
        self._is_frozen = False
        self._spare_the_collector()

    def __len__(self) -> int:
        return len(self._tasks)

    def __iter__(self) -> Iterator[Task]:
        """In the given order."""
        return iter(sorted(self._tasks.values(), key=BY_ORDER))

    def __contains__(self, task_id: str) -> bool:
        return task_id in self._tasks

    def __getitem__(self, task_id: str) -> Task:
        try:
            return self._tasks[task_id]
        except KeyError:
            raise InputError(f"There is no task {task_id!r}.") from None

    def having(self, state: TaskState) -> Collection[Task]:
        """A live view: make a list of it before changing the graph."""
        return self._by_state[state].values()

    def of_job(self, job_id: str) -> list[Task]:
        """The tasks that serve a milestone, in the given order."""
        return sorted((task for task in self._tasks.values() if task.job == job_id), key=BY_ORDER)

    @property
    def busy(self) -> Mapping[str, str]:
        """The id of the task that each working bot has."""
        return self._busy

    @property
    def path_seconds(self) -> Mapping[str, float]:
        """The longest chain of estimates that starts with each unfinished task."""
        return self._links.path

    @property
    def notes(self) -> Mapping[str, str]:
        return self._notes

    def followers(self, task_id: str) -> Collection[str]:
        return self._links.followers[task_id].keys()

    def downstream(self, ids: Iterable[str], limit: int | None = None) -> list[str]:
        """These tasks, and all that come after them, nearest first."""
        return list(islice(self._links.downstream(ids), limit))

    def logged(self, kind: type[E], latest: int = sys.maxsize) -> list[E]:
        """The edits, the assignments or the ended spans, oldest first."""
        return [decoded(kind, text) for text in self._texts(kind)[-latest:]]

    def count_logged(self, kind: type[E]) -> int:
        return len(self._texts(kind))

    def spans(self, latest: int = sys.maxsize) -> list[Span]:
        """The latest of those that have ended, and then the work in hand."""
        running = ((bot, self._tasks[task_id]) for bot, task_id in self._busy.items())
        return self.logged(Span, latest) + [
            Span(bot, task.id, task.title, task.started, self.now, "running")
            for bot, task in running
        ]

    def note(self, key: str, text: str) -> None:
        """Keeps something with the graph, such as the goal."""
        with self.atomic() as change:
            change.notes[key] = text
            self._notes = self._notes | change.notes

    def clear(self) -> None:
        """Forgets everything but the time, for a new goal."""
        with self.atomic() as change:
            for task_id in list(self._tasks):
                self._set(task_id, None)
            self._restore({})
            self._log, self._notes = [], {}
            change.afresh = True

    @contextmanager
    def atomic(self) -> Iterator[Ledger]:
        """All changes within are kept together, or none if an exception leaves the block."""
        outer, former = self._change, self._former
        log, logged, notes = self._log, len(self._log), self._notes
        self._former = {}
        change = self._change = Ledger()
        try:
            yield change
            if outer is None:
                self._commit(change)
            else:
                outer.absorb(change)
                for task_id, task in self._former.items():
                    former.setdefault(task_id, task)
        except BaseException:
            if self._former:
                self._restore({**self._tasks, **self._former})
            self._log, self._notes = log[:logged], notes
            raise
        finally:
            self._change, self._former = outer, former

    def _commit(self, change: Ledger) -> None:
        if change != Ledger():
            change.now = self.now
            if self._keeper is not None:
                self._keeper.write(change)
            self._spare_the_collector()

    def _spare_the_collector(self) -> None:
        """A full garbage collection over a large graph would take longer than a round may.

        So what survives each change is put out of its sight, until the graph is small again.
        """
        was_frozen, self._is_frozen = self._is_frozen, len(self._tasks) >= _LARGE
        if was_frozen and not self._is_frozen:
            gc.unfreeze()
        if was_frozen or self._is_frozen:
            gc.collect()
            gc.freeze()

    def _restore(self, tasks: Mapping[str, Task | None]) -> None:
        self._tasks = {key: task for key, task in tasks.items() if task}
        self._by_state: list[dict[str, Task]] = [{} for _ in TaskState]
        self._busy: dict[str, str] = {}
        self._links = Links(self._tasks)
        for task in self._tasks.values():
            self._index(task)
            self._links.link(task)
            self._derive(task.id)
        self._links.measure(self._tasks)
        self._orders = max((task.order[0] for task in self._tasks.values()), default=0)

    def _next_order(self) -> tuple[int]:
        self._orders += 1
        return (self._orders,)

    def _index(self, task: Task) -> None:
        self._by_state[task.state][task.id] = task
        for bot in task.at_work:
            self._busy[bot] = task.id

    def _set(self, task_id: str, task: Task | None) -> None:
        assert self._change is not None
        old = self._tasks.get(task_id)
        self._former.setdefault(task_id, old)
        self._change.tasks[task_id] = task
        if old:
            del self._by_state[old.state][task_id]
            for bot in old.at_work:
                del self._busy[bot]
        if task:
            self._tasks[task_id] = task
            self._index(task)
        else:
            del self._tasks[task_id]

    def _put(self, task: Task) -> None:
        """For a change that leaves the task's predecessors as they are."""
        self._set(task.id, task)

    def _derive(self, task_id: str) -> None:
        """Whether a task waits or is ready follows from the others, so it is set in place.

        One task's end may free thousands, and to copy and store each would hold up the round.
        """
        task = self._tasks[task_id]
        if task.state <= TaskState.READY:
            state = TaskState.WAITING if self._links.unmet[task_id] else TaskState.READY
            del self._by_state[task.state][task_id]
            object.__setattr__(task, "state", state)
            self._by_state[state][task_id] = task

    def _note_down(self, entry: Entry) -> None:
        assert self._change is not None
        line = type(entry).__name__, encoded(entry)
        self._log.append(line)
        self._change.log.append(line)

    def _texts(self, kind: type[E]) -> list[str]:
        return [text for name, text in self._log if name == kind.__name__]

    def _reshape(self, tasks: Sequence[Task], gone: Sequence[str] = ()) -> None:
        """Adds, replaces and removes tasks that have not started."""
        ids = [task.id for task in tasks]
        old = [self._tasks[each] for each in (*ids, *gone) if each in self._tasks]
        for task in tasks:
            self._put(task)
        for each in gone:
            self._set(each, None)
        for task in old:
            self._links.unlink(task)
        for task in tasks:
            self._links.link(task)
            check_ties(task, self._tasks)
            self._derive(task.id)
        loosened = (each for task in old for each in task.after if each in self._tasks)
        self._links.measure([*ids, *loosened])

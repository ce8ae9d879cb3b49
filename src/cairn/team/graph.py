"""The one authority on a team's tasks, their dependencies and their states."""

from collections.abc import Sequence
from dataclasses import replace

from cairn.team import shaping
from cairn.team.scheduling.decisions import Assignment
from cairn.team.table import TaskTable
from cairn.team.tasks import Edit, Happening, Span, Task, TaskState
from cairn.vocabulary.codes import Code, InputError

MAX_TASKS = 100_000
_KEPT_HAPPENINGS = 40


class TaskGraph(TaskTable):
    """Each method changes all or nothing, and raises `InputError` for what it refuses.

    Tasks that run or are done cannot be edited: `release` or `cancel` a running one.
    """

    def insert(self, tasks: Sequence[Task], *, before: Sequence[str] = (), why: str = "") -> None:
        """Adds tasks, which may name each other in any order. Those in `before` wait for them."""
        self._check_new(tasks)
        with self.atomic():
            new = [shaping.as_new(task, self._next_order()) for task in tasks]
            ids = tuple(task.id for task in new)
            later = [
                replace(task, after=shaping.predecessors((), (*task.after, *ids)))
                for task in map(self._editable, dict.fromkeys(before))
            ]
            self._reshape([*new, *later])
            self._note_down(Edit(self.now, "insert", ids, why))

    def move(
        self,
        task_id: str,
        *,
        after: Sequence[str] | None = None,
        priority: int | None = None,
        why: str = "",
    ) -> None:
        """Gives a task other predecessors, or another place in the queue."""
        task = self._editable(task_id)
        moved = replace(
            task,
            after=task.after if after is None else shaping.predecessors(task.parts, after),
            priority=task.priority if priority is None else priority,
        )
        with self.atomic():
            self._reshape([moved])
            self._note_down(Edit(self.now, "move", (task_id,), why))

    def delete(self, task_id: str, *, followers: bool = False, why: str = "") -> None:
        """What came after it goes too with `followers`, and otherwise waits for what it did."""
        task = self._editable(task_id)
        gone = self.downstream([task_id]) if followers else [task_id]
        kept = () if followers else self.followers(task_id)
        with self.atomic():
            self._reshape([shaping.bypassing(self[later], task) for later in kept], gone)
            self._note_down(Edit(self.now, "delete", tuple(gone), why))

    def split(self, task_id: str, pieces: Sequence[Task], *, why: str = "") -> None:
        """Puts pieces in a task's place. One may keep its id, so one piece rewrites a task."""
        if not pieces:
            raise InputError(f"Task {task_id!r} cannot be split into no pieces.")
        self._check_new(pieces, but=task_id)
        new = shaping.pieces_of(self._editable(task_id), pieces)
        later = [shaping.after_pieces(self[each], task_id, new) for each in self.followers(task_id)]
        ids = [piece.id for piece in new]
        with self.atomic():
            self._reshape([*new, *later], [] if task_id in ids else [task_id])
            self._note_down(Edit(self.now, "split", (task_id, *ids), why))

    def cancel(self, task_id: str, why: str = "") -> list[str]:
        """Deletes a task even if it runs. Gives its bots, to be cancelled."""
        with self.atomic():
            bots = self.release(task_id, why) if self[task_id].at_work else []
            self.delete(task_id, why=why)
        return bots

    def start(self, task_id: str, crew: Sequence[str]) -> Task:
        """`crew` has a bot for each part."""
        task, bots = self[task_id], tuple(crew)
        if task.state != TaskState.READY:
            raise InputError(f"Task {task_id!r} is {task.state.name.lower()}, so it cannot start.")
        free = {bot for bot in bots if bot not in self.busy}
        if not 0 < len(free) == len(bots) == len(task.parts):
            raise InputError(f"Task {task_id!r} needs one free bot for each of its parts.")
        running = replace(
            task,
            state=TaskState.RUNNING,
            starts=task.starts + 1,
            crew=bots,
            at_work=bots,
            started=self.now,
            history=self._told(task, "started", bots),
        )
        with self.atomic():
            self._put(running)
        return running

    def explain(self, assignment: Assignment) -> None:
        with self.atomic():
            self._note_down(assignment)

    def succeed(self, bot: str, reason: str = "") -> None:
        """The bot has done its part, and is free. The task is done once all of its parts are."""
        task = self._task_of(bot)
        rest = tuple(each for each in task.at_work if each != bot)
        history = self._told(task, "done", (bot,), reason)
        after = replace(task, at_work=rest, code=Code.NONE, reason=reason, history=history)
        with self.atomic():
            self._end_span(task, bot, "done", reason)
            if rest:
                self._put(after)
            else:
                self._complete(after)

    def fail(
        self, bot: str, code: Code, reason: str, *, retry: bool = True, wait: float = 0.0
    ) -> list[str]:
        """The bot's part failed, and so did the attempt. Gives the other bots, to be cancelled.

        While attempts are left the whole task is ready again, `wait` seconds from now, and goes
        to another bot if one is able.
        """
        task = self._task_of(bot)
        again = retry and task.attempts + 1 < task.max_attempts
        failed = replace(
            task,
            state=TaskState.READY if again else TaskState.FAILED,
            attempts=task.attempts + 1,
            failed_by=tuple(dict.fromkeys((*task.failed_by, bot))),
            not_before=self.now + wait,
            code=code,
            history=self._told(task, "failed", (bot,), reason),
        )
        self._stop(failed, reason, culprit=bot)
        return [each for each in task.at_work if each != bot]

    def conclude(self, task_id: str, code: Code = Code.NONE, reason: str = "") -> None:
        """Ends a milestone, or any task that is not running. Only a ready one can succeed."""
        task, ok = self._editable(task_id), code == Code.NONE
        if ok and self._links.unmet[task_id]:
            raise InputError(f"Task {task_id!r} cannot be done before those that it comes after.")
        history = self._told(task, "done" if ok else "failed", (), reason)
        ended = replace(task, state=TaskState.FAILED, code=code, reason=reason, history=history)
        with self.atomic():
            (self._complete if ok else self._put)(ended)

    def release(self, task_id: str, reason: str) -> list[str]:
        """Takes a running task back at no cost in attempts. Gives the bots, to be cancelled."""
        task = self[task_id]
        if task.state != TaskState.RUNNING:
            raise InputError(f"Task {task_id!r} is not running, so it cannot be released.")
        history = self._told(task, "released", task.at_work, reason)
        self._stop(replace(task, state=TaskState.READY, history=history), reason)
        return list(task.at_work)

    def _complete(self, task: Task) -> None:
        self._put(replace(task, state=TaskState.DONE))
        for later in self._links.freed_by(task.id):
            self._derive(later)

    def _stop(self, task: Task, reason: str, culprit: str = "") -> None:
        with self.atomic():
            for bot in task.at_work:
                self._end_span(task, bot, "failed" if bot == culprit else "released", reason)
            self._put(replace(task, crew=(), at_work=(), reason=reason))

    def _end_span(self, task: Task, bot: str, outcome: str, reason: str) -> None:
        self._note_down(Span(bot, task.id, task.title, task.started, self.now, outcome, reason))

    def _told(
        self, task: Task, what: str, bots: tuple[str, ...], reason: str = ""
    ) -> tuple[Happening, ...]:
        return (*task.history, Happening(self.now, what, bots, reason))[-_KEPT_HAPPENINGS:]

    def _task_of(self, bot: str) -> Task:
        if bot not in self.busy:
            raise InputError(f"{bot} has no task.")
        return self[self.busy[bot]]

    def _editable(self, task_id: str) -> Task:
        task = self[task_id]
        if task.state in (TaskState.RUNNING, TaskState.DONE):
            raise InputError(f"Task {task_id!r} is {task.state.name.lower()}: it cannot be edited.")
        return task

    def _check_new(self, tasks: Sequence[Task], but: str = "") -> None:
        if len(self) + len(tasks) > MAX_TASKS:
            raise InputError(f"A team's graph holds at most {MAX_TASKS:,} tasks.")
        seen = set()
        for task in tasks:
            if task.id in seen or (task.id in self and task.id != but):
                raise InputError(f"There would be two tasks with the id {task.id!r}.")
            seen.add(task.id)

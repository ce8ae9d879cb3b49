"""Has each job decomposed when its turn comes, and looked at again until it is done."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from cairn.team.blockers import Blockers
from cairn.team.decomposing.contract import OPEN, Brief, Decomposer, Job, Team
from cairn.team.dispatching import Ending
from cairn.team.graph import TaskGraph
from cairn.team.members import Roster
from cairn.team.tasks import BY_ORDER, Task, TaskState
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.missions import MissionResult
from cairn.vocabulary.outcome import Failure

_LOOK_SECONDS = 1.0
_RESULTS = TypeAdapter(tuple[MissionResult, ...])


class Foreman:
    def __init__(
        self,
        graph: TaskGraph,
        roster: Roster,
        decomposer: Decomposer,
        has_reported: Callable[[str], bool],
    ) -> None:
        self._graph, self._roster = graph, roster
        self._decomposer, self._has_reported = decomposer, has_reported
        self._looked_at: dict[str, float] = {}
        """A job that is missing is due."""
        self._awaited: dict[str, set[str]] = defaultdict(set)
        """The bots whose statuses each job needs afresh."""
        self._present: list[str] = []
        self._unmanned_since: dict[str, float] = {}
        self._checked_at = graph.now

    def note(self, ending: Ending) -> None:
        task = ending.task
        self._looked_at.pop(task.job, None)
        self._awaited[task.job].update(task.at_work)
        if ending.results:
            self._graph.note(f"results {task.id}", _RESULTS.dump_json(ending.results).decode())

    def step(self, team: Team) -> None:
        if list(team.bots) != self._present:
            self._present = list(team.bots)
            self._looked_at.clear()
        if self._graph.now >= self._checked_at + _LOOK_SECONDS:
            self._checked_at = self._graph.now
            self._fail_the_unmanned(team.config.team.patience)
        while milestone := next(filter(self._is_due, self._under_way()), None):
            self._looked_at[milestone.id] = self._graph.now
            self._look(milestone, team)

    def _under_way(self) -> list[Task]:
        """The jobs whose turn has come."""
        graph = self._graph
        unfinished = (*graph.having(TaskState.READY), *graph.having(TaskState.WAITING))
        return [
            task
            for task in sorted((each for each in unfinished if not each.parts), key=BY_ORDER)
            if all(graph[each].state == TaskState.DONE for each in self._prerequisites(task))
        ]

    def _prerequisites(self, milestone: Task) -> list[str]:
        return [each for each in milestone.after if self._graph[each].job != milestone.id]

    def _is_due(self, milestone: Task) -> bool:
        if not all(map(self._has_reported, self._awaited.get(milestone.id, ()))):
            return False
        self._awaited.pop(milestone.id, None)
        last = self._looked_at.get(milestone.id)
        return last is None or self._graph.now >= last + _LOOK_SECONDS

    def _look(self, milestone: Task, team: Team) -> None:
        graph, job = self._graph, self._job_of(milestone)
        try:
            with graph.atomic():
                self._add(milestone, self._decomposer(job, team))
        except (Failure, InputError) as failure:
            code = failure.code if isinstance(failure, Failure) else Code.BAD_INPUT
            if code == Code.BAD_INPUT or not self._roster.expects_someone:
                self._fail(milestone, code, str(failure))
            return
        if (notes := json.dumps(job.notes)) != graph.notes.get(f"notes {job.id}", "{}"):
            graph.note(f"notes {job.id}", notes)
        tasks = graph.of_job(job.id)
        for doomed in self._doomed(tasks):
            graph.delete(doomed, why="it waits for a task that has failed")
        if not any(task.id in graph and task.state in OPEN for task in tasks):
            self._complete(graph[job.id], job.summary)

    def _job_of(self, milestone: Task) -> Job:
        brief, notes = Brief.of(milestone), self._graph.notes
        tasks = self._graph.of_job(milestone.id)
        doomed = self._doomed(tasks)
        results = {task.id: notes.get(f"results {task.id}") for task in tasks}
        return Job(
            milestone.id,
            tuple(call.validated() for call in brief.calls),
            tasks,
            [task for task in tasks if task.state in OPEN and task.id not in doomed],
            json.loads(notes.get(f"notes {milestone.id}", "{}")),
            {key: _RESULTS.validate_json(text) for key, text in results.items() if text},
            brief.crew,
            (brief.bot,) if brief.bot else self._last_crew(brief.follows)[: brief.crew],
        )

    def _last_crew(self, job_id: str) -> tuple[str, ...]:
        """As far as it is still there."""
        crews = [task.crew for task in self._graph.of_job(job_id) if task.crew] if job_id else []
        return tuple(bot for crew in crews[-1:] for bot in crew if bot in self._roster.present)

    def _doomed(self, tasks: Sequence[Task]) -> list[str]:
        failed = [task.id for task in tasks if task.state == TaskState.FAILED]
        later = set(self._graph.downstream(failed))
        return [task.id for task in tasks if task.id in later and task.state == TaskState.WAITING]

    def _add(self, milestone: Task, tasks: Sequence[Task]) -> None:
        if tasks:
            first = tuple(self._prerequisites(milestone))
            own = [replace(task, job=milestone.id, after=task.after or first) for task in tasks]
            self._graph.insert(own, before=[milestone.id], why=f"to {milestone.title}")
            self._pass_over_failures(milestone.id)

    def _pass_over_failures(self, job_id: str) -> None:
        """They stay in the graph as its history, and hold nothing up."""
        graph = self._graph
        after = [each for each in graph[job_id].after if graph[each].state != TaskState.FAILED]
        if len(after) < len(graph[job_id].after):
            graph.move(job_id, after=after, why="it can do without what has failed")

    def _complete(self, milestone: Task, summary: str) -> None:
        self._pass_over_failures(milestone.id)
        done = [task for task in self._graph.of_job(milestone.id) if task.state == TaskState.DONE]
        said = done[-1].reason if done else f"there was nothing left to do for {milestone.title}"
        self._graph.conclude(milestone.id, Code.NONE, summary or said)
        self._looked_at.pop(milestone.job, None)

    def _fail(self, milestone: Task, code: Code, reason: str) -> None:
        self._call_off(milestone.id, f"{milestone.title} has failed")
        self._graph.conclude(milestone.id, code, reason)
        self._looked_at.pop(milestone.job, None)

    def _call_off(self, job_id: str, why: str) -> None:
        """What waits for a failed task is left to tell of that."""
        tasks = self._graph.of_job(job_id)
        doomed = self._doomed(tasks)
        for task in reversed(tasks):
            if task.state in OPEN and task.id not in doomed:
                self._call_off(task.id, why)
                self._graph.cancel(task.id, why)

    def _fail_the_unmanned(self, patience: float) -> None:
        """A task that no bot can take, as when its own has dropped out, has to be planned anew."""
        graph, since = self._graph, {}
        blockers = Blockers(graph, self._roster.workers())
        for task in graph.having(TaskState.READY):
            if task.parts and blockers.stuck(task.id):
                since[task.id] = self._unmanned_since.get(task.id, graph.now)
        self._unmanned_since = since
        overdue = [each for each, at in since.items() if graph.now - at >= patience]
        for task_id, words in [(each, blockers.of(each)[0]) for each in overdue]:
            graph.conclude(task_id, Code.NOT_READY, f"it {words}")
            self._looked_at.pop(graph[task_id].job, None)

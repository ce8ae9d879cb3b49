"""Takes one team goal from its words to its end."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from pydantic import BaseModel

from cairn.chat.understanding import understand
from cairn.game.geometry import block_of
from cairn.goals.consulting import with_usage
from cairn.team import planning
from cairn.team.blockers import Blockers
from cairn.team.decomposing.contract import Team
from cairn.team.dispatching import Ending
from cairn.team.goal import TeamGoal
from cairn.team.graph import TaskGraph
from cairn.team.jobs import Foreman
from cairn.team.members import Roster
from cairn.team.tasks import Task, TaskState
from cairn.team.wording import first_few
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.intents import Do
from cairn.vocabulary.missions import MissionResult
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.plans import PlanReply, PlanRequest

Plan = Callable[[PlanRequest], Future[PlanReply]]

_NOTE = "undertaking"
_MAX_SETBACKS = 3
_PROGRESS_LENGTH = 600
_BLOCKED_NAMED = 3


class _Record(BaseModel):
    goal: str = ""
    """Its id."""
    started: float = 0.0
    deaths: int = 0
    jobs: int = 0
    """How many have been numbered."""
    first: int = 1
    """The number of the latest plan's first job."""
    replies: list[PlanReply] = []
    needs_plan: bool = True
    setback: str = ""
    setback_code: Code = Code.NONE
    setbacks: int = 0


def has_begun(goal: TeamGoal, graph: TaskGraph) -> bool:
    return _Record.model_validate_json(graph.notes.get(_NOTE, "{}")).goal == goal.id


class Undertaking:
    """All that it knows is in the graph, so another goes on where it stopped."""

    def __init__(
        self, goal: TeamGoal, graph: TaskGraph, roster: Roster, plan: Plan, foreman: Foreman
    ) -> None:
        self.goal = goal
        self._graph, self._roster, self._plan, self._foreman = graph, roster, plan, foreman
        self._asked: Future[PlanReply] | None = None
        if has_begun(goal, graph):
            self._record = _Record.model_validate_json(graph.notes[_NOTE])
        else:
            self._record = _Record(goal=goal.id, started=graph.now)
            graph.clear()
            self._save()

    @property
    def started(self) -> float:
        return self._record.started

    @property
    def deaths(self) -> int:
        return self._record.deaths

    @property
    def is_planning(self) -> bool:
        return self._record.needs_plan

    def jobs(self) -> list[Task]:
        """Of the latest plan."""
        numbers = range(self._record.first, self._record.jobs + 1)
        return [self._graph[str(each)] for each in numbers if str(each) in self._graph]

    def note(self, ending: Ending) -> None:
        if deaths := sum(result.deaths for result in ending.results):
            self._record.deaths += deaths
            self._save()
        self._foreman.note(ending)

    def with_usage(self, result: MissionResult) -> MissionResult:
        return with_usage(result, self._record.replies)

    def close(self) -> None:
        if self._asked:
            self._asked.cancel()

    def step(self, team: Team, speaker: str) -> str | None:
        """How it went, once it is done. Raises `Failure` if it cannot be."""
        self._seek_plan(team, speaker)
        self._foreman.step(team)
        return self._verdict()

    def require_time_left(self) -> None:
        """The failure says what the first unfinished job waits for."""
        timeout = self.goal.timeout
        if timeout and self._roster.now - self.started >= timeout:
            left = [job for job in self.jobs() if job.state != TaskState.DONE]
            words = Blockers(self._graph, self._roster.workers()).of(left[0].id) if left else ()
            why = f": {left[0].title!r} {'; '.join(words)}" if words else ""
            raise Failure(Code.TIMEOUT, f"gave up after {timeout:g} game seconds{why}")

    def _seek_plan(self, team: Team, speaker: str) -> None:
        """Puts jobs into the graph once they are known. Raises `Failure` if there will be none."""
        if not self.is_planning:
            return
        if self._asked is None:
            words = self.goal.words
            is_read = team.config.planner.grammar or words.lstrip().startswith("!")
            if is_read and isinstance(intent := understand(words, team.game, speaker), Do):
                self._adopt(planning.jobs_of_steps(intent.steps), "the goal's steps")
                return
            self._asked = self._plan(self._request(team, speaker))
        if self._asked.done():
            reply, self._asked = self._asked.result(), None
            self._hear(reply, team)

    def _verdict(self) -> str | None:
        record, jobs = self._record, self.jobs()
        if self.is_planning:
            return None
        failed = [job for job in jobs if job.state == TaskState.FAILED]
        blocked = set(self._graph.downstream(job.id for job in failed))
        if any(job.state != TaskState.DONE and job.id not in blocked for job in jobs):
            return None
        reply = record.replies[-1] if record.replies else PlanReply()
        if failed:
            record.setback, record.setback_code = self._obituary(failed, jobs), failed[0].code
            record.setbacks += 1
            if not (reply.llm_calls or reply.plan_id) or record.setbacks == _MAX_SETBACKS:
                raise Failure(record.setback_code, record.setback)
        elif not reply.more:
            return self._progress() or reply.answer
        else:
            record.setback, record.setbacks = "", 0
        record.needs_plan = True
        self._save()
        return None

    def _request(self, team: Team, speaker: str) -> PlanRequest:
        record, most = self._record, team.config.companion.max_rounds
        if len(record.replies) >= most:
            raise Failure(Code.TIMEOUT, f"gave up after {most} rounds of planning")
        first = next(iter(team.bots.values()))
        return PlanRequest(
            self.goal.words,
            team.game.version,
            planning.situation(team.bots),
            record.setback,
            speaker,
            progress=self._progress()[-_PROGRESS_LENGTH:],
            dimension=first.dimension,
            position=block_of(first.position),
            team=tuple(team.bots),
        )

    def _hear(self, reply: PlanReply, team: Team) -> None:
        record = self._record
        has_work = bool(reply.steps or reply.tasks)
        record.replies.append(replace(reply, steps=(), tasks=(), more=reply.more and has_work))
        if record.setback and not (reply.ok and has_work):
            # The model has nothing better to offer.
            raise Failure(record.setback_code, record.setback)
        if not reply.ok:
            raise Failure(reply.code, reply.reason)
        try:
            bots = list(self._roster.members)
            jobs = planning.jobs_of_reply(team.game, reply, bots, record.jobs + 1)
            self._adopt(jobs, record.setback or "the model's plan")
        except InputError as error:
            raise Failure(Code.INVALID_PLAN, f"The plan was refused. {error}") from None

    def _adopt(self, jobs: list[Task], why: str) -> None:
        record = self._record
        with self._graph.atomic():
            for job in reversed(self.jobs()):
                if job.state == TaskState.WAITING:
                    self._graph.delete(job.id, why="there is a new plan")
            self._graph.insert(jobs, why=why)
        record.first, record.needs_plan = record.jobs + 1, False
        record.jobs += len(jobs)
        self._save()

    def _progress(self) -> str:
        done = (job for job in self._graph.of_job("") if job.state == TaskState.DONE)
        return "; ".join(job.reason for job in done)

    def _obituary(self, failed: list[Task], jobs: list[Task]) -> str:
        causes = "; ".join(f"{job.title!r} has failed: {job.reason.rstrip('.')}" for job in failed)
        blocked = [repr(job.title) for job in jobs if job.state == TaskState.WAITING]
        return causes + f"; that blocks {first_few(blocked, _BLOCKED_NAMED)}" * bool(blocked)

    def _save(self) -> None:
        self._graph.note(_NOTE, self._record.model_dump_json())

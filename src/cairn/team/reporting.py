"""What the coordinator tells of its team: its status, its state and each goal's result."""

from collections import Counter
from dataclasses import replace

from cairn.team.graph import TaskGraph
from cairn.team.members import Roster
from cairn.team.overview import overview
from cairn.team.queue import TeamQueue
from cairn.team.state import TeamState
from cairn.team.tasks import TaskState
from cairn.team.undertaking import Undertaking
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionResult, Status


class Reporter:
    def __init__(self, graph: TaskGraph, roster: Roster, queue: TeamQueue, policy: str) -> None:
        self._graph, self._roster, self._queue, self._policy = graph, roster, queue, policy
        self._last: tuple[str, MissionResult] = "", MissionResult()
        """The goal that the graph is of, once it has ended."""
        self._llm_calls, self._cost_usd = 0, 0.0
        """Of the goals that have ended."""

    def status(self, work: Undertaking | None, *, is_assembled: bool) -> Status:
        """The team as if it were one bot: what they all carry, and where the first is."""
        graph, roster, goals = self._graph, self._roster, self._queue.goals
        first = next(iter((roster.present or roster.statuses).values()), Status())
        jobs = work.jobs() if work else []
        usage = work.with_usage(MissionResult()) if work else MissionResult()
        doing = (f"{bot}: {graph[task].title}" for bot, task in graph.busy.items())
        return replace(
            self._totals(work),
            in_world=any(each.in_world for each in roster.present.values()),
            ready=is_assembled and bool(roster.present),
            goal=goals[0].words if goals else "",
            origin="user" if goals else "",
            step="planning" if work and work.is_planning else "; ".join(doing),
            done=len(graph.having(TaskState.DONE)) if work else 0,
            total=len(graph) - len(graph.having(TaskState.FAILED)) if work else 0,
            queued=len(goals[1:]),
            waiting=tuple(goal.words for goal in goals[1:]),
            paused="I was told to wait" if self._queue.paused else "",
            health=first.health,
            food=first.food,
            position=first.position,
            uptime=roster.now,
            ended=roster.ended,
            plan=tuple(job.title for job in jobs),
            plan_done=sum(job.state == TaskState.DONE for job in jobs),
            llm_calls=self._llm_calls + usage.llm_calls,
            cost_usd=self._cost_usd + usage.cost_usd,
            version=first.version,
            dimension=first.dimension,
            difficulty=first.difficulty,
            keys=tuple(goal.key for goal in goals if goal.key),
        )

    def state(self, status: Status) -> TeamState:
        state = overview(self._graph, self._roster.workers())
        (last, result), bots = self._last, []
        for bot in state.bots:
            it = self._roster.statuses.get(bot.name, Status())
            bots.append(
                replace(bot, step=it.step, health=it.health, food=it.food, deaths=it.deaths)
            )
        return replace(
            state,
            goal=status.goal or last,
            policy=self._policy,
            bots=tuple(bots),
            note=(status.paused or status.step) if status.goal else result.reason,
            ended=bool(last) and not status.goal,
            ok=result.ok and not status.goal,
            llm_calls=status.llm_calls,
            cost_usd=status.cost_usd,
        )

    def conclude(self, work: Undertaking | None, code: Code, reason: str) -> MissionResult:
        """Call it once for each goal. `work` is None for one that never had its turn."""
        result = self._totals(work).ending(code, reason)
        if work is None:
            return replace(result, game_seconds=0.0)
        result = work.with_usage(result)
        self._llm_calls += result.llm_calls
        self._cost_usd += result.cost_usd
        self._last = work.goal.words, result
        return result

    def _totals(self, work: Undertaking | None) -> Status:
        """Time and deaths since the goal began, and what the team carries."""
        statuses = self._roster.present or self._roster.statuses
        inventory = sum((status.inventory for status in statuses.values()), Counter[str]())
        return Status(
            game_seconds=round(self._roster.now - (work.started if work else 0.0), 2),
            deaths=work.deaths if work else 0,
            items=tuple(inventory),
            counts=tuple(inventory.values()),
        )

"""Keeps the bots' missions in step with the graph: one for each part of each running task."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from cairn.team.graph import TaskGraph
from cairn.team.members import Roster, Sent
from cairn.team.tasks import Task, TaskState
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionRequest, MissionResult

KEY_PREFIX = "team/"

_ANY_BOT_MAY_MEET = (Code.BAD_INPUT, Code.NOT_UNDERSTOOD, Code.INVALID_PLAN)
"""So no other bot is given a try."""
_REST_SECONDS = 1.0
_RECALL_SECONDS = 10.0


class Ending(NamedTuple):
    task: Task
    """As it was while it ran."""
    results: tuple[MissionResult, ...] = ()


class _Flight(NamedTuple):
    key: str
    sent: Sent


class Dispatcher:
    """A mission's key names its task and attempt, so sending it again repeats nothing."""

    def __init__(self, graph: TaskGraph, roster: Roster) -> None:
        self.goal_id = ""
        self._graph, self._roster = graph, roster
        self._flights: dict[str, _Flight] = {}
        self._recalled: dict[str, float] = {}
        """When each key was last cancelled."""
        self._stale: dict[str, tuple[str, float]] = {}
        """The key of each bot's last mission, and its uptime when that ended."""

    def has_reported(self, bot: str) -> bool:
        """Its status, which travels apart from results, shows how its last mission left it."""
        if bot in self._stale and (status := self._roster.present.get(bot)):
            key, uptime = self._stale[bot]
            if key in status.keys or status.uptime == uptime:
                return False
        self._stale.pop(bot, None)
        return True

    def collect(self) -> Iterator[Ending]:
        """Tells the graph of results, deaths and bots that have dropped out."""
        for task in list(self._graph.having(TaskState.RUNNING)):
            if (results := self._conclude(task)) is not None:
                for bot in self._roster.present.keys() & task.at_work:
                    self._stale[bot] = self._key(task), self._roster.present[bot].uptime
                yield Ending(task, results)

    def sync(self) -> None:
        """Call it once the graph is stored, or a restart could forget what was sent."""
        graph, roster = self._graph, self._roster
        if graph.busy and not self.goal_id:
            return  # It has been restarted, and has yet to take up the goal.
        wanted = {bot: self._key(graph[task]) for bot, task in graph.busy.items()}
        for bot, flight in list(self._flights.items()):
            if wanted.get(bot) != flight.key:
                del self._flights[bot]
                if flight.sent.result is None:
                    self._recalled[flight.key] = roster.now
                    flight.sent.cancel()
        for bot in roster.present:
            self._recall_strays(bot, wanted.get(bot, ""))
            if bot in wanted and bot not in self._flights:
                task = graph[graph.busy[bot]]
                request = MissionRequest(task.goal_of(bot), task.timeout, wanted[bot])
                self._flights[bot] = _Flight(wanted[bot], roster.members[bot].send(request))

    def _key(self, task: Task) -> str:
        return f"{KEY_PREFIX}{self.goal_id}/{task.id}/{task.starts}"

    def _recall_strays(self, bot: str, wanted: str) -> None:
        """A bot that was away, or outlived a coordinator, may be at another's task."""
        now = self._roster.now
        for key in self._roster.present[bot].keys:
            is_due = now - self._recalled.get(key, -math.inf) > _RECALL_SECONDS
            if key.startswith(KEY_PREFIX) and key != wanted and is_due:
                recent = {k: at for k, at in self._recalled.items() if now - at < _RECALL_SECONDS}
                self._recalled = recent | {key: now}
                self._roster.members[bot].send(MissionRequest("!observe", key=key)).cancel()

    def _conclude(self, task: Task) -> tuple[MissionResult, ...] | None:
        """None while it runs. No bot is free before all are, for one may have to stand by."""
        graph, roster = self._graph, self._roster
        flights = {bot: self._flights.get(bot) for bot in task.at_work}
        results = {bot: it.sent.result for bot, it in flights.items() if it and it.sent.result}
        for bot in task.at_work:
            result, status = results.get(bot), roster.present.get(bot)
            if result is None and status is None and roster.present:
                graph.release(task.id, f"{bot} {roster.absence(bot)}")
                return ()
            if result is None and status and status.deaths and self._key(task) in status.keys:
                result = MissionResult(False, Code.DIED, f"{bot} died", deaths=status.deaths)
            if result is not None and not result.ok:
                retry = result.code not in _ANY_BOT_MAY_MEET
                graph.fail(bot, result.code, result.reason, retry=retry, wait=_REST_SECONDS)
                return (result,)
        if len(results) < len(task.at_work):
            return None
        for bot, result in results.items():
            graph.succeed(bot, result.reason)
        return tuple(results.values())

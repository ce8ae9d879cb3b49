"""An episode of goals without end: it counts what goes wrong, and writes as it goes."""

import json
from itertools import cycle
from pathlib import Path

from cairn.bench.suites.contestant import ActionLog, Advance, Contestant
from cairn.bench.suites.episode import GOAL_LOG, INTERIM, Episode, Summary, write_whole
from cairn.bench.suites.judging import is_emergency, summary_so_far
from cairn.bench.suites.referee import Referee
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionRequest, MissionResult

_SAVE_SECONDS = 60
_MOST_LOGOUTS = 20


class Endurance:
    def __init__(self, episode: Episode, referee: Referee, log: ActionLog, folder: Path) -> None:
        self._episode, self._task = episode, episode.task
        self._referee, self._log, self._folder = referee, log, folder
        self._goals = cycle(episode.task.rota)
        self._endings: list[MissionResult] = []
        self._stall, self._stalled_at = 0.0, ""
        self._saved_at = 0.0

    def play(self, contestant: Contestant) -> Summary:
        """After an emergency logout the bot joins again, as its user would have it."""
        referee = self._referee
        while referee.seconds < self._task.timeout and referee.logouts < _MOST_LOGOUTS:
            with contestant(self._episode, referee.config, self._log) as advance:
                while (ending := self._pursue(advance)) and ending.code != Code.DISCONNECTED:
                    self._save()
            if ending and not is_emergency(ending):
                return self._summary().model_copy(
                    update={"state": "error", "reason": ending.reason}
                )
            if ending:
                referee.note_logout(ending.reason)
        return self._summary()

    def _pursue(self, advance: Advance) -> MissionResult | None:
        """The next goal, to its end; None once the episode's time is up."""
        referee, log = self._referee, self._log
        request, began = MissionRequest(next(self._goals), self._task.goal_timeout), referee.seconds
        while (ending := advance(request)) is None:
            if referee.seconds >= self._task.timeout:
                return None
            if referee.stalls.seconds > self._stall:
                self._stall = referee.stalls.seconds
                self._stalled_at = f"{request.goal!r} at {referee.seconds:.0f} s, {log.doing}"
            if referee.seconds >= self._saved_at + _SAVE_SECONDS:
                self._save()
        if ending.ok:
            referee.stalls.restart()
        self._endings.append(ending)
        line = {"goal": request.goal, "start": began, "end": referee.seconds, "ok": ending.ok}
        with (self._folder / GOAL_LOG).open("a", encoding="utf-8") as file:
            print(json.dumps({**line, "reason": ending.reason}), file=file)
        return ending

    def _save(self) -> None:
        self._saved_at = self._referee.seconds
        write_whole(self._folder / INTERIM, self._summary().model_dump_json(indent=1))

    def _summary(self) -> Summary:
        summary = summary_so_far(self._referee)
        for ending in self._endings:
            summary.add_usage(ending)
        goals, failed = len(self._endings), sum(not each.ok for each in self._endings)
        summary.goals, summary.failed_goals = goals, failed
        summary.longest_stall = self._stall
        summary.reason = (
            f"{summary.deaths} deaths, {summary.logouts} logouts, {failed} of {goals} "
            f"goals failed, longest stall {self._stall:g} s ({self._stalled_at})"
        )
        faults = summary.deaths or summary.logouts or summary.violations
        summary.met = not faults and self._stall <= self._task.longest_stall
        summary.state = "success" if summary.met else "failure"
        return summary

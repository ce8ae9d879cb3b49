"""Cairn without ROS as a contestant."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cairn.bench.local import LocalBot
from cairn.bench.local_team import LocalTeam
from cairn.bench.suites.contestant import ActionLog, Advance
from cairn.bench.suites.episode import Episode, Step
from cairn.config.root import Config
from cairn.goals.crew import Errand
from cairn.goals.mission import Mission
from cairn.team.goal import TeamGoal
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionRequest, MissionResult
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import Skill


class _Logbook:
    def __init__(self, log: ActionLog) -> None:
        self._log = log
        self._running: dict[Errand, Step] = {}

    def bots(self) -> type[LocalBot]:
        """The kind of bot whose steps go into it."""
        book = self

        class LoggedBot(LocalBot):
            def start(self, skill: Skill, resume: Checkpoint) -> Errand:
                book.note_endings()
                errand, config = super().start(skill, resume), self.executive.surroundings.config
                name = config.link.name if config.team.roster else ""
                book._running[errand] = book._log.begin(str(skill), name)
                return errand

        return LoggedBot

    def note_endings(self) -> None:
        for errand in list(self._running):
            if errand.outcome is not None:
                self._log.end(self._running.pop(errand), errand.outcome)

    def note_tick(self, first: LocalBot) -> None:
        self.note_endings()
        safety = first.safety.status
        self._log.reflex = safety.alarm


def _advancing(
    submit: Callable[[str, float], Mission | TeamGoal], tick: Callable[[], str | None]
) -> Advance:
    """`tick` says why the bot has left the server, once it has."""
    goal: Mission | TeamGoal | None = None

    def advance(request: MissionRequest) -> MissionResult | None:
        nonlocal goal
        if goal is None or goal.result is not None:
            goal = submit(request.goal, request.timeout)
        ended = tick()
        return MissionResult(False, Code.DISCONNECTED, ended) if ended else goal.result

    return advance


@contextmanager
def in_one_process(episode: Episode, config: Config, log: ActionLog) -> Iterator[Advance]:
    def tick() -> str:
        percept = bot.tick()
        book.note_tick(bot)
        return percept.ended

    book = _Logbook(log)
    with book.bots()(config) as bot:
        yield _advancing(bot.submit, tick)


@contextmanager
def team_in_one_process(episode: Episode, config: Config, log: ActionLog) -> Iterator[Advance]:
    def tick() -> None:
        team.tick()
        book.note_tick(team.bots[config.link.name])

    book = _Logbook(log)
    with LocalTeam(config, episode.members(config), book.bots()) as team:
        try:
            yield _advancing(team.submit, tick)
        finally:
            team.coordinator.write_records(log.folder)

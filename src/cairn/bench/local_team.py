"""A team in one process, without ROS: its bots, their board and the coordinator."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from cairn.advisor.planner import Planner
from cairn.bench.local import LocalBot
from cairn.config.loading import overridden
from cairn.config.root import Config
from cairn.goals.mission import Mission
from cairn.memory.memory import Memory
from cairn.team.coordinator import Coordinator
from cairn.team.goal import TeamGoal
from cairn.team.store import GraphStore
from cairn.vocabulary.missions import MissionRequest, MissionResult, Status
from cairn.world.board import LocalBoard


@dataclass(frozen=True, slots=True)
class _Sent:
    bot: LocalBot
    mission: Mission

    @property
    def result(self) -> MissionResult | None:
        return self.mission.result

    def cancel(self) -> None:
        self.bot.executive.cancel(self.mission)


@dataclass(slots=True)
class _Member:
    name: str
    bot: LocalBot
    status: Status | None = None

    def send(self, request: MissionRequest) -> _Sent:
        mission = Mission(request.goal, request.timeout, key=request.key)
        self.bot.executive.submit(mission)
        return _Sent(self.bot, mission)


def members_of(config: Config) -> list[Config]:
    """For each bot of the roster."""
    return [overridden(config, {"link.name": name}) for name in config.team.roster]


class LocalTeam:
    """Its graph is stored only if `team.file` is set."""

    def __init__(
        self, config: Config, members: Sequence[Config] = (), kind: type[LocalBot] = LocalBot
    ) -> None:
        """`members` has each bot's own configuration, where they differ."""
        self.config = config
        board = LocalBoard()
        self._members = [
            _Member(each.link.name, kind(each, board=board.join() if number else board))
            for number, each in enumerate(members or members_of(config))
        ]
        self.bots: dict[str, LocalBot] = {}
        """Those that have joined and have not been killed."""
        self._thinker = ThreadPoolExecutor(1)
        self._planner = Planner(config.planner, self._thinker, Memory())
        self._storing = ExitStack()
        self.restart_coordinator()

    def __enter__(self) -> Self:
        try:
            for member in self._members:
                due = time.monotonic() + self.config.team.login_spacing * bool(self.bots)
                while time.monotonic() < due:
                    self.tick()
                self.bots[member.name] = member.bot.__enter__()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for name in list(self.bots):
            self.kill(name)
        self._storing.close()
        self._thinker.shutdown(wait=False, cancel_futures=True)

    def tick(self) -> None:
        for member in self._members:
            member.status = None
            if member.name in self.bots:
                member.bot.tick()
                member.status = member.bot.executive.status()
        self.coordinator.step()

    def submit(self, words: str, timeout: float = 0.0) -> TeamGoal:
        goal = TeamGoal(words, timeout)
        self.coordinator.submit(goal)
        return goal

    def run(self, words: str, timeout: float = 0.0) -> MissionResult:
        goal = self.submit(words, timeout)
        while goal.result is None:
            self.tick()
        return goal.result

    def kill(self, name: str) -> None:
        """The bot leaves the server, and the coordinator is told nothing."""
        self.bots.pop(name).__exit__()

    def restart_coordinator(self) -> None:
        """As after a kill: the new one knows only what was stored. Submit the goal again."""
        self._storing.close()
        file = self.config.team.file
        store = self._storing.enter_context(GraphStore(Path(file).expanduser())) if file else None
        self.coordinator = Coordinator(self.config, self._members, self._planner.plan, store)

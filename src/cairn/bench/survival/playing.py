"""One trial, on a simulator of its own, judged by what the server saw."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Literal, Protocol

from cairn.bench.local import LocalBot
from cairn.bench.scenarios.console import CommandFailed, Console
from cairn.bench.scenarios.judging import fault_of_expectation
from cairn.bench.scenarios.schema import BOT, Scenario
from cairn.bench.scenarios.stage import FLAT_START, Stage, wait_for
from cairn.bench.survival.kinds import Trial
from cairn.config.loading import flattened, on_simulator, overridden
from cairn.config.root import Config
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.sim.simulator import Simulator

_JOIN_TICKS = 64
"""Older servers spare a player who has just joined for 60."""
_VIEW_DISTANCE = 4


class Entrant(Protocol):
    def advance(self) -> None:
        """Let about a tick pass."""

    def is_ready(self) -> bool: ...
    def submit(self, goal: str) -> None: ...
    def reflex(self) -> str: ...


Enter = Callable[[Config], AbstractContextManager[Entrant]]


@dataclass
class Verdict:
    kind: str
    seed: int
    state: Literal["survived", "died", "logged out", "failed", "error"] = "survived"
    """`failed` is alive, but against an expectation or the anti-cheat."""
    reason: str = ""
    game_seconds: float = 0.0
    wall_seconds: float = 0.0
    lowest_health: float = 20.0
    reflexes: list[str] = field(default_factory=list)
    """Those that took the controls, in order."""


class _Local:
    def __init__(self, bot: LocalBot) -> None:
        self._bot = bot

    def advance(self) -> None:
        self._bot.tick()

    def is_ready(self) -> bool:
        return self._bot.executive.status().ready

    def submit(self, goal: str) -> None:
        self._bot.submit(goal)

    def reflex(self) -> str:
        return self._bot.safety.status.reflex or self._bot.safety.status.pause


@contextmanager
def in_one_process(config: Config) -> Iterator[Entrant]:
    with LocalBot(config) as bot:
        yield _Local(bot)


def play(trial: Trial, config: Config, enter: Enter = in_one_process) -> Verdict:
    began, verdict = time.monotonic(), Verdict(*trial)
    scenario, yaw = trial.lay_out()
    version = config.link.simulated_version
    arena = {"sim.world": "flat", "sim.start": None, "sim.luck": trial.seed}
    # The trial is of the reflexes alone.
    arena |= {"sim.spawning": scenario.spawning, "companion.upkeep": False}
    settings = {**arena, "link.view_distance": _VIEW_DISTANCE, **dict(flattened(scenario.config))}
    config = overridden(config, {**settings, "memory.file": ""})
    with Simulator(config.sim, version) as simulator:
        with enter(on_simulator(config, simulator.port)) as entrant:
            try:
                _Arena(simulator, entrant, config.link.name, scenario).run(yaw, verdict)
            except CommandFailed as fault:
                verdict.state, verdict.reason = "error", str(fault)
        if verdict.state == "survived" and simulator.violations:
            verdict.state = "failed"
            verdict.reason = f"An anti-cheat would flag this: {simulator.violations[0]}"
    verdict.wall_seconds = round(time.monotonic() - began, 1)
    return verdict


class _Arena:
    def __init__(
        self, simulator: Simulator, entrant: Entrant, name: str, scenario: Scenario
    ) -> None:
        self._simulator, self._entrant, self._name = simulator, entrant, name
        self._scenario = scenario
        self._console = Console(lambda line: simulator.command(line.replace(BOT, name)))

    def run(self, yaw: float, verdict: Verdict) -> None:
        simulator, entrant, scenario = self._simulator, self._entrant, self._scenario
        wait_for("the bot to join", entrant.is_ready, entrant.advance)
        settled = simulator.tick + _JOIN_TICKS
        wait_for("the bot to settle", lambda: simulator.tick >= settled, entrant.advance)
        began = simulator.call(lambda _: self._set_up(yaw))
        player = simulator.call(lambda world: world.players[self._name])
        if scenario.goal:
            entrant.submit(scenario.goal.replace(BOT, self._name))
        events = deque(scenario.events)
        while verdict.state == "survived" and verdict.game_seconds < scenario.timeout:
            while events and events[0].at <= verdict.game_seconds:
                self._console.run(events.popleft().run or "")
            entrant.advance()
            verdict.game_seconds = (simulator.tick - began) / TICKS_PER_SECOND
            verdict.lowest_health = round(min(verdict.lowest_health, player.health), 1)
            if (reflex := entrant.reflex()) and reflex not in verdict.reflexes:
                verdict.reflexes.append(reflex)
            if player.deaths:
                verdict.state = "died"
            elif self._name not in player.world.players:
                verdict.state = "logged out"
        faults = (fault_of_expectation(self._console, each) for each in scenario.expect)
        if verdict.state == "survived" and (fault := next(filter(None, faults), None)):
            verdict.state, verdict.reason = "failed", fault

    def _set_up(self, yaw: float) -> int:
        """All between two ticks, so that the bot gets no warning. Returns the tick."""
        x, y, z = start = self._scenario.start or FLAT_START
        Stage(self._console, start).set_rules(self._scenario)
        self._console.run(f"tp {BOT} {x:f} {y:f} {z:f} {yaw:.1f} 0")
        for command in self._scenario.setup:
            self._console.run(command)
        return self._simulator.tick

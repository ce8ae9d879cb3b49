"""The server's side of an episode: its clock, and its word on health, items and position."""

import math
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable

from cairn.bench.scenarios.console import CommandFailed, Console
from cairn.bench.suites.episode import Episode, Incident, Track
from cairn.bench.suites.stalls import StallWatch
from cairn.config.root import Config
from cairn.game.game import load_game
from cairn.game.geometry import TICK_SECONDS, TICKS_PER_SECOND, Vec3, block_of
from cairn.sim.model.living import Living
from cairn.sim.model.player import Player
from cairn.sim.model.world import World
from cairn.sim.simulator import Simulator
from cairn.vocabulary.materials import members

AT_HOME = 8.0
"""Blocks from the start."""


class Referee(ABC):
    def __init__(self, config: Config, console: Console) -> None:
        self.config = config
        """With which the bot joins."""
        self.damage = 0.0
        self.deaths = self.logouts = 0
        self.incidents: list[Incident] = []
        self.doing: Callable[[], tuple[str, str]] = lambda: ("", "")
        """The bot's reflex and step, for the record."""
        self.stalls = StallWatch()
        self.track = Track()
        self.home: Vec3 = config.sim.start or (0, 0, 0)
        self.mates: list[Referee] = []
        """One for each other bot of a team."""
        self._name = config.link.name
        self._console = console
        self._spawn_tick: int | None = None
        self._tick = 0
        self._health: float | None = None

    @property
    def seconds(self) -> float:
        """Since the server put the player into the world, or the last one of a team."""
        ticks = (0 if it._spawn_tick is None else it._tick - it._spawn_tick for it in self.everyone)
        return min(ticks) / TICKS_PER_SECOND

    @property
    def everyone(self) -> list["Referee"]:
        return [self, *self.mates]

    @abstractmethod
    def keep_up(self) -> None:
        """Call it at least once a tick."""

    def violations(self) -> list[str]:
        return []

    def stored(self, name: str) -> int:
        """In the containers at home."""
        return 0

    def note_logout(self, words: str) -> None:
        self.logouts += 1
        self._note(
            Incident(what="logout", seconds=self.seconds, health=self._health or 0, words=words)
        )

    def _note(self, incident: Incident) -> None:
        incident.reflex, incident.step = self.doing()
        self.incidents.append(incident)

    def holding(self, name: str) -> int:
        items = members(load_game(self.config.link.version), name)
        return sum(int(self._console.count(f"clear {self._name} {item} 0")) for item in items)

    def position(self) -> Vec3:
        x, y, z = (self._console.count(f"data get entity {self._name} Pos[{i}]") for i in range(3))
        return x, y, z

    def _see(self, tick: int, health: float | None) -> None:
        """`health` is None while the player is not there."""
        self._tick = tick
        if health is None:
            return
        if self._spawn_tick is None:
            self._spawn_tick = tick
        if self._health is not None and health < self._health:
            self.damage = round(self.damage + self._health - health, 3)
            self._note(
                Incident(
                    what="hurt" if health else "death",
                    seconds=self.seconds,
                    health=round(health, 2),
                )
            )
            self.deaths += health == 0
        self._health = health


class SimulatorReferee(Referee):
    def __init__(self, episode: Episode, config: Config, simulator: Simulator) -> None:
        super().__init__(config, Console(simulator.command))
        self._episode, self._simulator = episode, simulator
        self._player: Player | None = None
        simulator.call(lambda world: world.systems.append(lambda: self._look_at(world)))

    def keep_up(self) -> None:
        """The simulator's own thread shows it every tick."""

    def violations(self) -> list[str]:
        return [f"{each.kind}: {each.detail}" for each in self._simulator.violations]

    def _look_at(self, world: World) -> None:
        player = world.players.get(self._name)
        if player and self._player is None:
            self.home = player.position
        self._player = player or self._player
        self._see(world.age, player.health if player else None)
        if player:
            vitals = player.health, player.hunger.food
            self.track.see(self.seconds, player.position, *vitals, self.doing()[0])
        if player and self._episode.task.rota and world.age % TICKS_PER_SECOND == 0:
            self.stalls.see(world.age, player.position, _state_of(world, player))

    def stored(self, name: str) -> int:
        def count(world: World) -> int:
            items, boxes = members(world.game, name), world.block_entities.items()
            near = (box for at, box in boxes if math.dist(at, self.home) <= AT_HOME)
            return sum(s.count for box in near for s in box.slots if s and s.item in items)

        return self._simulator.call(count)

    def _note(self, incident: Incident) -> None:
        if self._player:
            incident.position = block_of(self._player.position)
        if self._player and (damage := self._player.last_damage):
            incident.damage = damage.kind
            incident.attacker = damage.attacker.kind if damage.attacker else ""
        super()._note(incident)


def _state_of(world: World, player: Player) -> int:
    """Changes as the bot gains, spends or wears out things, furnaces cook, and it wounds mobs."""
    holders = (player.inventory.slots, *(box.slots for box in world.block_entities.values()))
    stacks = Counter((s.item, s.count, s.wear) for each in holders for s in each if s)
    mobs = (each for each in world.entities.values() if isinstance(each, Living))
    wounds = [(mob.id, mob.health) for mob in mobs if mob.last_attacker is player]
    return hash((frozenset(stacks.items()), *wounds))


class RconReferee(Referee):
    _asked_at = -math.inf

    def keep_up(self) -> None:
        if time.monotonic() < self._asked_at + TICK_SECONDS:
            return
        self._asked_at = time.monotonic()
        try:
            health = self._console.count(f"data get entity {self._name} Health")
        except CommandFailed:
            health = None
        self._see(int(self._console.count("time query gametime")), health)

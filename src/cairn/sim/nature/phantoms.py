"""Phantoms come for players who have not lain in a bed for three days."""

from typing import get_args

from cairn.config.sim import Difficulty
from cairn.sim.model.player import Player
from cairn.sim.model.world import DAY_TICKS, World
from cairn.sim.nature.sites import Sites

_SLEEPLESS_TICKS = 3 * DAY_TICKS
_DARK_ENOUGH = 5


class Phantoms:
    def __init__(self, world: World, sites: Sites) -> None:
        self._world, self._sites = world, sites
        self._due = 0

    def tick(self) -> None:
        world = self._world
        if world.age < self._due or not (
            world.rules["doMobSpawning"] and world.rules["doInsomnia"]
        ):
            return
        self._due = world.age + 20 * world.rng.randrange(60, 120)
        if world.sky_darken >= _DARK_ENOUGH:
            for player in world.players.values():
                if self._is_haunted(player):
                    self._haunt(player)

    def _is_haunted(self, player: Player) -> bool:
        world, rng = self._world, self._world.rng
        return (
            player.mode != "spectator"
            and player.y >= world.terrain.sea_level
            and world.sees_sky(player.block)
            and world.local_difficulty > 3 * rng.random()
            and rng.random() * player.ticks_since_rest >= _SLEEPLESS_TICKS
        )

    def _haunt(self, player: Player) -> None:
        world, rng, (x, y, z) = self._world, self._world.rng, player.block
        cell = x + rng.randint(-10, 10), y + rng.randint(20, 34), z + rng.randint(-10, 10)
        if self._sites.empty[world.block_at(*cell)]:
            for _ in range(1 + rng.randint(0, get_args(Difficulty).index(world.difficulty))):
                self._sites.settle("phantom", cell, crowding=True)

"""The animals that come with the terrain, and mobs that players have left behind."""

from collections import defaultdict

import numpy as np

from cairn.game.geometry import ChunkPos
from cairn.sim.mobs.mob import Mob
from cairn.sim.model.entity import Entity
from cairn.sim.model.light import heights_of
from cairn.sim.model.player import Player
from cairn.sim.model.world import MAX_Y, MIN_Y, Column, World
from cairn.sim.nature.habitats import habitats
from cairn.sim.nature.sites import Sites, pick

_TRIES_PER_ANIMAL = 4
_SURVEY_TICKS = 10


class Herds:
    def __init__(self, world: World, sites: Sites) -> None:
        blocks = world.game.blocks
        self._world, self._sites = world, sites
        ground = ~blocks.no_collision | blocks.water | blocks.lava
        self._ground = ground & ~blocks.mask(blocks.tag("leaves"))
        self._surveyed: frozenset[ChunkPos] | None = None
        self._stocked: set[ChunkPos] = set()
        self._new: frozenset[ChunkPos] = frozenset()
        self._left: defaultdict[ChunkPos, list[Entity]] = defaultdict(list)

    def tick(self) -> None:
        world = self._world
        if world.simulated is not self._surveyed and world.players:
            self._surveyed = world.simulated
            self._new = world.simulated - self._stocked
            self._put_away()
        if self._new and world.age % _SURVEY_TICKS == 1:
            ready = sorted(self._new.intersection(world.columns))
            self._stocked.update(ready)
            self._new -= self._stocked
            for chunk in ready if world.rules["doMobSpawning"] else ():
                if world.terrain.has_herds and (column := world.columns[chunk]):
                    self._stock(chunk, column)

    def _put_away(self) -> None:
        """As when vanilla unloads a chunk: monsters go, and what stays comes back with it."""
        world = self._world
        for each in list(world.entities.values()):
            if not isinstance(each, Player) and each.chunk not in world.simulated:
                each.remove()
                despawns = isinstance(each, Mob) and each.hostile and not each.persistent
                if not despawns or each.custom_name:
                    self._left[each.chunk].append(each)
        for chunk in sorted(world.simulated.intersection(self._left)):
            for each in self._left.pop(chunk):
                world.add(each)

    def _stock(self, chunk: ChunkPos, column: Column) -> None:
        world, sites, rng = self._world, self._sites, self._sites.dice(chunk, "herds")
        west, north = 16 * chunk[0], 16 * chunk[1]
        habitat = habitats(world.game.version)[world.biome_at((west, MAX_Y, north))]
        while habitat.animals and rng.random() < habitat.fertility:
            pack, heights = (
                pick(habitat.animals, rng),
                heights_of(self._ground.take(column.without_sky())),
            )
            spot = np.array([rng.randrange(16), rng.randrange(16)])
            for _ in range(rng.randint(pack.least, pack.most) if pack.kind else 0):
                for _ in range(_TRIES_PER_ANIMAL):
                    spot = np.clip(
                        spot + [rng.randrange(5) - rng.randrange(5) for _ in "xz"], 0, 15
                    )
                    x, z = spot.tolist()
                    cell = west + x, heights.item(z, x) + MIN_Y, north + z
                    if sites.suits(pack.kind, cell) and sites.settle(pack.kind, cell):
                        break

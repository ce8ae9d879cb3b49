"""Natural spawning: each chunk near a player tries for a pack, until the cap is full."""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from cairn.game.geometry import BlockPos, ChunkPos, Vec3
from cairn.sim.blocks.materials import materials_of
from cairn.sim.mobs.mob import Mob
from cairn.sim.model.world import MIN_Y, SIMULATION_DISTANCE, World
from cairn.sim.nature.habitats import Habitat, Pack, habitats
from cairn.sim.nature.sites import Sites, pick
from cairn.sim.terrain.source import around

_NEAREST, _FURTHEST = 24, 128
_PACKS_PER_TRY = 3
_MOST_PER_TRY = 4
_ANIMAL_TICKS = 400
_RECOUNT_TICKS = 20
_LOADS_PER_TICK = 2
_LOADED_SHARE = 0.8
"""Until so much is loaded nothing spawns, or the whole cap would crowd round a new player."""


class _Category(NamedTuple):
    hostile: bool
    cap: int
    packs: Callable[[Habitat], tuple[Pack, ...]]


_MONSTERS = _Category(True, 70, attrgetter("monsters"))
_ANIMALS = _Category(False, 10, attrgetter("animals"))


class Spawning:
    def __init__(self, world: World, sites: Sites) -> None:
        self._world, self._sites = world, sites
        self._habitats = habitats(world.game.version)
        self._stifling = materials_of(world.game).blocks_lid
        self._surveyed: frozenset[ChunkPos] | None = None
        self._chunks: list[ChunkPos] = []
        self._unloaded: list[ChunkPos] = []
        self._cap_share = 0.0
        self._crowd_when_full = -1
        self._players: list[Vec3] = []

    def tick(self) -> None:
        world = self._world
        if not world.rules["doMobSpawning"]:
            return
        if world.simulated is not self._surveyed:
            self._survey()
        if self._unloaded:
            for chunk in self._unloaded[-_LOADS_PER_TICK:]:
                world.column(chunk)
            self._unloaded = [chunk for chunk in self._unloaded if chunk not in world.columns]
            if len(self._unloaded) > len(self._chunks) * (1 - _LOADED_SHARE):
                return
        if world.age % _ANIMAL_TICKS == 0:
            self._fill(_ANIMALS)
        still_full = len(world.entities) == self._crowd_when_full and world.age % _RECOUNT_TICKS
        if world.difficulty != "peaceful" and not still_full:
            self._crowd_when_full = len(world.entities) if self._fill(_MONSTERS) else -1

    def _survey(self) -> None:
        world, square = self._world, around(SIMULATION_DISTANCE)
        self._surveyed = world.simulated
        near = [
            ((cx + dx, cz + dz), math.hypot(dx, dz) <= SIMULATION_DISTANCE)
            for dx, dz in square
            for cx, cz in (player.chunk for player in world.players.values())
        ]
        self._cap_share = len(dict(near)) / len(square)
        self._chunks = list(dict.fromkeys(chunk for chunk, in_circle in near if in_circle))
        self._unloaded = [chunk for chunk in reversed(self._chunks) if chunk not in world.columns]

    def _fill(self, category: _Category) -> bool:
        """Returns whether the cap was full already."""
        world, chance = self._world, self._world.rng.random
        columns = [(at, column) for at in self._chunks if (column := world.columns.get(at))]
        # A save that ends nearby gets only its share, as if the rest of the world had the others.
        share = self._cap_share * len(columns) / (len(self._chunks) or 1)
        room = round(category.cap * share) - sum(
            isinstance(mob, Mob) and mob.hostile == category.hostile and not mob.persistent
            for mob in world.entities.values()
        )
        self._players = [p.position for p in world.players.values() if p.mode != "spectator"]
        if room <= 0 or not self._players:
            return True
        for (cx, cz), column in sorted(columns, key=lambda _: chance()):
            z, x = divmod(int(chance() * 256), 16)
            layer = int(chance() * (world.light.of(column).open_from.item(z, x) + 1))
            if (
                0 < layer < len(column.blocks)
                and not self._stifling[column.blocks.item(layer, z, x)]
            ):
                room -= self._try_packs(category, (16 * cx + x, layer + MIN_Y, 16 * cz + z))
                if room <= 0:
                    break
        return False

    def _try_packs(self, category: _Category, start: BlockPos) -> int:
        """Each pack wanders off from the start, on its level. Returns how many mobs came."""
        world, sites, chance, spawned = self._world, self._sites, self._world.rng.random, 0
        for _ in range(_PACKS_PER_TRY):
            (x, y, z), pack, tries, tried = start, None, int(chance() * 4) + 1, 0
            while tried < tries:
                tried += 1
                x += int(chance() * 6) - int(chance() * 6)
                z += int(chance() * 6) - int(chance() * 6)
                cell = x, y, z
                if (x >> 4, z >> 4) not in world.columns:
                    continue
                if pack is None:
                    if not (self._in_range(cell) and (packs := self._packs_at(category, cell))):
                        continue
                    pack = pick(packs, world.rng)
                    tries = pack.least + int(chance() * (pack.most - pack.least + 1))
                spawned += (
                    sites.suits(pack.kind, cell)
                    and self._in_range(cell)
                    and pack in self._packs_at(category, cell)
                    and sites.settle(pack.kind, cell)
                )
                if spawned == _MOST_PER_TRY:
                    return spawned
        return spawned

    def _packs_at(self, category: _Category, cell: BlockPos) -> tuple[Pack, ...]:
        return category.packs(self._habitats[self._world.biome_at(cell)])

    def _in_range(self, cell: BlockPos) -> bool:
        """Vanilla also keeps the world's spawn point clear."""
        feet = cell[0] + 0.5, cell[1], cell[2] + 0.5
        nearest = min([math.dist(feet, player) for player in self._players])
        return _NEAREST < nearest <= _FURTHEST and math.dist(feet, self._world.spawn) >= _NEAREST

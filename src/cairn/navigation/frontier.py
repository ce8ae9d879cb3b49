"""Remembers which ground has been looked over, and picks where to go to see more."""

import heapq
import math
from collections.abc import Iterable
from functools import cache
from itertools import product

from cairn.game.game import Game
from cairn.game.geometry import BlockPos, ChunkPos
from cairn.navigation.geology import surface_at
from cairn.world.voxels import VoxelMap

_FURTHEST_SIGHT = 5
"""In chunks: within the radius that blocks are looked for in."""
_CANDIDATES = 400
_SETTING_OFF = 3.0
"""In chunks of walking. It makes for few long legs."""
_HOMING = 0.02
"""The share of its worth that a place loses for each chunk from the start, which makes a spiral."""
_AT_SEA = 0.2
_SECOND_LOOK = 0.05
"""What ground is still worth once a mate has seen it: enough to cross it to what lies beyond."""

MOST_SPOTS = 8192
"""Chunks, which is 2.5 MB. Past that the farthest quarter is forgotten."""


class Frontier:
    def __init__(self) -> None:
        self._seen: set[ChunkPos] = set()
        """With those that were in range and never came: they are beyond the world's edge."""
        self._spots: dict[ChunkPos, tuple[BlockPos, bool]] = {}
        """Somewhere to stand in each chunk, and whether that is in water."""
        self._shunned: set[ChunkPos] = set()
        self.sight = 1

    def look_round(self, world: VoxelMap, position: BlockPos) -> None:
        x, z = position[0] >> 4, position[2] >> 4
        loaded = max((max(abs(cx - x), abs(cz - z)) for cx, cz in world.columns), default=0)
        self.sight = max(1, min(loaded - 1, _FURTHEST_SIGHT))
        self._seen.update(ground_round(position, self.sight))

    def shun(self, spot: BlockPos) -> None:
        self._shunned.update(ground_round(spot, 1))

    def next_spot(
        self,
        game: Game,
        world: VoxelMap,
        position: BlockPos,
        start: BlockPos,
        looks_of_mates: Iterable[tuple[BlockPos, int]] = (),
    ) -> BlockPos | None:
        """Where most is to be seen for the walk; None if nothing is left."""
        here, home = (position[0] >> 4, position[2] >> 4), (start[0] >> 4, start[2] >> 4)
        theirs = {chunk for look in looks_of_mates for chunk in ground_round(*look)}
        for key in world.columns.keys() - self._spots.keys():
            x, z = 16 * key[0] + 8, 16 * key[1] + 8
            y = surface_at(game, world, x, z)
            if y > world.realm.min_y and not game.blocks.lava[top := world.block_at(x, y - 1, z)]:
                self._spots[key] = (x, y, z), bool(game.blocks.water[top])

        if len(self._spots) > MOST_SPOTS:
            self._forget_far_from(here)

        def unseen_from(key: ChunkPos) -> float:
            around = ((key[0] + dx, key[1] + dz) for dx, dz in _disc(self.sight))
            return sum(_SECOND_LOOK if it in theirs else 1 for it in around if it not in self._seen)

        def worth(key: ChunkPos) -> float:
            rate = unseen_from(key) / (_SETTING_OFF + math.dist(key, here))
            return (
                rate
                * (_AT_SEA if self._spots[key][1] else 1)
                / (1 + _HOMING * math.dist(key, home))
            )

        promising = filter(unseen_from, sorted(self._spots.keys() - self._shunned))
        nearest = heapq.nsmallest(_CANDIDATES, promising, key=lambda key: math.dist(key, here))
        return self._spots[max(nearest, key=worth)][0] if nearest else None

    def _forget_far_from(self, here: ChunkPos) -> None:
        reach = sorted(math.dist(key, here) for key in self._spots)[MOST_SPOTS * 3 // 4]
        self._spots = {key: it for key, it in self._spots.items() if math.dist(key, here) <= reach}
        # Or the ground in sight of the outermost spots would seem new.
        reach += _FURTHEST_SIGHT + 1
        self._seen = {key for key in self._seen if math.dist(key, here) <= reach}
        self._shunned &= self._spots.keys()


def ground_round(block: BlockPos, radius: int) -> list[ChunkPos]:
    return [((block[0] >> 4) + dx, (block[2] >> 4) + dz) for dx, dz in _disc(radius)]


@cache
def _disc(radius: int) -> tuple[ChunkPos, ...]:
    square = product(range(-radius, radius + 1), repeat=2)
    return tuple((x, z) for x, z in square if math.hypot(x, z) <= radius + 0.5)

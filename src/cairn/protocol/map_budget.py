"""Keeps the map, and so every node's mirror, within a size. The furthest chunks go first."""

import math

from cairn.game.geometry import ChunkPos, Vec3
from cairn.world.voxels import VoxelMap

MOST_CHUNKS = 71 * 71
"""What vanilla's client holds at view distance 32."""
MOST_MAP_BYTES = 192 << 20
"""Of sections as the server sent them, and of the blocks changed since."""
CHANGE_BYTES = 256

_LEFT_BY_TRIMMING = 0.9
"""So that the map is not weighed again at every tick."""


class MapBudget:
    def __init__(self, voxels: VoxelMap) -> None:
        self._map = voxels
        self._sizes: dict[ChunkPos, int] = {}
        self._bytes_at_most = 0

    def note_chunk(self, key: ChunkPos, size: int) -> None:
        self._sizes[key] = size
        self._bytes_at_most += size

    def note_change(self) -> None:
        self._bytes_at_most += CHANGE_BYTES

    def note_unloaded(self, key: ChunkPos) -> None:
        self._sizes.pop(key, None)

    def excess(self, position: Vec3) -> list[ChunkPos]:
        """The chunks to unload now."""
        if len(self._sizes) <= MOST_CHUNKS and self._bytes_at_most <= MOST_MAP_BYTES:
            return []
        here = position[0] / 16 - 0.5, position[2] / 16 - 0.5
        nearest = sorted(self._sizes, key=lambda key: math.dist(key, here))
        self._bytes_at_most = 0
        for kept, key in enumerate(nearest):
            changes = sum(map(len, self._map.columns[key].edits.values()))
            size = self._bytes_at_most + self._sizes[key] + CHANGE_BYTES * changes
            if kept == MOST_CHUNKS or size > _LEFT_BY_TRIMMING * MOST_MAP_BYTES:
                return nearest[kept:]
            self._bytes_at_most = size
        return []

"""Perception's map, which also hands its changes to the mirrors in helpings that they can take."""

from collections.abc import Iterator
from itertools import chain

from cairn.game.geometry import ChunkPos, Vec3
from cairn.world.percept import MapUpdate, PackedChunk, Realm
from cairn.world.voxels import Column, VoxelMap

CHUNK_BYTES_PER_UPDATE = 256 * 1024
_NO_CHANGE = MapUpdate()


class MapFeed(VoxelMap):
    def __init__(self, realm: Realm) -> None:
        super().__init__(realm)
        self.pending: set[ChunkPos] = set()
        self.revision = 0
        """How often it has changed."""
        self._unloaded: list[int] = []
        self._blocks: list[int] = []

    def load(self, chunk: PackedChunk) -> None:
        super().load(chunk)
        self.revision += 1
        self.pending.add((chunk.x, chunk.z))

    def unload(self, x: int, z: int) -> None:
        super().unload(x, z)
        self.revision += 1
        self.pending.discard((x, z))
        self._unloaded += (x, z)

    def set_block(self, x: int, y: int, z: int, state: int) -> None:
        super().set_block(x, y, z, state)
        self.revision += 1
        self._blocks += (x, y, z, state)

    def drain(self, position: Vec3) -> MapUpdate:
        """What changed since the last call, with the chunks nearest to `position` first."""
        if not (self.pending or self._unloaded or self._blocks):
            return _NO_CHANGE
        x, z = position[0] / 16 - 0.5, position[2] / 16 - 0.5
        nearest = sorted(self.pending, key=lambda key: (key[0] - x) ** 2 + (key[1] - z) ** 2)
        columns = next(_helpings([self.columns[key] for key in nearest]))
        self.pending.difference_update(nearest[: len(columns)])
        # A change that came before its chunk was sent again must not land on the new chunk.
        resent = set(nearest[: len(columns)])
        changes = zip(*[iter(self._blocks)] * 4, strict=True)
        kept = (each for each in changes if (each[0] >> 4, each[2] >> 4) not in resent)
        whole = _update_of(columns)
        update = MapUpdate(
            tuple(self._unloaded), whole.chunks, (*chain.from_iterable(kept), *whole.blocks)
        )
        self._unloaded, self._blocks = [], []
        return update

    def snapshot(self) -> list[MapUpdate]:
        return pages_of(self)


def pages_of(voxels: VoxelMap) -> list[MapUpdate]:
    """The whole map, in one page or more."""
    return [_update_of(page) for page in _helpings(list(voxels.columns.values()))]


def _helpings(columns: list[Column]) -> Iterator[list[Column]]:
    helping: list[Column] = []
    size = 0
    for column in columns:
        length = len(column.received.chunk.data)
        if helping and size + length > CHUNK_BYTES_PER_UPDATE:
            yield helping
            helping, size = [], 0
        helping.append(column)
        size += length
    yield helping


def _update_of(columns: list[Column]) -> MapUpdate:
    return MapUpdate(
        chunks=tuple(column.received.chunk for column in columns),
        blocks=tuple(chain.from_iterable(column.flat_edits() for column in columns)),
    )

"""The map of blocks. Sections are unpacked only when something reads them."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import lz4.block
import numpy as np
from numpy.typing import NDArray

from cairn.codec.chunks import PackedSection, SectionIndex, index_sections
from cairn.game.geometry import BlockPos, ChunkPos
from cairn.world.percept import MapUpdate, PackedChunk, Realm

Blocks = NDArray[np.uint16]
AIR = 0

_LENGTH_BYTES = 4


def pack_column(data: bytes, version: str, sections: int, state_count: int) -> bytes:
    """A `PackedChunk`'s data, from a chunk packet's. MalformedPacket if that is bad."""
    index = index_sections(data, version, sections, state_count)
    return b"".join((len(index).to_bytes(_LENGTH_BYTES), index, lz4.block.compress(data)))


@lru_cache(maxsize=16)
def _decompressed(data: bytes, start: int) -> bytes:
    """Only the last few are kept, for a look across the whole map would leave 20 MB."""
    column: bytes = lz4.block.decompress(data[start:])
    return column


class _Received:
    """A chunk as it arrived, shared by every later state of its column."""

    def __init__(self, chunk: PackedChunk, realm: Realm) -> None:
        self.chunk = chunk
        self._realm = realm
        self._index_end = _LENGTH_BYTES + int.from_bytes(chunk.data[:_LENGTH_BYTES])

    @cached_property
    def index(self) -> SectionIndex:
        raw = self.chunk.data[_LENGTH_BYTES : self._index_end]
        return SectionIndex(raw, self._realm.height >> 4)

    def section(self, index: int) -> PackedSection:
        data = _decompressed(self.chunk.data, self._index_end)
        return self.index.section(index, data, self._realm.version)


class Column:
    """One chunk. Once a frozen map holds it, it never changes, so other threads can read it."""

    def __init__(self, received: _Received) -> None:
        self.received = received
        self.edits: dict[int, dict[BlockPos, int]] = {}
        self.shared = False
        self._unpacked: dict[int, Blocks] = {}

    def section(self, index: int) -> Blocks:
        """Block states as [y, z, x]. Read it; never write to it."""
        blocks = self._unpacked.get(index)
        if blocks is None:
            blocks = self.received.section(index).unpack()
            if edits := self.edits.get(index):
                blocks = blocks.copy()
                for (x, y, z), state in edits.items():
                    blocks[y & 15, z & 15, x & 15] = state
            self._unpacked[index] = blocks
        return blocks

    def pack_away(self) -> None:
        """Frees what reading has unpacked. The next reader unpacks it again."""
        self._unpacked = {}

    def may_hold(self, index: int, wanted: NDArray[np.bool_]) -> bool:
        """False only if the section has none of the `wanted` states. It unpacks nothing."""
        return index in self.edits or bool(wanted.take(self.received.index.states_of(index)).any())

    def holding(self, wanted: NDArray[np.bool_]) -> list[bool]:
        """`may_hold` for every section at once."""
        held = self.received.index.holding(wanted)
        for index in self.edits:
            held[index] = True
        return held

    def states(self) -> Blocks:
        """Every state in the column, and perhaps some that it no longer holds."""
        edited = [state for edits in self.edits.values() for state in edits.values()]
        return np.append(self.received.index.states, np.array(edited, np.uint16))

    def with_block(self, index: int, position: BlockPos, state: int) -> "Column":
        column = self
        if self.shared:
            column = Column(self.received)
            column.edits = {key: dict(edits) for key, edits in self.edits.items()}
            column._unpacked = dict(self._unpacked)
        column.edits.setdefault(index, {})[position] = state
        if index in column._unpacked:
            x, y, z = position
            blocks = column._unpacked[index] = column._unpacked[index].copy()
            blocks[y & 15, z & 15, x & 15] = state
        return column

    def flat_edits(self) -> Iterator[int]:
        for edits in self.edits.values():
            for position, state in edits.items():
                yield from (*position, state)


class VoxelMap:
    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        self.columns: dict[ChunkPos, Column] = {}
        self._to_pack_away: list[ChunkPos] = []

    def is_loaded(self, x: int, z: int) -> bool:
        return (x >> 4, z >> 4) in self.columns

    def block_at(self, x: int, y: int, z: int) -> int:
        """The block state; air above and below the world and where nothing is loaded."""
        column = self.columns.get((x >> 4, z >> 4))
        level = y - self.realm.min_y
        if column is None or not 0 <= level < self.realm.height:
            return AIR
        return column.section(level >> 4).item(y & 15, z & 15, x & 15)

    def set_block(self, x: int, y: int, z: int, state: int) -> None:
        key = (x >> 4, z >> 4)
        level = y - self.realm.min_y
        if key in self.columns and 0 <= level < self.realm.height:
            self.columns[key] = self.columns[key].with_block(level >> 4, (x, y, z), state)

    def load(self, chunk: PackedChunk) -> None:
        self.columns[chunk.x, chunk.z] = Column(_Received(chunk, self.realm))

    def unload(self, x: int, z: int) -> None:
        self.columns.pop((x, z), None)

    def apply(self, update: MapUpdate) -> None:
        for index in range(0, len(update.unloaded), 2):
            self.unload(*update.unloaded[index : index + 2])
        for chunk in update.chunks:
            self.load(chunk)
        for index in range(0, len(update.blocks), 4):
            self.set_block(*update.blocks[index : index + 4])

    def tidy(self) -> None:
        """Packs away one column, each in its turn. Else a long stay would unpack the whole map."""
        self._to_pack_away = self._to_pack_away or list(self.columns)
        if self._to_pack_away and (column := self.columns.get(self._to_pack_away.pop())):
            column.pack_away()

    def frozen(self) -> "VoxelMap":
        """A cheap copy for another thread, which later changes to this map leave alone."""
        copy = VoxelMap(self.realm)
        copy.columns = dict(self.columns)
        for column in copy.columns.values():
            column.shared = True
        return copy

"""The section bytes of a chunk packet. Arrays are indexed [y, z, x]."""

import struct
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cairn.codec.errors import DECODING_FAULTS, MalformedPacket
from cairn.codec.longs import longs_needed
from cairn.codec.longs import pack_longs as pack_longs
from cairn.codec.longs import unpack_longs as unpack_longs
from cairn.codec.primitives import check_count, read_varint, write_varint
from cairn.codec.registries import registry_names
from cairn.codec.versions import version_named

Ids = NDArray[np.uint16]

_LONGS_ARE_UNCOUNTED_SINCE = 770
_FLUIDS_ARE_COUNTED_SINCE = 775
_DIRECT_BLOCK_BITS = 15
"""Enough for every version's block states: they number between 16,385 and 32,768."""
_LARGEST_ID = 0xFFFF


class _Grid(NamedTuple):
    """A section's blocks or its biomes."""

    side: int
    fewest_bits: int
    most_palette_bits: int


_BLOCKS = _Grid(16, 4, 8)
_BIOMES = _Grid(4, 1, 3)

_NO_PALETTE = np.empty(0, np.uint16)
_NIBBLES = np.array([(byte & 15, byte >> 4) for byte in range(256)])


@lru_cache(maxsize=256)
def _uniform(value: int, side: int) -> Ids:
    cells = np.full((side, side, side), value, np.uint16)
    cells.flags.writeable = False
    return cells


def _unpack(data: bytes, end: int, bits: int, palette: Ids, grid: _Grid) -> Ids:
    """The cells whose longs stop at `end`."""
    side, direct = grid.side, bits > grid.most_palette_bits
    if not direct and len(palette) == 1:
        return _uniform(palette.item(), side)
    count = longs_needed(bits, side**3)
    longs = np.frombuffer(data, ">i8", count, end - 8 * count)
    # Unpacking happens long after arrival, too late to refuse an index past the palette.
    if direct:
        cells = unpack_longs(longs, bits, side**3)
    elif bits == 4:
        # Most sections. Each byte is looked up whole, for two cells at once.
        pairs = palette.take(_NIBBLES, mode="clip").view(np.uint32)
        cells = pairs.take(longs.byteswap().view(np.uint8), mode="clip").view(np.uint16)
    else:
        cells = palette.take(unpack_longs(longs, bits, side**3), mode="clip")
    return cells.reshape(side, side, side)


class PackedSection(NamedTuple):
    """16 x 16 x 16 blocks, still packed. Its lengths and its palette have been checked."""

    data: bytes
    version: str
    states: Ids
    """Every state that may be in the section."""
    bits: int
    blocks_end: int

    @property
    def palette(self) -> Ids | None:
        """None if states are stored directly."""
        return None if self.bits > _BLOCKS.most_palette_bits else self.states

    def unpack(self) -> Ids:
        """Block states. Uniform sections share one read-only array."""
        return _unpack(self.data, self.blocks_end, self.bits, self.states, _BLOCKS)

    def biomes(self) -> Ids:
        palette: list[int] = []
        counted, _ = _layout(self.version)
        bits, end = _read_packed(self.data, self.blocks_end, _BIOMES, counted, palette)
        return _unpack(self.data, end, bits, np.array(palette, np.uint16), _BIOMES)


class SectionIndex:
    """What each section of a column may hold and where it is, known without the column's bytes."""

    __slots__ = ("_bounds", "_places", "states")

    def __init__(self, raw: bytes, count: int) -> None:
        """`raw` is from `index_sections`."""
        numbers = np.frombuffer(raw, np.uint32, 3 * count + 1)
        self._bounds, self._places = numbers[: count + 1], numbers[count + 1 :]
        self.states: Ids = np.frombuffer(raw, np.uint16, offset=numbers.nbytes)
        """Those of each section in turn."""

    def states_of(self, index: int) -> Ids:
        return self.states[self._bounds.item(index) : self._bounds.item(index + 1)]

    def holding(self, wanted: NDArray[np.bool_]) -> list[bool]:
        """For each section, whether it may hold one of the `wanted` states."""
        held: list[bool] = np.logical_or.reduceat(
            wanted.take(self.states), self._bounds[:-1]
        ).tolist()
        return held

    def section(self, index: int, data: bytes, version: str) -> PackedSection:
        bits, end = self._places.item(2 * index), self._places.item(2 * index + 1)
        return PackedSection(data, version, self.states_of(index), bits, end)


@cache
def _layout(version: str) -> tuple[bool, bool]:
    """Whether longs are counted, and whether fluids are."""
    protocol = version_named(version).protocol
    return protocol < _LONGS_ARE_UNCOUNTED_SINCE, protocol >= _FLUIDS_ARE_COUNTED_SINCE


def _read_packed(
    data: bytes, at: int, grid: _Grid, counted: bool, palette: list[int]
) -> tuple[int, int]:
    """Adds to `palette`. Returns the bits to a value and the offset where the longs stop."""
    bits = data[at]
    at += 1
    if bits == 0:
        size, longs = 1, 0
    elif bits <= grid.most_palette_bits:
        if bits < grid.fewest_bits:
            bits = grid.fewest_bits
        size, at = read_varint(data, at)
        if not 0 < size <= 1 << bits:
            raise ValueError(f"a palette of {size} with {bits} bits")
        longs = longs_needed(bits, grid.side**3)
    elif bits <= 16:
        size, longs = 0, longs_needed(bits, grid.side**3)
    else:
        raise ValueError(f"{bits} bits to a value")
    for _ in range(size):
        # Much of a column's time goes here, so the varints of real ids are read in line.
        if (low := data[at]) < 0x80:
            palette.append(low)
            at += 1
        elif (middle := data[at + 1]) < 0x80:
            palette.append(low - 0x80 + (middle << 7))
            at += 2
        elif (high := data[at + 2]) <= _LARGEST_ID >> 14:
            palette.append(low - 0x80 + (middle - 0x80 << 7) + (high << 14))
            at += 3
        else:
            value, at = read_varint(data, at)
            if not 0 <= value <= _LARGEST_ID:
                raise ValueError(f"a palette holds the id {value}")
            palette.append(value)
    if counted:
        sent, at = read_varint(data, at)
        if sent < 0 or (bits and sent != longs):
            raise ValueError(f"{sent} longs where {longs} belong")
        longs = sent
    return bits, at + 8 * longs


def index_sections(
    data: bytes, version: str, count: int, state_count: int = _LARGEST_ID + 1
) -> bytes:
    """Checks a column, and returns its `SectionIndex` as bytes.

    Bytes after the last section are padding: vanilla sends some.
    """
    counted, fluids = _layout(version)
    header = 4 if fluids else 2
    states: list[int] = []
    bounds, places, at = [0], list[int](), 0
    uniform, end = b"", 0
    try:
        for _ in range(count):
            if uniform and data.startswith(uniform, at):
                # Half of a column is one section of air, repeated.
                states.append(states[-1])
                bits, end, at = 0, end + len(uniform), at + len(uniform)
            else:
                start = at
                bits, end = _read_packed(data, at + header, _BLOCKS, counted, states)
                at = _read_packed(data, end, _BIOMES, counted, [])[1]
                uniform = b"" if bits else data[start:at]
                if bits > _BLOCKS.most_palette_bits:
                    states += np.unique(_unpack(data, end, bits, _NO_PALETTE, _BLOCKS)).tolist()
            bounds.append(len(states))
            places += bits, end
        check_count(data, 0, at)
    except DECODING_FAULTS as fault:
        raise MalformedPacket(f"bad chunk section {len(bounds) - 1}: {fault}") from fault
    if states and max(states) >= state_count:
        raise MalformedPacket("a block that this version does not have")
    return struct.pack(f"={3 * count + 1}I{len(states)}H", *bounds, *places, *states)


def _write_packed(out: bytearray, cells: Ids, grid: _Grid, direct_bits: int, counted: bool) -> None:
    cells = cells.reshape(-1)
    palette = cells[:1]
    if (cells != cells[0]).any():
        ordered = np.sort(cells, kind="stable")
        palette = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    bits = (len(palette) - 1).bit_length()
    if bits == 0:
        out.append(0)
        write_varint(out, int(palette[0]))
    elif bits <= grid.most_palette_bits:
        out.append(bits := max(bits, grid.fewest_bits))
        for value in (len(palette), *palette.tolist()):
            write_varint(out, value)
        indices = np.empty(int(palette[-1]) + 1, np.uint16)
        indices[palette] = np.arange(len(palette))
        cells = indices.take(cells)
    else:
        out.append(bits := direct_bits)
    longs = pack_longs(cells, bits).astype(">i8").tobytes() if bits else b""
    if counted:
        write_varint(out, len(longs) // 8)
    out += longs


def encode_sections(
    blocks: Ids,
    biomes: Ids,
    version: str,
    air: NDArray[np.bool_] | None = None,
    fluid: NDArray[np.bool_] | None = None,
) -> bytes:
    """`blocks` is (H, 16, 16) and `biomes` (H/4, 4, 4).

    `air` and `fluid` are masks by block state, for the counts that head each section. Without them
    only state 0 is air, and nothing is fluid.
    """
    counted, fluids = _layout(version)
    biome_bits = (len(registry_names(version, "worldgen/biome")) - 1).bit_length()
    out = bytearray()
    for states, places in zip(blocks.reshape(-1, 4096), biomes.reshape(-1, 64), strict=True):
        out += struct.pack(">H", np.count_nonzero(states if air is None else ~air.take(states)))
        if fluids:
            out += struct.pack(">H", 0 if fluid is None else np.count_nonzero(fluid.take(states)))
        _write_packed(out, states, _BLOCKS, _DIRECT_BLOCK_BITS, counted)
        _write_packed(out, places, _BIOMES, biome_bits, counted)
    return bytes(out)

"""Pictures of the map from above, one pixel to a block, north at the top."""

import weakref
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cairn.game.blocks import Blocks, Mask
from cairn.game.colours import Rgba, block_colours
from cairn.game.game import load_game
from cairn.game.geometry import BlockPos, ChunkPos
from cairn.world.voxels import AIR, Column, VoxelMap

Levels = NDArray[np.int16]

_ROOF = 3
"""So many blocks of rock or earth overhead are underground. A house's roof is fewer."""
_DEEP_WATER = np.array((28, 58, 140), np.float32)
_WATER_SEEN_THROUGH = 12
_ROCK_SHADE = 0.4
_DROP_SHADE = 0.05
_RELIEF = 0.07
MOST_TILES = 30_000
"""About 50 MB, or a journey of 20,000 blocks."""
_Z, _X = np.indices((16, 16))


class Area(NamedTuple):
    """A rectangle of blocks, from its north-west corner."""

    x: int
    z: int
    width: int
    length: int

    @classmethod
    def around(cls, x: int, z: int, radius: int) -> "Area":
        return cls(x - radius, z - radius, 2 * radius + 1, 2 * radius + 1)

    def chunks(self) -> list[ChunkPos]:
        across = range(self.x >> 4, ((self.x + self.width - 1) >> 4) + 1)
        down = range(self.z >> 4, ((self.z + self.length - 1) >> 4) + 1)
        return [(x, z) for z in down for x in across]

    @property
    def chunk_shape(self) -> tuple[int, int]:
        """Of an array [z, x] that holds its chunks whole."""
        rows, columns = self.within_chunks
        return (rows.stop + 15) & ~15, (columns.stop + 15) & ~15

    @property
    def within_chunks(self) -> tuple[slice, slice]:
        """Its own part of such an array."""
        top, left = self.z & 15, self.x & 15
        return slice(top, top + self.length), slice(left, left + self.width)

    def place_of(self, chunk: ChunkPos) -> tuple[slice, slice]:
        """A chunk's part of such an array."""
        top, left = 16 * (chunk[1] - (self.z >> 4)), 16 * (chunk[0] - (self.x >> 4))
        return slice(top, top + 16), slice(left, left + 16)


class _Tile(NamedTuple):
    source: weakref.ref[Column]
    depth: int | None
    rgb: NDArray[np.uint8]
    heights: Levels


class _Paints(NamedTuple):
    rgb: NDArray[np.float32]
    seen: Mask
    water: Mask
    bed: Mask
    """What shows through water."""
    ore: Mask
    ground: Mask


class Atlas:
    """One dimension. It draws a column again only when that has changed, and keeps the surface
    of the latest that the server has since unloaded."""

    def __init__(self) -> None:
        self._surface: dict[ChunkPos, _Tile] = {}
        self._slice: dict[ChunkPos, _Tile] = {}

    def picture(self, voxels: VoxelMap, area: Area, depth: int | None = None) -> Rgba:
        """As [z, x, RGBA], clear where nothing is known.

        With a `depth`, the y of someone's feet, it shows floors and fluids where there is room at
        that level, and dark rock with its ores elsewhere.
        """
        chunks = area.chunks()
        self.chart(voxels, chunks, depth)
        tiles = self._surface if depth is None else self._slice
        rgba = np.zeros((*area.chunk_shape, 4), np.uint8)
        heights = np.full(area.chunk_shape, np.nan, np.float32)
        for key in chunks:
            tile = tiles.get(key)
            if tile is not None and tile.depth == depth:
                where = area.place_of(key)
                rgba[where][..., :3], rgba[where][..., 3] = tile.rgb, 255
                heights[where] = tile.heights
        if depth is None:
            rgba[..., :3] = np.minimum(rgba[..., :3] * _light(heights)[..., None], 255)
        return np.ascontiguousarray(rgba[area.within_chunks])

    def chart(self, voxels: VoxelMap, chunks: Iterable[ChunkPos], depth: int | None = None) -> None:
        """Takes in these chunks as they are now, for later pictures."""
        tiles = self._surface if depth is None else self._slice
        paints = _paints(load_game(voxels.realm.version).blocks)
        level = None if depth is None else depth - voxels.realm.min_y
        if depth is not None:
            for key in tiles.keys() - voxels.columns.keys():
                del tiles[key]
        for key in chunks:
            column, tile = voxels.columns.get(key), tiles.get(key)
            if column is None or (tile and tile.source() is column and tile.depth == depth):
                continue
            column.shared = True  # From now on a change makes a new column, which we then notice.
            rgb, heights = _drawn(column, paints, voxels.realm.height, level)
            tiles.pop(key, None)
            tiles[key] = _Tile(weakref.ref(column), depth, rgb, heights)
        for key in list(islice(tiles, max(0, len(tiles) - MOST_TILES))):
            del tiles[key]


def is_underground(voxels: VoxelMap, feet: BlockPos) -> bool:
    x, y, z = feet
    column = voxels.columns.get((x >> 4, z >> 4))
    if column is None:
        return False
    ground = _paints(load_game(voxels.realm.version).blocks).ground
    head, overhead = y + 1 - voxels.realm.min_y, 0
    for index, held in enumerate(column.holding(ground)):
        if held and index >= head >> 4:
            states = column.section(index)[max(0, head - 16 * index) :, z & 15, x & 15]
            overhead += int(ground[states].sum())
            if overhead >= _ROOF:
                return True
    return False


@cache
def _paints(blocks: Blocks) -> _Paints:
    colours = block_colours(blocks)
    seen = colours[:, 3] > 0
    water = blocks.water & blocks.no_collision
    ore = blocks.mask(blocks.select("*_ore ancient_debris"))
    ground = blocks.full_cube & ~blocks.mask(blocks.select("#leaves #logs *mushroom*"))
    return _Paints(colours[:, :3].astype(np.float32), seen, water, seen & ~water, ore, ground)


def _drawn(
    column: Column, paints: _Paints, height: int, feet: int | None
) -> tuple[NDArray[np.uint8], Levels]:
    top = height - 1 if feet is None else min(max(feet + 1, 1), height - 1)
    states, levels = _look_down(column, paints.seen, top)
    rgb = paints.rgb[states]
    if (wet := paints.water[states]).any():
        beds, bed_levels = _look_down(column, paints.bed, top)
        deep = np.minimum((levels - bed_levels) / _WATER_SEEN_THROUGH, 1)[..., None]
        shallow = 0.72 * rgb + 0.28 * paints.rgb[beds]
        rgb = np.where(wet[..., None], shallow + (_DEEP_WATER - shallow) * deep, rgb)
    if feet is not None:
        below = column.section((top - 1) >> 4)[(top - 1) & 15]
        rock = paints.ground[states] & (levels == top)
        floor = np.clip(1.05 - _DROP_SHADE * (top - 2 - levels), 0.65, 1.05)
        rgb *= np.where(rock, _ROCK_SHADE, floor)[..., None]
        for layer in (below, states):
            ore = rock & paints.ore[layer]
            rgb[ore] = 0.85 * paints.rgb[layer[ore]]
    rgb[states == AIR] = 0
    return np.minimum(rgb, 255).astype(np.uint8), levels


def _look_down(column: Column, stop: Mask, top: int) -> tuple[NDArray[np.uint16], Levels]:
    """The first state of `stop` at or below level `top`, and its level, as [z, x]."""
    states = np.full((16, 16), AIR, np.uint16)
    levels = np.zeros((16, 16), np.int16)
    held = column.holding(stop)
    for index in range(top >> 4, -1, -1):
        if not held[index]:
            continue
        downwards = column.section(index)[min(15, top - 16 * index) :: -1]
        first = stop.take(downwards).argmax(axis=0)
        found = downwards[first, _Z, _X]
        new = stop.take(found) & (states == AIR)
        states[new] = found[new]
        levels[new] = 16 * index + len(downwards) - 1 - first[new]
        if states.all():
            break
    return states, levels


def _light(heights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Slopes that face north-west are brighter."""
    rise = np.zeros_like(heights)
    rise[1:] += np.nan_to_num(heights[1:] - heights[:-1])
    rise[:, 1:] += np.nan_to_num(heights[:, 1:] - heights[:, :-1])
    light: NDArray[np.float32] = 1 + _RELIEF * np.clip(rise, -4, 3)
    return light

"""Sky light and block light, worked out only for the cells that are asked about."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cairn.game.game import Game
from cairn.game.geometry import BlockPos
from cairn.sim.terrain.source import HEIGHT, MIN_Y

if TYPE_CHECKING:
    from cairn.sim.model.world import Column, World

FULL = 15
_REACH = FULL - 1
_SIDE = 2 * _REACH + 1
_CLEAR = "*glass barrier *copper_grate !tinted_glass"
_DIMMING = """#leaves ice frosted_ice cobweb slime_block honey_block *spawner vault beacon lava
    powder_snow mangrove_roots chorus_* #shulker_boxes"""
_SHAPED = "#slabs #stairs farmland dirt_path soul_sand mud"
"""Vanilla lets light through their open sides. Here they take it in and pass none on."""
_WHEN_LIT = {
    "furnace blast_furnace smoker": 13,
    "#redstone_ores": 9,
    "redstone_lamp campfire {,waxed_}copper_bulb": 15,
    "#candles *candle_cake": 3,
}

Levels = NDArray[np.int8]


@cache
def _optics(game: Game) -> tuple[Levels, Levels]:
    """By state: the levels that it absorbs, and those that it gives off."""
    blocks = game.blocks
    opacity = np.where(blocks.full_cube | blocks.mask(blocks.select(_SHAPED)), FULL, 0)
    opacity[blocks.mask(blocks.select(_CLEAR))] = 0
    opacity[blocks.mask(blocks.select(_DIMMING)) | (blocks.water & (opacity == 0))] = 1
    glows = {"glow_lichen": 7, "#cave_vines": 14, **_WHEN_LIT}
    glows |= {name: blocks[name].light for name in blocks.names if blocks[name].light}
    emission = np.array(blocks.by_state(glows, 0), np.int8)
    emission[blocks.mask_where("lit", "false") | blocks.mask_where("berries", "false")] = 0
    return opacity.astype(np.int8), emission


def heights_of(marked: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Of a column's cells, [z, x]: the index of the layer above the highest that is marked."""
    return np.where(marked.any(0), len(marked) - marked[::-1].argmax(0), 0)


@dataclass
class ColumnLight:
    """Heights are indices of layers. It is dropped when the column's optics change."""

    open_from: NDArray[np.intp]
    """[z, x]: from where upwards the sky is undimmed."""
    lowest_open: int
    glowing: bytes
    """For each layer, whether anything in it gives light."""
    known: dict[tuple[bool, BlockPos], int] = field(default_factory=dict)


class Light:
    def __init__(self, world: World) -> None:
        self._world = world

    def sees_sky(self, position: BlockPos) -> bool:
        x, y, z = position
        column = self._world.column((x >> 4, z >> 4))
        return not column or bool(y - MIN_Y >= self.of(column).open_from.item(z & 15, x & 15))

    def sky(self, position: BlockPos) -> int:
        """Whatever the time of day."""
        return FULL if self.sees_sky(position) else self._level(position, from_sky=True)

    def block(self, position: BlockPos) -> int:
        return self._level(position, from_sky=False)

    def brightness(self, position: BlockPos, darken: int | None = None) -> int:
        """The greater of the two, with the sky dimmed by `darken` or else by the time of day."""
        sky = self.sky(position) - (self._world.sky_darken if darken is None else darken)
        return sky if sky == FULL else max(sky, self.block(position))

    def note_change(self, position: BlockPos, old: int, new: int) -> None:
        opacity, emission = _optics(self._world.game)
        if opacity[old] == opacity[new] and emission[old] == emission[new]:
            return
        columns, cx, cz = self._world.columns, position[0] >> 4, position[2] >> 4
        for chunk in product((cx - 1, cx, cx + 1), (cz - 1, cz, cz + 1)):
            if (column := columns.get(chunk)) and column.light:
                column.light.known.clear()
                if chunk == (cx, cz):
                    column.light = None

    def of(self, column: Column) -> ColumnLight:
        if column.light is None:
            opacity, emission = _optics(self._world.game)
            states = column.without_sky()
            open_from = heights_of(opacity.take(states) > 0)
            glowing = emission.take(states).reshape(len(states), -1).any(1)
            column.light = ColumnLight(open_from, int(open_from.min()), glowing.tobytes())
        return column.light

    def _level(self, position: BlockPos, *, from_sky: bool) -> int:
        if not (column := self._world.column((position[0] >> 4, position[2] >> 4))):
            return 0
        known, key = self.of(column).known, (from_sky, position)
        if key not in known:
            known[key] = self._gather(position, from_sky=from_sky)
        return known[key]

    def _gather(self, position: BlockPos, *, from_sky: bool) -> int:
        """Spreads light through the cube from which any could reach the cell."""
        west, bottom, north = (part - _REACH for part in position)
        bottom -= MIN_Y
        low, high = max(bottom, 0), min(bottom + _SIDE, HEIGHT)
        xs, zs = (range(edge >> 4, (edge + _SIDE + 15) >> 4) for edge in (west, north))
        near = [(at, column) for at in product(xs, zs) if (column := self._world.column(at))]
        if low >= high or not any(
            light.lowest_open < high if from_sky else 1 in light.glowing[low:high]
            for light in (self.of(column) for _, column in near)
        ):
            return 0
        opacity, emission = _optics(self._world.game)
        costs, levels = np.full((_SIDE,) * 3, FULL, np.int8), np.zeros((_SIDE,) * 3, np.int8)
        for (cx, cz), column in near:
            (to_x, from_x), (to_z, from_z) = _overlap(16 * cx - west), _overlap(16 * cz - north)
            part = slice(low - bottom, high - bottom), to_z, to_x
            states = column.blocks[low:high, from_z, from_x]
            costs[part] = opacity.take(states)
            if from_sky:
                open_from = self.of(column).open_from[from_z, from_x]
                levels[part] = (np.arange(low, high)[:, None, None] >= open_from) * np.int8(FULL)
            else:
                levels[part] = emission.take(states)
        return _spread_to_middle(levels.reshape(-1), np.maximum(costs, 1).reshape(-1))


def _overlap(offset: int) -> tuple[slice, slice]:
    """Of the cube and a chunk that starts `offset` cells into it, in the terms of each."""
    start, stop = max(offset, 0), min(offset + 16, _SIDE)
    return slice(start, stop), slice(start - offset, stop - offset)


def _spread_to_middle(levels: Levels, costs: Levels) -> int:
    """The cube is flat, for speed. Light that wraps round its edge is too far off to count."""
    middle, layer = len(levels) // 2, _SIDE**2
    costs[middle] = 1
    for left in reversed(range(_REACH)):
        if levels[middle] >= left + 1:
            break
        start, stop = middle - left * layer, middle + left * layer + 1
        best = np.zeros(stop - start, np.int8)
        for step in (1, -1, _SIDE, -_SIDE, layer, -layer):
            np.maximum(best, levels[start + step : stop + step], out=best)
        best -= costs[start:stop]
        np.maximum(levels[start:stop], best, out=levels[start:stop])
    return int(levels[middle])

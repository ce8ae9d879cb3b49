"""The blocks round the bot as dense arrays, for pictures in three dimensions and for grids."""

import numpy as np
from numpy.typing import NDArray

from cairn.game.colours import Rgba, block_colours
from cairn.world.atlas import Area, is_underground
from cairn.world.view import View
from cairn.world.voxels import Blocks, VoxelMap

UNKNOWN, FREE, AWKWARD, BLOCKED = -1, 0, 50, 100
_SAFE_DROP = 3


def blocks_in(voxels: VoxelMap, area: Area, levels: range) -> tuple[Blocks, NDArray[np.bool_]]:
    """States as [y, z, x], and whether each [z, x] is loaded. What is not is air."""
    realm = voxels.realm
    low, high = levels.start - realm.min_y, levels.stop - realm.min_y
    sections = range(low >> 4, ((high - 1) >> 4) + 1)
    states = np.zeros((16 * len(sections), *area.chunk_shape), np.uint16)
    loaded = np.zeros(area.chunk_shape, np.bool_)
    for key in area.chunks():
        if (column := voxels.columns.get(key)) is not None:
            where = area.place_of(key)
            loaded[where] = True
            for layer, index in enumerate(sections):
                if 0 <= index < realm.height >> 4:
                    states[16 * layer : 16 * layer + 16, *where] = column.section(index)
    bottom = low & 15
    return states[bottom : bottom + len(levels), *area.within_chunks], loaded[area.within_chunks]


def occupancy(view: View, area: Area) -> NDArray[np.int8]:
    """As [z, x]: whether a body fits at the level of the bot's feet, or one step up.

    Lava counts as blocked; water and a drop that would hurt are awkward.
    """
    blocks, feet = view.game.blocks, view.percept.body.block[1]
    states, loaded = blocks_in(view.map, area, range(feet - _SAFE_DROP - 1, feet + 3))
    passable = blocks.no_collision[states]
    legs, head, above = passable[-3:]
    # What lies open under the head, down to the first floor.
    reached = np.logical_and.accumulate(passable[-2::-1])
    downwards = states[-2::-1]
    grid = np.full(loaded.shape, FREE, np.int8)
    grid[reached[-1] | (blocks.water[downwards] & reached).any(axis=0)] = AWKWARD
    grid[~(head & (legs | above)) | (blocks.lava[downwards] & reached).any(axis=0)] = BLOCKED
    grid[~loaded] = UNKNOWN
    return grid


def exposed_blocks(view: View, radius: int, reach: int) -> tuple[NDArray[np.int64], Rgba]:
    """The x, y, z and the colour of each block near the bot that has a face to be seen.

    Underground it leaves out what is over the bot's head, which would hide the bot.
    """
    x, y, z = feet = view.percept.body.block
    top = y + 1 if is_underground(view.map, feet) else y + reach
    area, levels = Area.around(x, z, radius + 1), range(y - reach - 1, top + 2)
    states, loaded = blocks_in(view.map, area, levels)
    colours = block_colours(view.game.blocks)
    clear = ((colours[:, 3] == 0) | ~(view.game.blocks.full_cube | view.game.blocks.water))[states]
    clear &= loaded
    beside_clear = np.zeros_like(clear)
    for axis in range(3):
        beside_clear |= np.roll(clear, 1, axis) | np.roll(clear, -1, axis)
    inner = np.s_[1:-1, 1:-1, 1:-1]
    shown = (beside_clear & (colours[:, 3] > 0)[states])[inner]
    corner = (area.x + 1, levels.start + 1, area.z + 1)
    return np.argwhere(shown)[:, [2, 0, 1]] + corner, colours[states[inner][shown]]

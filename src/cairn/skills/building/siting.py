"""Where to build, when the goal does not say."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from cairn.config.body import Area
from cairn.game.geometry import BlockPos
from cairn.navigation.rules import ground_states, natural_states
from cairn.schematics.schematic import VOID
from cairn.skills.building.site import states_in
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.view import View

RADIUS = 20
_UP_OR_DOWN = 12
_GAP, _DIG, _STEP = 5.0, 2.0, 1.0
"""What counts against a plot: each block of air under it, each block to dig, each step to it."""


def choose_plot(view: View, size: BlockPos, protected: tuple[Area, ...]) -> BlockPos:
    """The anchor of near, level, dry ground with nothing built on it or next to it."""
    (width, height, length), (x, y, z) = size, view.percept.body.block
    corner = x - RADIUS - width // 2, y - _UP_OR_DOWN, z - RADIUS - length // 2
    extent = width + 2 * RADIUS, height + 2 * _UP_OR_DOWN, length + 2 * RADIUS
    levels, trees, unfit = _lie_of_the_land(view, corner, extent)
    for area in protected:
        low = np.maximum(np.minimum(area.corner, area.opposite) - corner, 0)
        high = np.maximum(np.maximum(area.corner, area.opposite) - corner + 1, 0)
        unfit[low[0] : high[0], low[2] : high[2]] |= low[1] < extent[1] and high[1] > 0
    unfit[x - corner[0], z - corner[2]] = True

    def plots(columns: NDArray[np.generic], margin: int = 0) -> NDArray[np.generic]:
        windows = sliding_window_view(columns, (width + 2 * margin, length + 2 * margin))
        return windows if margin else windows[1:-1, 1:-1]

    ground = plots(levels).astype(np.int16)
    floors = np.percentile(ground, 35, axis=(2, 3), method="lower").astype(np.int16)
    rise = ground - floors[..., None, None]
    costs = _DIG * (rise.clip(0).sum(axis=(2, 3)) + plots(trees).sum(axis=(2, 3)))
    costs += _GAP * (-rise).clip(0).sum(axis=(2, 3))
    costs += _STEP * (np.hypot(*(np.indices(costs.shape) + 1 - RADIUS)) + abs(floors - _UP_OR_DOWN))
    costs[plots(unfit, 1).any(axis=(2, 3))] = np.inf
    dx, dz = np.unravel_index(costs.argmin(), costs.shape)
    if np.isinf(costs[dx, dz]):
        reason = f"there is no free, dry ground of {width} by {length} here; say where to build"
        raise Failure(Code.NOT_FOUND, reason)
    return corner[0] + int(dx) + 1, corner[1] + int(floors[dx, dz]), corner[2] + int(dz) + 1


def _lie_of_the_land(
    view: View, corner: BlockPos, extent: BlockPos
) -> tuple[NDArray[np.int_], NDArray[np.int_], NDArray[np.bool_]]:
    """For each column: where the ground ends, the blocks of trees on it, and if it is no use."""
    game, blocks = view.game, view.game.blocks
    states = states_in(view.map, corner, extent)
    ground = ground_states(game)[states] & (states != VOID)
    levels = extent[1] - ground[:, ::-1].argmax(axis=1)
    over = (np.arange(extent[1])[:, None] >= levels[:, None]) & (states != VOID)
    wild = natural_states(game) | blocks.air | blocks.mask(blocks.select("#logs !stripped_*"))
    spoilt = over & (~wild | blocks.water)[states]
    trees = over & blocks.full_cube[states]
    return levels, trees.sum(axis=1), spoilt.any(axis=1) | (levels == extent[1])

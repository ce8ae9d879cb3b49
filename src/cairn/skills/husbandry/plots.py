"""The crops, and where they stand or could. A plot is the cell that a plant is rooted in."""

import math
from typing import NamedTuple

from cairn.game.geometry import BlockPos, Face, beside
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.rules import Mask, natural_states
from cairn.skills.husbandry.land import Land, near, shifted
from cairn.world.view import View

RADIUS = 48
_MOST_PLOTS = 1024
_WATERED_WITHIN = 4
_TILLED = ("grass_block", "dirt")
"""Not paths, which someone made."""


class Crop(NamedTuple):
    block: str
    seed: str
    produce: str
    ripe_age: int


CANE = Crop("sugar_cane", "sugar_cane", "sugar_cane", 0)
CROPS = {
    crop.produce: crop
    for crop in (
        Crop("wheat", "wheat_seeds", "wheat", 7),
        Crop("carrots", "carrot", "carrot", 7),
        Crop("potatoes", "potato", "potato", 7),
        Crop("beetroots", "beetroot_seeds", "beetroot", 3),
        CANE,
    )
}


class Plots:
    """Those within `RADIUS` of `centre`, nearest to it first."""

    def __init__(self, view: View, crop: Crop, centre: BlockPos) -> None:
        self._view, self._crop, self._centre = view, crop, centre
        self._blocks = view.game.blocks

    def name_at(self, cell: BlockPos) -> str:
        return self._blocks.name(self._view.map.block_at(*cell))

    def is_planted(self, plot: BlockPos) -> bool:
        return self.name_at(plot) == self._crop.block

    def growth(self, plot: BlockPos) -> int:
        """A number that changes as the plant grows."""
        return self._view.map.block_at(*plot) + self._view.map.block_at(*beside(plot, Face.UP))

    def to_cut(self, plot: BlockPos) -> BlockPos | None:
        """None unless it is ripe. A cane is cut above its root, which grows again."""
        if not self.is_planted(plot):
            return None
        if self._crop is CANE:
            return stalk if self.is_planted(stalk := beside(plot, Face.UP)) else None
        age = self._blocks.properties(self._view.map.block_at(*plot))["age"]
        return plot if int(age) >= self._crop.ripe_age else None

    def planted(self) -> list[BlockPos]:
        cells = self._holding(self._crop.block)
        return [cell for cell in cells if not self.is_planted(beside(cell, Face.DOWN))]

    def bare(self) -> list[BlockPos]:
        """Farmland with nothing on it."""
        above = (beside(cell, Face.UP) for cell in self._holding("farmland"))
        empty = [cell for cell in above if self._blocks.air[self._view.map.block_at(*cell)]]
        return [] if self._crop is CANE else empty

    def wild(self) -> list[BlockPos]:
        """Watered ground under the sky, in one patch as far as may be. It is slow: think aside."""
        blocks, land = self._blocks, Land(self._view, self._centre, RADIUS)
        water = land.where(blocks.water)
        if self._crop is CANE:
            banks = shifted(water, 1, 1) | shifted(water, -1, 1)
            banks |= shifted(water, 1, 2) | shifted(water, -1, 2)
            soil = land.where(blocks.mask(blocks.select("#dirt sand red_sand"))) & banks
        else:
            soil = land.where(blocks.mask(_TILLED))
            soil &= near(water | shifted(water, 1), _WATERED_WITHIN)
        plots = shifted(soil & land.under_sky(), -1) & land.where(self._clearable())
        first = land.nearest(plots, 1)
        patch = land.nearest(plots, _MOST_PLOTS, first[0]) if first else []
        return [plot for plot in patch if math.dist(plot, self._centre) <= RADIUS]

    def _clearable(self) -> Mask:
        blocks = self._blocks
        weeds = natural_states(self._view.game) & blocks.no_collision & ~blocks.water
        return blocks.air | weeds

    def _holding(self, block: str) -> list[BlockPos]:
        view, wanted = self._view, self._blocks.mask([block])
        return nearest_blocks(view.game, view.map, wanted, self._centre, _MOST_PLOTS, RADIUS)

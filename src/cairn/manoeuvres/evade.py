"""Where a body can go at once, on foot or afloat, without digging or building."""

import math
from collections.abc import Iterator
from itertools import product

from cairn.game.geometry import BlockPos, Vec3
from cairn.manoeuvres.pilot import Pilot
from cairn.navigation.cells import DOOR, EDGES, FLOOR, HARM, SIDES, TOP, WATER, cell_table

LOW_COVER = 2
"""Sixteenths of a block: a carpet or a layer of snow is walked over as if it were not there."""


class Footing:
    """It remembers the blocks that it has read, so make a new one for each decision."""

    def __init__(self, pilot: Pilot, max_drop: int = 0) -> None:
        self._world = pilot.map
        self._table = cell_table(pilot.game, False)
        self._max_drop = max_drop or pilot.config.navigation.max_drop
        self._cells: dict[BlockPos, int] = {}

    def _cell(self, x: int, y: int, z: int) -> int:
        cell = self._cells.get((x, y, z))
        if cell is None:
            cell = self._cells[x, y, z] = self._table.item(self._world.block_at(x, y, z))
        return cell

    def is_open(self, x: int, y: int, z: int) -> bool:
        cell = self._cell(x, y, z)
        return not cell & (HARM | EDGES | DOOR) and cell & TOP <= LOW_COVER

    def step(self, start: BlockPos, dx: int, dz: int) -> BlockPos | None:
        """Where the feet come to rest one block to that side, if it is safe to go there."""
        x, y, z = start[0] + dx, start[1], start[2] + dz
        if not self._world.is_loaded(x, z) or not self.is_open(x, y + 1, z):
            return None
        if not self.is_open(x, y, z):
            room = self.is_open(x, y + 2, z) and self.is_open(start[0], y + 2, start[2])
            return (x, y + 1, z) if room and self._cell(x, y, z) & FLOOR else None
        return self.landing((x, y, z))

    def landing(self, cell: BlockPos) -> BlockPos | None:
        """Where a body in that open cell comes down, if it does so unhurt."""
        x, y, z = cell
        for feet in range(y, y - self._max_drop - 1, -1):
            if self._cell(x, feet, z) & WATER or self._cell(x, feet - 1, z) & FLOOR:
                return x, feet, z
            if not self.is_open(x, feet - 1, z):
                break
        return None

    def steps(self, start: BlockPos) -> Iterator[BlockPos]:
        return filter(None, (self.step(start, dx, dz) for dx, dz in SIDES))

    def moves(self, start: BlockPos) -> Iterator[BlockPos]:
        """The steps, and the diagonals between those that are level."""
        x, y, z = start
        steps = [self.step(start, dx, dz) for dx, dz in SIDES]
        yield from filter(None, steps)
        for one, other in zip(steps, steps[1:] + steps[:1], strict=True):
            if one and other and one[1] == other[1] == y:
                corner = one[0] + other[0] - x, y, one[2] + other[2] - z
                if self.is_level(corner):
                    yield corner

    def is_level(self, cell: BlockPos) -> bool:
        """A body can stand or float in it."""
        x, y, z = cell
        fits = self.is_open(x, y, z) and self.is_open(x, y + 1, z)
        return fits and bool(self._cell(x, y - 1, z) & FLOOR or self._cell(x, y, z) & WATER)

    def is_perilous(self, point: Vec3) -> bool:
        """Feet that came there would be hurt, or fall too far. A wall does no harm."""
        x, y, z = map(math.floor, point)
        if any(self._cell(x, y + up, z) & HARM for up in (0, 1)):
            return True
        fits = self.is_open(x, y, z) and self.is_open(x, y + 1, z)
        return fits and self.landing((x, y, z)) is None

    def is_brink(self, cell: BlockPos) -> bool:
        """A blow could knock a body from there into harm."""
        x, y, z = cell
        return any(self.is_perilous((x + dx, y, z + dz)) for dx, dz in SIDES)

    def is_wet(self, cell: BlockPos) -> bool:
        return bool(self._cell(*cell) & WATER)


def cell_of(position: Vec3) -> BlockPos:
    """Of feet there. On a slab or a path, the cell above it."""
    x, y, z = position
    return math.floor(x), math.floor(y + 0.8), math.floor(z)


def columns_under(x: float, z: float, radius: float = 0.3) -> set[tuple[int, int]]:
    """`radius` is half the body's width."""
    corners = product((x - radius, x + radius), (z - radius, z + radius))
    return {(math.floor(east), math.floor(south)) for east, south in corners}


def feet_of(pilot: Pilot) -> BlockPos:
    return cell_of(pilot.percept.body.position)


def stance_of(pilot: Pilot, footing: Footing) -> BlockPos:
    """The cell to search from, also in mid-air or leaning over an edge."""
    x, y, z = pilot.percept.body.position
    for dx, dz in ((0, 0), (0.3, 0.3), (0.3, -0.3), (-0.3, 0.3), (-0.3, -0.3)):
        cell = cell_of((x + dx, y, z + dz))
        if footing.is_open(*cell) and (landing := footing.landing(cell)):
            return landing
    return feet_of(pilot)

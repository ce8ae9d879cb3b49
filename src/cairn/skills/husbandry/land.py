"""A box of the map as one array, for questions about whole shores and meadows."""

import numpy as np
from numpy.typing import NDArray

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.world.atlas import Area
from cairn.world.vicinity import blocks_in
from cairn.world.view import View

Cells = NDArray[np.bool_]

_BELOW, _ABOVE = 24, 24
_QUIET_TICKS, _LOADING_TICKS = 20, 200


class Land:
    """Arrays are indexed [y, z, x]. What is not loaded is air."""

    def __init__(self, view: View, centre: BlockPos, radius: int) -> None:
        self._blocks, self._centre = view.game.blocks, centre
        x, y, z = centre
        xs, zs = (_whole_sections(at - radius, at + radius) for at in (x, z))
        ys = _whole_sections(y - _BELOW, y + _ABOVE)
        self._corner = xs.start, ys.start, zs.start
        self._states, _ = blocks_in(view.map, Area(xs.start, zs.start, len(xs), len(zs)), ys)

    def where(self, states: Cells) -> Cells:
        return states[self._states]

    def under_sky(self) -> Cells:
        """No whole block is over it, as far up as the box goes."""
        roofs = shifted(self.where(self._blocks.full_cube), 1)
        return ~np.logical_or.accumulate(roofs[::-1])[::-1]

    def nearest(self, cells: Cells, count: int, to: BlockPos | None = None) -> list[BlockPos]:
        """Nearest first, to the centre unless another place is given."""
        found = np.argwhere(cells)[:, (2, 0, 1)] + self._corner
        order = np.square(found - (to or self._centre)).sum(axis=1).argsort(kind="stable")
        return [(x, y, z) for x, y, z in found[order[:count]].tolist()]


def _whole_sections(first: int, last: int) -> range:
    return range(first & ~15, (last | 15) + 1)


def await_land(pilot: Pilot, radius: int) -> Ticks[None]:
    """Just after a login, the best places may be in chunks that have yet to come."""
    x, _, z = pilot.percept.body.block
    edges = [(x + dx, z + dz) for dx, dz in ((radius, 0), (0, radius), (-radius, 0), (0, -radius))]
    quiet = 0
    for _ in range(_LOADING_TICKS):
        if quiet >= _QUIET_TICKS or all(pilot.map.is_loaded(*edge) for edge in edges):
            return
        yield STAND
        quiet = 0 if pilot.percept.map.chunks else quiet + 1


def shifted(cells: Cells, by: int, axis: int = 0) -> Cells:
    """For each cell, what holds `by` cells further along the axis, which is upwards by default."""
    moved = np.roll(cells, -by, axis)
    moved.swapaxes(0, axis)[slice(-by, None) if by > 0 else slice(None, -by)] = False
    return moved


def near(cells: Cells, reach: int) -> Cells:
    """Within a square of that half-width round any of them, on the same level."""
    for axis in (1, 2):
        cells = np.logical_or.reduce([shifted(cells, by, axis) for by in range(-reach, reach + 1)])
    return cells


def amid(cells: Cells, reach: int) -> Cells:
    """With nothing else in a square of that half-width."""
    return ~near(~cells, reach)

"""The nearest dry land, for a bot that is afloat."""

import math
from itertools import product

from cairn.game.geometry import BlockPos
from cairn.navigation.cells import SIDES
from cairn.navigation.geology import surface_at
from cairn.world.view import View

_STEPS = range(-96, 97, 3)
_INLAND = 3
"""Blocks of land on every side, so that there is room to dig and to put things down."""


def is_afloat(view: View) -> bool:
    """Also at the top of a swimmer's bobbing, clear of the water."""
    x, y, z = view.percept.body.block
    return any(view.game.blocks.water[view.map.block_at(x, level, z)] for level in (y, y - 1))


def shore_near(view: View) -> BlockPos | None:
    x, _, z = view.percept.body.block
    for dx, dz in sorted(product(_STEPS, repeat=2), key=lambda step: math.hypot(*step)):
        around = ((x + dx + _INLAND * a, z + dz + _INLAND * b) for a, b in ((0, 0), *SIDES))
        if all(_is_land(view, *column) for column in around):
            return x + dx, surface_at(view.game, view.map, x + dx, z + dz), z + dz
    return None


def _is_land(view: View, x: int, z: int) -> bool:
    top = view.map.block_at(x, surface_at(view.game, view.map, x, z) - 1, z)
    return view.map.is_loaded(x, z) and bool(view.game.blocks.full_cube[top])

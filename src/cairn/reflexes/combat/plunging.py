"""A creeper's fall burns its fuse, so that one from high up explodes almost as it lands."""

from typing import NamedTuple

from cairn.game.geometry import Vec3, block_of
from cairn.world.percept import Entity
from cairn.world.view import View

_FALLING = -0.25
"""Blocks a tick."""
_GRAVITY, _DRAG, _SIDE_DRAG = 0.08, 0.98, 0.91
_NEWS_AGE = 2
_LEAST_FALL = 5
_LONGEST_FALL_TICKS = 30
_FUSE, _LEAST_FUSE, _BURNT_BY_A_BLOCK = 30, 5, 1.5
_TO_SHOW_ITS_FUSE = 6
"""Ticks after landing, by when the server has told whether it is lit."""


class Plunge(NamedTuple):
    landing: Vec3
    lands_at: int
    height: float

    def ticks_to_blast(self, tick: int) -> int:
        fuse = max(_LEAST_FUSE, _FUSE - int(self.height * _BURNT_BY_A_BLOCK))
        return self.lands_at + fuse - tick


def plunge_of(view: View, creeper: Entity, known: Plunge | None) -> Plunge | None:
    tick, (vx, vy, vz) = view.percept.tick, creeper.velocity
    if known is not None:
        return known if tick <= known.lands_at + _TO_SHOW_ITS_FUSE else None
    if vy > _FALLING:
        return None
    (x, y, z), blocks = creeper.position, view.game.blocks
    top = y + vy * vy / (2 * _GRAVITY)
    for ticks in range(-_NEWS_AGE, _LONGEST_FALL_TICKS):
        vx, vy, vz = vx * _SIDE_DRAG, (vy - _GRAVITY) * _DRAG, vz * _SIDE_DRAG
        x, z = x + vx, z + vz
        column, level, row = block_of((x, y, z))
        for below in range(level, block_of((x, y + vy, z))[1] - 1, -1):
            state = view.map.block_at(column, below, row)
            if blocks.water[state]:
                return None
            if blocks.shape(state):
                plunge = Plunge((x, below + 1, z), tick + ticks, top - below - 1)
                return plunge if plunge.height >= _LEAST_FALL else None
        y += vy
    return None

"""Where to stand and fish, and how to cast so that the bobber lands there."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from cairn.game.geometry import BlockPos, Vec3, angles_towards, block_of, centre_of, view_direction
from cairn.game.motion import Pose
from cairn.navigation.cells import HARM, WATER, cell_table
from cairn.skills.husbandry.land import Cells, Land, amid, near, shifted
from cairn.world.command import Look
from cairn.world.view import View

RADIUS = 64
_SPOTS_OF_A_KIND = 3
_TARGETS, _STANDS = 400, 8
_APART = 4.0
_SHORTEST_CAST, _LONGEST_CAST = 1.5, 8.0
_HIGHEST_BANK = 3
_PITCHES = range(-20, 80, 3)
_GRAVITY, _DRAG, _FLIGHT_TICKS = 0.03, 0.92, 40
_DRIFT_TICKS = 1.7
"""After the splash it goes on for as far as in this many ticks of flight."""
_NEAR_ENOUGH = 1.0


class Spot(NamedTuple):
    stand: BlockPos
    target: BlockPos


def find_spots(view: View, home: BlockPos) -> list[Spot]:
    """Open water first: only there is treasure caught. It is slow, so think aside."""
    blocks, land = view.game.blocks, Land(view, home, RADIUS)
    water = land.where(blocks.mask(["water"]) & blocks.mask_where("level", "0"))
    air = land.where(blocks.air)
    surface = water & shifted(air, 1)
    if not surface.any():
        return []
    harmless = cell_table(view.game, False) & (HARM | WATER) == 0
    room = land.where(blocks.no_collision & harmless)
    stands = shifted(land.where(blocks.full_cube & harmless), -1) & room & shifted(room, 1)
    stands &= _in_casting_range(surface, -1)
    surface &= _in_casting_range(stands, 1)
    # Fish bite half as often under a roof.
    sky = land.under_sky()
    deep = water & shifted(water, -1) & shifted(air, 1) & shifted(air, 2)
    wide = amid(water, 1)
    places = land.nearest(stands, stands.size)
    return [
        spot
        for kind in (amid(deep, 2) & sky, wide & sky, sky, wide)
        for spot in islice(
            _spots(view, land.nearest(surface & kind, _TARGETS), places), _SPOTS_OF_A_KIND
        )
    ]


def aim_at(view: View, eye: Vec3, target: BlockPos) -> Look | None:
    """None if no cast from there comes to rest near the target."""
    yaw, _ = angles_towards(eye, centre_of(target))
    landings = ((_landing(view, eye, yaw, pitch), pitch) for pitch in _PITCHES)
    misses = [(math.dist(at[::2], centre_of(target)[::2]), pitch) for at, pitch in landings if at]
    miss, pitch = min(misses, default=(math.inf, 0))
    return Look(yaw, pitch) if miss <= _NEAR_ENOUGH else None


def _in_casting_range(cells: Cells, upwards: int) -> Cells:
    """Where one of `cells` is near, and a little higher or lower."""
    levels = [shifted(cells, upwards * by) for by in range(1, _HIGHEST_BANK + 1)]
    return near(np.logical_or.reduce(levels), int(_LONGEST_CAST) - 1)


def _spots(view: View, targets: list[BlockPos], stands: list[BlockPos]) -> Iterator[Spot]:
    tried: list[BlockPos] = []
    for target in targets:
        if any(math.dist(target, other) < _APART for other in tried):
            continue
        tried.append(target)
        around = [
            stand
            for stand in stands
            if 0 < stand[1] - target[1] <= _HIGHEST_BANK
            and _SHORTEST_CAST <= math.dist(stand[::2], target[::2]) <= _LONGEST_CAST
        ]
        for x, y, z in sorted(around, key=lambda stand: math.dist(stand, target))[:_STANDS]:
            if aim_at(view, (x + 0.5, y + Pose.STANDING.eye_height, z + 0.5), target):
                yield Spot((x, y, z), target)
                break


def _landing(view: View, eye: Vec3, yaw: float, pitch: float) -> Vec3 | None:
    """Where vanilla's bobber comes to rest in water. None if it strikes a block first."""
    blocks = view.game.blocks
    east, _, south = view_direction(yaw, 0)
    rise = max(-5.0, min(5.0, -math.tan(math.radians(pitch))))
    ahead = 0.6 / math.hypot(1, rise) + 0.5
    out, y, up = 0.3, eye[1], rise * ahead
    for _ in range(_FLIGHT_TICKS):
        up -= _GRAVITY
        for _ in range(2):
            out, y = out + ahead / 2, y + up / 2
            state = view.map.block_at(*block_of((eye[0] + east * out, y, eye[2] + south * out)))
            if not blocks.no_collision[state]:
                return None
            if blocks.water[state]:
                out += ahead * _DRIFT_TICKS
                return eye[0] + east * out, y, eye[2] + south * out
        ahead, up = ahead * _DRAG, up * _DRAG
    return None

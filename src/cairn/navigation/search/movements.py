"""One function for each kind of movement. Each offers where it leads, at its cost in ticks."""

import math

from cairn.game.digging import PAUSE_TICKS
from cairn.navigation.cells import (
    BODY_HEIGHT,
    CLIMB,
    CURRENT,
    DIG_SHIFT,
    DOOR,
    EDGE_SHIFT,
    EDGES,
    FLOOR,
    HARM,
    TOP,
    VACANT,
    WATER,
)
from cairn.navigation.route import Movement, Stance
from cairn.navigation.search.ground import cell, clearing, dig_cost, lift_at
from cairn.navigation.search.memory import NEVER, Search, compiled
from cairn.navigation.search.queue import is_closed, offer

WALK, DROP, LEAP, RISE, SINK, PILLAR, BRIDGE = map(int, Movement)
STANDING, AFLOAT, HANGING = map(int, Stance)

STEP_HEIGHT = 9
JUMP_HEIGHT = 19
LONGEST_DIVE = 24
LAVA_DEPTH = 8
"""How far under a gap to look for something that would make a slip fatal."""

WADE_TICKS = 11.0
CLIMB_TICKS = 8.5
TANGLED_TICKS = 7.0
JUMP_TICKS = 5.0
CLIMB_OUT_TICKS = 6.0
LEAP_TICKS = 16.0
DOOR_TICKS = 10.0
PILLAR_TICKS = 11.0
BRIDGE_TICKS = 26.0
SCARCITY = 30.0
"""Makes the last few blocks dear, so that they are kept for where there is no other way."""
AFLOAT_DIGGING = 5.0
DIVE_PENALTY = 9.0
CURRENT_PENALTY = 15.0
HAZARD_PENALTY = 12.0


@compiled
def expand(s: Search) -> None:
    node = s.nodes[s.current]
    x, y, z = node.x + 0, node.y + 0, node.z + 0
    feet = 16 * y + node.lift
    around = 0
    for side in range(4):
        dx, dz = _direction(side)
        around |= cell(s, x + dx, y, z + dz) | cell(s, x + dx, y - 1, z + dz)
    node.beside_harm = around & HARM != 0
    toll = HAZARD_PENALTY if node.beside_harm else 0.0
    for side in range(4):
        _straight(s, x, feet, z, side, toll)
        _diagonal(s, x, feet, z, side, toll)
    _vertical(s, x, feet, z, toll)


@compiled
def _direction(side: int) -> tuple[int, int]:
    sign = 1 - (side & 2)
    return (0, sign) if side & 1 else (sign, 0)


@compiled
def _pace(s: Search, met: int) -> float:
    """Ticks for each block of a way that leads through cells with these flags."""
    if met & WATER:
        swimming = s.nodes[s.current].stance == AFLOAT
        return (s.swim_pace if swimming else WADE_TICKS) + (
            CURRENT_PENALTY if met & CURRENT else 0.0
        )
    return TANGLED_TICKS if met & CLIMB else float(s.pace)


@compiled
def _digging(s: Search, ticks: float) -> float:
    """What digs that take `ticks` on dry ground take from the current node."""
    node = s.nodes[s.current]
    if ticks > 0 and cell(s, node.x + 0, node.y + 1, node.z + 0) & WATER:
        return NEVER
    return ticks if node.stance == STANDING else ticks * AFLOAT_DIGGING


@compiled
def _height_cost(s: Search, rise: int) -> float:
    if rise > STEP_HEIGHT:
        return JUMP_TICKS if s.nodes[s.current].stance == STANDING else CLIMB_OUT_TICKS
    return 0.0 if rise >= -STEP_HEIGHT else 4 * math.sqrt(-rise / 16) - 3


@compiled
def _crossing(s: Search, x: int, feet: int, z: int, side: int, floor: int) -> float:
    """Ticks to get into the next column, with the feet ending at `floor`, digging if need be."""
    dx, dz = _direction(side)
    high = max(feet, floor) + BODY_HEIGHT
    s.met = cell(s, x, (feet >> 4) + 1, z) | (cell(s, x, feet >> 4, z) if floor < feet + 16 else 0)
    dig = clearing(s, x, z, feet + BODY_HEIGHT, high) if floor > feet else 0.0
    if s.met >> EDGE_SHIFT + side & 1:
        return NEVER
    s.met = 0
    dig += clearing(s, x + dx, z + dz, floor, high)
    if s.met >> EDGE_SHIFT + (side ^ 2) & 1:
        return NEVER
    ticks = _pace(s, s.met) + (DOOR_TICKS if s.met & DOOR else 0.0)
    if dig > 0:  # It walks during the pause after the last block.
        return _digging(s, dig) + max(0.0, ticks - PAUSE_TICKS) + 1
    return ticks


@compiled
def _straight(s: Search, x: int, feet: int, z: int, side: int, toll: float) -> None:
    node = s.nodes[s.current]
    dx, dz = _direction(side)
    nx, y, nz = x + dx, feet >> 4, z + dz
    dry = node.stance == STANDING and not cell(s, x, y, z) & WATER
    has_floor = False
    # On farmland or a path, the feet are a little inside the cell below.
    for ny in range(y - 1 if node.stance == STANDING else y, (feet + JUMP_HEIGHT >> 4) + 1):
        lift = lift_at(s, nx, ny, nz)
        floor = 16 * ny + lift
        if lift >= 0 and floor - feet <= (JUMP_HEIGHT if dry else 18):
            has_floor |= ny == y
            if is_closed(s, nx, ny, nz):
                continue
            ticks = toll + _crossing(s, x, feet, z, side, floor) + _height_cost(s, floor - feet)
            sunk = cell(s, nx, ny + 1, nz) & WATER
            stance = AFLOAT if sunk else STANDING
            offer(s, nx, floor, nz, stance, WALK, ticks + (DIVE_PENALTY if sunk else 0.0), 0)
    below = cell(s, nx, y - 1, nz)
    if has_floor or below & TOP > 16:
        return
    ticks = toll + _crossing(s, x, feet, z, side, 16 * y)
    if ticks >= NEVER:
        return
    ahead = cell(s, nx, y, nz)
    if ahead & WATER:
        dive = DIVE_PENALTY if cell(s, nx, y + 1, nz) & WATER else 0.0
        offer(s, nx, 16 * y, nz, AFLOAT, WALK, ticks + dive, 0)
        return
    if ahead & CLIMB:
        offer(s, nx, 16 * y, nz, HANGING, WALK, ticks + CLIMB_TICKS, 0)
        return
    _fall(s, nx, y - 1, nz, DROP, ticks)
    if dry and below & VACANT and node.stock > 0 and node.lift == 0:
        offer(s, nx, feet, nz, STANDING, BRIDGE, ticks + BRIDGE_TICKS + SCARCITY / node.stock, 1)
    if dry and below & TOP == 0:
        _leap(s, x, feet, z, side, toll)


@compiled
def _diagonal(s: Search, x: int, feet: int, z: int, side: int, toll: float) -> None:
    """It digs nothing, and both corners must be clear."""
    stance, y = s.nodes[s.current].stance, feet >> 4
    ax, az = _direction(side)
    bx, bz = _direction((side + 1) & 3)
    nx, nz = x + ax + bx, z + az + bz
    here = cell(s, x, y, z) | cell(s, x, y + 1, z)
    if stance == HANGING or here & (EDGES | DOOR):
        return
    ahead = cell(s, nx, y, nz)
    ny = y + 1 if ahead & TOP == 16 else y
    lift = lift_at(s, nx, ny, nz)
    floor = 16 * ny + max(lift, 0)
    if floor - feet > (0 if here & WATER else JUMP_HEIGHT) or (lift < 0 and ny > y):
        return
    if lift >= 0 and is_closed(s, nx, ny, nz):
        return
    low, high = max(feet, floor), max(feet, floor) + BODY_HEIGHT
    s.met = 0
    if clearing(s, nx, nz, floor, high) > 0 or clearing(s, x, z, feet + BODY_HEIGHT, high) > 0:
        return
    for cx, cz in ((x + ax, z + az), (x + bx, z + bz)):
        under = cell(s, cx, (low >> 4) - 1, cz)
        if under & HARM or under & TOP > 16 or clearing(s, cx, cz, low, high) > 0:
            return
    if s.met & (EDGES | DOOR) or cell(s, nx, ny + 1, nz) & WATER:
        return
    ticks = toll + math.sqrt(2) * _pace(s, s.met)
    if lift >= 0:
        offer(s, nx, floor, nz, STANDING, WALK, ticks + _height_cost(s, floor - feet), 0)
    elif ahead & WATER:
        offer(s, nx, floor, nz, AFLOAT, WALK, ticks, 0)
    elif not (ahead & CLIMB or here & WATER):
        _fall(s, nx, y - 1, nz, DROP, ticks)


@compiled
def _fall(s: Search, x: int, y: int, z: int, movement: int, ticks: float) -> None:
    """Down a column from the cell at `y`, to whatever stops the fall without harm."""
    node = s.nodes[s.current]
    feet = 16 * node.y + node.lift
    for ny in range(y, y - LONGEST_DIVE, -1):
        found = cell(s, x, ny, z)
        if found & (HARM | DOOR) or (found & EDGES and not found & CLIMB):
            return
        if not found & (TOP | WATER | CLIMB):
            continue
        floor = 16 * ny + (found & TOP)
        ticks += _height_cost(s, floor - feet)
        if found & WATER:
            wading = lift_at(s, x, ny, z) == 0
            if (wading or not found & CURRENT) and feet - floor <= (96 if wading else 999):
                plunge = WADE_TICKS + (feet - floor) / 8
                offer(s, x, floor, z, STANDING if wading else AFLOAT, movement, ticks + plunge, 0)
        elif feet - floor <= 16 * s.max_drop:
            if lift_at(s, x, floor >> 4, z) == floor & 15:
                offer(s, x, floor, z, STANDING, movement, ticks, 0)
            elif found & CLIMB:
                offer(s, x, floor, z, HANGING, movement, ticks + CLIMB_TICKS, 0)
        return


@compiled
def _leap(s: Search, x: int, feet: int, z: int, side: int, toll: float) -> None:
    dx, dz = _direction(side)
    y, high = feet >> 4, feet + 16 + BODY_HEIGHT
    s.met = cell(s, x, y, z)
    if clearing(s, x, z, feet + BODY_HEIGHT, high) > 0:
        return
    for distance in range(1, s.max_gap + 2):
        nx, nz = x + distance * dx, z + distance * dz
        lift = lift_at(s, nx, y, nz)
        if clearing(s, nx, nz, 16 * y + max(lift, 0), high) > 0:
            return
        if s.met & (EDGES | DOOR | WATER | CLIMB):
            return
        if lift >= 0:
            if distance > 1 and abs(16 * y + lift - feet) <= 2:
                offer(s, nx, 16 * y + lift, nz, STANDING, LEAP, toll + LEAP_TICKS + distance, 0)
            return
        for depth in range(1, LAVA_DEPTH + 1):
            found = cell(s, nx, y - depth, nz)
            if found & HARM or (depth == 1 and found & TOP):
                return
            if found & (TOP | WATER):
                break
            toll += 4.0 if depth > s.max_drop else 0.0


@compiled
def _vertical(s: Search, x: int, feet: int, z: int, toll: float) -> None:
    node = s.nodes[s.current]
    y = feet >> 4
    here, above, below = cell(s, x, y, z), cell(s, x, y + 1, z), cell(s, x, y - 1, z)
    headroom = _digging(s, clearing(s, x, z, feet + BODY_HEIGHT, 16 * (y + 1) + BODY_HEIGHT))
    if here & above & WATER:
        offer(s, x, 16 * (y + 1), z, AFLOAT, RISE, toll + headroom + _pace(s, above), 0)
    elif above & CLIMB and (here & CLIMB or node.stance == STANDING):
        offer(s, x, 16 * (y + 1), z, HANGING, RISE, toll + headroom + CLIMB_TICKS, 0)
    elif node.stance == STANDING and node.lift == 0 and node.stock > 0:
        dug_out = here & TOP == 16 or here >> DIG_SHIFT > 0
        if (here & VACANT or dug_out) and not (here | above) & (WATER | CLIMB | DOOR):
            placed = 0 if headroom > 0 and s.digging_restocks and node.stock > 1 else 1
            ticks = toll + headroom + PILLAR_TICKS + placed * SCARCITY / node.stock
            offer(s, x, feet + 16, z, STANDING, PILLAR, ticks, placed)
    if node.stance == STANDING:
        under = y if node.lift else y - 1
        if cell(s, x, under, z) & FLOOR and not here & WATER:
            _fall(s, x, under - 1, z, SINK, toll + dig_cost(s, x, under, z, True))
    elif below & WATER and not below & HARM:
        offer(s, x, feet - 16, z, AFLOAT, SINK, toll + _pace(s, below) + DIVE_PENALTY, 0)
    elif node.stance == HANGING:
        _fall(s, x, y - 1, z, SINK, toll)

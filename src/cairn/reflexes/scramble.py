"""Following an escape, and searching again when it stalls."""

import math
from collections.abc import Callable
from dataclasses import replace

from cairn.game.geometry import BlockPos, Vec3, centre_of
from cairn.manoeuvres.digging import dig
from cairn.manoeuvres.evade import feet_of
from cairn.manoeuvres.hands import block_towards, sight_of
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.steering import (
    bearing,
    keys_towards,
    miss,
    motion_of,
    move_to_rest_at,
    turned,
    while_moving,
)
from cairn.navigation.goals import REACH
from cairn.reflexes.escape import Escape, Refuge, Stride
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, Look, Move

_STALL_TICKS = 20
_PROGRESS = 0.05
_PASSED, _ARRIVED = 0.45, 0.2
_MOST_SEARCHES = 12
_MOST_IN_THE_WAY = 8


def scramble(
    pilot: Pilot,
    refuge: Refuge,
    *,
    digs: bool = True,
    most_ticks: float = math.inf,
    is_over: Callable[[], bool] = lambda: False,
) -> Ticks[bool]:
    """Go to the nearest refuge, or until it `is_over`. False if there is no way to one."""
    shunned: set[BlockPos] = set()
    for _ in range(_MOST_SEARCHES):
        escape = Escape(pilot, refuge, digs=digs, most_ticks=most_ticks, shunned=shunned)
        while not escape.advance():
            yield tread(pilot)
        if not escape.route:
            return False
        for stride in escape.route[1:] or escape.route:
            if not (yield from _take(pilot, stride, stride is escape.route[-1], is_over)):
                shunned.add(stride.feet)
                break
            if is_over():
                return True
        else:
            return True
    return False


def tread(pilot: Pilot) -> Command:
    """What to do for want of a way: keep afloat, and off a hot floor."""
    body = pilot.percept.body
    afloat = body.in_water or body.in_lava
    return Command(move=Move(jump=afloat, sneak=not afloat))


def dig_through(pilot: Pilot, block: BlockPos) -> Ticks[None]:
    """Break `block`, and first whatever hides it, be that round the bot's own head."""
    for _ in range(_MOST_IN_THE_WAY):
        if not pilot.game.blocks.outline(pilot.map.block_at(*block)):
            return
        cover = None if sight_of(pilot, block) else block_towards(pilot, centre_of(block), REACH)
        yield from dig(pilot, cover.block if cover else block)


def _take(pilot: Pilot, stride: Stride, is_last: bool, is_over: Callable[[], bool]) -> Ticks[bool]:
    x, y, z = feet_of(pilot)
    here = x + 0.5, y, z + 0.5
    try:
        for block in stride.digs:
            work = dig_through(pilot, block)
            yield from while_moving(work, lambda command: _staying(pilot, here, command))
    except Failure:
        return False
    x, y, z = stride.feet
    point, nearest, stalled = (x + 0.5, y, z + 0.5), math.inf, 0
    while stalled < _STALL_TICKS:
        body = pilot.percept.body
        off, rise = math.dist(body.position[::2], point[::2]), y - body.position[1]
        afloat = body.in_water or body.in_lava
        level = -0.9 < rise < 0.25 if afloat else body.on_ground and -0.3 < rise < 0.8
        if is_over() or (level and off < (_ARRIVED if is_last else _PASSED)):
            return True
        distance = math.hypot(off, rise)
        nearest, stalled = (
            (distance, 0) if distance < nearest - _PROGRESS else (nearest, stalled + 1)
        )
        yield _towards(pilot, point, is_last)
    return False


def _towards(pilot: Pilot, point: Vec3, to_rest: bool) -> Command:
    body = pilot.percept.body
    (x, y, z), rising = body.position, body.velocity[1]
    dx, dz = point[0] - x, point[2] - z
    far = math.hypot(dx, dz) > _PASSED
    yaw = bearing(dx, dz) if far else body.yaw
    if (to_rest or not far or point[1] < y - 0.5) and not body.in_lava:
        dx, dz = miss(pilot, motion_of(pilot), point)
    forward, left = keys_towards(turned(pilot, body.yaw, yaw), dx, dz)
    above = y + 3 * rising - point[1]
    if body.in_water or body.in_lava:
        jump, sneak = above < 0.05, body.head_in_water and above > 0.2
    else:
        jump, sneak = point[1] > y + 0.6, False
    return Command(move=Move(forward, left, jump, sneak=sneak), look=Look(yaw, body.pitch))


def _staying(pilot: Pilot, point: Vec3, command: Command) -> Move:
    body = pilot.percept.body
    sinking = (body.in_water or body.in_lava) and not body.on_ground
    return replace(move_to_rest_at(pilot, point, command), jump=sinking)

"""Plays the next moments in the physics, to see whether they end in harm."""

import math
from collections.abc import Callable
from copy import copy

from cairn.game.damage import fall_damage
from cairn.game.geometry import Vec3, block_of
from cairn.game.physics import Keys, Motion, step_player
from cairn.manoeuvres.evade import columns_under
from cairn.manoeuvres.pilot import Pilot
from cairn.manoeuvres.steering import keys_towards, miss
from cairn.reflexes.harms import landing, spoken, touched
from cairn.world.command import Move

Policy = Callable[[Motion, int], Keys]
"""The keys for a body, so many ticks from now."""

_HORIZON = 24
_AT_REST = 0.003
_SLIDE = 3.0
"""Counter-steering stops once this many ticks' worth of speed is no distance to speak of."""


def keys_of(move: Move | None) -> Keys:
    return Keys(move.forward, move.left, move.jump, move.sprint, move.sneak) if move else Keys()


def brake(motion: Motion, _: int = 0) -> Keys:
    """Stop as soon as can be. On dry ground it sneaks, which holds a body back from an edge."""
    forward, left = keys_towards(motion.yaw, -_SLIDE * motion.vx, -_SLIDE * motion.vz)
    sneak = motion.on_ground and not motion.in_water and _speed(motion) > _AT_REST
    return Keys(forward, left, motion.in_water, False, sneak)


def then_brake(keys: Keys, ticks: int) -> Policy:
    """Hold `keys` for so many ticks, but jump no second time."""
    held = keys._replace(jump=False)
    return lambda motion, tick: keys if tick == 0 else held if tick < ticks else brake(motion)


def heading_for(pilot: Pilot, point: Vec3) -> Policy:
    return lambda motion, _: Keys(*keys_towards(motion.yaw, *miss(pilot, motion, point)))


def harm_ahead(
    pilot: Pilot, start: Motion, policy: Policy, horizon: int = _HORIZON, *, to_rest: bool = True
) -> str:
    """What `policy` runs into within `horizon` ticks, or until the body rests; empty if nothing."""
    motion, game, world = copy(start), pilot.game, pilot.map
    for tick in range(horizon):
        height = motion.fall_distance + motion.y
        keys = policy(motion, tick)
        step_player(game, world, motion, keys)
        for sting in touched(pilot.view, motion.box, motion.on_ground).values():
            return spoken(sting.name)
        if motion.on_ground and not motion.in_water:
            under = world.block_at(*block_of((motion.x, motion.y - 0.2, motion.z)))
            if height - motion.y > 1 and fall_damage(game, height - motion.y, under):
                return f"a fall of {height - motion.y:.0f} blocks"
        coasting = not (keys.forward or keys.left) and _speed(motion) < _AT_REST
        if to_rest and coasting and tick and (motion.on_ground or motion.in_water):
            return ""
    return "" if motion.on_ground or motion.in_water else harm_below(pilot, motion)


def harm_below(pilot: Pilot, motion: Motion) -> str:
    """What a body that fell straight down would meet."""
    columns = sorted(columns_under(motion.x, motion.z))
    landings = (landing(pilot.view, x, motion.y, z, motion.fall_distance) for x, z in columns)
    first = max(landings, key=lambda each: (each.y, -each.damage))
    if not first.damage:
        return ""
    return spoken(first.name) or f"a fall of {motion.fall_distance + motion.y - first.y:.0f} blocks"


def _speed(motion: Motion) -> float:
    return math.hypot(motion.vx, motion.vz)

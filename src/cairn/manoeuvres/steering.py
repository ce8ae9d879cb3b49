"""From a point to head for, to keys and a look."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from cairn.game.geometry import Vec3, wrap_degrees
from cairn.game.motion import Motion, Pose
from cairn.game.surfaces import surfaces_by_state
from cairn.manoeuvres.pilot import Pilot, Ticks, adapted
from cairn.world.command import Command, Look, Move

T = TypeVar("T")

CLOSE_ENOUGH = 0.12
"""One tick on a key moves the place of rest by about 0.22."""

_OCTANTS = ((1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1))
_GRAVITY = 0.08
_AIR_DRAG = 0.91
_WATER_DRAG = 0.8


def motion_of(pilot: Pilot) -> Motion:
    """The body as physics sees it, to look ahead with."""
    body = pilot.percept.body
    effects = {effect.name: effect.level for effect in body.effects}
    motion = Motion(*body.position, *body.velocity, body.yaw, body.pitch, effects=effects)
    haste = (1 + 0.2 * effects.get("speed", 0)) * (1 - 0.15 * effects.get("slowness", 0))
    motion.attributes["movement_speed"] *= max(0.0, haste)
    motion.pose = min(Pose, key=lambda pose: abs(pose.eye_height - body.eye_height))
    motion.swimming = body.sprinting and body.in_water and motion.pose is Pose.SWIMMING
    motion.food = body.food
    motion.on_ground, motion.horizontal_collision = body.on_ground, body.against_wall
    motion.sprinting, motion.sneaking = body.sprinting, body.sneaking
    motion.in_water, motion.head_in_water = body.in_water, body.head_in_water
    motion.fall_distance = body.fall_distance
    return motion


def coasting(pilot: Pilot, motion: Motion, floor: float) -> float:
    """How many ticks' worth of its present speed the body would still go with no key down."""
    if motion.in_water:
        return 1 / (1 - _WATER_DRAG)
    under = pilot.map.block_at(math.floor(motion.x), math.floor(floor - 0.5), math.floor(motion.z))
    slide = 1 / (1 - _AIR_DRAG * surfaces_by_state(pilot.game)[under].friction)
    if motion.on_ground:
        return slide
    height = max(0.0, motion.y - floor)
    flight = (motion.vy + math.sqrt(motion.vy**2 + 2 * _GRAVITY * height)) / _GRAVITY
    left = math.pow(_AIR_DRAG, flight)
    return (1 - left) / (1 - _AIR_DRAG) + left * slide


def miss(pilot: Pilot, motion: Motion, point: Vec3) -> tuple[float, float]:
    """From where the body would come to rest to `point`, on the level."""
    ticks = coasting(pilot, motion, point[1])
    return point[0] - motion.x - motion.vx * ticks, point[2] - motion.z - motion.vz * ticks


def bearing(dx: float, dz: float) -> float:
    return math.degrees(math.atan2(-dx, dz))


def turned(pilot: Pilot, yaw: float, wanted: float) -> float:
    """As far toward `wanted` as the head turns in a tick."""
    rate = pilot.config.body.turn_rate
    return yaw + max(-rate, min(rate, wrap_degrees(wanted - yaw)))


def levelled(pilot: Pilot, motion: Motion, yaw: float) -> Look:
    """Turn to `yaw`, and toward the horizon with what is left of the turn rate."""
    spare = math.sqrt(max(0.0, pilot.config.body.turn_rate**2 - (yaw - motion.yaw) ** 2))
    return Look(yaw, motion.pitch - max(-spare, min(spare, motion.pitch)))


def keys_towards(yaw: float, dx: float, dz: float) -> tuple[int, int]:
    """Forward and left, to go that way while facing `yaw`."""
    if dx * dx + dz * dz < CLOSE_ENOUGH**2:
        return 0, 0
    return _OCTANTS[round((bearing(dx, dz) - yaw) / 45) % 8]


def move_to_rest_at(pilot: Pilot, point: Vec3, command: Command, *, sneak: bool = False) -> Move:
    """Keys that bring the body to `point`, wherever `command` makes it look."""
    off = miss(pilot, motion_of(pilot), point)
    return Move(*keys_towards(yaw_after(pilot, command.look), *off), sneak=sneak)


def yaw_after(pilot: Pilot, look: Look | None) -> float:
    """Once this tick's share of the turn to `look` has been made."""
    body, rate = pilot.percept.body, pilot.config.body.turn_rate
    if look is None:
        return body.yaw
    across = wrap_degrees(look.yaw - body.yaw)
    return body.yaw + across * rate / max(math.hypot(across, look.pitch - body.pitch), rate)


def while_moving(work: Ticks[T], move: Callable[[Command], Move]) -> Ticks[T]:
    """Work the legs during `work`. They rest while a window is open, as a player's must."""
    return adapted(work, lambda it: replace(it, move=Move() if it.window else move(it)))

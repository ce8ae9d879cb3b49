"""A mob's legs: they follow a path, jump, float and climb, and cost nothing while at rest."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from cairn.game.game import Game
from cairn.game.geometry import BlockPos, Vec3, block_of
from cairn.game.surfaces import PLAIN, surfaces_by_state
from cairn.sim.mobs.paths import Build, find_path
from cairn.sim.model.hazards import feel_fluids, track_fall
from cairn.sim.model.motion import AIR_DRAG, GRAVITY, VERTICAL_DRAG, move, slipperiness

if TYPE_CHECKING:
    from cairn.sim.mobs.mob import Mob

_JUMP = 0.42
_CLIMB = 0.2
_WADING_DEPTH = 0.4
_STUCK_TICKS = 100
_NODES_PER_BLOCK_OF_RANGE = 16
_CHASE_DETOUR = 16
_IDLE_NODES, _IDLE_DETOUR = 40, 3


class Stride(NamedTuple):
    """How hard a mob presses each way in one tick, and the speed that it does so with."""

    east: float
    south: float
    speed: float


@cache
def _plain_states(game: Game) -> tuple[list[bool], list[bool]]:
    """By state: whether it is an ordinary floor, and whether it is as good as air."""
    blocks = game.blocks
    plain = [surface is PLAIN for surface in surfaces_by_state(game)]
    return (blocks.full_cube & plain).tolist(), (blocks.no_collision & plain).tolist()


class Legs:
    def __init__(self, mob: Mob) -> None:
        self.path: list[Vec3] = []
        """The next point is the last."""
        self.pace = 1.0
        self.stride: Stride | None = None
        """Set by a behaviour, for this tick only, in place of following the path."""
        self._mob = mob
        self._gives_up_at = 0
        self._rest: object = None
        self._level_span: object = None
        self._hopeless: object = None

    def head_for(self, goal: BlockPos, pace: float) -> bool:
        """Returns whether the new path gets there."""
        mob, world = self._mob, self._mob.world
        width = int(mob.width + 1)
        corner = (width - 1) / 2
        start = block_of((mob.x - corner, mob.y + 0.5, mob.z - corner))
        chasing = mob.target is not None
        if (question := (start, goal, chasing, world.revision)) == self._hopeless:
            self.path = []
            return False
        cells = find_path(
            world,
            start,
            goal,
            Build(width, int(mob.height + 1), mob.max_drop, mob.floats, mob.passes_doors),
            budget=int(mob.follow_range * _NODES_PER_BLOCK_OF_RANGE) if chasing else _IDLE_NODES,
            detour=_CHASE_DETOUR if chasing else _IDLE_DETOUR,
        )
        self.follow([(x + width / 2, y, z + width / 2) for x, y, z in cells], pace)
        arrives = (cells[0] if cells else start) == goal
        self._hopeless = None if cells or arrives else question
        return arrives

    def follow(self, path: list[Vec3], pace: float) -> None:
        self.path, self.pace, self._gives_up_at = path, pace, self._mob.age + _STUCK_TICKS

    def stride_towards(self, dx: float, dz: float, pace: float = 1.0) -> Stride:
        """Turns that way. A mob presses only as hard as its speed, so its speed counts twice."""
        self._mob.yaw = math.degrees(math.atan2(-dx, dz))
        speed, gap = self._mob.current_speed * pace, math.hypot(dx, dz) or 1
        return Stride(dx / gap * speed, dz / gap * speed, speed)

    def jump(self) -> None:
        mob = self._mob
        if mob.on_ground and mob.fluid_depth <= _WADING_DEPTH:
            mob.vy = _JUMP + 0.1 * mob.effect_level("jump_boost")
        elif mob.fluid_depth:
            mob.vy += 0.04

    def walk(self) -> None:
        mob = self._mob
        stride, self.stride = self.stride, None
        if self.path and not stride:
            stride = self._steer()
        deep = mob.fluid_depth > _WADING_DEPTH or mob.in_lava
        if deep and mob.floats and mob.alive and mob.world.rng.random() < 0.8:
            self.jump()
        still = not (stride or mob.vx or mob.vz) and mob.vy <= 0 and mob.on_ground
        place = (mob.x, mob.y, mob.z, mob.world.revision) if still else None
        if not still or place != self._rest:
            self._travel(stride or Stride(0, 0, 0))
            self._rest = place

    def _steer(self) -> Stride | None:
        mob = self._mob
        near_enough = mob.width / 2 if mob.width > 0.75 else 0.75 - mob.width / 2
        while self.path and mob.age < self._gives_up_at:
            x, y, z = self.path[-1]
            dx, dz = x - mob.x, z - mob.z
            if max(abs(dx), abs(dz)) < near_enough and abs(y - mob.y) < 1:
                self.path.pop()
                self._gives_up_at = mob.age + _STUCK_TICKS
                continue
            if y - mob.y > mob.step_height and (dx * dx + dz * dz < 1 or mob.horizontal_collision):
                self.jump()
            return self.stride_towards(dx, dz, self.pace)
        self.path = []
        return None

    def _travel(self, stride: Stride) -> None:
        mob = self._mob
        if mob.fluid_depth:
            current = feel_fluids(mob)
            mob.vx, mob.vz = mob.vx + current[0], mob.vz + current[2]
            grip, gravity = 0.02, GRAVITY / (16 if mob.in_water else 4)
            drag = vertical_drag = 0.8 if mob.in_water else 0.5
        else:
            slip = slipperiness(mob) if mob.on_ground else 1.0
            grip = stride.speed * 0.216 / slip**3 if mob.on_ground else 0.02
            gravity, drag, vertical_drag = GRAVITY, AIR_DRAG * slip, VERTICAL_DRAG
        mob.vx, mob.vz = mob.vx + stride.east * grip, mob.vz + stride.south * grip
        if self._stays_level():
            mob.x, mob.z, mob.vy = mob.x + mob.vx, mob.z + mob.vz, 0.0
            mob.horizontal_collision = False
        else:
            self._move_among_blocks()
        mob.vy = (mob.vy - gravity * (not mob.no_gravity)) * vertical_drag
        mob.vx = mob.vx * drag if abs(mob.vx) >= 0.003 else 0.0
        mob.vz = mob.vz * drag if abs(mob.vz) >= 0.003 else 0.0
        if mob.vy < 0 and not mob.on_ground:
            mob.vy *= mob.fall_drag
        if mob.fluid_depth and mob.horizontal_collision and stride.speed:
            mob.vy = 0.3

    def _move_among_blocks(self) -> None:
        mob, world = self._mob, self._mob.world
        start = mob.y
        move(mob, mob.step_height)
        if mob.horizontal_collision and (
            mob.climbs_walls or world.game.blocks.climbable[world.block_at(*mob.block)]
        ):
            mob.vy, mob.fall_distance = _CLIMB, 0.0
        elif mob.takes_fall_damage:
            track_fall(mob, mob.y - start)

    def _stays_level(self) -> bool:
        """Whether this tick's move is over whole floor and through air, and so cannot collide."""
        mob, floor = self._mob, math.floor
        if not mob.on_ground or mob.vy >= 0 or mob.y % 1:
            return False
        x, y, z = mob.x + mob.vx / 2, int(mob.y), mob.z + mob.vz / 2
        along_x, along_z = (mob.width + abs(mob.vx)) / 2, (mob.width + abs(mob.vz)) / 2
        xs = range(floor(x - along_x), floor(x + along_x) + 1)
        zs = range(floor(z - along_z), floor(z + along_z) + 1)
        if (span := (xs, y, zs, mob.world.revision)) == self._level_span:
            return True
        block_at, (firm, empty) = mob.world.block_at, _plain_states(mob.world.game)
        heights = range(y, y + math.ceil(mob.height))
        for east in xs:
            for south in zs:
                if not firm[block_at(east, y - 1, south)]:
                    return False
                for up in heights:
                    if not empty[block_at(east, up, south)]:
                        return False
        self._level_span = span
        return True

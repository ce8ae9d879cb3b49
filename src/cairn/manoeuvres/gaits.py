"""Ways to run along a track. Each is tried out in the physics before the body is trusted to it."""

import math
from copy import copy
from typing import NamedTuple

from cairn.game.fluids import immersions
from cairn.game.geometry import BlockPos, Vec3
from cairn.game.physics import Keys, Motion, step_player
from cairn.manoeuvres.evade import columns_under
from cairn.manoeuvres.pilot import Pilot
from cairn.manoeuvres.steering import bearing, coasting, keys_towards, miss, turned
from cairn.navigation.cells import CLIMB, HARM, TOP, WATER, cell_table
from cairn.navigation.route import Movement, Stance, Step
from cairn.navigation.track import SAME_LEVEL, Track

SAFE_FALL = 3.0
RUN_TICKS = 5
LONGEST_TRIAL = 40
ON_TRACK = 0.8
HAZARD_MARGIN = 0.45
"""Half the body's width, and a little more."""

SWIM_FROM, SWIM_UNTIL = 6, 2
"""Steps of open water ahead that make it worth diving into a sprint, and keeping it up."""
SWIM_HEIGHT = 0.7
"""Above the bottom of the top block of water: the body is in it, and the eyes are out."""

_DEEP, _HARMFUL = 4, 99


class Gait(NamedTuple):
    lookahead: float
    """It heads for the point this far along the track, or for the very next step if 0."""
    sprint: bool = True
    hop: bool = False
    """It starts with a jump."""


CAREFUL = Gait(0, sprint=False)


class Trial(NamedTuple):
    cursor: int
    speed: float
    """Blocks along the track for each tick."""
    course: list[Vec3]
    """Where the body will be after each tick."""


class Legs:
    def __init__(self, pilot: Pilot, track: Track) -> None:
        self._pilot = pilot
        self._track = track
        self._cells = cell_table(pilot.game, False)
        self._depths: dict[BlockPos, int] = {}

    def forget_ground(self) -> None:
        self._depths.clear()

    def drive(self, gait: Gait, cursor: int, motion: Motion, first: bool) -> tuple[Keys, float]:
        """The keys and the yaw for one tick of `gait`."""
        pilot, track = self._pilot, self._track
        stop = track.stops[cursor]
        mark = track.mark_of(cursor, motion) + gait.lookahead if gait.lookahead else math.inf
        if mark < track.marks[stop]:
            point = track.point_at(mark)
            dx, dz = point[0] - motion.x, point[2] - motion.z
            # Lean against whatever part of the speed goes across the way.
            across = (motion.vx * dz - motion.vz * dx) / (dx * dx + dz * dz + 1e-9)
            across *= coasting(pilot, motion, point[1])
            push_x, push_z = dx - across * dz, dz + across * dx
        else:
            point = track.points[stop if gait.lookahead else min(cursor + 1, stop)]
            dx, dz = point[0] - motion.x, point[2] - motion.z
            push_x, push_z = miss(pilot, motion, point)
        onward = push_x * dx + push_z * dz > 0 and dx * dx + dz * dz > 0.1
        yaw = turned(pilot, motion.yaw, bearing(push_x, push_z)) if onward else motion.yaw
        forward, left = keys_towards(yaw, push_x, push_z)
        if motion.in_water and gait.sprint and self._may_swim(cursor, motion):
            height = motion.y + 4 * motion.vy - track.points[cursor + 1][1] - SWIM_HEIGHT
            if motion.swimming:
                return Keys(forward, left, height < -0.1, True, height > 0.1), yaw
            return Keys(
                forward, left, False, True, not motion.head_in_water and motion.vy > -0.2
            ), yaw
        jump = (gait.hop and first) or self._must_jump(cursor, motion)
        sprint = gait.sprint and forward > 0 and not motion.in_water
        dive = motion.in_water and not jump and self._must_dive(cursor, motion)
        step = track.steps[min(cursor + 1, track.last)]
        too_high = motion.y > step.point[1] + 0.4 and not motion.head_in_water
        if too_high and track.steps[cursor].wet and self._is_roofed(step):
            # Sink first: pressing against the roof would hop it out of the water.
            forward, left = keys_towards(yaw, *miss(pilot, motion, track.points[cursor]))
        return Keys(forward, left, jump, sprint, dive), yaw

    def _is_roofed(self, step: Step) -> bool:
        """There is no room to bob: it has to keep its feet at the height of the step."""
        x, y, z = step.block
        roof = self._cells.item(self._pilot.map.block_at(x, y + 2, z)) & TOP
        return step.submerged or (step.wet and roof > 0)

    def _must_dive(self, cursor: int, motion: Motion) -> bool:
        step = self._track.steps[min(cursor + 1, self._track.last)]
        return self._is_roofed(step) and motion.y + 4 * motion.vy > step.point[1] + 0.25

    def _is_in_a_puddle(self, cursor: int, motion: Motion) -> bool:
        """Too shallow to swim out of: it has to jump from the bottom."""
        here = self._track.steps[cursor]
        water = immersions(self._pilot.game, self._pilot.map, motion.box).get("water")
        depth = motion.y - here.point[1] + (water.depth if water else 0)
        return here.stance == Stance.STANDING and motion.y - here.point[1] >= 0 and depth <= 0.4

    def _may_swim(self, cursor: int, motion: Motion) -> bool:
        """Sprint-swimming is twice as fast as paddling, but can start only under water."""
        ahead = self._track.water_ahead(cursor)
        if motion.swimming:
            return ahead >= SWIM_UNTIL
        return ahead >= SWIM_FROM and (motion.head_in_water or not motion.on_ground)

    def _must_jump(self, cursor: int, motion: Motion) -> bool:
        track = self._track
        step = track.steps[min(cursor + 1, track.last)]
        x, y, z = step.point
        if motion.in_water and not self._is_in_a_puddle(cursor, motion):
            if self._is_roofed(step) or step.movement == Movement.SINK:
                return motion.y + 3 * motion.vy < y + 0.02
            return True
        if Stance.HANGING in (step.stance, track.steps[cursor].stance):
            return motion.y < y + (0.1 if step.stance == Stance.HANGING else -0.01)
        if not motion.on_ground:
            return False
        distance, speed = math.hypot(x - motion.x, z - motion.z), math.hypot(motion.vx, motion.vz)
        if step.movement == Movement.LEAP and cursor < track.last:
            length = track.marks[cursor + 1] - track.marks[cursor]
            return 1 < distance < length - 0.65 + speed
        return y - motion.y > SAME_LEVEL and (
            distance < 1.25 + 4 * speed or motion.horizontal_collision
        )

    def try_out(self, gait: Gait, cursor: int, start: Motion) -> Trial | None:
        """Play `gait` until it has footing again. None if it would hurt or lose the track."""
        pilot, track, motion = self._pilot, self._track, copy(start)
        stop, setting_out = track.stops[cursor], track.mark_of(cursor, motion)
        course = []
        for tick in range(LONGEST_TRIAL):
            keys, motion.yaw = self.drive(gait, cursor, motion, tick == 0)
            fallen = motion.fall_distance + motion.y
            step_player(pilot.game, pilot.map, motion, keys)
            course.append(motion.position)
            if self._is_in_danger(cursor, motion):
                return None
            if not (motion.on_ground or motion.in_water):
                continue
            if fallen - motion.y > SAFE_FALL + 1e-6 and not motion.in_water:
                return None
            cursor = track.attained(cursor, motion)
            if not track.holds(cursor, motion, ON_TRACK):
                return None
            if gait.hop or tick >= RUN_TICKS - 1 or cursor == stop:
                if not self._can_go_on(cursor, motion):
                    return None
                gain = track.mark_of(cursor, motion) - setting_out
                return Trial(cursor, gain / len(course), course)
        return None

    def _can_go_on(self, cursor: int, motion: Motion) -> bool:
        """Its speed will not carry it off the track, and the next step is not out of a jump."""
        ahead = self._track.steps[cursor : min(cursor + 2, self._track.stops[cursor]) + 1]
        if motion.in_water:
            return any(step.wet for step in ahead[:2])
        if ahead[1:] and ahead[1].point[1] - motion.y > 1.2:
            return False
        if ahead[1:] and ahead[1].movement in (Movement.LEAP, Movement.DROP):
            return True
        ticks = 0.6 * coasting(self._pilot, motion, motion.y)
        x, z = motion.x + motion.vx * ticks, motion.z + motion.vz * ticks
        y = math.floor(motion.y)
        depth = min(self._depths_under(x, y, z, 0.25))
        return y - depth >= min(y, *(step.block[1] for step in ahead))

    def _is_in_danger(self, cursor: int, motion: Motion) -> bool:
        x, y, z = motion.x, math.floor(motion.y), motion.z
        if _HARMFUL in self._depths_under(x, y, z, HAZARD_MARGIN):
            return True
        if self._depth(math.floor(x), y, math.floor(z)) < _DEEP:
            return False
        ahead = self._track.steps[cursor : cursor + 4]
        return not any(step.movement in (Movement.LEAP, Movement.DROP) for step in ahead)

    def _depths_under(self, x: float, y: int, z: float, radius: float) -> list[int]:
        return [self._depth(cx, y, cz) for cx, cz in columns_under(x, z, radius)]

    def _depth(self, x: int, y: int, z: int) -> int:
        """How many blocks feet in this cell would fall; more if they would come to harm."""
        depth = self._depths.get((x, y, z))
        if depth is None:
            depth = self._depths[x, y, z] = self._look_down(x, y, z)
        return depth

    def _look_down(self, x: int, y: int, z: int) -> int:
        world = self._pilot.map
        if not world.is_loaded(x, z):
            return _HARMFUL
        for level in range(y + 1, y - _DEEP - 1, -1):
            cell = self._cells.item(world.block_at(x, level, z))
            if cell & HARM:
                return _HARMFUL
            if level <= y and cell & (TOP | WATER | CLIMB):
                return max(0, y - level - (cell & TOP >= 16))
        return _DEEP

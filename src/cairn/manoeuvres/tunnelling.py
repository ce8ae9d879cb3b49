"""Digging a staircase or a tunnel, and walking along it."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from cairn.game.geometry import BlockPos, view_direction
from cairn.manoeuvres.courtesy import relied_on
from cairn.manoeuvres.hands import look_at, marks_of
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.scouting import footing_of
from cairn.manoeuvres.steering import move_to_rest_at
from cairn.manoeuvres.steps import make_way
from cairn.navigation.cells import SIDES
from cairn.navigation.exposure import without_decoys
from cairn.navigation.passages import Heading, PassagePlanner, Remaining
from cairn.navigation.route import Step
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.board import Hold
from cairn.world.command import Command, Move
from cairn.world.protection import protected_areas

_LANDING_TICKS = 60
_STEP_TICKS = 40
_CLOSE = 0.35
_MOST_SURPRISES = 6
_SURPRISES = (
    Code.OBSTRUCTED,
    Code.OUT_OF_SIGHT,
    Code.OUT_OF_REACH,
    Code.SERVER_REFUSED,
    Code.CROWDED,
)
_FLOORS_KEPT, _KEPT_TICKS = 48, 2400


class Tunneller:
    """Digs one passage, stretch by stretch, and never takes the floor from an earlier one."""

    def __init__(self, pilot: Pilot, floors: Iterable[BlockPos] = ()) -> None:
        self._pilot = pilot
        self.floors = list(floors)
        """What it has stood on, in order."""
        dx, _, dz = view_direction(pilot.percept.body.yaw, 0)
        self.heading: Heading = max(SIDES, key=lambda side: side[0] * dx + side[1] * dz)

    def advance(self, remaining: Remaining) -> Ticks[bool]:
        """Dig as far toward the goal as is safe. Returns whether that was any nearer."""
        surprises, first = 0, remaining(self._pilot.percept.body.block)
        while True:
            here = yield from self._footing()
            steps = yield from self._plan(here.block, remaining)
            try:
                for step in steps:
                    yield from self._take(here, step)
                    here = step
            except Failure as failure:
                # Under anti-xray, what was planned through is known only once it is uncovered.
                surprises += 1
                if failure.code not in _SURPRISES or surprises == _MOST_SURPRISES:
                    raise
            else:
                return remaining(here.block) < first

    def _footing(self) -> Ticks[Step]:
        for _ in range(_LANDING_TICKS):
            if self._pilot.percept.body.on_ground and (footing := footing_of(self._pilot)):
                return footing
            yield Command(move=Move(jump=self._pilot.percept.body.in_water))
        raise Failure(Code.NO_PATH, "there is no dry ground here to dig from")

    def _plan(self, start: BlockPos, remaining: Remaining) -> Ticks[list[Step]]:
        pilot = self._pilot
        must_stay = marks_of(pilot).refused.union(self.floors, relied_on(pilot))
        world = without_decoys(pilot.game, pilot.map.frozen(), start)
        areas = protected_areas(pilot.config.body, pilot.percept.protection)
        planner = PassagePlanner(pilot.game, world, must_stay, areas)
        return (yield from pilot.think(partial(planner.plan, start, self.heading, remaining)))

    def _take(self, here: Step, step: Step) -> Ticks[None]:
        pilot, (x, y, z) = self._pilot, step.block
        self.floors.append((here.block[0], here.block[1] - 1, here.block[2]))
        pilot.claims.take("passage", self.floors[-_FLOORS_KEPT:], Hold.KEEP, _KEPT_TICKS)
        self.heading = x - here.block[0], z - here.block[2]
        yield from make_way(pilot, here, step, ())
        blocks = pilot.game.blocks
        spoilt = (
            blocks.water[s] or blocks.lava[s] for s in (pilot.map.block_at(*c) for c in step.digs)
        )
        if any(spoilt) or not blocks.shape(pilot.map.block_at(x, y - 1, z)):
            raise Failure(Code.OBSTRUCTED, f"the way has changed at {x} {y} {z}")
        for _ in range(_STEP_TICKS):
            body = pilot.percept.body
            near = math.dist(body.position[::2], step.point[::2]) < _CLOSE
            if near and body.on_ground and body.block == step.block:
                return
            ahead = x + 0.5 + 2 * self.heading[0], y + 1.5, z + 0.5 + 2 * self.heading[1]
            command = Command(look=look_at(pilot, ahead))
            move = move_to_rest_at(pilot, step.point, command)
            yield replace(command, move=replace(move, jump=body.position[1] < y - 0.5))
        raise Failure(Code.OBSTRUCTED, f"cannot step to {x} {y} {z}")

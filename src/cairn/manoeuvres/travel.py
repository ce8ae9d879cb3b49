"""A journey: search, follow, search again as the world unfolds, and know when to give up."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import chain, product

from cairn.game.geometry import BlockPos, block_of
from cairn.manoeuvres.courtesy import who_relies_on
from cairn.manoeuvres.doors import Doors
from cairn.manoeuvres.following import Follower, OffRoute
from cairn.manoeuvres.hands import describe, marks_of
from cairn.manoeuvres.pilot import NO_JOURNEY, Pilot, Ticks
from cairn.manoeuvres.scouting import Scout, footing_of, keeping_still
from cairn.manoeuvres.steps import uncover_from
from cairn.navigation.goals import Away, Goal, Near, Reach, distance_left, targets_of
from cairn.navigation.route import Route, Stance, Step
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, Move
from cairn.world.control import Journey

NO_WAY_THERE = (Code.NO_PATH, Code.STUCK, Code.UNSAFE)
"""How a journey may fail without anything being wrong with the bot."""
MOST_SETBACKS = 8
"""Searches in a row that begin no nearer to the goal."""
WORTH_GOING = 6.0
"""A route that falls short is taken only if it gains this many blocks."""
LONGEST_DETOUR = 24.0
CHUNK_PATIENCE = 100
LOOK_AHEAD_STEPS = 40
SPLICE_STEPS = 12
_FEW_BLOCKS = 3
_LONGEST_FALL = 200


def travel(pilot: Pilot, goal: Goal, *, keep: Collection[str] = ()) -> Ticks[int]:
    """Go to `goal`, and return the index of the target that was reached.

    It builds with no item in `keep`. It fails with NO_PATH or STUCK; close it to stop early.
    """
    if not targets_of(goal, pilot.percept.body.position):
        if isinstance(goal, Away):
            return 0
        raise Failure(Code.NO_PATH, "the goal has no place to go to")
    scout = Scout(pilot, goal, keep)
    try:
        return (yield from _Journey(pilot, goal, scout, keep).run())
    finally:
        pilot.journey = NO_JOURNEY
        scout.cancel()


class _Journey:
    def __init__(self, pilot: Pilot, goal: Goal, scout: Scout, keep: Collection[str]) -> None:
        self._pilot = pilot
        self._goal = goal
        self._scout = scout
        self._keep = keep
        self._doors = Doors(pilot)
        self._promised = math.inf
        """The least distance left at the end of any partial route so far."""
        self._false_trails = 0

    def run(self) -> Ticks[int]:
        visited: list[Step] = []
        failed_at: set[BlockPos] = set()
        trouble = "it keeps losing its way"
        while True:
            start = yield from self._find_footing()
            if sum(math.dist(start.point, each.point) < 3 for each in visited) >= MOST_SETBACKS:
                raise Failure(Code.STUCK, trouble)
            visited.append(start)
            self._require_goal_free()
            route = yield from self._scout.route_from(start)
            if route.target is None and not self._is_worth_taking(route):
                yield from self._wait_for_ground(route)
                continue
            follower = Follower(self._pilot, route, self._doors, self._keep)
            try:
                yield from self._follow(follower)
                if follower.route.target is not None:
                    return (yield from self._arrive(follower.route, follower.route.target))
            except OffRoute:
                pass
            except Failure as failure:
                trouble = failure.reason
                if failure.code == Code.WRONG_GAME_MODE:
                    raise
                block = follower.next_step.block
                if block in failed_at:
                    self._scout.shunned.add(block)
                failed_at.add(block)

    def _require_goal_free(self) -> None:
        """A search for a way into somebody's floor would take seconds to give up."""
        pilot, goal = self._pilot, self._goal
        if isinstance(goal, Near) and goal.radius < 1:
            is_solid = pilot.game.blocks.full_cube[pilot.map.block_at(*goal.block)]
            if is_solid and (who := who_relies_on(pilot, goal.block)):
                raise Failure(Code.OBSTRUCTED, f"{who} relies on {describe(pilot, goal.block)}")

    def _find_footing(self) -> Ticks[Step]:
        for _ in range(_LONGEST_FALL):
            if self._pilot.percept.in_world and (footing := footing_of(self._pilot)):
                return footing
            yield Command(move=Move())
        raise Failure(Code.STUCK, "there is no ground to set out from")

    def _is_worth_taking(self, route: Route) -> bool:
        left = distance_left(self._goal, route.steps[-1].point)
        gain = min(self._promised, distance_left(self._goal, route.steps[0].point)) - left
        if len(route.steps) > 1 and (gain >= WORTH_GOING or route.cut_short):
            return True
        # The way to unseen ground may have to lead off in the wrong direction.
        detour = route.at_frontier and len(route.steps) > 3 and gain > -LONGEST_DETOUR
        if detour and self._false_trails < 2:
            self._false_trails += 1
            return True
        return False

    def _wait_for_ground(self, route: Route) -> Ticks[None]:
        """Give the chunks nearby time to come. Those that do not are the edge of the world."""
        pilot, start = self._pilot, route.steps[0]
        columns, edges = pilot.map.columns, self._scout.edges
        x, z = start.block[0] >> 4, start.block[2] >> 4
        nearby = product(range(x - 2, x + 3), range(z - 2, z + 3))
        missing = {key for key in nearby if key not in route.loaded and key not in edges}
        if not route.met_frontier or not (missing or pilot.percept.chunks_pending):
            raise self._no_path()
        for _ in range(CHUNK_PATIENCE):
            if len(columns.keys() - route.loaded) > 0 and not pilot.percept.chunks_pending:
                return
            yield replace(keeping_still(start), waiting=False)
        seen = max(max(abs(cx - x), abs(cz - z)) for cx, cz in columns)
        radius = max(2, seen * 2 // 3)
        around = product(range(x - radius, x + radius + 1), range(z - radius, z + radius + 1))
        edges.update(key for key in around if key not in columns)
        targets = targets_of(self._goal, start.point)
        if all((math.floor(tx) >> 4, math.floor(tz) >> 4) in edges for tx, _, tz in targets):
            raise Failure(Code.NO_PATH, "the goal lies beyond the edge of the world")

    def _no_path(self) -> Failure:
        x, y, z = self._pilot.percept.body.block
        return Failure(
            Code.NO_PATH,
            f"there is no safe way from {x} {y} {z} that leaves built and protected blocks alone",
        )

    def _follow(self, follower: Follower) -> Ticks[None]:
        """Follow it, and search on from a little way ahead when a better route may be had."""
        scout, following = self._scout, follower.follow()
        splice, stock = 0, scout.stock
        self._show(follower)
        try:
            for command in following:
                marks_of(self._pilot)
                track = follower.track
                if route := scout.answer():
                    better = route.target is not None or self._gains(route)
                    if better and follower.cursor < splice:
                        self._note_promise(follower.route)
                        follower.splice(splice, route)
                        self._show(follower)
                elif not scout.is_busy and follower.cursor >= splice:
                    ahead = min(follower.cursor + SPLICE_STEPS, track.stops[follower.cursor])
                    on_foot = track.steps[ahead].stance != Stance.HANGING
                    restocked = stock < _FEW_BLOCKS <= scout.stock
                    if restocked and self._has_stairs_to_dig(follower) and not command.hands:
                        raise OffRoute
                    if on_foot and ahead > follower.cursor + 2 and self._sees_further(follower):
                        splice = ahead
                        scout.start(track.steps[splice])
                yield replace(command, waiting=True) if scout.is_busy else command
        finally:
            following.close()
            scout.cancel()
        self._note_promise(follower.route)

    def _show(self, follower: Follower) -> None:
        steps, reached = follower.track.steps, follower.route.target
        end = steps[-1].point
        targets = () if isinstance(self._goal, Away) else targets_of(self._goal, end)
        if targets and reached is not None:
            targets = [targets[reached]]
        target = min(targets, key=partial(math.dist, end), default=None)
        self._pilot.journey = Journey(
            self._pilot.percept.tick,
            tuple(chain.from_iterable(step.point for step in steps)),
            block_of(target) if target else (),
            tuple(each for step in steps for block in step.digs for each in block),
        )

    def _gains(self, route: Route) -> bool:
        return distance_left(self._goal, route.steps[-1].point) < self._promised - 1

    def _note_promise(self, route: Route) -> None:
        self._promised = min(self._promised, distance_left(self._goal, route.steps[-1].point))

    def _sees_further(self, follower: Follower) -> bool:
        route = follower.route
        if route.target is not None or follower.track.last - follower.cursor > LOOK_AHEAD_STEPS:
            return False
        return not route.at_frontier or not self._pilot.map.columns.keys() <= route.loaded

    def _has_stairs_to_dig(self, follower: Follower) -> bool:
        """With blocks to pillar on, going up takes a third of the digging."""
        steps = follower.track.steps[follower.cursor :]
        return sum(len(step.digs) > 1 for step in steps) > 3 and (
            steps[-1].block[1] - steps[0].block[1] > 3
        )

    def _arrive(self, route: Route, target: int) -> Ticks[int]:
        if isinstance(self._goal, Reach):
            block = self._goal.blocks[target]
            yield from uncover_from(self._pilot, route.steps[-1], block, route.aim)
        return target

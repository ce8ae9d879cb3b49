"""Asking for routes: what the search is told, and waiting for its answer."""

import heapq
import math
from collections.abc import Collection
from concurrent.futures import Future
from functools import partial

from cairn.config.body import Area
from cairn.game.geometry import BlockPos, ChunkPos
from cairn.manoeuvres.courtesy import relied_on
from cairn.manoeuvres.evade import columns_under
from cairn.manoeuvres.hands import marks_of
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.running import may_sprint
from cairn.navigation.cells import CLIMB, TOP, WATER, cell_table
from cairn.navigation.exposure import without_decoys
from cairn.navigation.goals import Goal
from cairn.navigation.planning import plan
from cairn.navigation.request import Request
from cairn.navigation.route import Route, Stance, Step
from cairn.navigation.rules import throwaways
from cairn.navigation.tools import kit_of
from cairn.world.board import Hold
from cairn.world.command import Command, Move
from cairn.world.protection import protected_areas

_WIDEST_REFUSAL = 4
_CLEARINGS_PLANNED_FOR = 16


class Scout:
    """It runs one search at a time."""

    def __init__(self, pilot: Pilot, goal: Goal, keep: Collection[str]) -> None:
        self._pilot = pilot
        self._goal = goal
        self._keep = keep
        self.shunned: set[BlockPos] = set()
        self.edges: set[ChunkPos] = set()
        self._search: tuple[Request, Future[Route]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._search is not None

    @property
    def stock(self) -> int:
        if not self._pilot.config.navigation.build:
            return 0
        return sum(throwaways(self._pilot.percept.inventory, self._keep).values())

    def start(self, start: Step) -> None:
        self.cancel()
        pilot, marks = self._pilot, marks_of(self._pilot)
        protected = protected_areas(pilot.config.body, pilot.percept.protection)
        request = Request(
            pilot.game,
            without_decoys(pilot.game, pilot.map.frozen(), start.point),
            start,
            self._goal,
            kit_of(pilot.game, pilot.percept),
            self.stock,
            may_sprint(pilot),
            pilot.percept.body.air,
            pilot.config.navigation.max_drop,
            (*protected, *_areas_round(marks.refused), *_clearings(pilot)),
            frozenset(marks.scaffolding),
            relied_on(pilot) | marks.built,
            frozenset(self.shunned),
            frozenset(self.edges),
        )
        self._search = request, pilot.start_thinking(lambda: plan(request))

    def answer(self) -> Route | None:
        if self._search is None or not self._search[1].done():
            return None
        (_, thought), self._search = self._search, None
        return thought.result()

    def cancel(self) -> None:
        if self._search is not None:
            (request, thought), self._search = self._search, None
            request.cancelled.set()
            thought.cancel()

    def route_from(self, start: Step) -> Ticks[Route]:
        self.start(start)
        route = self.answer()
        while route is None:
            yield keeping_still(start)
            route = self.answer()
        return route


def keeping_still(step: Step) -> Command:
    move = Move(jump=step.stance == Stance.AFLOAT, sneak=step.stance == Stance.HANGING)
    return Command(move=move, waiting=True)


def _areas_round(refused: set[BlockPos]) -> list[Area]:
    """Servers protect whole regions, so each refusal close by widens the berth that it gives."""
    areas = []
    for x, y, z in refused:
        others = sum(math.dist((x, y, z), other) < 16 for other in refused) - 1
        r = min(others, _WIDEST_REFUSAL)
        areas.append(Area(corner=(x - r, y - r, z - r), opposite=(x + r, y + r, z + r)))
    return areas


def _clearings(pilot: Pilot) -> list[Area]:
    """The nearest of the cells that mates need empty."""
    cells, gap = pilot.claims.their_cells(Hold.CLEAR), partial(math.dist, pilot.percept.body.block)
    nearest = heapq.nsmallest(_CLEARINGS_PLANNED_FOR, cells, key=gap)
    return [Area(corner=cell, opposite=cell) for cell in nearest]


def footing_of(pilot: Pilot) -> Step | None:
    """Where a route can start, or None in mid-air. It may stand on the very brink of a block."""
    body, cells = pilot.percept.body, cell_table(pilot.game, False)

    def cell(x: int, y: int, z: int) -> int:
        return cells.item(pilot.map.block_at(x, y, z))

    x, feet, z = body.position
    y = math.floor(feet + 1e-3)
    columns = sorted(
        columns_under(x, z),
        key=lambda column: math.hypot(column[0] + 0.5 - x, column[1] + 0.5 - z),
    )
    for cx, cz in columns if body.on_ground and not body.head_in_water else ():
        for cy in (y, y - 1):
            top = cell(cx, cy, cz) & TOP
            floor = cy + top / 16
            if top and -0.01 < floor - feet < 0.51:
                wet = bool(cell(cx, math.floor(floor), cz) & WATER)
                return Step((cx, math.floor(floor), cz), (cx + 0.5, floor, cz + 0.5), wet=wet)
    for cx, cz in columns if body.in_water else ():
        if cell(cx, y, cz) & WATER:
            sunk = bool(cell(cx, y + 1, cz) & WATER)
            point = cx + 0.5, y, cz + 0.5
            return Step((cx, y, cz), point, Stance.AFLOAT, wet=True, submerged=sunk)
    cx, cz = columns[0]
    if cell(cx, y, cz) & CLIMB and not body.on_ground:
        return Step((cx, y, cz), (x, y, z), Stance.HANGING)
    return Step((cx, y, cz), (x, feet, z)) if body.on_ground else None

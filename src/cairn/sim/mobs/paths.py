"""A walking mob's route: A* over the cells that it can stand in, within vanilla's budget."""

import heapq
import math
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cairn.game.game import Game
from cairn.game.geometry import BlockPos
from cairn.sim.model.world import MAX_Y, MIN_Y, World

_SHUNNED = "lava fire soul_fire cactus sweet_berry_bush powder_snow magma_block *campfire"
_GREED = 1.5
_WATER_COST = 8.0
_HEADROOM = 8
_OPEN, _WATER, _FLOOR, _BARRED = range(4)
"""Of a body that spans several cells, the highest counts."""


class Build(NamedTuple):
    """What decides where a mob can go. Sizes are in whole cells."""

    width: int
    height: int
    max_drop: int
    floats: bool
    passes_doors: bool


@cache
def _footings(game: Game, floats: bool, passes_doors: bool) -> NDArray[np.uint8]:
    blocks = game.blocks
    tops = {shape: max((box[4] for box in shape), default=0) for shape in set(blocks.shapes)}
    top = np.array([tops[shape] for shape in blocks.shapes])
    footings = np.where((top <= 0.2) | blocks.climbable, _OPEN, _FLOOR).astype(np.uint8)
    footings[blocks.water & (footings == _OPEN)] = _WATER if floats else _OPEN
    doors = blocks.mask(blocks.tag("doors"))
    footings[doors | (top > 1) | blocks.mask(blocks.select(_SHUNNED))] = _BARRED
    footings[doors & blocks.mask_where("open", "true")] = _OPEN
    if passes_doors:
        footings[doors & ~blocks.mask(["iron_door"])] = _OPEN
    return footings


def _cut_out(world: World, low: BlockPos, high: BlockPos) -> NDArray[np.uint16]:
    """The states from `low` to before `high`, indexed [y, z, x]."""
    (x0, y0, z0), (x1, y1, z1) = low, high
    states = np.zeros((y1 - y0, z1 - z0, x1 - x0), np.uint16)
    bottom = min(max(y0, MIN_Y), y1)
    top = max(min(y1, MAX_Y + 1), bottom)
    for x, z in product(range(x0 & -16, x1, 16), range(z0 & -16, z1, 16)):
        if column := world.column((x >> 4, z >> 4)):
            west, east, north, south = max(x, x0), min(x + 16, x1), max(z, z0), min(z + 16, z1)
            states[bottom - y0 : top - y0, north - z0 : south - z0, west - x0 : east - x0] = (
                column.blocks[
                    bottom - MIN_Y : top - MIN_Y, north - z : south - z, west - x : east - x
                ]
            )
    return states


class _Ground:
    """A box of the world, in which a cell is one number."""

    def __init__(self, world: World, low: BlockPos, high: BlockPos, build: Build) -> None:
        cells = _footings(world.game, build.floats, build.passes_doors)[_cut_out(world, low, high)]
        for _ in range(build.width - 1):
            cells[:, :-1] = np.maximum(cells[:, :-1], cells[:, 1:])
            cells[:, :, :-1] = np.maximum(cells[:, :, :-1], cells[:, :, 1:])
        cells[[0, -1]] = cells[:, [0, -1]] = cells[:, :, [0, -1]] = _BARRED
        bodies = cells.copy()
        for up in range(1, build.height):
            bodies[:-up] = np.maximum(bodies[:-up], cells[up:])
        self._cells, self._fits = cells.tobytes(), (bodies <= _WATER).tobytes()
        self._low, self._max_drop = low, build.max_drop
        _, depth, row = map(int, cells.shape)
        self._row, self._layer = row, depth * row
        self._moves = [(side, 0, 1.0) for side in (1, -1, row, -row)]
        self._moves += [(x, z, math.sqrt(2)) for x in (1, -1) for z in (row, -row)]

    def number_of(self, cell: BlockPos) -> int:
        x, y, z = self._low
        return (cell[1] - y) * self._layer + (cell[2] - z) * self._row + cell[0] - x

    def cell_of(self, number: int) -> BlockPos:
        x, y, z = self._low
        return (
            x + number % self._row,
            y + number // self._layer,
            z + number % self._layer // self._row,
        )

    def steps_from(self, here: int) -> Iterator[tuple[int, float]]:
        """Each with its cost."""
        cells, fits, up = self._cells, self._fits, self._layer
        for first, second, length in self._moves:
            to = here + first + second
            if second and not (fits[here + first] and fits[here + second]):
                continue
            if not fits[to]:
                if second or not (fits[here + up] and fits[to + up]):
                    continue
                to += up
            drop = 0
            while cells[to] == _OPEN and cells[to - up] <= _WATER and drop < self._max_drop:
                to, drop = to - up, drop + 1
            if cells[to] == _WATER:
                yield to, length + _WATER_COST
            elif cells[to - up] == _FLOOR:
                yield to, math.hypot(length, to // up - here // up)


def find_path(
    world: World, start: BlockPos, goal: BlockPos, build: Build, *, budget: int, detour: int
) -> list[BlockPos]:
    """The cells after `start`, the last first. If need be it only leads near the goal.

    It strays at most `detour` blocks from the box that holds both ends.
    """
    margins = detour + 1, min(detour, _HEADROOM) + build.height + 1, detour + 1
    x0, y0, z0 = (min(ends) - margin for *ends, margin in zip(start, goal, margins, strict=True))
    x1, y1, z1 = (max(ends) + margin for *ends, margin in zip(start, goal, margins, strict=True))
    ground = _Ground(world, (x0, y0, z0), (x1 + 1, y1 + 1, z1 + 1), build)
    first = best = ground.number_of(start)
    costs, parents, done = {first: 0.0}, dict[int, int](), set[int]()
    nearest = math.dist(start, goal)
    frontier = [(0.0, nearest, first)]
    while frontier and len(done) < budget and nearest:
        _, left, here = heapq.heappop(frontier)
        if here in done:
            continue
        done.add(here)
        if left < nearest:
            best, nearest = here, left
        for step, length in ground.steps_from(here):
            if step not in done and (cost := costs[here] + length) < costs.get(step, math.inf):
                costs[step], parents[step] = cost, here
                left = math.dist(ground.cell_of(step), goal)
                heapq.heappush(frontier, (cost + _GREED * left, left, step))
    path = []
    while best != first:
        path.append(ground.cell_of(best))
        best = parents[best]
    return path

"""Short moves among mobs, decided inside a tick and only over ground that does no harm."""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence

from cairn.game.geometry import BlockPos, Vec3, view_direction
from cairn.manoeuvres.evade import Footing, feet_of
from cairn.manoeuvres.pilot import Pilot
from cairn.manoeuvres.steering import bearing, keys_towards, yaw_after
from cairn.world.command import Look, Move

_PASSED = 0.55
_STRIDE = 0.4
_COASTING_TICKS = 2.5


def middle_of(cell: BlockPos) -> Vec3:
    return cell[0] + 0.5, cell[1], cell[2] + 0.5


class Search:
    """Best first over the cells round `start`. `promise` is the less, the better a cell looks."""

    def __init__(
        self,
        footing: Footing,
        start: BlockPos,
        promise: Callable[[BlockPos], float],
        toll: Callable[[BlockPos], float] = lambda _: 0.0,
    ) -> None:
        self._footing, self._start, self._promise, self._toll = footing, start, promise, toll
        self._came_from: dict[BlockPos, BlockPos] = {}
        self.costs = {start: 0.0}

    def cells(self, most: int) -> Iterator[BlockPos]:
        frontier = [(0.0, self._start)]
        for _ in range(most):
            if not frontier:
                return
            _, cell = heapq.heappop(frontier)
            yield cell
            for after in self._footing.moves(cell):
                if after not in self.costs:
                    cost = self.costs[cell] + math.dist(cell, after) + self._toll(after)
                    self.costs[after], self._came_from[after] = cost, cell
                    heapq.heappush(frontier, (cost + self._promise(after), after))

    def route_to(self, cell: BlockPos) -> list[BlockPos]:
        route = []
        while cell != self._start:
            route.append(cell)
            cell = self._came_from[cell]
        return route[::-1]


def way_between(
    footing: Footing, start: BlockPos, point: Vec3, within: float, most: int
) -> list[BlockPos] | None:
    """The cells after `start`, to one that is `within` blocks of `point`; None if there is none."""
    search = Search(footing, start, lambda cell: 1.5 * math.dist(middle_of(cell), point))
    for cell in search.cells(most):
        if math.dist(middle_of(cell), point) <= within:
            return search.route_to(cell)
    return None


def room_towards(footing: Footing, position: Vec3, dx: float, dz: float, most: float) -> float:
    """How far a body can go straight that way without a climb, a drop or a wall."""
    x, y, z = position
    level, length = math.floor(y + 0.8), math.hypot(dx, dz) or 1.0
    dx, dz = dx / length, dz / length
    for stride in range(1, math.ceil(most / _STRIDE) + 1):
        px, pz = x + dx * stride * _STRIDE, z + dz * stride * _STRIDE
        front = {
            (math.floor(px + 0.28 * (dx - side * dz)), math.floor(pz + 0.28 * (dz + side * dx)))
            for side in (-1, 1)
        }
        if not all(footing.is_level((cx, level, cz)) for cx, cz in front):
            return (stride - 1) * _STRIDE
    return most


def may_leap(pilot: Pilot, footing: Footing, dx: float, dz: float) -> bool:
    """Nothing harmful lies where a jump that way would come down."""
    (x, y, z), length = pilot.percept.body.position, math.hypot(dx, dz) or 1.0
    spots = ((x + dx * out / length, y + 0.8, z + dz * out / length) for out in range(1, 6))
    return not pilot.percept.body.in_water and not any(map(footing.is_perilous, spots))


def head_towards(
    pilot: Pilot, footing: Footing, dx: float, dz: float, look: Look, *, sprint: bool = False
) -> Move:
    """Keys that go that way while the head turns to `look`, unless they would lead into harm."""
    body, yaw = pilot.percept.body, yaw_after(pilot, look)
    x, _, z = body.position
    x, z = x + body.velocity[0] * _COASTING_TICKS, z + body.velocity[2] * _COASTING_TICKS
    level = feet_of(pilot)[1]
    if dx or dz:
        for swerve in (0, 30, -30, 60, -60):
            east, _, south = view_direction(bearing(dx, dz) + swerve, 0)
            forward, left = keys_towards(yaw, east, south)
            east, _, south = view_direction(yaw - math.degrees(math.atan2(left, forward)), 0)
            if not footing.is_perilous((x + east * 0.45, level, z + south * 0.45)):
                return Move(forward, left, body.in_water, sprint and forward > 0)
    if footing.is_perilous((x, level, z)):
        return Move(*keys_towards(yaw, -9 * body.velocity[0], -9 * body.velocity[2]), body.in_water)
    return Move(jump=body.in_water)


def next_on(pilot: Pilot, route: list[BlockPos]) -> BlockPos | None:
    """The cell to head for. Those that have been passed are taken off the route."""
    x, y, z = pilot.percept.body.position
    for index, (cx, cy, cz) in reversed(list(enumerate(route[:3]))):
        if max(abs(cx + 0.5 - x), abs(cz + 0.5 - z)) < _PASSED and y > cy - 0.6:
            del route[: index + 1]
            break
    return route[0] if route else None


def along(
    pilot: Pilot, footing: Footing, route: Sequence[BlockPos], look: Look, *, sprint: bool = False
) -> Move:
    """Towards the route's first cell, jumping in good time where it climbs."""
    body = pilot.percept.body
    x, y, z = body.position
    cx, cy, cz = middle_of(route[0])
    move = head_towards(pilot, footing, cx - x, cz - z, look, sprint=sprint)
    climbs = cy > y + 0.6 and (body.against_wall or math.hypot(cx - x, cz - z) < 1.4)
    return Move(move.forward, move.left, move.jump or climbs, move.sprint)

"""What an eye can see."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from cairn.game.blocks import BlockSource
from cairn.game.game import Game
from cairn.game.geometry import BlockPos, Box, Face, Vec3, block_of
from cairn.game.outlines import Shape

_LOW_AND_HIGH_FACES = ((Face.WEST, Face.EAST), (Face.DOWN, Face.UP), (Face.NORTH, Face.SOUTH))
_SAMPLES = sorted(
    product((0.5, 0.2, 0.8, 0.04, 0.96), repeat=2), key=lambda p: math.dist(p, (0.5, 0.5))
)
"""Places on a face to try, the middle first."""


class Hit(NamedTuple):
    block: BlockPos
    face: Face
    point: Vec3
    distance: float


def raycast(
    game: Game, blocks: BlockSource, origin: Vec3, direction: Vec3, reach: float
) -> Hit | None:
    """What the crosshair is on. Fluids are seen through."""
    return _first_hit(game, blocks, origin, direction, reach, game.blocks.outline)


def first_solid(
    game: Game, blocks: BlockSource, origin: Vec3, direction: Vec3, reach: float
) -> Hit | None:
    """Where an arrow would stop."""
    return _first_hit(game, blocks, origin, direction, reach, game.blocks.shape)


def clear_line(game: Game, blocks: BlockSource, a: Vec3, b: Vec3) -> bool:
    """Whether nothing solid lies between two points."""
    return first_solid(game, blocks, a, _towards(a, b), math.dist(a, b)) is None


def aim_point(
    game: Game,
    blocks: BlockSource,
    eye: Vec3,
    block: BlockPos,
    reach: float,
    face: Face | None = None,
) -> Hit | None:
    """A point of the block that the eye really sees, as near the middle of a face as may be."""
    state = blocks.block_at(*block)
    sides = [
        (box, axis, level)
        for box in game.blocks.boxes_at(game.blocks.outline(state), state, *block)
        if distance_to_box(eye, box) <= reach
        for axis, (low, high) in enumerate(_LOW_AND_HIGH_FACES)
        for side, level, sign in ((low, box[axis], -1), (high, box[axis + 3], 1))
        # From inside, as in a tall fern, one clicks a face by looking away from it.
        if face in (None, side if distance_to_box(eye, box) else side.opposite)
        and ((eye[axis] - level) * sign > 0 or not distance_to_box(eye, box))
    ]
    # A face that is seen squarely forgives the most error in the aim.
    sides.sort(key=lambda side: -abs(eye[side[1]] - side[2]))
    for (across, along), (box, axis, level) in product(_SAMPLES, sides):
        u, v = (axis + 1) % 3, (axis + 2) % 3
        point = [level] * 3
        point[u] = box[u] + (box[u + 3] - box[u]) * across
        point[v] = box[v] + (box[v + 3] - box[v]) * along
        hit = raycast(game, blocks, eye, _towards(eye, (point[0], point[1], point[2])), reach)
        if hit and hit.block == block and face in (None, hit.face):
            return hit
    return None


def distance_to_box(point: Vec3, box: Box) -> float:
    return math.hypot(*(max(box[i] - point[i], 0, point[i] - box[i + 3]) for i in range(3)))


def enter_box(origin: Vec3, direction: Vec3, box: Box) -> tuple[float, Face] | None:
    """Where a ray meets a box, in lengths of `direction`: 0 if it starts inside."""
    near, far, face = -math.inf, math.inf, Face.UP
    for axis in range(3):
        start, speed = origin[axis], direction[axis]
        if speed == 0:
            if not box[axis] <= start <= box[axis + 3]:
                return None
            continue
        enter, leave = (box[axis] - start) / speed, (box[axis + 3] - start) / speed
        if speed < 0:
            enter, leave = leave, enter
        if enter > near:
            near, face = enter, _LOW_AND_HIGH_FACES[axis][speed < 0]
        far = min(far, leave)
    if near < 0:
        # From inside, vanilla takes the face that is most nearly behind the eye.
        axis = max(range(3), key=lambda each: abs(direction[each]))
        face = _LOW_AND_HIGH_FACES[axis][direction[axis] < 0]
    return (max(near, 0.0), face) if near <= far + 1e-9 and far > 0 else None


def _towards(a: Vec3, b: Vec3) -> Vec3:
    return b[0] - a[0], b[1] - a[1], b[2] - a[2]


def _first_hit(
    game: Game,
    blocks: BlockSource,
    origin: Vec3,
    direction: Vec3,
    reach: float,
    shape_of: Callable[[int], Shape],
) -> Hit | None:
    if not (length := math.hypot(*direction)):
        return None
    unit = dx, dy, dz = direction[0] / length, direction[1] / length, direction[2] / length
    for cell in _cells_along(origin, unit, reach):
        state = blocks.block_at(*cell)
        if not (shape := shape_of(state)):
            continue
        boxes = game.blocks.boxes_at(shape, state, *cell)
        entries = (enter_box(origin, unit, box) for box in boxes)
        distance, face = min(filter(None, entries), default=(math.inf, Face.UP))
        if distance <= reach:
            point = origin[0] + dx * distance, origin[1] + dy * distance, origin[2] + dz * distance
            return Hit(cell, face, point, distance)
    return None


def _cells_along(origin: Vec3, unit: Vec3, reach: float) -> Iterator[BlockPos]:
    cell = list(block_of(origin))
    crossings = [
        (cell[axis] + (speed > 0) - origin[axis]) / speed if speed else math.inf
        for axis, speed in enumerate(unit)
    ]
    while True:
        yield cell[0], cell[1], cell[2]
        nearest = min(crossings)
        if not nearest <= reach:
            return
        axis = crossings.index(nearest)
        cell[axis] += 1 if unit[axis] > 0 else -1
        crossings[axis] += 1 / abs(unit[axis])

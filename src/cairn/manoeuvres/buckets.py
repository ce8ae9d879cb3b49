"""Filling and emptying a bucket, which acts along the line of sight and not on a clicked face."""

import math
from itertools import product

from cairn.game.geometry import BlockPos, Face, Vec3, beside, block_of
from cairn.manoeuvres.digging import require_changeable
from cairn.manoeuvres.hands import block_towards, click_item, describe, look_at, sight_of, wait_for
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.navigation.goals import REACH
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure

_SURFACE = 0.85
"""Just under the top of a source block."""
_ACROSS = (0.5, 0.15, 0.85)
_STEPS = 64


def scoop(pilot: Pilot, block: BlockPos) -> Ticks[str]:
    """Fill a bucket from the source at `block`, which must be in reach. Returns the new item."""
    require_changeable(pilot, block)
    if not (fluid := source_at(pilot, block)):
        raise Failure(Code.NOT_FOUND, f"{describe(pilot, block)} is no source of water or lava")
    if (point := scooping_point(pilot, block)) is None:
        raise Failure(Code.OUT_OF_SIGHT, f"{describe(pilot, block)} is out of reach or of sight")
    yield from _exchange(pilot, "bucket", f"{fluid}_bucket", point)
    return f"{fluid}_bucket"


def pour(pilot: Pilot, block: BlockPos, item: str = "water_bucket") -> Ticks[None]:
    """Empty `item` into the cell `block`, which must be in reach."""
    require_changeable(pilot, block)
    if not pilot.game.blocks.no_collision[pilot.map.block_at(*block)]:
        raise Failure(Code.OBSTRUCTED, f"{describe(pilot, block)} is in the way")
    if item == "water_bucket" and pilot.percept.realm.dimension == "the_nether":
        raise Failure(Code.BAD_INPUT, "water boils away in the nether")
    if (point := pouring_point(pilot, block)) is None:
        raise Failure(Code.OUT_OF_SIGHT, "nothing to pour against at {} {} {}".format(*block))
    yield from _exchange(pilot, item, "bucket", point)


def source_at(pilot: Pilot, block: BlockPos) -> str:
    """water, lava, or "" if a bucket would get nothing there."""
    blocks, state = pilot.game.blocks, pilot.map.block_at(*block)
    is_source = blocks.name(state) in ("water", "lava") and blocks.properties(state)["level"] == "0"
    return blocks.name(state) if is_source else ""


def scooping_point(pilot: Pilot, block: BlockPos) -> Vec3 | None:
    """Where to look, with neither a block nor another source in the way."""
    eye, (x, y, z) = pilot.percept.body.eye, block
    for up, east, south in product((_SURFACE, 0.4), _ACROSS, _ACROSS):
        point = x + east, y + up, z + south
        dx, dy, dz = point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]
        if math.dist(eye, point) > REACH or block_towards(pilot, point):
            continue
        shares = (step / _STEPS for step in range(_STEPS))
        line = ((eye[0] + dx * share, eye[1] + dy * share, eye[2] + dz * share) for share in shares)
        if not any(source_at(pilot, cell) for cell in set(map(block_of, line)) - {block}):
            return point
    return None


def pouring_point(pilot: Pilot, block: BlockPos) -> Vec3 | None:
    """Where to look: at a neighbour that would not soak the water up itself."""
    for face in Face:
        neighbour = beside(block, face)
        soaks = "waterlogged" in pilot.game.blocks.properties(pilot.map.block_at(*neighbour))
        if not soaks and (hit := sight_of(pilot, neighbour, face.opposite)):
            return hit.point
    return None


def _exchange(pilot: Pilot, item: str, result: str, point: Vec3) -> Ticks[None]:
    before = pilot.percept.inventory.totals()[result]
    yield from click_item(pilot, item, lambda: look_at(pilot, point))
    if not (yield from wait_for(lambda: pilot.percept.inventory.totals()[result] > before)):
        raise Failure(Code.SERVER_REFUSED, f"the {item} did not become a {result}")

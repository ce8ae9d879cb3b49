"""Finding a bed, putting one down, lying in it and taking it along."""

import math
from dataclasses import replace
from itertools import product

from cairn.game.geometry import BlockPos, Face, angles_towards, beside, centre_of
from cairn.game.sides import side_faced, towards
from cairn.game.support import other_half
from cairn.manoeuvres.digging import dig, may_change
from cairn.manoeuvres.hands import sight_of, use_block, wait_for
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.placing import place, support_for
from cairn.manoeuvres.travel import travel
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.goals import Away, Near, Reach
from cairn.skills.job import Job
from cairn.skills.pickup import Pickup
from cairn.skills.stations import approach
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure, triples
from cairn.world.percept import ActStatus
from cairn.world.view import View

_MOST_BEDS = 4
_BEDSIDE = 3.0, 2.0, 3.0
"""How far from the bottom of a bed vanilla lets one lie down in it, along each axis."""
_MONSTERS_WITHIN = 8.0, 5.0, 8.0
_CLEAR_OF_THE_BODY = 0.9
_MOST_PITCHES = 3
_ELSEWHERE = 4.0


def carried_bed(view: View) -> str:
    return min(members(view.game, "beds") & view.percept.inventory.totals().keys(), default="")


def free_beds(view: View, radius: float) -> list[BlockPos]:
    """Their heads, nearest first."""
    blocks = view.game.blocks
    wanted = blocks.mask(blocks.tag("beds")) & blocks.mask_where("part", "head")
    wanted &= blocks.mask_where("occupied", "false")
    return nearest_blocks(view.game, view.map, wanted, view.percept.body.eye, _MOST_BEDS, radius)


def own_bed(view: View, job: Job) -> BlockPos | None:
    """The one that this job has put down, if it still stands."""
    blocks = view.game.blocks
    cells = triples(job.state.placed)
    return next(
        (c for c in cells if blocks.name(view.map.block_at(*c)) in blocks.tag("beds")), None
    )


def lie_down(pilot: Pilot, bed: BlockPos) -> Ticks[None]:
    halves = [bed, other_half(pilot.game, bed, pilot.map.block_at(*bed)) or bed]
    for goal in (Reach(halves, 2.5), Near(bed, 1.5)):
        if _at_bedside(pilot, halves):
            break
        yield from travel(pilot, goal)
    yield from use_block(pilot, _at_bedside(pilot, halves) or bed)
    if (yield from wait_for(lambda: pilot.percept.body.sleeping)):
        return
    for mob in pilot.percept.entities.within(math.hypot(*_MONSTERS_WITHIN), centre_of(bed)):
        if pilot.game.entities[mob.kind].category == "hostile":
            raise Failure(Code.UNSAFE, f"the bot cannot sleep with a {mob.kind} nearby")
    raise Failure(Code.SERVER_REFUSED, "the bed at {} {} {} is blocked or taken".format(*bed))


def put_down(pilot: Pilot, job: Job, item: str) -> Ticks[BlockPos]:
    for _ in range(_MOST_PITCHES):
        yield from wait_for(lambda: math.hypot(*pilot.percept.body.velocity[::2]) < 0.01)
        if foot := _pitch(pilot):
            job.state = replace(job.state, placed=(*job.state.placed, *foot))
            yield from place(pilot, item, foot)
            return foot
        yield from travel(pilot, Away([pilot.percept.body.position], _ELSEWHERE))
    raise Failure(Code.OBSTRUCTED, "there is no room for the bed")


def take_along(pilot: Pilot, job: Job) -> Ticks[None]:
    if not job.state.placed:
        return
    pickup = Pickup(pilot, members(pilot.game, "beds"))
    if bed := own_bed(pilot.view, job):
        yield from approach(pilot, bed, Code.NO_PATH)
        yield from dig(pilot, bed, until=ActStatus.CONFIRMED)
        pickup.expect(bed)
    yield from pickup.gather()


def _at_bedside(pilot: Pilot, halves: list[BlockPos]) -> BlockPos | None:
    """The half to click, if the bot is near enough."""
    feet = pilot.percept.body.position
    for x, y, z in halves:
        gaps = zip(feet, (x + 0.5, y, z + 0.5), _BEDSIDE, strict=True)
        if all(abs(at - to) < most - 0.2 for at, to, most in gaps) and sight_of(pilot, (x, y, z)):
            return x, y, z
    return None


def _pitch(pilot: Pilot) -> BlockPos | None:
    """Where the foot can go. The head goes beyond it, the way that the bot then faces."""
    body = pilot.percept.body
    x, y, z = body.block
    cells = [
        (x + dx, y + dy, z + dz) for dy in (0, 1, -1) for dx, dz in product(range(-2, 3), repeat=2)
    ]
    for foot in sorted(cells, key=lambda cell: math.dist(cell, body.block)):
        gap = max(abs(foot[axis] + 0.5 - body.position[axis]) for axis in (0, 2))
        if gap > _CLEAR_OF_THE_BODY and _is_free(pilot, foot) and (hit := support_for(pilot, foot)):
            yaw, _ = angles_towards(body.eye, hit.point)
            sides = {side_faced(yaw + doubt) for doubt in (-5, 5)}
            if all(_is_free(pilot, towards(foot, side)) for side in sides):
                return foot
    return None


def _is_free(pilot: Pilot, cell: BlockPos) -> bool:
    if not may_change(pilot, cell):
        return False
    blocks, state = pilot.game.blocks, pilot.map.block_at(*cell)
    below, above = (pilot.map.block_at(*beside(cell, face)) for face in (Face.DOWN, Face.UP))
    dry = blocks.replaceable[state] and not (blocks.water[state] or blocks.lava[state])
    return bool(dry and blocks.full_cube[below] and blocks.no_collision[above])

"""Branch mining: stairs to an ore's best height, then tunnels through untouched rock."""

import math
from functools import partial

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.pilot import Pilot, Ticks, adapted
from cairn.manoeuvres.tunnelling import Tunneller
from cairn.navigation.cells import SIDES
from cairn.navigation.passages import Heading
from cairn.skills.job import Job
from cairn.skills.stairs import note_floors, resumed_tunneller, stairs_to
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command

_BRANCH = 16
_NEAR_ENOUGH = 3
_ELBOW_ROOM = 24.0
"""A branch that ends nearer than this to a mate may show only what the mate will find."""
_ROAMING = 40.0
"""Further than this from where it began, a branch that leads back is preferred."""


def branch_mine(pilot: Pilot, job: Job, height: int) -> Ticks[None]:
    """It goes on until it is closed, or fails because every way is barred."""
    tunneller = resumed_tunneller(pilot, job)
    start = job.fix_anchor(pilot.percept.body.block)

    def watch(command: Command) -> Command:
        note_floors(job, tunneller)
        return command

    yield from adapted(_mine(pilot, tunneller, height, start), watch)


def _mine(pilot: Pilot, tunneller: Tunneller, height: int, start: BlockPos) -> Ticks[None]:
    while True:
        if abs(pilot.percept.body.block[1] - height) > _NEAR_ENOUGH:
            try:
                yield from stairs_to(pilot, tunneller, height)
            except Failure as failure:
                # Above bedrock or a lake it mines where it can, and tries again further on.
                if failure.code not in (Code.UNBREAKABLE, Code.NO_PATH):
                    raise
        for heading in sorted(SIDES, key=partial(_promise, pilot, tunneller, start), reverse=True):
            origin = pilot.percept.body.block
            if (yield from tunneller.advance(partial(_left_of_branch, origin, heading))):
                break
        else:
            x, y, z = pilot.percept.body.block
            raise Failure(Code.NO_PATH, f"no safe tunnel goes on from {x} {y} {z}")


def _left_of_branch(origin: BlockPos, heading: Heading, block: BlockPos) -> float:
    along = (block[0] - origin[0]) * heading[0] + (block[2] - origin[2]) * heading[1]
    return max(0, _BRANCH - along) + max(0, abs(block[1] - origin[1]) - 1)


def _promise(pilot: Pilot, tunneller: Tunneller, start: BlockPos, heading: Heading) -> float:
    """The map itself remembers the old tunnels: a branch in or beside one shows nothing new."""
    (x, y, z), (dx, dz) = pilot.percept.body.block, heading
    cube, mates = pilot.game.blocks.full_cube, pilot.claims.mates.values()
    untouched = sum(
        all(
            cube[
                pilot.map.block_at(x + along * dx + aside * dz, y + 1, z + along * dz + aside * dx)
            ]
            for aside in range(-2, 3)
        )
        for along in range(1, _BRANCH + 1)
    )
    end = x + _BRANCH * dx, y, z + _BRANCH * dz
    astray = math.dist(end[::2], start[::2]) - _ROAMING
    shared = sum(max(0.0, _ELBOW_ROOM - math.dist(end, it.position)) for it in mates)
    return untouched + (heading == tunneller.heading) / 2 - max(0.0, astray) / 4 - shared / 2

"""Placing one block."""

import math
from dataclasses import replace

from cairn.game.block_items import block_placed_by, item_of_block
from cairn.game.geometry import BlockPos, Face, beside, centre_of
from cairn.manoeuvres import placing
from cairn.manoeuvres.digging import require_changeable
from cairn.manoeuvres.hands import marks_of
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.travel import travel
from cairn.navigation.cells import SIDES
from cairn.navigation.goals import Away, Goal, Near, Reach
from cairn.skills.job import Job
from cairn.skills.stations import BODY_REACH, set_down
from cairn.skills.stores.chests import halves_of, is_store
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Checkpoint, Failure, triples
from cairn.vocabulary.skills import Place
from cairn.world.view import View


def place(pilot: Pilot, call: Place, job: Job) -> Ticks[str]:
    if not _is_done(pilot.view, call, job.state):
        item = _carried(pilot.view, call.item)
        if (block := call.position) is None:
            block = yield from set_down(pilot, job, item)
            # It was asked for, so it is not the bot's to dig away again.
            marks_of(pilot).stations.discard(block)
        else:
            yield from _get_in_position(pilot, block, item)
            job.state = replace(job.state, placed=block)
            yield from placing.place(pilot, item, block)
    block = triples(job.state.placed)[-1]
    if is_store(pilot.view, block):
        _claim(pilot, block)
    return "placed {} at {} {} {}".format(call.item, *block)


def _claim(pilot: Pilot, block: BlockPos) -> None:
    """A chest that has joined someone else's does not make that one the bot's."""
    if len(halves_of(pilot.view, block)) == 1:
        pilot.memory.chests.allow(pilot.percept.realm.dimension, block)


def require_placeable(view: View, call: Place, resume: Checkpoint) -> None:
    if not any(block_placed_by(view.game, item) for item in members(view.game, call.item)):
        raise Failure(Code.BAD_INPUT, f"{call.item} is not a block that can be placed")
    realm = view.percept.realm
    if call.y is not None and not 0 <= call.y - realm.min_y < realm.height:
        raise Failure(Code.BAD_INPUT, f"y={call.y} is outside the world")
    if not _is_done(view, call, resume):
        _carried(view, call.item)


def _is_done(view: View, call: Place, resume: Checkpoint) -> bool:
    """It was interrupted after the click."""
    if not resume.placed:
        return False
    block = view.game.blocks.name(view.map.block_at(*resume.placed[-3:]))
    return item_of_block(view.game, block) in members(view.game, call.item)


def _carried(view: View, name: str) -> str:
    carried = members(view.game, name) & view.percept.inventory.totals().keys()
    if not carried:
        raise Failure(Code.MISSING_ITEM, f"there is no {name} in the inventory")
    return min(carried)


def _get_in_position(pilot: Pilot, block: BlockPos, item: str) -> Ticks[None]:
    x, y, z = block
    if not pilot.map.is_loaded(x, z):
        yield from travel(pilot, Near(block, 16), keep=[item])
    require_changeable(pilot, block)
    blocks, state = pilot.game.blocks, pilot.map.block_at(*block)
    if not blocks.no_collision[state]:
        raise Failure(Code.BAD_INPUT, f"there is {blocks.name(state)} at {x} {y} {z} already")
    around = (beside(block, face) for face in Face)
    supports = [each for each in around if not blocks.replaceable[pilot.map.block_at(*each)]]
    if not supports:
        raise Failure(Code.BAD_INPUT, f"there is nothing at {x} {y} {z} to place it against")
    views: list[Goal] = [Near(block, 3), Reach(supports)]
    views += (Near((x + 2 * dx, y, z + 2 * dz), 1) for dx, dz in SIDES)
    for goal in views:
        if _stands_in(pilot, block):
            yield from travel(pilot, Away([centre_of(block)], 1.5), keep=[item])
        if placing.support_for(pilot, block):
            return
        yield from travel(pilot, goal, keep=[item])


def _stands_in(pilot: Pilot, block: BlockPos) -> bool:
    x, y, z = pilot.percept.body.position
    across = max(abs(block[0] + 0.5 - x), abs(block[2] + 0.5 - z))
    return across < BODY_REACH and math.floor(y) <= block[1] < y + 1.8

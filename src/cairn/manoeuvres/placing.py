"""Placing blocks."""

from collections.abc import Collection
from dataclasses import replace

from cairn.game.geometry import BlockPos, Face, beside
from cairn.game.sight import Hit
from cairn.game.using import reacts_to_use
from cairn.manoeuvres.courtesy import require_welcome
from cairn.manoeuvres.digging import clear_away, may_dig, require_changeable
from cairn.manoeuvres.hands import (
    describe,
    marks_of,
    perform,
    sight_of,
    slot_of,
    to_hotbar,
)
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.steering import while_moving
from cairn.navigation.rules import throwaways
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, HandAction, Hands, Look, Move
from cairn.world.percept import ActStatus

_JUMP_TICKS = 30
_TICKS_TO_RISE = 4


def place(
    pilot: Pilot, item: str, block: BlockPos, *, until: ActStatus = ActStatus.CONFIRMED
) -> Ticks[None]:
    """Put `item` into the cell `block`, against whichever neighbour is in sight."""
    require_changeable(pilot, block)
    require_welcome(pilot, item, block)
    slot = slot_of(pilot, item)
    yield from make_room(pilot, block)
    hotbar = yield from to_hotbar(pilot, slot)
    hit = support_for(pilot, block)
    if hit is None:
        x, y, z = block
        raise Failure(Code.OUT_OF_SIGHT, f"nothing in sight to place against at {x} {y} {z}")
    act = Hands(HandAction.USE_BLOCK, pilot.new_act_id(), hotbar, hit.block, hit.face)
    marks_of(pilot).expect_answer(act.act_id, block, pilot.percept.tick)
    # Only a sneaking player can build against a table or a chest without opening it.
    sneak = reacts_to_use(pilot.game, pilot.map.block_at(*hit.block))
    yield from while_moving(perform(pilot, act, until=until), lambda _: Move(sneak=sneak))


def make_room(pilot: Pilot, block: BlockPos) -> Ticks[None]:
    """Pull up a flower: unlike grass, it does not give way to a block."""
    blocks, state = pilot.game.blocks, pilot.map.block_at(*block)
    if blocks.replaceable[state]:
        return
    if not blocks.no_collision[state]:
        raise Failure(Code.OBSTRUCTED, f"{describe(pilot, block)} is in the way")
    yield from clear_away(pilot, block)


def support_for(pilot: Pilot, block: BlockPos) -> Hit | None:
    """Where to click so that what is held lands in `block`."""
    game, world = pilot.game, pilot.map
    if game.blocks.outline(world.block_at(*block)) and (hit := sight_of(pilot, block)):
        return hit
    faces = sorted(Face, key=lambda face: reacts_to_use(game, world.block_at(*beside(block, face))))
    for face in faces:
        neighbour = beside(block, face)
        firm = not game.blocks.replaceable[world.block_at(*neighbour)]
        if firm and (hit := sight_of(pilot, neighbour, face.opposite)):
            return hit
    return None


def throwaway(pilot: Pilot, keep: Collection[str] = ()) -> str:
    """The carried block that would be missed least."""
    spare = throwaways(pilot.percept.inventory, keep)
    if not spare:
        raise Failure(Code.MISSING_ITEM, "there is no spare block to build with")
    return next(iter(spare))


def scaffold(pilot: Pilot, item: str, block: BlockPos) -> Ticks[None]:
    """Place a block that the bot may dig again."""
    marks_of(pilot).scaffolding.add(block)
    try:
        yield from place(pilot, item, block, until=ActStatus.SENT)
    finally:
        if pilot.game.blocks.name(pilot.map.block_at(*block)) != item:
            marks_of(pilot).scaffolding.discard(block)


def pillar(pilot: Pilot, item: str | None = None) -> Ticks[None]:
    """Jump, and place `item` or a spare block underfoot. Returns on top of it."""
    item = item or throwaway(pilot)
    block = pilot.percept.body.block
    require_changeable(pilot, block)
    head = beside(block, Face.UP)
    if pilot.game.blocks.no_collision[pilot.map.block_at(*head)] and may_dig(pilot, head):
        yield from clear_away(pilot, head)  # Tall grass would catch the click.
    yield from make_room(pilot, block)
    yield from to_hotbar(pilot, slot_of(pilot, item))
    for _ in range(_JUMP_TICKS):
        body = pilot.percept.body
        if body.position[1] >= block[1] + 1:
            break
        in_time = 90 - body.pitch <= _TICKS_TO_RISE * pilot.config.body.turn_rate
        yield Command(move=Move(jump=in_time), look=Look(body.yaw, 90))
    else:
        raise Failure(Code.OBSTRUCTED, "there is no room to jump")
    yield from while_moving(
        scaffold(pilot, item, block), lambda command: replace(command.move or Move(), jump=True)
    )
    for _ in range(_JUMP_TICKS):
        if pilot.percept.body.on_ground:
            break
        yield Command(move=Move())

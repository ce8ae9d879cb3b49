"""The use key: placing a block, working a door, eating."""

from typing import NamedTuple

from cairn.body.acts import Act
from cairn.body.limbs import ANSWER_TICKS, Limbs
from cairn.game.block_items import block_placed_by
from cairn.game.geometry import BlockPos, Face, beside
from cairn.game.inventory import HOTBAR, OFFHAND
from cairn.game.placing import placed_state
from cairn.game.potions import DRINKING_TICKS
from cairn.game.sight import Hit
from cairn.game.using import reacts_to_use, toggled
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.percept import ActStatus

_RELEASE = 5
_FULL = 20
_DRINKS = ("potion", "milk_bucket", "ominous_bottle")
_SHIELD_TICKS = 5
_HELD_UP = ("shield", "bow", "crossbow", "trident", "spyglass")


class _Click(NamedTuple):
    hit: Hit
    changes: dict[BlockPos, int]
    places: bool


def use_block(limbs: Limbs, block: BlockPos, face: Face) -> Act:
    play, blocks = limbs.play, limbs.play.game.blocks
    hit, changes, places = yield from limbs.once_possible(lambda: _plan(limbs, block, face))
    if not changes:
        # Nothing is foreseen, as with a bed or a hoe, so the acknowledgement is all there is.
        sequence = play.blocks.next_sequence()
        limbs.right_click(hit, sequence)
        yield from _acknowledgement(limbs, sequence)
        return
    cell, state = next(iter(changes.items()))
    was, kind = play.blocks.map.block_at(*cell), blocks.type_of(state)
    deed = f"to place {kind.name}" if places else f"to work the {kind.name}"
    prediction = play.blocks.predict(cell, changes, lambda now: now != was and now in kind.states)
    limbs.right_click(hit, prediction.sequence)
    slots, slot = play.inventory.slots, HOTBAR[play.inventory.held]
    stack = slots[slot]
    if places and stack:
        slots[slot] = stack.with_count(stack.count - 1)
    told = play.inventory.updates[slot]
    try:
        yield from limbs.verdict(prediction, "{} at {} {} {}".format(deed, *cell))
    except Failure:
        # Vanilla does not take the prediction back, for to the server nothing has changed.
        now = slots[slot]
        untold = play.inventory.updates[slot] == told
        if places and stack and untold and (now is None or now.stacks_with(stack)):
            slots[slot] = stack.with_count(now.count + 1 if now else 1)
        raise


def _plan(limbs: Limbs, block: BlockPos, face: Face) -> _Click | None:
    play, limits, item = limbs.play, limbs.limits, limbs.held_item
    game, world, motion = play.game, play.blocks.map, play.player.motion
    sneaking = limbs.legs.keys.sneak
    if limbs.wants_to_sneak and not sneaking:
        return None
    hit = limits.crosshair_on_block(block, face)
    bypassed = sneaking and bool(item or play.inventory.slots[OFFHAND])
    if reacts_to_use(game, world.block_at(*block)) and not bypassed:
        click = _Click(hit, toggled(game, world, block, motion.yaw), False)
        if game.blocks.name(world.block_at(*block)) in game.blocks.tag("beds"):
            if play.surroundings.realm.dimension != "overworld":
                raise Failure(Code.BAD_INPUT, "a bed explodes outside the overworld")
        elif item and not click.changes:
            # Some such blocks pass the click on to the item after all.
            limits.check_may_change([block, beside(block, face)])
    elif block_placed_by(game, item):
        changes = placed_state(game, world, item, hit, motion.yaw, motion.pitch, sneaking=sneaking)
        limits.check_may_change(changes)
        if not changes:
            raise Failure(Code.OBSTRUCTED, f"{item} cannot go against {limits.describe(block)}")
        limits.check_room(changes)
        click = _Click(hit, changes, True)
    elif item:
        limits.check_may_change([block, beside(block, face)])
        if _pours(item):
            raise Failure(Code.BAD_INPUT, f"{item} is used as an item, not on a block")
        click = _Click(hit, {}, False)
    else:
        raise Failure(Code.MISSING_ITEM, f"the hand holds nothing for {limits.describe(block)}")
    return click if limits.take_use() else None


def use_item(limbs: Limbs, *, offhand: bool, click_only: bool) -> Act:
    play, motion = limbs.play, limbs.play.player.motion

    def ready() -> str | None:
        stack = play.inventory.slots[OFFHAND] if offhand else play.inventory.in_hand
        if stack is None:
            raise Failure(Code.MISSING_ITEM, "the hand is empty")
        item = stack.item
        food = play.game.items[item].food
        takes_time = bool(food) or item in _DRINKS or item in _HELD_UP
        if takes_time and click_only:
            raise Failure(Code.BAD_INPUT, f"one click does nothing with {item}")
        if food and motion.food >= _FULL and not food.always_edible:
            raise Failure(Code.NOT_READY, f"the bot is too full to eat {item}")
        if item in play.player.cooldowns:
            raise Failure(Code.NOT_READY, f"the {item} cannot be used again yet")
        if _pours(item) or item in ("lily_pad", "frogspawn"):
            limbs.limits.check_may_pour()
        aimed = takes_time or not limbs.turning
        return item if aimed and limbs.limits.take_use() else None

    item = yield from limbs.once_possible(ready)
    sequence = play.blocks.next_sequence()
    rotation = {"x": motion.yaw, "y": motion.pitch}
    play.send("use_item", hand=limbs.hand(offhand), sequence=sequence, rotation=rotation)
    if food := play.game.items[item].food:
        yield from _hold_key(limbs, item, offhand, food.ticks + ANSWER_TICKS)
    elif item in _DRINKS:
        yield from _hold_key(limbs, item, offhand, DRINKING_TICKS + ANSWER_TICKS)
    elif item in _HELD_UP:
        yield from _hold_key(limbs, item, offhand, None)
    else:
        limbs.swing(offhand)
        yield from _acknowledgement(limbs, sequence)


def _pours(item: str) -> bool:
    return item.endswith("bucket") and item not in ("milk_bucket", "powder_snow_bucket")


def _hold_key(limbs: Limbs, item: str, offhand: bool, most_ticks: int | None) -> Act:
    """Until the server says that the item is used up, or commands stop naming the act."""
    player, inventory = limbs.play.player, limbs.play.inventory
    motion, held = player.motion, inventory.held
    finished, begun = player.uses_finished, player.uses_begun
    motion.using_item = key_down = True
    ticks = 0
    try:
        while most_ticks is None or ticks < most_ticks:
            yield ActStatus.WORKING
            ticks += 1
            player.shield_up = item == "shield" and ticks >= _SHIELD_TICKS
            put_away = inventory.held != held and not offhand
            key_down = player.uses_finished == finished and not put_away
            if player.uses_finished > finished:
                return
            if put_away:
                raise Failure(Code.PREEMPTED, f"the {item} was put away")
            if player.uses_begun > begun and not player.hand_active:
                raise Failure(Code.SERVER_REFUSED, f"the server stopped the use of the {item}")
        raise Failure(Code.TIMEOUT, f"the server did not let the {item} be used up")
    finally:
        motion.using_item = player.shield_up = False
        if key_down:
            limbs.player_action(_RELEASE)
            limbs.limits.note_use_released()


def wake(limbs: Limbs) -> Act:
    for _ in range(ANSWER_TICKS):
        if not limbs.play.player.sleeping:
            return
        yield ActStatus.SENT
    raise Failure(Code.TIMEOUT, "the server did not let the bot out of bed")


def _acknowledgement(limbs: Limbs, sequence: int) -> Act:
    for _ in range(ANSWER_TICKS):
        yield ActStatus.SENT
        if limbs.play.blocks.acknowledged >= sequence:
            return
    raise Failure(Code.TIMEOUT, "the server did not acknowledge the click")

"""Carrying out one act of the hands or in a window, and getting an item into the hand."""

import math
from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

from cairn.game.geometry import BlockPos, Face, Vec3, angles_towards, centre_of, wrap_degrees
from cairn.game.inventory import BACKPACK, HOTBAR
from cairn.game.sight import Hit, aim_point, distance_to_box, raycast
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.navigation.goals import REACH
from cairn.navigation.marks import Marks
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, HandAction, Hands, Look, Window, WindowAction
from cairn.world.percept import ActReport, ActStatus

PATIENCE = 100
_ANSWER_TICKS = 20
_TURNING_TICKS = 20
_SHAPED_SLOWNESS = 4

_marks: WeakKeyDictionary[Pilot, dict[str, Marks]] = WeakKeyDictionary()


def marks_of(pilot: Pilot) -> Marks:
    """What this pilot has placed and been refused, in the dimension that it is in."""
    marks = _marks.setdefault(pilot, {}).setdefault(pilot.percept.realm.dimension, Marks())
    marks.review(pilot.percept)
    return marks


def perform(
    pilot: Pilot,
    act: Hands | Window,
    *,
    until: ActStatus = ActStatus.CONFIRMED,
    aim: Callable[[], Look] | None = None,
    patience: int = PATIENCE,
) -> Ticks[ActReport]:
    """Repeat `act` until the body reports `until`. An `act_id` of 0 is filled in.

    An act on a block looks at it, unless `aim` says where to look. A failed act raises its code.
    """
    act = replace(act, act_id=act.act_id or pilot.new_act_id())
    hands, window = (act, None) if isinstance(act, Hands) else (None, act)
    patience *= _SHAPED_SLOWNESS if pilot.config.body.shaping else 1
    for _ in range(patience):
        yield Command(look=aim() if aim else _aim_for(pilot, act), hands=hands, window=window)
        marks_of(pilot)
        report = pilot.percept.report(act.act_id)
        if report is not None and report.status == ActStatus.FAILED:
            raise Failure(report.code, report.reason)
        if report is not None and report.status >= until:
            return report
    raise Failure(Code.TIMEOUT, f"{act.action.name.lower()} had not ended after {patience} ticks")


def _aim_for(pilot: Pilot, act: Hands | Window) -> Look | None:
    if isinstance(act, Window):
        block, face = act.block, None
    elif act.action in (HandAction.DIG, HandAction.USE_BLOCK):
        block, face = act.block, act.face if act.action == HandAction.USE_BLOCK else None
    else:
        return None
    if block is None:
        return None
    hit = sight_of(pilot, block, face)
    return look_at(pilot, hit.point if hit else centre_of(block))


def look_at(pilot: Pilot, point: Vec3) -> Look:
    return Look(*angles_towards(pilot.percept.body.eye, point))


def facing(pilot: Pilot, point: Vec3, pitch: float = 0) -> Look:
    return Look(look_at(pilot, point).yaw, pitch)


def turn_to(pilot: Pilot, look: Look) -> Ticks[None]:
    for _ in range(_TURNING_TICKS):
        body = pilot.percept.body
        if abs(wrap_degrees(body.yaw - look.yaw)) + abs(body.pitch - look.pitch) < 1:
            break
        yield Command(look=look)


def block_towards(pilot: Pilot, point: Vec3, reach: float | None = None) -> Hit | None:
    """What the crosshair would meet on the line to `point`, up to there or to `reach`."""
    eye = pilot.percept.body.eye
    direction = point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]
    reach = math.dist(eye, point) if reach is None else reach
    return raycast(pilot.game, pilot.map, eye, direction, reach)


def sight_of(pilot: Pilot, block: BlockPos, face: Face | None = None) -> Hit | None:
    """A point of `block` that the bot can see and reach from where it is."""
    return aim_point(pilot.game, pilot.map, pilot.percept.body.eye, block, REACH, face)


def require_sight(pilot: Pilot, block: BlockPos) -> Hit:
    if hit := sight_of(pilot, block):
        return hit
    x, y, z = block
    if distance_to_box(pilot.percept.body.eye, (x, y, z, x + 1, y + 1, z + 1)) > REACH:
        raise Failure(Code.OUT_OF_REACH, f"{describe(pilot, block)} is out of reach")
    raise Failure(Code.OUT_OF_SIGHT, f"{describe(pilot, block)} is out of sight")


def describe(pilot: Pilot, block: BlockPos) -> str:
    x, y, z = block
    return f"the {pilot.game.blocks.name(pilot.map.block_at(x, y, z))} at {x} {y} {z}"


def use_block(
    pilot: Pilot, block: BlockPos, *, until: ActStatus = ActStatus.CONFIRMED
) -> Ticks[None]:
    """Right-click a block that does something, such as a door."""
    hit = require_sight(pilot, block)
    yield from perform(pilot, Hands(HandAction.USE_BLOCK, block=block, face=hit.face), until=until)


def click_item(pilot: Pilot, item: str, aim: Callable[[], Look] | None = None) -> Ticks[None]:
    """Take `item` in hand and right-click once, when the head has turned to `aim`."""
    hotbar = yield from to_hotbar(pilot, slot_of(pilot, item))
    yield from perform(pilot, Hands(HandAction.CLICK_ITEM, hotbar=hotbar), aim=aim)


def wait_for(condition: Callable[[], object], ticks: int = _ANSWER_TICKS) -> Ticks[bool]:
    """Stand until it holds. False if it has not after `ticks`."""
    for _ in range(ticks):
        if condition():
            return True
        yield STAND
    return bool(condition())


def hold(pilot: Pilot, item: str) -> Ticks[int]:
    """Take `item` in hand. Returns its hotbar slot, 0 to 8."""
    hotbar = yield from to_hotbar(pilot, slot_of(pilot, item))
    if pilot.percept.held != hotbar:
        yield Command(hands=Hands(HandAction.HOLD, pilot.new_act_id(), hotbar))
    return hotbar


def slot_of(pilot: Pilot, item: str) -> int:
    """The handiest inventory slot that holds `item`."""
    inventory = pilot.percept.inventory
    for slot in (HOTBAR[pilot.percept.held], *HOTBAR, *BACKPACK):
        if inventory.items[slot] == item:
            return slot
    raise Failure(Code.MISSING_ITEM, f"there is no {item} in the inventory")


def to_hotbar(pilot: Pilot, slot: int) -> Ticks[int]:
    """Bring the stack in inventory `slot` to the hotbar. Returns its place there, 0 to 8."""
    if slot not in HOTBAR:
        spare = min(reversed(HOTBAR), key=lambda each: _worth_in_hotbar(pilot, each))
        yield from perform(pilot, Window(WindowAction.SWAP, 0, slot=slot, other_slot=spare))
        slot = spare
    return slot - HOTBAR.start


def _worth_in_hotbar(pilot: Pilot, slot: int) -> tuple[int, bool, int]:
    """Tools stay, then food, then what there is most of, which is what gets built with."""
    inventory = pilot.percept.inventory
    if not inventory.counts[slot]:
        return 0, False, 0
    item = pilot.game.items[inventory.items[slot]]
    return item.durability or 0, bool(item.food), inventory.counts[slot]

"""Eating and drinking on request."""

import re

from cairn.game.inventory import CARRIED
from cairn.manoeuvres.eating import FULL, best_food
from cairn.manoeuvres.hands import perform, slot_of, to_hotbar
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.skills.job import Job
from cairn.skills.stores.stock import settle
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import UnknownName, item_name
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.vocabulary.skills import Consume
from cairn.world.command import HandAction, Hands
from cairn.world.view import View

_DRINKS = ("potion", "milk_bucket", "honey_bottle")
_ANY = ("", "food")


def consume(pilot: Pilot, call: Consume, job: Job) -> Ticks[str]:
    def left() -> int:
        return sum(pilot.percept.inventory.counts[slot] for slot in _slots(pilot.view, call.food))

    yield from settle(pilot)
    baseline = job.fix_baseline(left())
    while (done := baseline - left()) < call.count:
        job.report(done, call.count, f"consuming {call.food or 'food'}")
        slot = _next_slot(pilot.view, call.food)
        if call.food in _ANY:
            slot = slot_of(pilot, best_food(pilot.view))
        hotbar = yield from to_hotbar(pilot, slot)
        yield from perform(pilot, Hands(HandAction.USE_ITEM, hotbar=hotbar))
        yield from settle(pilot)
    return f"consumed {call.count} {call.food or 'food'}"


def require_consumable(view: View, call: Consume, resume: Checkpoint) -> None:
    if resume.baseline is None:
        _next_slot(view, call.food)


def _next_slot(view: View, name: str) -> int:
    slots, is_full = _slots(view, name), view.percept.body.food >= FULL
    if not slots or (name in _ANY and not is_full and not best_food(view)):
        raise Failure(Code.MISSING_ITEM, f"there is no {name or 'safe food'} in the inventory")
    item = view.game.items[view.percept.inventory.items[slots[0]]]
    goes_down = item.name in _DRINKS or (item.food and item.food.always_edible)
    if is_full and (name in _ANY or not goes_down):
        raise Failure(Code.NOT_NOW, "the bot is not hungry")
    return slots[0]


def _slots(view: View, name: str) -> list[int]:
    inventory, items = view.percept.inventory, view.game.items
    filled = [slot for slot in CARRIED if inventory.counts[slot]]
    if name in _ANY:
        return [slot for slot in filled if items[inventory.items[slot]].food]
    try:
        item = item_name(view.game, name)
    except UnknownName:
        spelt = "_".join(name.lower().split())
        effect = re.sub(r"^(minecraft:)?(potion_of_)?|_potions?$", "", spelt)
        potions = (each.slot for each in inventory.potions if each.name.endswith(effect))
        return [slot for slot in potions if inventory.items[slot] == "potion"]
    if item not in _DRINKS and not (item in items and items[item].food):
        raise Failure(Code.BAD_INPUT, f"{item} cannot be eaten or drunk")
    return [slot for slot in filled if inventory.items[slot] == item]

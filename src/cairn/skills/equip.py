"""Wearing or holding an item."""

from cairn.game.inventory import CARRIED, HOTBAR, SLOT_WORN_ON
from cairn.manoeuvres.hands import hold
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.wearing import put_on
from cairn.skills.job import Job
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Equip
from cairn.world.view import View

_TRIES = 20


def equip(pilot: Pilot, call: Equip, job: Job) -> Ticks[str]:
    slot = best_slot(pilot.view, call.item)
    item = pilot.percept.inventory.items[slot]
    if pilot.game.items[item].worn_on:
        yield from put_on(pilot, slot)
        return f"equipped the {item}"
    for _ in range(_TRIES):
        yield from hold(pilot, item)
        yield STAND
        if pilot.percept.inventory.items[HOTBAR[pilot.percept.held]] == item:
            return f"holding the {item}"
    raise Failure(Code.SERVER_REFUSED, f"the {item} does not stay in hand")


def best_slot(view: View, name: str) -> int:
    """Where the most durable of an item or a group is. What is already worn comes first."""
    inventory, wanted = view.percept.inventory, members(view.game, name)
    slots = [
        slot
        for slot, item in enumerate(inventory.items)
        if item in wanted
        and (slot in CARRIED or slot == SLOT_WORN_ON.get(view.game.items[item].worn_on))
    ]
    if not slots:
        raise Failure(Code.MISSING_ITEM, f"there is no {name} in the inventory")
    items = view.game.items
    return max(slots, key=lambda at: (items[inventory.items[at]].durability, at not in CARRIED))

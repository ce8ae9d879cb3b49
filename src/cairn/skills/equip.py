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
        worn = []
        for part in SLOT_WORN_ON:
            if slots := _slots_of(pilot.view, call.item, part):
                slot = _best_of(pilot.view, slots)
                worn.append(pilot.percept.inventory.items[slot])
                yield from put_on(pilot, slot)
        return f"equipped the {', '.join(worn)}"
    for _ in range(_TRIES):
        yield from hold(pilot, item)
        yield STAND
        if pilot.percept.inventory.items[HOTBAR[pilot.percept.held]] == item:
            return f"holding the {item}"
    raise Failure(Code.SERVER_REFUSED, f"the {item} does not stay in hand")


def best_slot(view: View, name: str) -> int:
    """Where the best of an item or a group is. What is already worn comes first among equals."""
    if not (slots := _slots_of(view, name)):
        raise Failure(Code.MISSING_ITEM, f"there is no {name} in the inventory")
    return _best_of(view, slots)


def _slots_of(view: View, name: str, worn_on: str | None = None) -> list[int]:
    items, wanted = view.game.items, members(view.game, name)
    return [
        slot
        for slot, item in enumerate(view.percept.inventory.items)
        if item in wanted
        and worn_on in (None, items[item].worn_on)
        and (slot in CARRIED or slot == SLOT_WORN_ON.get(items[item].worn_on))
    ]


def _best_of(view: View, slots: list[int]) -> int:
    def merit(slot: int) -> tuple[int, int, bool]:
        item = view.game.items[view.percept.inventory.items[slot]]
        return item.armour, item.durability, slot not in CARRIED

    return max(slots, key=merit)

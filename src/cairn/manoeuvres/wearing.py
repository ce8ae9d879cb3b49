"""Putting on armour, and a shield."""

from collections.abc import Iterator

from cairn.game.inventory import CARRIED, OFFHAND, SLOT_WORN_ON
from cairn.manoeuvres.hands import perform
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.world.command import Window, WindowAction
from cairn.world.view import View

_POINTS_PER_PROTECTION = 1.0
"""A level of Protection takes off 4% of the damage, about as much as an armour point."""


def put_on(pilot: Pilot, slot: int) -> Ticks[None]:
    """Wear what is in inventory `slot`. What was worn in its place goes there."""
    worn = SLOT_WORN_ON[pilot.game.items[pilot.percept.inventory.items[slot]].worn_on]
    if slot != worn:
        yield from perform(pilot, Window(WindowAction.SWAP, 0, slot=slot, other_slot=worn))


def upgrades(view: View) -> Iterator[int]:
    """The slots of carried gear that protects better than what is worn, the best first."""
    inventory, items = view.percept.inventory, view.game.items
    gear = [at for at in CARRIED if inventory.items[at] and items[inventory.items[at]].worn_on]
    for slot in sorted(gear, key=lambda at: -_protection(view, at)):
        worn = SLOT_WORN_ON[items[inventory.items[slot]].worn_on]
        if any("binding_curse" in inventory.enchantments_of(at) for at in (slot, worn)):
            continue
        if worn == OFFHAND:
            if not inventory.items[OFFHAND]:
                yield slot
        elif _protection(view, slot) > _protection(view, worn):
            yield slot


def _protection(view: View, slot: int) -> float:
    inventory = view.percept.inventory
    if not inventory.items[slot]:
        return 0.0
    item = view.game.items[inventory.items[slot]]
    level = inventory.enchantments_of(slot).get("protection", 0)
    return item.armour + item.toughness / 4 + _POINTS_PER_PROTECTION * level

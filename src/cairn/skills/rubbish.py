"""Making room in the inventory, by throwing away what nobody would miss."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import product
from weakref import WeakKeyDictionary

from cairn.game.geometry import view_direction, wrap_degrees
from cairn.game.inventory import CARRIED
from cairn.game.sight import raycast
from cairn.manoeuvres.hands import perform, turn_to
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.world.command import Look, Window, WindowAction
from cairn.world.percept import Slots

_KEPT = {
    **dict.fromkeys(("wheat_seeds", "leaf_litter", "rotten_flesh", "poisonous_potato"), 0),
    **dict.fromkeys(("andesite", "diorite", "granite", "tuff", "calcite", "gravel"), 0),
    **dict.fromkeys(("dripstone_block", "smooth_basalt", "coarse_dirt", "rooted_dirt"), 0),
    **dict.fromkeys(("dirt", "netherrack", "cobbled_deepslate", "cobblestone"), 32),
}
"""Rubbish, the least missed first, with how much of each to keep for building and crafting."""
_ROOMY = 10
_CLEAR_THROW = 3.5
_STACKS_AT_ONCE = 3

_asked_for: WeakKeyDictionary[Pilot, dict[str, int]] = WeakKeyDictionary()


def needed_lately(pilot: Pilot) -> dict[str, int]:
    """How many of each item the last `collect` of it ended with. Some goal wanted those."""
    return _asked_for.setdefault(pilot, {})


def at_risk(inventory: Slots) -> set[str]:
    """The carried items that may soon be thrown away, the inventory being nearly full."""
    if sum(not inventory.counts[slot] for slot in CARRIED) > _ROOMY:
        return set()
    return {inventory.items[slot] for slot in rubbish_slots(inventory, {})}


def rubbish_slots(inventory: Slots, needed: Mapping[str, int]) -> list[int]:
    """Whole stacks that can go while what is `needed` stays."""
    left: Counter[str] = inventory.totals()
    slots = []
    for item, slot in product(_KEPT, sorted(CARRIED, key=inventory.counts.__getitem__)):
        count = inventory.counts[slot]
        if inventory.items[slot] == item and left[item] - count >= max(
            _KEPT[item], needed.get(item, 0)
        ):
            left[item] -= count
            slots.append(slot)
    return slots


def throw_away(pilot: Pilot, slots: Collection[int]) -> Ticks[None]:
    """Throw the first few where the bot is not going, too far to be picked up again."""
    is_clear = yield from face_open_space(pilot)
    # In a shaft they land at its feet, and must find no free slot once they can be picked up.
    for slot in list(slots)[: _STACKS_AT_ONCE if is_clear else 1]:
        count = pilot.percept.inventory.counts[slot]
        yield from perform(pilot, Window(WindowAction.DROP, 0, slot=slot, count=count))


def face_open_space(pilot: Pilot) -> Ticks[bool]:
    """Turn round to where a throw carries furthest. False if it falls within the bot's reach."""
    behind = pilot.percept.body.yaw + 180
    looks = (Look(wrap_degrees(behind + turn), -10) for turn in (0, 45, -45, 90, -90, 135, -135))
    look = max(looks, key=lambda each: _room(pilot, each))
    yield from turn_to(pilot, look)
    return _room(pilot, look) == _CLEAR_THROW


def _room(pilot: Pilot, look: Look) -> float:
    direction = view_direction(look.yaw, 0)
    hit = raycast(pilot.game, pilot.map, pilot.percept.body.eye, direction, _CLEAR_THROW)
    return hit.distance if hit else _CLEAR_THROW

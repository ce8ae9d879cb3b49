"""What to carry to the site: as much of what comes next as the inventory holds."""

import math
from collections import Counter
from collections.abc import Container, Iterable

from cairn.game.inventory import CARRIED
from cairn.navigation.rules import throwaways
from cairn.navigation.tools import kit_of
from cairn.schematics.blueprint import Blueprint, makings_of
from cairn.skills.building.needs import Need
from cairn.skills.building.site import Chore
from cairn.world.view import View

SCAFFOLD = "dirt"
"""What it asks for to scaffold with. It comes away quickly by hand."""
REACHED_FROM_THE_GROUND = 3
_SLOWEST_SCAFFOLD = 30
_MOST_SCAFFOLD = 64


def scaffold_for(blueprint: Blueprint) -> int:
    """Enough for a tower to the top, and for props."""
    return min(2 * blueprint.size[1] + 4, max(_MOST_SCAFFOLD, blueprint.size[1] + 8))


def spare_blocks(view: View, bill: Counter[str]) -> tuple[str, int]:
    """The kind of block to scaffold with, and how many of it the work can do without."""
    game, kit = view.game, kit_of(view.game, view.percept)
    spare = Counter(throwaways(view.percept.inventory)) - bill

    def comes_away(item: str) -> bool:
        state = game.blocks.state(item)
        return kit.ticks(game, state, kit.best_for(game, state)) <= _SLOWEST_SCAFFOLD

    item = max(filter(comes_away, spare), key=spare.__getitem__, default=SCAFFOLD)
    return item, spare[item]


def next_load(
    view: View, chores: Iterable[Chore], to_be_had: Container[str], kept_free: int
) -> Counter[str]:
    """What to add to the inventory for the first of the chores, until it would be full."""
    inventory, game = view.percept.inventory, view.game
    carried, needed = inventory.totals(), Counter[str]()
    free = sum(not inventory.counts[slot] for slot in CARRIED)
    room = max(free - kept_free, min(free, 1))
    slots = Counter(inventory.items[slot] for slot in CARRIED)
    for chore in chores:
        item, count = makings_of(game, chore.wanted)
        if chore.need == Need.WORK or item not in to_be_had:
            continue
        more = max(0, math.ceil((needed[item] + count) / game.items[item].stack_size) - slots[item])
        if more > room:
            break
        needed[item] += count
        slots[item] += more
        room -= more
    return needed - carried


def in_words(items: Counter[str], most: int = 8) -> str:
    words = [f"{count} {item}" for item, count in items.most_common(most)]
    return ", ".join(words) + (f" and {len(items) - most} more kinds" if len(items) > most else "")

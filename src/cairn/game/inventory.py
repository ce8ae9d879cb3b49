"""The player's slots, numbered as in the player's own window, and how things get into them."""

from cairn.game.game import Game
from cairn.game.stack import Stack

Contents = list[Stack | None]

INVENTORY_SLOTS = 46
GRID = range(1, 5)
ARMOUR = range(5, 9)
BACKPACK = range(9, 36)
HOTBAR = range(36, 45)
CARRIED = range(9, 45)
HOTBAR_FIRST = (*HOTBAR, *BACKPACK)
"""The order in which pickups fill them, and in which commands number them."""
OFFHAND = 45
OWNED = range(ARMOUR.start, OFFHAND + 1)
"""All but the crafting grid and its result."""
SLOT_WORN_ON = {"head": 5, "chest": 6, "legs": 7, "feet": 8, "offhand": OFFHAND}


def pick_up(game: Game, inventory: Contents, stack: Stack, held: int = 0) -> Stack | None:
    """Add a stack as vanilla does, `held` being the hotbar slot in hand. Returns what is left."""
    size, left = game.items[stack.item].stack_size, stack.count
    for slot in (HOTBAR[held], OFFHAND, *HOTBAR_FIRST):
        there = inventory[slot]
        if there and there.stacks_with(stack) and (moved := min(left, size - there.count)) > 0:
            inventory[slot], left = there.with_count(there.count + moved), left - moved
    for slot in HOTBAR_FIRST:
        if left and inventory[slot] is None:
            inventory[slot], left = stack.with_count(min(left, size)), max(0, left - size)
    return stack.with_count(left)

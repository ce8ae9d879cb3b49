"""Working the rod: casting, reading the bite, and reeling in."""

from collections.abc import Callable

from cairn.game.geometry import TICKS_PER_SECOND, block_of
from cairn.game.inventory import CARRIED, HOTBAR
from cairn.manoeuvres.hands import perform, to_hotbar, wait_for
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.world.command import Command, HandAction, Hands, Look
from cairn.world.percept import Entity, EntityFlag, Percept
from cairn.world.view import View

ROD = "fishing_rod"
LOOT = frozenset(
    """cod salmon tropical_fish pufferfish name_tag saddle bow fishing_rod enchanted_book
    nautilus_shell lily_pad leather_boots leather bone potion string bowl stick ink_sac
    tripwire_hook rotten_flesh bamboo""".split()  # noqa: SIM905
)

_BITE_TICKS = 90 * TICKS_PER_SECOND
"""Vanilla's longest wait is 34 seconds, or about twice that under a roof."""
_DRY_TICKS = 50


def best_rod(view: View) -> tuple[int, int]:
    """How many catches are left in it, and its slot; 0 and 0 with no rod."""
    inventory, life = view.percept.inventory, view.game.items[ROD].durability or 0
    rods = [(life - inventory.wear[at], at) for at in CARRIED if inventory.items[at] == ROD]
    return max(rods, default=(0, 0))


def bobber(percept: Percept) -> Entity | None:
    entities = percept.entities
    if "fishing_bobber" not in entities.kinds:
        return None
    ours = (n for n, flags in enumerate(entities.flags) if flags & EntityFlag.OURS.value)
    return next((entities.find(entities.ids[index]) for index in ours), None)


def cast(pilot: Pilot, look: Look) -> Ticks[None]:
    hotbar = yield from to_hotbar(pilot, best_rod(pilot.view)[1])
    yield from perform(pilot, Hands(HandAction.CLICK_ITEM, hotbar=hotbar), aim=lambda: look)
    yield from wait_for(lambda: bobber(pilot.percept))


def await_bite(pilot: Pilot, has_time: Callable[[], bool]) -> Ticks[bool]:
    dry = 0
    for _ in range(_BITE_TICKS):
        if (float_ := bobber(pilot.percept)) is None or not has_time():
            return False
        if float_.flags & EntityFlag.BITING:
            return True
        x, y, z = float_.position
        afloat = pilot.game.blocks.water[pilot.map.block_at(*block_of((x, y - 0.3, z)))]
        if (dry := 0 if afloat else dry + 1) > _DRY_TICKS:
            return False
        yield STAND
    return False


def reel_in(pilot: Pilot) -> Ticks[None]:
    yield from perform(pilot, Hands(HandAction.CLICK_ITEM))
    yield from wait_for(lambda: not bobber(pilot.percept))


def put_rod_away(pilot: Pilot) -> Ticks[None]:
    """That ends the cast too, and wears nothing, while reeling in a snag or a mob does."""
    if bobber(pilot.percept):
        items = pilot.percept.inventory.items
        other = min(range(len(HOTBAR)), key=lambda slot: items[HOTBAR[slot]] == ROD)
        yield Command(hands=Hands(hotbar=other))
        if not (yield from wait_for(lambda: not bobber(pilot.percept))):
            yield from reel_in(pilot)

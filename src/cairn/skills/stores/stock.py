"""Counting what is carried, for skills that must end with an exact number."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from cairn.game.inventory import ARMOUR, CARRIED, HOTBAR, OFFHAND, OWNED
from cairn.manoeuvres.hands import perform
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.skills.job import Job
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.world.command import Window, WindowAction
from cairn.world.view import View


def _worn(view: View, items: Collection[str]) -> list[int]:
    return [slot for slot in (*ARMOUR, OFFHAND) if view.percept.inventory.items[slot] in items]


def require_carried(view: View, name: str, count: int, resume: Checkpoint) -> None:
    have = count_of(view, members(view.game, name))
    if resume.baseline is None and have < max(count, 1):
        reason = f"there are only {have} of {count} {name}" if have else f"there is no {name}"
        raise Failure(Code.MISSING_ITEM, f"{reason} in the inventory")


def settle(pilot: Pilot) -> Ticks[None]:
    """Have the server say what is carried: an interrupted click may still be on its way."""
    yield from perform(pilot, Window(WindowAction.SWAP, 0, slot=HOTBAR[0], other_slot=HOTBAR[0]))


def fix_remainder(
    pilot: Pilot, job: Job, items: Collection[str], count: int
) -> Ticks[tuple[int, int]]:
    """How many of `items` are to go, and how many to be left. A `count` of 0 is all of them."""
    yield from settle(pilot)
    baseline = job.fix_baseline(count_of(pilot.view, items))
    total = min(count, baseline) if count else baseline
    return total, baseline - total


def count_of(view: View, items: Iterable[str]) -> int:
    """With what is worn, since a reflex puts armour on as soon as it is carried."""
    totals = view.percept.inventory.totals(OWNED)
    return sum(totals[item] for item in items)


def take_off(pilot: Pilot, items: Collection[str], remainder: int) -> Ticks[None]:
    """Whatever is worn of `items` beyond `remainder` goes into the backpack."""
    for slot in _worn(pilot.view, items)[remainder:]:
        free = next((each for each in CARRIED if not pilot.percept.inventory.counts[each]), None)
        if free is None:
            raise Failure(Code.INVENTORY_FULL, "there is no room to take it off")
        yield from perform(pilot, Window(WindowAction.SWAP, 0, slot=slot, other_slot=free))


def shares(count: int, offered: Mapping[str, int]) -> Iterator[tuple[str, int]]:
    """Makes up as much of `count` as it can from what is `offered`."""
    for item, there in sorted(offered.items()):
        if (share := min(count, there)) > 0:
            count -= share
            yield item, share


def throw_down_to(pilot: Pilot, items: Collection[str], remainder: int) -> Ticks[None]:
    """Throw `items` where the bot is looking, the most worn first."""
    yield from take_off(pilot, items, remainder)
    excess = count_of(pilot.view, items) - remainder
    while excess > 0:
        inventory = pilot.percept.inventory
        slots = [slot for slot in CARRIED if inventory.items[slot] in items]
        if not slots:
            return
        slot = min(slots, key=lambda each: (-inventory.wear[each], inventory.counts[each]))
        count = min(excess, inventory.counts[slot])
        yield from perform(pilot, Window(WindowAction.DROP, 0, slot=slot, count=count))
        excess -= count

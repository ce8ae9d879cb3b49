"""Trips to the chests: for the bot's own share of the design, and no more."""

from collections import Counter
from collections.abc import Collection

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.skills.building.site import Site
from cairn.skills.building.supplies import SCAFFOLD, next_load, scaffold_for
from cairn.skills.rubbish import rubbish_slots, throw_away
from cairn.skills.stores.chests import known_chests, room_for, take_out

_KEPT_FREE = 2


def stock_of(pilot: Pilot) -> Counter[str]:
    return sum((chest.available for chest in known_chests(pilot)), Counter())


def scaffold_to_fetch(pilot: Pilot, site: Site, spare: int, *, urgent: bool) -> Counter[str]:
    """Unless it is `urgent`, as much is left for each mate."""
    needed = site.bill(site.all_chores(pilot.map)) - pilot.percept.inventory.totals()
    stock = (stock_of(pilot) - needed)[SCAFFOLD]
    allowed = stock if urgent else stock // site.share.count
    return +Counter({SCAFFOLD: min(scaffold_for(site.blueprint) - spare, allowed)})


def take_a_load(
    pilot: Pilot, site: Site, scaffold: Collection[BlockPos], props: Counter[str]
) -> Ticks[None]:
    chores, stock = site.chores(pilot.map, scaffold), stock_of(pilot)
    bill, carried = site.bill(chores), pilot.percept.inventory.totals()
    wanted = props + ((bill - carried) & stock)
    if room_for(pilot, wanted) != wanted:
        kept = bill + Counter({SCAFFOLD: scaffold_for(site.blueprint)})
        if rubbish := rubbish_slots(pilot.percept.inventory, kept):
            yield from throw_away(pilot, rubbish)
    yield from take_out(pilot, props + next_load(pilot.view, chores, stock + carried, _KEPT_FREE))

"""Throwing items away for good."""

from contextlib import suppress

from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.travel import travel
from cairn.navigation.goals import Away
from cairn.skills.job import Job
from cairn.skills.rubbish import face_open_space, needed_lately, rubbish_slots
from cairn.skills.stores.stock import (
    count_of,
    fix_remainder,
    require_carried,
    settle,
    throw_down_to,
)
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.vocabulary.skills import Discard
from cairn.world.view import View

_TRIES = 3
_PICKUP_DELAY = 45
_OUT_OF_REACH = 3.0

Remainders = dict[frozenset[str], int]


def discard(pilot: Pilot, call: Discard, job: Job) -> Ticks[str]:
    if call.item:
        items = members(pilot.game, call.item)
        total, remainder = yield from fix_remainder(pilot, job, items, call.count)
        remainders = {items: remainder}
    else:
        yield from settle(pilot)
        remainders = _without_rubbish(pilot)
        total = _excess(pilot.view, remainders)
    name = call.item or "pieces of rubbish"
    for _ in range(_TRIES):
        left = _excess(pilot.view, remainders)
        job.report(total - left, total, f"{left} {name} to throw")
        is_clear = (yield from face_open_space(pilot)) if left else False
        for items, remainder in remainders.items():
            yield from throw_down_to(pilot, items, remainder)
        if total and not is_clear:
            yield from _step_clear(pilot, frozenset().union(*remainders))
        if not _excess(pilot.view, remainders):
            return f"discarded {total} {name}"
    raise Failure(Code.OBSTRUCTED, f"there is no room here to throw the {name} out of reach")


def require_discardable(view: View, call: Discard, resume: Checkpoint) -> None:
    if call.item:
        require_carried(view, call.item, call.count, resume)


def _without_rubbish(pilot: Pilot) -> Remainders:
    inventory = pilot.percept.inventory
    left, thrown = inventory.totals(), set()
    for slot in rubbish_slots(inventory, needed_lately(pilot)):
        left[inventory.items[slot]] -= inventory.counts[slot]
        thrown.add(inventory.items[slot])
    return {frozenset((item,)): left[item] for item in sorted(thrown)}


def _excess(view: View, remainders: Remainders) -> int:
    return sum(max(0, count_of(view, items) - kept) for items, kept in remainders.items())


def _step_clear(pilot: Pilot, items: frozenset[str]) -> Ticks[None]:
    """Get away before they can be picked up, and wait to see that they are not."""
    percept = pilot.percept
    near = percept.entities.within(_OUT_OF_REACH, percept.body.position)
    lying = [each.position for each in near if each.kind == "item" and each.label in items]
    with suppress(Failure):
        yield from travel(pilot, Away(lying, _OUT_OF_REACH))
    while lying and pilot.percept.tick < percept.tick + _PICKUP_DELAY:
        yield STAND

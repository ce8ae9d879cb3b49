"""Crafting from what is carried."""

from cairn.manoeuvres.hands import perform
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.skills.batches import plan_batches
from cairn.skills.job import Job
from cairn.skills.stations import IN_USE, TABLE, pack_up, reach_station
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Craft
from cairn.world.command import Window, WindowAction

_PATIENCE_TICKS = 400


def craft(pilot: Pilot, call: Craft, job: Job) -> Ticks[str]:
    items = members(pilot.game, call.item)
    target = job.fix_target(count_of(pilot.view, items), call.count)
    with pilot.claims.holding(IN_USE):
        while (left := target - count_of(pilot.view, items)) > 0:
            job.report(call.count - left, call.count, "crafting")
            batch = plan_batches(pilot.game, pilot.percept.inventory.totals(), call.item, left)[0]
            table = (
                (yield from reach_station(pilot, job, TABLE)) if batch.recipe.needs_table else None
            )
            grid = batch.grid(3 if table else 2)
            act = Window(WindowAction.CRAFT, 0, table, grid, batch.times)
            yield from perform(pilot, act, patience=_PATIENCE_TICKS)
            if target - count_of(pilot.view, items) >= left:
                raise Failure(Code.SERVER_REFUSED, f"the server gave no {call.item} for its recipe")
    if call.pack_up:
        job.report(call.count, call.count, "picking up the table")
        yield from pack_up(pilot, job, TABLE)
    return f"crafted {call.count} {call.item}"

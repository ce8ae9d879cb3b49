"""Putting items into chests."""

from collections.abc import Collection

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.skills.job import Job
from cairn.skills.stores.chests import chests_to_fill, go_round, put
from cairn.skills.stores.stock import count_of, fix_remainder, require_carried, shares, take_off
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.vocabulary.skills import Deposit
from cairn.world.view import View

_KIT = ("torch", "bucket", "water_bucket", "arrow")


def deposit(pilot: Pilot, call: Deposit, job: Job) -> Ticks[str]:
    items = members(pilot.game, call.item) if call.item else cargo(pilot.view)
    total, remainder = yield from fix_remainder(pilot, job, items, call.count)
    name = call.item or "items"

    def left() -> int:
        return max(0, count_of(pilot.view, items) - remainder)

    def choose(_: object) -> dict[str, int]:
        job.report(total - left(), total, f"{left()} {name} to put away")
        totals = pilot.percept.inventory.totals()
        return dict(shares(left(), {item: totals[item] for item in items}))

    def visit(block: BlockPos) -> Ticks[None]:
        yield from put(pilot, block, choose)
        if left() > sum(pilot.percept.inventory.totals()[item] for item in items):
            # Only now: on the way, a reflex would have put it on again.
            yield from take_off(pilot, items, remainder)
            yield from put(pilot, block, choose)

    blocks = [call.position] if call.position else chests_to_fill(pilot)
    yield from go_round(pilot, blocks, visit, left)
    if left():
        raise Failure(Code.CHEST_FULL, f"the chest is full: {left()} of {total} {name} did not fit")
    return f"deposited {total} {name}"


def require_depositable(view: View, call: Deposit, resume: Checkpoint) -> None:
    if call.item:
        require_carried(view, call.item, call.count, resume)


def cargo(view: View) -> Collection[str]:
    """All that is carried but tools, armour, food and the like."""
    items = view.game.items
    return {
        item
        for item in view.percept.inventory.totals()
        if not (items[item].durability or items[item].food or item in _KIT)
    }

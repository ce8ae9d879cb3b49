"""Smelting, in several furnaces at once."""

from math import ceil

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.hands import perform
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.skills.fuel import COOK_TICKS, Load, next_load, require_supplies, smelting_of
from cairn.skills.furnaces import (
    FURNACE,
    Cooking,
    cooking_in,
    idle_furnaces,
    is_lit,
    with_cooking,
)
from cairn.skills.job import Job
from cairn.skills.stations import approach, set_down
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import label
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.vocabulary.skills import Smelt
from cairn.world.command import Transfer, Window, WindowAction
from cairn.world.view import View

_RAW, _FUEL, _PRODUCT = range(3)
_OPENING_TICKS = 3
"""It turns and opens a furnace this long before the last item is done."""
_LOOK_AGAIN_TICKS = 20
_TOPIC = "furnaces"
_CLAIM_TICKS = 1200
"""For so long after its last item is done, a furnace is still left to the bot that loaded it."""


def smelt(pilot: Pilot, call: Smelt, job: Job) -> Ticks[str]:
    call = call.model_copy(update={"count": count_meant(pilot.view, call, job.state)})
    smelter = _Smelter(pilot, call, job)
    while (left := smelter.target - count_of(pilot.view, [smelter.product])) > 0:
        cooking = cooking_in(job.state)
        unloaded = left - sum(each.items for each in cooking)
        job.report(call.count - left, call.count, f"{len(cooking)} furnaces burning")
        if unloaded <= 0 and not call.wait:
            return f"loaded {call.count} {call.item}"
        if unloaded > 0 and (yield from smelter.load(unloaded)):
            continue
        if not cooking:
            raise Failure(Code.NO_FURNACE, "there is no empty furnace here")
        yield from smelter.unload(min(cooking, key=lambda each: each.done_at))
    return f"smelted {call.count} {smelter.product}"


def count_meant(view: View, call: Smelt, resume: Checkpoint) -> int:
    """A count of 0 is all that is carried; on resuming, all that is left to do."""
    if call.count:
        return call.count
    carried = view.percept.inventory.totals()
    raws, product = smelting_of(view.game, call.item, carried)
    if resume.target:
        return max(0, resume.target - carried[product])
    if not (count := sum(carried[raw] for raw in raws)):
        raise Failure(
            Code.MISSING_ITEM, f"there is no {label(view.game, frozenset(raws))} to smelt"
        )
    return count


class _Smelter:
    def __init__(self, pilot: Pilot, call: Smelt, job: Job) -> None:
        self._pilot = pilot
        self._call = call
        self._job = job
        carried = pilot.percept.inventory.totals()
        self._raws, self.product = smelting_of(pilot.game, call.item, carried)
        self.target = job.fix_target(carried[self.product], call.count)
        self._unusable: set[BlockPos] = set()
        self._used: set[BlockPos] = set()

    def load(self, count: int) -> Ticks[bool]:
        """Fill one furnace with its share of `count`. False if none is free."""
        pilot, job = self._pilot, self._job
        carried = pilot.percept.inventory.totals()
        unusable = self._unusable | pilot.claims.their_cells(topic=_TOPIC)
        idle = [each for each in idle_furnaces(pilot.view, job.state) if each not in unusable]
        busy = {each.block for each in cooking_in(job.state)} & self._used
        free = min(len(idle) + carried[FURNACE], self._call.furnaces - len(busy))
        if free <= 0:
            return False
        # Several furnaces waste the ends of their fuel, which may leave too little for all.
        load = next_load(pilot.game, carried, self._raws, ceil(count / free), self._call.fuel)
        if not _can_smelt(pilot, self._raws, count, load, self._call.fuel):
            load = next_load(pilot.game, carried, self._raws, count, self._call.fuel)
        block = idle[0] if idle else (yield from set_down(pilot, job, FURNACE))
        self._claim(block)
        if idle and (not (yield from self._is_empty(block)) or pilot.claims.holder(block)):
            self._claim()
            self._unusable.add(block)
            return True
        self._used.add(block)
        self._note(block, load.count, load.count * COOK_TICKS)
        raw, fuel = (
            Transfer(load.raw, load.count, _RAW),
            Transfer(load.fuel, load.fuel_count, _FUEL),
        )
        yield from self._transfer(block, raw, fuel)
        self._note(block, load.count, load.count * COOK_TICKS - _OPENING_TICKS)
        return True

    def unload(self, cooking: Cooking) -> Ticks[None]:
        """Take out what is done, and whatever else is in a furnace that has gone out."""
        pilot, block = self._pilot, cooking.block
        yield from approach(pilot, block, Code.NO_FURNACE)
        while pilot.percept.tick < cooking.done_at:
            yield STAND
        if pilot.game.blocks.name(pilot.map.block_at(*block)) != FURNACE:
            self._note(block, 0, 0)
            return
        try:
            yield from self._transfer(block, Transfer(self.product, -cooking.items, _PRODUCT))
        except Failure as failure:
            if failure.code != Code.MISSING_ITEM:
                raise
            # A slow server, or a loading that was cut short.
            if not is_lit(pilot.view, block):
                # It may have finished, and gone out, since its window was last seen.
                yield from self._transfer(block)
            inside = pilot.percept.container
            if inside.counts[_RAW] and is_lit(pilot.view, block):
                later = (inside.counts[_RAW] - 1) * COOK_TICKS + _LOOK_AGAIN_TICKS
                self._note(block, inside.counts[_RAW] + inside.counts[_PRODUCT], later)
                return
            contents = zip(inside.items, inside.counts, (_RAW, _FUEL, _PRODUCT), strict=False)
            yield from self._transfer(
                block, *(Transfer(item, -count, slot) for item, count, slot in contents if count)
            )
        self._note(block, 0, 0)

    def _is_empty(self, block: BlockPos) -> Ticks[bool]:
        """What is in it is somebody else's."""
        try:
            yield from approach(self._pilot, block, Code.NO_FURNACE)
            yield from self._transfer(block)
        except Failure as failure:
            if failure.code == Code.CROWDED:
                raise
            return False
        return not any(self._pilot.percept.container.counts[: _PRODUCT + 1])

    def _transfer(self, block: BlockPos, *transfers: Transfer) -> Ticks[None]:
        yield from perform(
            self._pilot, Window(WindowAction.TRANSFER, 0, block, transfers=transfers)
        )

    def _note(self, block: BlockPos, items: int, ticks: int) -> None:
        others = [each for each in cooking_in(self._job.state) if each.block != block]
        this = [Cooking(block, items, self._pilot.percept.tick + ticks)] if items else []
        self._job.state = with_cooking(self._job.state, others + this)
        self._claim()

    def _claim(self, *more: BlockPos) -> None:
        cooking, now = cooking_in(self._job.state), self._pilot.percept.tick
        ticks = max((each.done_at - now for each in cooking), default=0) + _CLAIM_TICKS
        self._pilot.claims.take(_TOPIC, (*more, *(each.block for each in cooking)), ticks=ticks)


def _can_smelt(pilot: Pilot, raws: frozenset[str], count: int, load: Load, fuel: str) -> bool:
    """Whether the fuel that is left after `load` does for the rest of `count`."""
    left = pilot.percept.inventory.totals() - load.used
    try:
        require_supplies(pilot.game, left, raws, count - load.count, fuel)
    except Failure:
        return False
    return True

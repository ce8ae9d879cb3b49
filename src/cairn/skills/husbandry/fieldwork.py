"""Tilling, sowing and cutting one plot at a time. The checkpoint lists those that were begun."""

import math
from collections.abc import Iterable
from dataclasses import replace

from cairn.game.geometry import BlockPos, Face, beside
from cairn.manoeuvres.digging import clear_away, dig, require_changeable
from cairn.manoeuvres.hands import perform, slot_of, to_hotbar, wait_for
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.skills.husbandry.plots import CANE, Crop, Plots
from cairn.skills.husbandry.treading import (
    cell_of,
    has_way_in,
    is_field,
    leave_field,
    stand_in,
    tread,
)
from cairn.skills.job import Job
from cairn.skills.pickup import Pickup, require_room
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure, triples
from cairn.world.command import HandAction, Hands
from cairn.world.percept import ActStatus, Entity

PLOT = "plot"
"""The topic of the claim on the plot in hand."""

_MOST_SETBACKS = 8
"""Plots in a row that could not be worked."""
_NOT_THE_PLOTS_FAULT = (Code.INVENTORY_FULL, Code.WRONG_GAME_MODE, Code.NOT_READY)
_LEFT_BEHIND, _ALONGSIDE = 6.0, 1.5
_CLIMB = 4
"""A plot on another level counts as this much further for each block."""


class Fieldwork:
    def __init__(self, pilot: Pilot, job: Job, crop: Crop, centre: BlockPos) -> None:
        self.plots = Plots(pilot.view, crop, centre)
        self.trouble: Failure | None = None
        """Why the last plot was passed over."""
        self._pilot, self._job, self._crop = pilot, job, crop
        self._drops = frozenset((crop.seed, crop.produce, "poisonous_potato"))
        self._pickup = Pickup(pilot, self._drops)
        self._passed_over: set[BlockPos] = set()
        self._out_of_reach: set[int] = set()
        self._sown: set[BlockPos] = set()
        self._setbacks = 0

    @property
    def begun(self) -> list[BlockPos]:
        return triples(self._job.state.placed)

    @property
    def seeds(self) -> int:
        return self._pilot.percept.inventory.totals()[self._crop.seed]

    @property
    def hoe(self) -> str:
        carried = self._pilot.percept.inventory.totals().keys()
        return min(members(self._pilot.game, "hoes") & carried, default="")

    def next_of(self, plots: Iterable[BlockPos]) -> BlockPos | None:
        x, y, z = cell_of(self._pilot.percept.body.position)
        return min(
            filter(self.may_work, plots),
            key=lambda plot: abs(plot[0] - x) + abs(plot[2] - z) + _CLIMB * abs(plot[1] - y),
            default=None,
        )

    def sow(self, plot: BlockPos) -> Ticks[None]:
        if self._crop is CANE or is_field(self._pilot, plot) or has_way_in(self._pilot, plot):
            yield from self._attempt(plot, self._sow(plot))
        else:
            self._passed_over.add(plot)

    def cut(self, plot: BlockPos) -> Ticks[None]:
        # Without room for the seed, the plot would stay bare.
        for item in (self._crop.produce, self._crop.seed):
            require_room(self._pilot, frozenset([item]))
        yield from self._attempt(plot, self._cut(plot))

    def replant(self) -> Ticks[None]:
        """No plot that was begun stays bare, as long as there is seed."""
        while plot := self.next_of(each for each in self.begun if not self.plots.is_planted(each)):
            if not self.seeds:
                yield from self.gather()
            if not self.seeds:
                return
            yield from self.sow(plot)

    def on_its_way(self) -> int:
        """How much produce has been cut and not yet picked up."""
        others = (each for each in self._pickup.lying() if each.label != self._crop.produce)
        return self._pickup.coming() - sum(each.count for each in others)

    def is_leaving_drops(self) -> bool:
        here = self._pilot.percept.body.position
        return any(math.dist(each.position, here) > _LEFT_BEHIND for each in self._lying())

    def gather(self) -> Ticks[None]:
        pilot = self._pilot
        while self._pickup.coming() > sum(each.count for each in self._pickup.lying()):
            yield STAND
        while drops := self._lying():
            require_room(pilot, frozenset([drops[0].label]))
            yield from self._fetch(drops[0])

    def _fetch(self, drop: Entity) -> Ticks[None]:
        pilot, cell = self._pilot, cell_of(drop.position)

        def is_gone() -> bool:
            return pilot.percept.entities.find(drop.id) is None

        self._out_of_reach.add(drop.id)
        # What floats in a channel is picked up from its bank.
        for is_near in (cell.__eq__, lambda each: math.dist(each, cell) < _ALONGSIDE):
            if (yield from tread(pilot, is_near)) and (yield from wait_for(is_gone)):
                return
        if is_field(pilot, cell):
            yield from self._attempt(cell, stand_in(pilot, cell))
            yield from wait_for(is_gone)
        elif not is_gone():
            yield from leave_field(pilot)
            yield from self._pickup.fetch_one()

    def _lying(self) -> list[Entity]:
        return [each for each in self._pickup.lying() if each.id not in self._out_of_reach]

    def may_work(self, plot: BlockPos) -> bool:
        try:
            require_changeable(self._pilot, plot)
        except Failure as failure:
            self.trouble = failure
            return False
        return plot not in self._passed_over and not self._pilot.claims.holder(plot)

    def _attempt(self, plot: BlockPos, work: Ticks[None]) -> Ticks[None]:
        self._pilot.claims.take(PLOT, [plot])
        try:
            yield from work
            self._setbacks = 0
        except Failure as failure:
            self._setbacks += 1
            if failure.code in _NOT_THE_PLOTS_FAULT or self._setbacks > _MOST_SETBACKS:
                raise
            self._passed_over.add(plot)
            self.trouble = failure

    def _begin(self, plot: BlockPos) -> None:
        if plot not in self.begun:
            self._job.state = replace(self._job.state, placed=(*self._job.state.placed, *plot))

    def _cut(self, plot: BlockPos) -> Ticks[None]:
        yield from stand_in(self._pilot, plot)
        if block := self.plots.to_cut(plot):
            self._begin(plot)
            self._sown.discard(plot)
            self._pickup.lying()
            self._pickup.expect(block)
            yield from dig(self._pilot, block, until=ActStatus.CONFIRMED)

    def _sow(self, plot: BlockPos) -> Ticks[None]:
        pilot, soil = self._pilot, beside(plot, Face.DOWN)
        yield from stand_in(pilot, plot)
        if self.plots.is_planted(plot):
            return
        if plot in self._sown:
            raise Failure(Code.OBSTRUCTED, "what is sown at {} {} {} does not stay".format(*plot))
        self._sown.add(plot)
        self._begin(plot)
        yield from clear_away(pilot, plot)
        if self._crop is not CANE and not is_field(pilot, plot):
            if not self.hoe:
                raise Failure(Code.WRONG_TOOL, "it takes a hoe to till the ground")
            yield from self._use(self.hoe, soil)
            if not (yield from wait_for(lambda: is_field(pilot, plot))):
                raise Failure(Code.SERVER_REFUSED, "the ground at {} {} {} stayed".format(*soil))
        yield from self._use(self._crop.seed, soil)

    def _use(self, item: str, soil: BlockPos) -> Ticks[None]:
        hotbar = yield from to_hotbar(self._pilot, slot_of(self._pilot, item))
        yield from perform(self._pilot, Hands(HandAction.USE_BLOCK, 0, hotbar, soil, Face.UP))

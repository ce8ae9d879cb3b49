"""Runs `build_from_schematic`: the bill first, then one load after another, obtained and built."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from cairn.goals.crew import Waits
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Mission
from cairn.skills.building.commission import Commission, commission
from cairn.skills.building.needs import Need
from cairn.skills.building.site import Site
from cairn.skills.building.supplies import (
    REACHED_FROM_THE_GROUND,
    SCAFFOLD,
    next_load,
    scaffold_for,
    spare_blocks,
)
from cairn.skills.stores.chests import RADIUS
from cairn.skills.wear import pickaxe_uses
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.outcome import Checkpoint, Failure, Outcome
from cairn.vocabulary.skills import MAX_COUNT, BuildFromSchematic, Goto, Obtain, Skill
from cairn.world.view import View

_WORKING_ROOM = 14
"""Slots for tools, ingredients and rubble while a load is being obtained."""
_PASSES = 3
"""Making one item may use up another, as a door does planks."""
_IN_VIEW = 24
_PICKAXE, _BY_HAND = "stone_pickaxe", 4
"""For a site with more blocks of rock in the way than that."""
_NOT_THE_ITEMS_FAULT = (Code.DIED, Code.DISCONNECTED, Code.STALE_PLAN, Code.WRONG_GAME_MODE)
_REASONS_GIVEN = 3


class Building:
    def __init__(
        self,
        mission: Mission,
        surroundings: Surroundings,
        run: Callable[[Skill, Checkpoint], Waits[Outcome]],
    ) -> None:
        self._mission = mission
        self._surroundings = surroundings
        self._run = run
        self._ruled_out: dict[str, str] = {}
        """What cannot be had, and why."""

    def run(self, call: BuildFromSchematic, resume: Checkpoint) -> Waits[Outcome]:
        around = self._surroundings
        view = yield from around.fresh()
        x, y, z = anchor = self._commission(view, call, resume).site.blueprint.anchor
        state = self._mission.resume = replace(resume, anchor=anchor)
        call = call.model_copy(update={"x": x, "y": y, "z": z})
        if not view.map.is_loaded(x, z):
            yield from self._run(Goto(x=x, y=y, z=z, within=_IN_VIEW), Checkpoint())
        chests = around.memory.chests.all(view.percept.realm.dimension)
        near = (chest for chest in chests if math.dist(chest.block, anchor) <= RADIUS)
        unopened = any(chest.usable and chest.contents is None for chest in near)
        if unopened:
            # What they hold decides the wood, and what is lacking.
            yield from self._run(call.model_copy(update={"survey": True}), state)
        view = yield from around.fresh()
        order = self._commission(view, call, state)
        order.announce(view, around.crew.say)
        step = call.model_copy(update={"file": order.name})
        if call.survey:
            return self._report(view, order, step)
        return (yield from self._build_in_loads(order.site, step, state))

    def _report(self, view: View, order: Commission, step: BuildFromSchematic) -> Outcome:
        """Where the chests hold all, nothing need be gathered."""
        stock = self._surroundings.memory.chests.stock(view.percept.realm.dimension)
        lacking = order.site.bill(order.site.chores(view.map)) - stock
        choices = {"survey": False, "gather": step.gather and bool(lacking)}
        self._mission.settled = f"!{step.model_copy(update=choices)}"
        return Outcome(True, reason=f"chose {order.title()}")

    def _build_in_loads(
        self, site: Site, step: BuildFromSchematic, state: Checkpoint
    ) -> Waits[Outcome]:
        view = yield from self._surroundings.fresh()
        left, idle_rounds = site.bill(site.chores(view.map)), 0
        while True:
            yield from self._obtain_a_load(site, view, idle_rounds > 0, step.gather)
            making_do = step.gather and (self._ruled_out or idle_rounds > 1)
            try:
                target = int(site.blueprint.solid.sum()) if making_do else 0
                return (yield from self._run(step, replace(state, target=target)))
            except Failure as failure:
                view = yield from self._surroundings.fresh()
                before, left = left, site.bill(site.chores(view.map))
                idle_rounds = idle_rounds + 1 if left.total() >= before.total() else 0
                hopeless = idle_rounds > 2 or (left and left.keys() <= self._ruled_out.keys())
                hopeless = hopeless or not (step.gather or self._is_supplied(view, left))
                if failure.code != Code.MISSING_ITEM or hopeless:
                    reasons = list(dict.fromkeys(self._ruled_out.values()))[:_REASONS_GIVEN]
                    raise Failure(failure.code, "; ".join((failure.reason, *reasons))) from None

    def _commission(self, view: View, call: BuildFromSchematic, state: Checkpoint) -> Commission:
        around = self._surroundings
        try:
            return commission(view, around.config, around.memory, call, state)
        except InputError as error:
            raise Failure(Code.BAD_INPUT, str(error)) from None

    def _is_supplied(self, view: View, bill: Counter[str]) -> bool:
        stock = self._surroundings.memory.chests.stock(view.percept.realm.dimension)
        return not bill - stock - view.percept.inventory.totals()

    def _obtain_a_load(self, site: Site, view: View, stalled: bool, gather: bool) -> Waits[None]:
        """The list is made at the site, which may be out of view afterwards."""
        targets = self._shopping_list(site, view, stalled, gather)
        for _ in range(_PASSES):
            # The few things are mostly made of the many.
            for item, count in reversed(targets.most_common()):
                view = yield from self._surroundings.fresh()
                if item not in self._ruled_out and view.percept.inventory.totals()[item] < count:
                    yield from self._obtain(item, count)

    def _shopping_list(self, site: Site, view: View, stalled: bool, gather: bool) -> Counter[str]:
        """How many of each item to end with, where inventory and chests together fall short."""
        memory, dimension = self._surroundings.memory, view.percept.realm.dimension
        scaffold = memory.sites.scaffold_at(dimension, site.blueprint.anchor)
        chores, stock = site.chores(view.map, scaffold), memory.chests.stock(dimension)
        bill, carried = site.bill(chores), view.percept.inventory.totals()
        load = next_load(view, chores, bill.keys() - self._ruled_out.keys(), _WORKING_ROOM)
        targets = (carried & bill) + load if gather else Counter[str]()
        needs_towers = (
            site.blueprint.size[1] > REACHED_FROM_THE_GROUND or stalled or self._ruled_out
        )
        lacking, spare = scaffold_for(site.blueprint), spare_blocks(view, bill)[1] + len(scaffold)
        if bill and needs_towers and spare < (lacking if stalled else lacking // 2):
            targets[SCAFFOLD] += lacking
        digs = (view.map.block_at(*chore.cell) for chore in chores if chore.need == Need.DIG)
        rock = view.game.blocks.tag("mineable/pickaxe")
        if (
            sum(view.game.blocks.name(state) in rock for state in digs)
            > pickaxe_uses(view) + _BY_HAND
        ):
            targets[_PICKAXE] = carried[_PICKAXE] + 1
        return Counter({item: n for item, n in targets.items() if n > stock[item]})

    def _obtain(self, item: str, count: int) -> Waits[None]:
        try:
            yield from self._run(Obtain(item=item, count=min(count, MAX_COUNT)), Checkpoint())
        except Failure as failure:
            if failure.code in _NOT_THE_ITEMS_FAULT:
                raise
            self._ruled_out[item] = failure.reason

"""Runs `mining_with_progression`: better tools, then ore, and home by the deadline."""

import math
from collections.abc import Callable
from dataclasses import replace

from cairn.game.geometry import TICKS_PER_SECOND, BlockPos
from cairn.goals.crew import Waits
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Mission
from cairn.goals.survey import Survey
from cairn.navigation.deposits import lies_in_nature
from cairn.navigation.geology import depth_of, is_underground
from cairn.navigation.tools import kit_of
from cairn.skills.preconditions import sought
from cairn.skills.stores.stock import count_of
from cairn.skills.wear import has_wood_for_a_pickaxe, level_needed, pickaxe_uses, planks_carried
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import harvest_of
from cairn.vocabulary.outcome import Checkpoint, Failure, Outcome
from cairn.vocabulary.skills import (
    MAX_COUNT,
    Collect,
    Deposit,
    Goto,
    MiningWithProgression,
    Obtain,
    Skill,
)
from cairn.world.view import View

_BATCH = 4
"""It thinks about its tools again after so many."""
_PLANKS = 32
"""For the first tools, fuel, and the handles and tables of later ones."""
_UPGRADES = (
    (3, "diamond_pickaxe", ("diamond",)),
    (2, "iron_pickaxe", ("raw_iron", "iron_ingot")),
)
_WORTH_SPENDING = 16
"""With so many still to dig, three of the very ore that was asked for may go into a tool."""
_LEVEL_TICKS = 7.0
_PILLAR_TICKS = 20.0
"""For each block of the climb, besides digging it."""
_SPARE_TICKS = 200
_UNLOADING_TICKS = 200
_AT_HOME = 16.0
_STOPPING_TICKS = 10
_BEYOND_GOING_HOME = (Code.DIED, Code.DISCONNECTED, Code.STALE_PLAN)


class Progression:
    def __init__(
        self, mission: Mission, surroundings: Surroundings, run: Callable[[Skill], Waits[Outcome]]
    ) -> None:
        self._mission = mission
        self._surroundings = surroundings
        self._run = run

    def run(self, call: MiningWithProgression, resume: Checkpoint) -> Waits[Outcome]:
        view = yield from self._surroundings.fresh()
        if not lies_in_nature(view.game, call.block):
            raise Failure(Code.NO_SOURCE, f"{call.block} cannot be dug out of natural ground")
        sought(view, call.block)
        drops = harvest_of(view.game, call.block).drops
        state = self._mission.resume = replace(
            resume,
            target=resume.target or count_of(view, drops) + call.count,
            anchor=resume.anchor or view.percept.body.block,
            deadline=resume.deadline or view.percept.tick + call.seconds * TICKS_PER_SECOND,
        )
        x, y, z = state.anchor
        chests, dimension = self._surroundings.memory.chests, view.percept.realm.dimension
        chest = chests.nearest_usable(dimension, (x, y, z), _AT_HOME)
        spare = _UNLOADING_TICKS if chest else 0
        cut_short = Failure(Code.TIMEOUT, "time ran out")
        try:
            work = self._mine(call.block, drops, state.target)
            yield from self._while_there_is_time(work, view, (x, y, z), state.deadline - spare)
        except Failure as failure:
            if failure.code in _BEYOND_GOING_HOME:
                raise
            cut_short = failure
        yield from self._run(Goto(x=x, y=y, z=z))
        view = yield from self._surroundings.fresh()
        mined = call.count - state.target + count_of(view, drops)
        reason = f"home with {max(0, mined)} {call.block}"
        if mined < call.count:
            reason += f" of {call.count}: {cut_short.reason}"
        if chest and mined > 0:
            reason += yield from self._unload(chest, drops, mined)
        if (late := view.percept.tick - state.deadline) > 0:
            raise Failure(Code.TIMEOUT, f"{math.ceil(late / TICKS_PER_SECOND)} s late {reason}")
        if mined <= 0:
            raise Failure(cut_short.code, reason)
        return Outcome(True, reason=reason, state=state)

    def _unload(self, chest: BlockPos, drops: frozenset[str], mined: int) -> Waits[str]:
        """Only the haul goes in, and not what it carried before. Returns how to say so."""
        x, y, z = chest
        try:
            for item in sorted(drops):
                view = yield from self._surroundings.fresh()
                if count := min(mined, count_of(view, [item]), MAX_COUNT):
                    yield from self._run(Deposit(item=item, count=count, x=x, y=y, z=z))
                    mined -= count
        except Failure as failure:
            if failure.code in _BEYOND_GOING_HOME:
                raise
            return f"; not all is in the chest: {failure.reason}"
        return "; it is in the chest"

    def _mine(self, block: str, drops: frozenset[str], target: int) -> Waits[None]:
        view = yield from self._surroundings.fresh()
        planks = _PLANKS - planks_carried(view)
        # Wood to spare is worth a walk to a tree, but not a search for one.
        at_hand = planks > _PLANKS / 2 or Survey(self._surroundings.config).nearest(view, "logs")
        if not is_underground(view) and planks > 0 and at_hand:
            try:
                yield from self._run(Obtain(item="logs", count=math.ceil(planks / 4), more=True))
            except Failure as failure:
                if failure.code != Code.NOT_FOUND or not pickaxe_uses(view):
                    raise
        while (left := target - count_of(view, drops)) > 0:
            step = Collect(block=block, count=min(left, _BATCH))
            yield from self._run(_upgrade(view, step, drops, left) or step)
            view = yield from self._surroundings.fresh()

    def _while_there_is_time(
        self, work: Waits[None], view: View, home: BlockPos, deadline: int
    ) -> Waits[None]:
        reckoned, way_home = 0, 0.0
        try:
            for _ in work:
                if view.percept.tick >= reckoned + TICKS_PER_SECOND:
                    reckoned, way_home = view.percept.tick, ticks_home(view, home)
                if view.percept.tick + way_home >= deadline:
                    # The skill that is cancelled must have let go before the next one starts.
                    self._surroundings.not_before = view.percept.tick + _STOPPING_TICKS
                    return
                yield
        finally:
            work.close()


def _upgrade(view: View, step: Collect, drops: frozenset[str], left: int) -> Obtain | None:
    """The next better pickaxe, if the ore takes it or its metal is in the inventory."""
    if not pickaxe_uses(view, 1):
        return Obtain(item="stone_pickaxe")
    needed = level_needed(view, step) or 0
    has_wood = has_wood_for_a_pickaxe(view)
    for level, pickaxe, metals in _UPGRADES:
        spare = count_of(view, metals) >= 3 and (
            drops.isdisjoint(metals) or left >= _WORTH_SPENDING
        )
        if not pickaxe_uses(view, level) and (level == needed or (spare and has_wood)):
            return Obtain(item=pickaxe)
    return None


def ticks_home(view: View, home: BlockPos) -> float:
    """On the safe side: it digs straight up to the surface, and goes on from there."""
    x, y, z = view.percept.body.position
    climb = max(abs(home[1] - y), depth_of(view))
    kit, rock = kit_of(view.game, view.percept), view.game.blocks.state("stone")
    digging = kit.ticks(view.game, rock, kit.best_for(view.game, rock))
    # Deepslate, below y=0, takes twice as long.
    up = _PILLAR_TICKS * climb + digging * (depth_of(view) + max(0, -y) * is_underground(view))
    return _SPARE_TICKS + up + _LEVEL_TICKS * math.dist((x, z), home[::2])

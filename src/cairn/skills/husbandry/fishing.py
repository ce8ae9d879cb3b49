"""A fishing trip: out to the water, back to unload, and home by the deadline."""

import math
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import chain

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.game.inventory import CARRIED
from cairn.manoeuvres.hands import wait_for
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.travel import NO_WAY_THERE, travel
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.goals import Near
from cairn.skills.husbandry import angling
from cairn.skills.husbandry.angling import LOOT, ROD, best_rod, bobber
from cairn.skills.husbandry.land import await_land
from cairn.skills.husbandry.waters import RADIUS, Spot, aim_at, find_spots
from cairn.skills.job import Job
from cairn.skills.pickup import Pickup
from cairn.skills.stations import set_down
from cairn.skills.stores.chests import AT_HAND, STORES, known_chests, put_away, take_out
from cairn.skills.stores.deposit import cargo
from cairn.skills.stores.stock import count_of, settle
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure, triples
from cairn.vocabulary.skills import FishAndDeposit

_WORN = 2
"""A rod with no more catches in it is set aside, so that it never breaks."""
_MOST_MISSES = 3
_FLIGHT_TICKS = 30
_TICKS_FOR_A_BLOCK = 12
"""Three times a sprint's, for rough ground."""
_SPARE_TICKS = 10 * TICKS_PER_SECOND
_TICKS_FOR_A_KIND = 10
_AT_HOME = 1.0


def fish_and_deposit(pilot: Pilot, call: FishAndDeposit, job: Job) -> Ticks[str]:
    deadline, state = pilot.percept.tick + call.seconds * TICKS_PER_SECOND, job.state
    if state.deadline:
        # Ticks start afresh when the bot does.
        state = replace(state, deadline=min(state.deadline, deadline))
        yield from settle(pilot)
    else:
        totals, items = pilot.percept.inventory.totals(), pilot.game.items
        owned = chain.from_iterable((items[item].id, totals[item]) for item in LOOT & totals.keys())
        state = replace(state, deadline=deadline, owned=tuple(owned))
    job.state = replace(state, anchor=state.anchor or pilot.percept.body.block)
    return (yield from _Trip(pilot, call, job).run())


class _Trip:
    def __init__(self, pilot: Pilot, call: FishAndDeposit, job: Job) -> None:
        self._pilot, self._call, self._job = pilot, call, job
        (self._home,) = triples(job.state.anchor)
        self._to_the_chest = 0.0
        self._longest_walk = 0
        self._leave_at = job.state.deadline

    def run(self) -> Ticks[str]:
        job, trouble = self._job, None
        yield from self._land_catch()
        yield from self._find_chest()
        try:
            yield from self._fish()
        except Failure as failure:
            if failure.code in (Code.INVENTORY_FULL, Code.CHEST_FULL):
                raise
            trouble = failure
        yield from self._unload()
        yield from self._go_home()
        news = f"{job.state.done} catches are in the chest"
        if trouble:
            raise Failure(trouble.code, trouble.reason + f"; {news}" * bool(job.state.done))
        if not job.state.done:
            raise Failure(Code.TIMEOUT, "the time ran out before anything bit")
        late = (self._pilot.percept.tick - job.state.deadline) / TICKS_PER_SECOND
        return f"{news}, and the bot is home" + f" {late:.0f} seconds late" * (late > 0)

    def _find_chest(self) -> Ticks[None]:
        pilot, home = self._pilot, self._home
        wanted = pilot.game.blocks.mask(STORES)
        chests = [each.block for each in known_chests(pilot)]
        chests += nearest_blocks(pilot.game, pilot.map, wanted, home, 1, AT_HAND)
        self._to_the_chest = min((math.dist(each, home) for each in chests), default=math.inf)
        if self._to_the_chest > AT_HAND and count_of(pilot.view, ["chest"]):
            block = yield from set_down(pilot, self._job, "chest")
            pilot.memory.chests.allow(pilot.percept.realm.dimension, block)
            self._to_the_chest = math.dist(block, home)
        elif not chests:
            raise Failure(Code.NO_CHEST, "there is no chest for the haul, here or in the inventory")

    def _fish(self) -> Ticks[None]:
        pilot = self._pilot
        if self._has_enough():
            return
        yield from await_land(pilot, RADIUS)
        spots = yield from pilot.think(partial(find_spots, pilot.view.frozen(), self._home))
        trouble = Failure(Code.NOT_FOUND, f"there is no water to fish in within {RADIUS} blocks")
        for spot in spots:
            try:
                if (yield from self._fish_at(spot)):
                    return
                trouble = Failure(Code.NOT_FOUND, "nothing bites in the water here")
            except Failure as failure:
                if failure.code not in NO_WAY_THERE:
                    raise
                trouble = failure
        raise trouble

    def _fish_at(self, spot: Spot) -> Ticks[bool]:
        """False if it is no good."""
        pilot, misses = self._pilot, 0
        while misses < _MOST_MISSES:
            if self._has_enough() or not self._plan_return(spot):
                return True
            if not bobber(pilot.percept):
                yield from self._get_ready()
                yield from self._walk(Near(spot.stand))
                yield from wait_for(lambda: math.hypot(*pilot.percept.body.velocity[::2]) < 0.01)
                if (look := aim_at(pilot.view, pilot.percept.body.eye, spot.target)) is None:
                    return False
                yield from angling.cast(pilot, look)
            before = self._job.state.done
            if (yield from angling.await_bite(pilot, self._has_time)):
                self._job.state = replace(self._job.state, target=count_of(pilot.view, LOOT) + 1)
                yield from angling.reel_in(pilot)
                yield from self._land_catch()
            yield from angling.put_rod_away(pilot)
            misses = 0 if self._job.state.done > before or not self._has_time() else misses + 1
        return False

    def _land_catch(self) -> Ticks[None]:
        """The checkpoint's target is how much loot there will be once the catch has arrived."""
        pilot, job = self._pilot, self._job

        def has_arrived() -> bool:
            return count_of(pilot.view, LOOT) >= job.state.target

        if not job.state.target:
            return
        if not bobber(pilot.percept) and not (yield from wait_for(has_arrived, _FLIGHT_TICKS)):
            yield from Pickup(pilot, LOOT).gather()
        job.state = replace(job.state, target=0, done=job.state.done + has_arrived())

    def _get_ready(self) -> Ticks[None]:
        pilot = self._pilot
        while best_rod(pilot.view)[0] <= _WORN:
            yield from self._make_room()
            if (yield from take_out(pilot, {ROD: 1})):
                reason = f"there is no sound {ROD}, carried or in a chest that the bot may use"
                raise Failure(Code.WRONG_TOOL, reason)
        yield from self._make_room()

    def _make_room(self) -> Ticks[None]:
        pilot = self._pilot
        if self._is_full():
            yield from self._unload()
        if self._is_full():
            totals = pilot.percept.inventory.totals()
            yield from self._go_home()
            yield from put_away(pilot, {item: totals[item] for item in cargo(pilot.view)})
        if self._is_full():
            raise Failure(Code.INVENTORY_FULL, "the inventory is full")

    def _unload(self) -> Ticks[None]:
        pilot, owned = self._pilot, self._job.state.owned
        yield from angling.put_rod_away(pilot)
        totals = pilot.percept.inventory.totals()
        haul = Counter({item: totals[item] for item in LOOT - {ROD}})
        haul -= Counter(
            {pilot.game.items.name(n): c for n, c in zip(owned[::2], owned[1::2], strict=True)}
        )
        if haul:
            yield from self._go_home()
            if left := (yield from put_away(pilot, haul)):
                yield from self._go_home()
                raise Failure(Code.CHEST_FULL, f"the chest is full: {left.total()} did not fit")

    def _go_home(self) -> Ticks[None]:
        yield from self._walk(Near(self._home, _AT_HOME))

    def _walk(self, goal: Near) -> Ticks[None]:
        pilot, start = self._pilot, self._pilot.percept.tick
        if math.dist(pilot.percept.body.block, goal.block) > goal.radius:
            yield from travel(pilot, goal)
            self._longest_walk = max(self._longest_walk, pilot.percept.tick - start)

    def _plan_return(self, spot: Spot) -> bool:
        """Whether there is time to get to the spot and fish."""
        percept = self._pilot.percept
        walk = max(math.dist(spot.stand, self._home) * _TICKS_FOR_A_BLOCK, 2 * self._longest_walk)
        kinds = len(LOOT & percept.inventory.totals().keys())
        unloading = 2 * self._to_the_chest * _TICKS_FOR_A_BLOCK + kinds * _TICKS_FOR_A_KIND
        self._leave_at = round(self._job.state.deadline - walk - unloading - _SPARE_TICKS)
        way_there = math.dist(percept.body.block, spot.stand) * _TICKS_FOR_A_BLOCK / 2
        return percept.tick + way_there < self._leave_at

    def _has_time(self) -> bool:
        job, tick, seconds = self._job, self._pilot.percept.tick, self._call.seconds
        if tick % TICKS_PER_SECOND == 0:
            passed = seconds - (job.state.deadline - tick) // TICKS_PER_SECOND
            done, total = (
                (job.state.done, self._call.count) if self._call.count else (passed, seconds)
            )
            job.report(done, total, f"{job.state.done} caught")
            job.still_going()
        return tick < self._leave_at

    def _has_enough(self) -> bool:
        return 0 < self._call.count <= self._job.state.done

    def _is_full(self) -> bool:
        return all(self._pilot.percept.inventory.counts[slot] for slot in CARRIED)

"""Digging natural blocks for their drop, and filling buckets."""

import math
from collections.abc import Container
from dataclasses import dataclass
from functools import partial
from typing import Any

from cairn.game.geometry import BlockPos, Face, Vec3, beside, centre_of
from cairn.manoeuvres.courtesy import relied_on
from cairn.manoeuvres.ending import until
from cairn.manoeuvres.hands import marks_of, sight_of
from cairn.manoeuvres.pilot import STAND, WAIT, Pilot, Ticks
from cairn.manoeuvres.shuffling import dig_on_the_move
from cairn.manoeuvres.travel import travel
from cairn.manoeuvres.underpinning import underpin
from cairn.navigation.deposits import Prospector, wild_blocks, wild_mask
from cairn.navigation.goals import REACH, Reach
from cairn.navigation.veins import patch_at
from cairn.skills.filling import cast_obsidian, fill_bucket, is_shallow, take_water_back
from cairn.skills.job import Job
from cairn.skills.leads import tell_of_source
from cairn.skills.pickup import Pickup, require_room
from cairn.skills.preconditions import diggable_now
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import BUCKETS, harvest_of
from cairn.vocabulary.outcome import Failure, triples
from cairn.vocabulary.skills import Collect

SEARCH_RADIUS = 128.0
_TOPIC = "collect"
_ON_THE_WAY = "on the way"
_CANDIDATES = 48
_SETBACKS = 5
_WIDEST_BERTH = 32
_ARRIVAL_TICKS = 200
_LEAST_WORTH_TICKS = 60
_WORTH_CASTING = 24
_GET_WITHIN = 2.5
"""Nearer than the arm reaches, so that the drop is a step away."""


def collect(pilot: Pilot, call: Collect, job: Job) -> Ticks[str]:
    drops = harvest_of(pilot.game, call.block).drops
    target = job.fix_target(count_of(pilot.view, drops), call.count)
    digger = _Digger(pilot, job, call.block, drops)

    def is_done() -> bool:
        left = target - count_of(pilot.view, drops)
        job.report(call.count - left, call.count, digger.note)
        digger.pickup.lying()
        return left <= 0

    yield from take_water_back(pilot, job)
    with pilot.claims.holding(_TOPIC):
        while not is_done():
            work = digger.work(target - count_of(pilot.view, drops))
            yield from until(lambda: is_done() or digger.is_beaten(), work)
    return f"collected {call.count} {call.block}"


@dataclass(frozen=True, slots=True)
class _OffLimits:
    """Servers protect whole regions, such as the spawn, so each refusal doubles the berth."""

    given_up: frozenset[BlockPos]
    refused: frozenset[BlockPos]

    def __contains__(self, block: Any) -> bool:
        berth = min(2 ** len(self.refused), _WIDEST_BERTH)
        return block in self.given_up or any(
            max(abs(block[0] - x), abs(block[2] - z)) < berth for x, _, z in self.refused
        )


class _Digger:
    def __init__(self, pilot: Pilot, job: Job, name: str, drops: frozenset[str]) -> None:
        self.note = ""
        self.pickup = Pickup(pilot, drops)
        self._pilot = pilot
        self._job = job
        self._name = name
        self._drops = drops
        self._prospector = Prospector(pilot.view, pilot.config, marks_of(pilot).trees)
        self._given_up: set[BlockPos] = set()
        self._trouble = ""
        self._setbacks = 0
        self._began = pilot.percept.tick
        self._dug = 0
        self._aim: BlockPos | None = None

    def is_beaten(self) -> bool:
        """A mate was first to claim what it is going for. The route decides which block that is."""
        if self.note == _ON_THE_WAY:
            for block in triples(self._pilot.journey.targets):
                self._go_for(block)
        return self._aim is not None and bool(self._pilot.claims.holder(self._aim))

    def _go_for(self, block: BlockPos) -> None:
        pilot, claims = self._pilot, self._pilot.claims
        if claims.in_a_team and block != self._aim and block not in claims.mine(_TOPIC):
            claims.take(_TOPIC, patch_at(pilot.game, pilot.map, block))
        self._aim = block

    def work(self, left: int) -> Ticks[None]:
        """One piece of work: a block dug, a drop fetched, or a journey."""
        coming, self._aim = self.pickup.coming(), None
        if coming < left:
            blocks = diggable_now(self._pilot.view, self._name)
            if blocks <= BUCKETS.keys():
                yield from self._fill(blocks)
                return
            require_room(self._pilot, self._drops)
            if (block := self._at_hand(blocks)) or not coming:
                yield from self._dig_or_go(block, blocks)
                return
        self.note = "picking up"
        # A drop is worth about as long as it took to get.
        spent = (self._pilot.percept.tick - self._began) / max(self._dug, 1)
        yield from self.pickup.fetch_one(max(spent, _LEAST_WORTH_TICKS))

    def _dig_or_go(self, block: BlockPos | None, blocks: frozenset[str]) -> Ticks[None]:
        if block is None and "obsidian" in blocks and (yield from self._cast(blocks)):
            return
        candidates = [block] if block else (yield from self._search(blocks))
        try:
            if block is None:
                self.note = _ON_THE_WAY
                goal = Reach(candidates, _GET_WITHIN if not self._setbacks else REACH)
                block = candidates[(yield from travel(self._pilot, goal, keep=self._drops))]
            self.note = "digging"
            self._go_for(block)
            yield from underpin(self._pilot, block, keep=self._drops)
            whither = partial(self._whither, block)
            yield from dig_on_the_move(self._pilot, block, whither, self._drops)
        except Failure as failure:
            if failure.code == Code.CROWDED and block in relied_on(self._pilot):
                yield STAND
            else:
                self._give_up([block] if block else candidates, failure)
        else:
            self._setbacks = 0
            self._dug += 1
            self.pickup.expect(block)
            tell_of_source(self._pilot, self._name, block)

    def _give_up(self, blocks: list[BlockPos], failure: Failure) -> None:
        self._given_up.update(blocks)
        self._trouble = failure.reason
        self._setbacks += 1
        if self._setbacks >= _SETBACKS or failure.code == Code.WRONG_GAME_MODE:
            raise failure

    def _fill(self, fluid: frozenset[str]) -> Ticks[None]:
        if count_of(self._pilot.view, ["bucket"]) > 1:
            require_room(self._pilot, self._drops)
        sources = yield from self._search(fluid)
        self.note = "filling a bucket"
        try:
            yield from fill_bucket(self._pilot, sources)
        except Failure as failure:
            self._give_up(sources, failure)

    def _cast(self, obsidian: frozenset[str]) -> Ticks[bool]:
        """Make some, if it carries water and no obsidian is about as near as the lava."""
        pilot, eye = self._pilot, self._pilot.percept.body.eye
        if not count_of(pilot.view, [BUCKETS["water"]]):
            return False
        found = yield from self._look(frozenset(("lava",)))
        if not (lavas := [each for each in found if is_shallow(pilot, each)]):
            return False
        farthest = math.dist(eye, lavas[0]) + _WORTH_CASTING
        if any(math.dist(eye, each) < farthest for each in (yield from self._look(obsidian))):
            return False
        self.note = "casting"
        try:
            yield from cast_obsidian(pilot, self._job, lavas)
        except Failure as failure:
            yield from take_water_back(pilot, self._job)
            self._give_up(lavas[: _CANDIDATES // 4], failure)
        return True

    def _whither(self, block: BlockPos) -> Vec3:
        """To a drop on this level, or else to where the next will fall."""
        feet = self._pilot.percept.body.position[1]
        drops = (drop.position for drop in self.pickup.lying())
        return next((at for at in drops if -0.6 < at[1] - feet < 2.2), centre_of(block))

    def _avoided(self) -> Container[BlockPos]:
        pilot = self._pilot
        others = pilot.claims.their_cells() | relied_on(pilot)
        return _OffLimits(others.union(self._given_up, marks_of(pilot).built), self._refusals())

    def _refusals(self) -> frozenset[BlockPos]:
        """Those of the blocks that it is after."""
        pilot = self._pilot
        wanted = wild_mask(pilot.game, wild_blocks(pilot.game, self._name))
        return frozenset(at for at in marks_of(pilot).refused if wanted[pilot.map.block_at(*at)])

    def _at_hand(self, blocks: frozenset[str]) -> BlockPos | None:
        pilot, body = self._pilot, self._pilot.percept.body
        if not body.on_ground:
            return None
        near = self._prospector.nearest(
            pilot.map, blocks, body.eye, 12, REACH + 0.5, self._avoided()
        )
        # From the bottom of a column up, so that drops fall and a tree keeps its crown to the last.
        above = {beside(each, Face.UP) for each in near if each[1] >= body.block[1]}
        return next(filter(self._is_handy, sorted(near, key=above.__contains__)), None)

    def _is_handy(self, block: BlockPos) -> bool:
        pilot = self._pilot
        under = pilot.map.block_at(*beside(block, Face.DOWN))
        is_floor = block[1] < pilot.percept.body.block[1]
        if is_floor and not pilot.game.blocks.full_cube[under]:
            return False
        return sight_of(pilot, block) is not None

    def _look(self, blocks: frozenset[str]) -> Ticks[list[BlockPos]]:
        pilot = self._pilot
        look = partial(self._prospector.nearest, pilot.map.frozen(), blocks, pilot.percept.body.eye)
        return pilot.think(partial(look, _CANDIDATES, SEARCH_RADIUS, self._avoided()))

    def _search(self, blocks: frozenset[str]) -> Ticks[list[BlockPos]]:
        pilot = self._pilot
        self.note = "looking"
        patience = pilot.percept.tick + _ARRIVAL_TICKS
        while True:
            known = len(pilot.map.columns)
            if found := (yield from self._look(blocks)):
                return found
            may_come_free = pilot.claims.theirs(topic=_TOPIC) and pilot.percept.tick < patience
            if not ((yield from _more_map(pilot, known, patience)) or may_come_free):
                break
        if trouble := marks_of(pilot).last_refusal if self._refusals() else self._trouble:
            raise Failure(Code.NO_PATH, f"cannot get at any {self._name} nearby: {trouble}")
        raise Failure(Code.NOT_FOUND, f"there is no natural {self._name} in view")


def _more_map(pilot: Pilot, known: int, until_tick: int) -> Ticks[bool]:
    """Whether chunks are still arriving, as they are after a login."""
    for _ in range(20):
        yield WAIT
    return len(pilot.map.columns) > known and pilot.percept.tick < until_tick

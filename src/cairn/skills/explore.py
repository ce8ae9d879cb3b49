"""Covering new ground, over the surface or through the rock."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from cairn.game.geometry import BlockPos, block_of
from cairn.manoeuvres.ending import until
from cairn.manoeuvres.hands import marks_of
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks, adapted
from cairn.manoeuvres.travel import NO_WAY_THERE, travel
from cairn.navigation.deposits import Prospector, wild_mask
from cairn.navigation.exposure import ores_are_false, ores_are_hidden
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.frontier import Frontier
from cairn.navigation.geology import best_height, mining_heights
from cairn.navigation.goals import Near
from cairn.navigation.herds import Quarry, herd, quarries_of
from cairn.navigation.livestock import is_livestock
from cairn.skills.branching import branch_mine
from cairn.skills.job import Job
from cairn.skills.leads import (
    HEADING,
    ground_of_mates,
    nearest_lead,
    outlook_from,
    tell_of_ground,
    tell_of_source,
)
from cairn.skills.preconditions import sought
from cairn.skills.wear import require_pickaxe
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Explore
from cairn.world.view import View

_SIGHT = 90.0
"""Less than `collect` and `obtain` see, so that they find whatever has turned up."""
_MOB_SIGHT = 40.0
"""Less than a hunt ranges by default."""
_LOOK_TICKS = 20
_NEAR_ENOUGH = 6.0
_DEAD_ENDS = 4
_LONGEST_LEAD = 400.0

_frontiers: WeakKeyDictionary[Pilot, dict[str, Frontier]] = WeakKeyDictionary()
_leads_tried: WeakKeyDictionary[Pilot, set[BlockPos]] = WeakKeyDictionary()


def explore(pilot: Pilot, call: Explore, job: Job) -> Ticks[str]:
    """The checkpoint's target is the distance covered so far."""
    blocks = sought(pilot.view, call.block)
    lookout = _Lookout(pilot, blocks, quarries_of(pilot.game, call.block))
    found = yield from lookout.look_now()
    way, last = _way(pilot, job, call.block, blocks), pilot.percept.body.position
    covered = float(job.state.target)

    def is_over() -> bool:
        nonlocal covered, last, found
        if (stride := math.dist(last[::2], pilot.percept.body.position[::2])) >= 1:
            covered, last = covered + stride, pilot.percept.body.position
        job.state = replace(job.state, target=int(covered))
        job.report(int(covered), call.distance, "exploring")
        found = lookout.glance()
        return bool(found) or covered >= call.distance

    if not found and covered < call.distance:
        yield from until(
            is_over, adapted(way, lambda it: replace(it, waiting=it.waiting or lookout.is_busy))
        )
    if found := found or (yield from lookout.look_now()):
        tell_of_source(pilot, call.block, found)
        return "found {} at {} {} {}".format(call.block, *found)
    ending = f"in {covered:.0f} blocks of exploring"
    if covered < call.distance:
        ending += ", and no new ground is left"
    if call.block or not covered:
        raise Failure(Code.NOT_FOUND, f"no natural {call.block or 'ground'} turned up {ending}")
    return f"covered new ground {ending}"


def _way(pilot: Pilot, job: Job, name: str, blocks: frozenset[str]) -> Ticks[None]:
    start = job.fix_anchor(pilot.percept.body.block)
    best, heights = best_height(blocks), mining_heights(pilot.view)
    if best is not None and heights and _is_blind(pilot):
        require_pickaxe(pilot.view)
        if pilot.percept.body.in_water:
            yield from _roam(pilot, name, start, until_ashore=True)
        yield from branch_mine(pilot, job, max(heights[0], min(best, heights[-1])))
    else:
        yield from _roam(pilot, name, start)


def _is_blind(pilot: Pilot) -> bool:
    """The map does not tell where buried ores lie."""
    where = pilot.game, pilot.map, pilot.percept.body.position
    return pilot.config.navigation.fair_sight or ores_are_false(*where) or ores_are_hidden(*where)


def _follow_leads(pilot: Pilot, name: str, sight: int) -> Ticks[None]:
    """Go where mates have found it. Coming into sight of it ends the skill."""
    tried = _leads_tried.setdefault(pilot, set())
    radius = _MOB_SIGHT / 2 if quarries_of(pilot.game, name) else 16.0 * max(1, sight - 1)
    while lead := nearest_lead(pilot, name, tried, _LONGEST_LEAD):
        with suppress(Failure):
            yield from travel(pilot, Near(lead.block, radius))
        tried.add(lead.block)


def _roam(pilot: Pilot, name: str, start: BlockPos, *, until_ashore: bool = False) -> Ticks[None]:
    dimension = pilot.percept.realm.dimension
    frontier = _frontiers.setdefault(pilot, {}).setdefault(dimension, Frontier())
    dead_ends, claims, claimed = 0, pilot.claims, 0

    def is_ashore() -> bool:
        body = pilot.percept.body
        return until_ashore and body.on_ground and not body.in_water

    def must_think_again() -> bool:
        if pilot.percept.tick % _LOOK_TICKS == 0:
            frontier.look_round(pilot.map, pilot.percept.body.block)
            tell_of_ground(pilot, name, frontier.sight)
            if not until_ashore and nearest_lead(pilot, name, _leads_tried[pilot], _LONGEST_LEAD):
                return True
        return is_ashore() or len(claims.mine(HEADING)) < claimed

    while not is_ashore():
        if not until_ashore:
            frontier.look_round(pilot.map, pilot.percept.body.block)
            yield from _follow_leads(pilot, name, frontier.sight)
        here = pilot.percept.body.block
        frontier.look_round(pilot.map, here)
        headings = claims.theirs(topic=HEADING)
        theirs = ground_of_mates(pilot, name)
        choose = partial(frontier.next_spot, pilot.game, pilot.map.frozen(), here, start, theirs)
        if (spot := (yield from pilot.think(choose))) is None:
            return
        outlook = outlook_from(spot, frontier.sight)
        if not (claims.theirs(topic=HEADING) - headings).isdisjoint(outlook):
            continue  # A mate has set off that way meanwhile.
        try:
            with claims.holding(HEADING, outlook):
                claimed = len(claims.mine(HEADING))
                if (yield from until(must_think_again, travel(pilot, Near(spot, _NEAR_ENOUGH)))):
                    continue
            dead_ends = 0
        except Failure as failure:
            dead_ends += 1
            if failure.code not in NO_WAY_THERE or dead_ends == _DEAD_ENDS:
                raise
        frontier.shun(spot)
        yield STAND


class _Lookout:
    """Searches the map off the tick's thread, while the bot goes on."""

    def __init__(self, pilot: Pilot, blocks: frozenset[str], quarries: frozenset[Quarry]) -> None:
        self._pilot = pilot
        self._blocks = blocks
        self._quarries = quarries
        self._prospector = Prospector(pilot.view, pilot.config)
        self._search: Future[BlockPos | None] | None = None
        self._due = 0

    @property
    def is_busy(self) -> bool:
        return self._search is not None

    def look_now(self) -> Ticks[BlockPos | None]:
        if (mob := self._mob()) or not self._blocks:
            return mob
        return (yield from self._pilot.think(self._look()))

    def _mob(self) -> BlockPos | None:
        view, config = self._pilot.view, self._pilot.config
        mobs = herd(view.percept, self._quarries, _MOB_SIGHT)
        wild = (mob for mob in mobs if not is_livestock(view, config, mob))
        free = (mob for mob in wild if not self._pilot.claims.holder(mob.id))
        return next((block_of(mob.position) for mob in free), None)

    def glance(self) -> BlockPos | None:
        tick = self._pilot.percept.tick
        if tick % _LOOK_TICKS == 0 and (mob := self._mob()):
            return mob
        if self._search is not None and self._search.done():
            search, self._search, self._due = self._search, None, tick + _LOOK_TICKS
            return search.result()
        if self._blocks and self._search is None and tick >= self._due:
            self._search = self._pilot.start_thinking(self._look())
        return None

    def _look(self) -> Callable[[], BlockPos | None]:
        pilot = self._pilot
        refused = pilot.claims.their_cells() | marks_of(pilot).refused
        return partial(self._nearest, pilot.view.frozen(), refused)

    def _nearest(self, view: View, refused: frozenset[BlockPos]) -> BlockPos | None:
        eye = view.percept.body.eye
        if wild_mask(view.game, self._blocks).any():
            found = self._prospector.nearest(view.map, self._blocks, eye, 1, _SIGHT, refused)
        else:
            wanted = view.game.blocks.mask(self._blocks)
            found = nearest_blocks(view.game, view.map, wanted, eye, 1, _SIGHT)
        return found[0] if found else None

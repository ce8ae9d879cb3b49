"""The skill: builds from the world as it is, until nothing more can be done."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from cairn.manoeuvres.digging import dig
from cairn.manoeuvres.hands import marks_of, wait_for
from cairn.manoeuvres.pilot import Pilot, Ticks, adapted
from cairn.manoeuvres.travel import travel
from cairn.memory import sites
from cairn.navigation.goals import Reach
from cairn.navigation.rules import natural_states
from cairn.schematics.library import find_design
from cairn.skills.building.approach import come_to, go_to_the_edge
from cairn.skills.building.commission import Commission, commission
from cairn.skills.building.fetching import scaffold_to_fetch, stock_of, take_a_load
from cairn.skills.building.inspection import inspect
from cairn.skills.building.mates import mates_of
from cairn.skills.building.needs import Need
from cairn.skills.building.planning import Halt, Planner, Situation
from cairn.skills.building.scaffolding import Scaffolding
from cairn.skills.building.site import Chore
from cairn.skills.building.supplies import SCAFFOLD, in_words, scaffold_for, spare_blocks
from cairn.skills.building.turns import Turns
from cairn.skills.building.visits import Visit
from cairn.skills.building.working import await_answers, do, foothold_of, go
from cairn.skills.crowding import give_way
from cairn.skills.job import Job
from cairn.skills.stores.chests import known_chests, look_into
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import BuildFromSchematic
from cairn.world.board import Find

T = TypeVar("T")

_MISHAPS = (
    *(Code.STUCK, Code.NO_PATH, Code.OUT_OF_REACH, Code.OUT_OF_SIGHT, Code.OBSTRUCTED),
    *(Code.TIMEOUT, Code.BUSY, Code.MISSING_ITEM, Code.SERVER_REFUSED, Code.PROTECTED),
    *(Code.PREEMPTED, Code.UNBREAKABLE, Code.NO_CHEST, Code.UNSAFE, Code.CROWDED),
)
_MOST_MISHAPS = 24
"""In a row."""
_MOST_REFUSALS = 8

_log = logging.getLogger(__name__)


def build_from_schematic(pilot: Pilot, call: BuildFromSchematic, job: Job) -> Ticks[str]:
    """With a `target` in its checkpoint it leaves out what it lacks, instead of stopping for it."""
    yield from pilot.think(partial(find_design, pilot.config.building, call.file))
    unopened = [chest.block for chest in known_chests(pilot) if chest.contents is None]
    for block in unopened:
        try:
            yield from look_into(pilot, block)
        except Failure as failure:
            if failure.code not in _MISHAPS or failure.code == Code.CROWDED:
                raise
    basis = pilot.view.frozen(), pilot.config, pilot.memory, call, job.state
    order = yield from pilot.think(partial(commission, *basis))
    if unopened and not job.state.anchor:
        order.announce(pilot.view, pilot.say)
    job.state = replace(job.state, anchor=order.site.blueprint.anchor)
    if call.survey:
        return f"chose {order.title()}"
    builder, deaths = _Builder(pilot, job, order, call.rotation), pilot.percept.body.deaths
    try:
        yield from adapted(builder.build(), builder.scaffolding.watch)
        return (yield from builder.hand_over())
    finally:
        builder.turns.end()
        if pilot.percept.body.deaths > deaths and pilot.claims.in_a_team:
            builder.scaffolding.abandon()


class _Builder:
    def __init__(self, pilot: Pilot, job: Job, order: Commission, rotation: int) -> None:
        self._pilot, self._job, self._site, self._title = pilot, job, order.site, order.title()
        blueprint = self._blueprint = order.site.blueprint
        self._share = order.site.share
        # Under the design's own name, a part would pass for an unfinished build for ever.
        name = order.name if self._share.count == 1 else self._title
        record = sites.Site(name, blueprint.anchor, rotation)
        self.scaffolding = Scaffolding(pilot, job, order.site, record)
        self.turns = Turns(pilot)
        self._planner = Planner(self._site, pilot.config.navigation.max_drop)
        self._bill = self._share.supplied.bill()
        """For what was still to do at the last visit."""
        self._total = self._bill.total()
        self._mishaps = self._deeds = 0
        self._refused = frozenset(marks_of(pilot).refused)
        self._site.ours |= marks_of(pilot).stations
        self._ground_like = blueprint.solid & natural_states(pilot.game)[blueprint.states]

    def build(self) -> Ticks[None]:
        planner = self._planner
        yield from come_to(self._pilot, self._blueprint, self._bill)
        began = -1
        while True:
            halt = self._halt = yield from self._work()
            if halt == Halt.BURIED:
                yield from self._trying(self._tunnel())
                continue
            if halt == Halt.DONE and self._share.goes_on:
                return (yield from self._make_room())
            deeds = self._deeds
            if halt != Halt.DONE and (yield from self._fetch(halt)):
                continue
            yield from self._tidy()
            if halt == Halt.OUT_OF_SCAFFOLD and self._job.state.target:
                planner.scaffold_is_scarce = began == deeds
            elif began == deeds or halt == Halt.OUT_OF_ITEMS:
                break
            # What could not be reached may be, now that the scaffolding is down.
            began = self._deeds
            planner.agenda.start_afresh()
        yield from self._leave()

    def _work(self) -> Ticks[Halt]:
        while True:
            plan = yield from self._plan(self._planner.next_visit)
            if isinstance(plan, Halt) and plan != Halt.HELD_UP:
                return plan
            yield from self._follow(plan)

    def _tidy(self) -> Ticks[None]:
        while self.scaffolding.standing() and (
            plan := (yield from self._plan(self._planner.next_tidying))
        ):
            yield from self._follow(plan)
        self.turns.stand_down()
        yield from self.scaffolding.pick_up(self._spare[0])

    def _follow(self, plan: Visit | Halt) -> Ticks[None]:
        if isinstance(plan, Visit):
            return (yield from self._trying(self._pay(plan)))
        if self.turns.holds_up(self._planner.agenda.promised):
            yield from self._leave()
        yield from self.turns.wait()
        self._planner.forgive()
        self._job.still_going()

    def _make_room(self) -> Ticks[None]:
        """It stays where it is for the next layers, unless a mate has to build there."""
        here = foothold_of(self._pilot)
        if here is None or not self._planner.agenda.promised.isdisjoint(here.column()):
            yield from self._leave()

    def _leave(self) -> Ticks[None]:
        """By its own ways, for navigation does not dig scaffolding that has fittings beside it."""
        yield from self._trying(self._pay((yield from self._plan(self._planner.way_out))))
        self.turns.stand_down()

    def _plan(self, question: Callable[[Situation], T]) -> Ticks[T]:
        pilot = self._pilot
        while not (yield from wait_for(lambda: foothold_of(pilot))):
            yield from self._trying(go_to_the_edge(pilot, self._blueprint, self._bill))
            self._note_mishap(Failure(Code.STUCK, "there is no ground to work from"))
        start = foothold_of(pilot)
        assert start is not None
        view, scaffold = pilot.view.frozen(), self.scaffolding.standing()
        coming = stock_of(pilot) if self._job.state.target else None
        mates, patient = mates_of(pilot, self.scaffolding.of_mates()), self.turns.is_patient
        mates = mates if patient else mates.gone()
        stations = pilot.claims.discoveries.of(Find.STATION, pilot.percept.realm.dimension)
        self._site.ours.update(station.block for station in stations)
        self._require_leave()

        def think() -> T:
            self._bill = self._site.bill(self._site.chores(view.map, scaffold))
            carried, self._spare = view.percept.inventory.totals(), spare_blocks(view, self._bill)
            supplies = carried, coming, self._spare
            return question(Situation(view.map, start, scaffold, *supplies, mates, patient))

        answer = yield from pilot.think(think)
        self.turns.note_progress(self._planner.agenda.chores_left)
        self._spare_the_work()
        self._job.report(self._total - self._bill.total(), self._total, self._title)
        return answer

    def _pay(self, visit: Visit) -> Ticks[None]:
        pilot, scaffold = self._pilot, self.scaffolding.standing()
        here = visit.places[-1]
        chores = iter(visit.chores)
        chore = next(chores, None)
        try:
            self.turns.set_out(visit)
            yield from go(pilot, visit.start, visit.legs, self._spare[0])
            self.turns.arrive(visit)
            while chore is not None:
                self.turns.require((chore.cell, here.block))
                yield from do(pilot, here, chore)
                self._mishaps = 0
                if not chore.is_prop and chore.cell not in scaffold:
                    self._note_deed(chore)
                chore = next(chores, None)
        except Failure as failure:
            self._planner.note_failure(here, None if self.turns.excuses(failure) else chore)
            raise

    def _note_deed(self, chore: Chore) -> None:
        if chore.need == Need.PLACE:
            self._site.ours.add(chore.cell)
        self._site.tries[chore.cell] += 1
        self._deeds += 1
        self._job.still_going()

    def _trying(self, work: Ticks[object]) -> Ticks[None]:
        try:
            yield from work
        except Failure as failure:
            self._note_mishap(failure)

    def _note_mishap(self, failure: Failure) -> None:
        _log.debug("mishap: %s", failure.reason)
        self._mishaps += 1
        if failure.code not in _MISHAPS or self._mishaps > _MOST_MISHAPS:
            raise failure

    def _require_leave(self) -> None:
        """A few refusals may be mobs that stepped in at the last moment."""
        marks = marks_of(self._pilot)
        if len(marks.refused - self._refused) >= _MOST_REFUSALS:
            raise Failure(Code.SERVER_REFUSED, marks.last_refusal)

    def _spare_the_work(self) -> None:
        world, built = self._pilot.map, marks_of(self._pilot).built
        cells = self._blueprint.cells(self._ground_like)
        built.update(cell for cell, state in cells if world.block_at(*cell) == state)

    def _fetch(self, halt: Halt) -> Ticks[bool]:
        """True if it has come back with something, or is to try again."""
        pilot, urgent = self._pilot, halt == Halt.OUT_OF_SCAFFOLD
        before = pilot.percept.inventory.totals()
        props = scaffold_to_fetch(pilot, self._site, self._spare[1], urgent=urgent)
        if not (props if urgent else (self._bill - before) & stock_of(pilot)):
            return False
        yield from self._leave()
        self._job.still_going()
        self._job.report(self._job.progress.done, self._total, "fetching")
        try:
            yield from take_a_load(pilot, self._site, self.scaffolding.standing(), props)
        except Failure as failure:
            self._note_mishap(failure)
            if failure.code == Code.CROWDED:
                yield from give_way(pilot)
                return True
        gained = bool(pilot.percept.inventory.totals() - before)
        yield from come_to(self._pilot, self._blueprint, self._bill)
        return gained

    def _tunnel(self) -> Ticks[None]:
        cells = self._planner.buried
        cell = cells[(yield from travel(self._pilot, Reach(cells), keep=self._bill))]
        self._site.tries[cell] += 1
        yield from dig(self._pilot, cell)
        self._planner.agenda.start_afresh()

    def hand_over(self) -> Ticks[str]:
        pilot, halt = self._pilot, self._halt

        if not (yield from await_answers(pilot)):
            raise Failure(Code.TIMEOUT, "the server has not answered for the last blocks")
        scaffold, theirs = self.scaffolding.standing(), self.scaffolding.of_mates()
        if self._share.count == 1:
            scaffold |= theirs
        found = inspect(self._share.blueprint, pilot.map, scaffold, theirs)
        if self._share.goes_on and halt == Halt.DONE:
            return f"built {self._title}: {found.right} of {found.total} blocks right so far"
        where = self._title
        lacking = self._bill - pilot.percept.inventory.totals()
        if halt == Halt.OUT_OF_SCAFFOLD:
            lacking[f"{SCAFFOLD} for scaffolding"] = scaffold_for(self._blueprint)
        self.scaffolding.close(finished=not lacking)
        for line in () if halt != Halt.DONE else (*found.faults, *found.blemishes):
            _log.info("%s", line)
        if not found.faults:
            return f"built {where}: {found.in_words()}"
        if lacking:
            raise Failure(
                Code.MISSING_ITEM, f"{where} lacks {in_words(lacking)}; {found.in_words()}"
            )
        raise Failure(Code.INCOMPLETE, f"{where} is incomplete: {found.in_words()}")

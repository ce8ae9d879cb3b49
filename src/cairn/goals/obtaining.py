"""Runs `obtain`: plans afresh after each step, from what the inventory really holds."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from cairn.game.geometry import BlockPos
from cairn.goals.bill import Want, plan_tasks
from cairn.goals.course import held_for
from cairn.goals.crew import Waits
from cairn.goals.dispatch import Surroundings
from cairn.goals.precautions import with_gear
from cairn.goals.recovery import GivenUp, Setbacks
from cairn.goals.remedies import search_for
from cairn.goals.schedule import skills_for
from cairn.goals.siting import way_to_workplace
from cairn.goals.sources import sources_of
from cairn.goals.survey import Survey
from cairn.goals.tasks import Task
from cairn.goals.trips import MobTrip, Trip
from cairn.navigation.deposits import lies_in_nature
from cairn.skills.furnaces import FURNACE, cooking_in, is_lit
from cairn.skills.rubbish import at_risk
from cairn.skills.stations import find_station
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import FOOD, members, parts_of
from cairn.vocabulary.outcome import Checkpoint, Failure, Outcome
from cairn.vocabulary.skills import Collect, Goto, Obtain, Skill, Smelt
from cairn.world.view import View

_UNAVAILABLE = (Code.NOT_FOUND, Code.NO_PATH, Code.UNSAFE)
_HINDERED = (Code.STUCK, Code.OBSTRUCTED)
_NOT_THIS_SOURCE = (*_UNAVAILABLE, Code.NOT_NOW, Code.NO_CHEST, Code.NOT_ALLOWED)
_FRUITLESS = 12
"""Hunts in a row that bring nothing, after which the kind is given up."""


class Obtaining:
    def __init__(
        self,
        surroundings: Surroundings,
        setbacks: Setbacks,
        run: Callable[[Skill, Checkpoint], Waits[Outcome]],
        *,
        kept: Mapping[str, int] | None = None,
        unasked: bool = False,
    ) -> None:
        """So many of each `kept` item are not to be spent."""
        self._surroundings = surroundings
        self._setbacks = setbacks
        self._run = run
        self._survey = Survey(surroundings.config, surroundings.memory, kept, unasked=unasked)
        self._wants: list[Want] = []
        self._later: list[Want] = []
        self._furnaces: dict[str, Checkpoint] = {}
        """By product: what has been left cooking."""
        self._way_to_workplace: list[BlockPos] | None = None
        """What is left of it. It is taken once."""
        self._in_vain: Failure | None = None
        """How a search ended that found nothing. There is no second one."""
        self._claimed: set[str] = set()
        self._fruitless: Counter[Trip] = Counter()

    @staticmethod
    def target_of(call: Obtain, resume: Checkpoint, view: View) -> int:
        return resume.target or call.count + (held_for(view, call) if call.more else 0)

    def until(self, name: str, target: int, later: Sequence[Obtain] = ()) -> Waits[None]:
        """The materials for the `later` steps are fetched on the same trips."""
        view = yield from self._surroundings.fresh()
        self._wants = _wants_of(view, name, target)
        self._later = [
            want
            for step in later
            for want in _wants_of(view, step.item, self.target_of(step, Checkpoint(), view))
        ]
        while any(count_of(view, want.items) < want.target for want in self._wants):
            yield from self._advance(view)
            view = yield from self._surroundings.fresh()
        # The next step would not know of furnaces that were loaded for it.
        for product, state in list(self._furnaces.items()):
            if count := sum(each.items for each in cooking_in(state)):
                raw = min(view.game.recipes.smelting_into(product))
                yield from self._take(Smelt(item=raw, count=count), view)
                view = yield from self._surroundings.fresh()

    def _plan(self, view: View) -> list[Task]:
        def plan(gear: Sequence[Want]) -> list[Task]:
            wants = [*gear, *self._wants]
            return plan_tasks(view, self._survey, wants, self._furnaces, self._later)

        return with_gear(view, self._surroundings.config, plan)

    def _advance(self, view: View) -> Waits[None]:
        tasks = self._plan(view)
        step = self._next_step(view, tasks)
        source = tasks[0].source
        trip = source if isinstance(source, Trip) and not isinstance(step, Goto) else None
        had = count_of(view, [tasks[0].item])
        try:
            yield from self._claim(view, tasks)
            if isinstance(trip, MobTrip) and not trip.in_view(view, self._survey):
                raise Failure(Code.NOT_FOUND, f"there is no {trip.mob} in view for {trip.item}")
            yield from self._take(step, view)
        except GivenUp:
            raise
        except Failure as failure:
            if failure.code == Code.NOT_FOUND and (yield from self._furnace_came_free(tasks)):
                return
            if trip and trip.sought and failure.code == Code.NOT_FOUND:
                yield from self._look_further(trip, step, failure)
            elif trip and failure.code in _NOT_THIS_SOURCE:
                self._survey.ruled_out[trip] = failure
            elif failure.code == Code.MISSING_ITEM:
                self._setbacks.note(step, failure, view)
            elif isinstance(step, Goto) and failure.code in (*_UNAVAILABLE, *_HINDERED):
                self._way_to_workplace = []
            else:
                raise
        else:
            if isinstance(trip, MobTrip):
                view = yield from self._surroundings.fresh()
                self._count_fruit(trip, step, count_of(view, [trip.item]) > had)

    def _furnace_came_free(self, tasks: list[Task]) -> Waits[bool]:
        """One that burns on empty is free sooner than the makings of a new one can be found."""
        view = yield from self._surroundings.fresh()
        block = find_station(view, FURNACE)
        is_wanted = any(task.item == FURNACE for task in tasks)
        if not (is_wanted and block and is_lit(view, block)):
            return False
        deadline = view.percept.tick + view.game.recipes.burn_ticks("coal")
        while is_lit(view, block) and view.percept.tick < deadline:
            yield from self._surroundings.pause()
            view = yield from self._surroundings.fresh()
        return not is_lit(view, block)

    def _count_fruit(self, trip: MobTrip, step: Skill, gained: bool) -> None:
        """A server may have switched loot off, and its animals should not all die of that."""
        self._fruitless[trip] = 0 if gained else self._fruitless[trip] + 1
        if self._fruitless[trip] >= _FRUITLESS:
            reason = f"{_FRUITLESS} times, {step.name()} {trip.mob} brought no {trip.item}"
            self._survey.ruled_out[trip] = Failure(Code.NOT_FOUND, reason)

    def _claim(self, view: View, tasks: list[Task]) -> Waits[None]:
        """The skills throw away nothing that was collected, so collect what is here already."""
        risky = at_risk(view.percept.inventory) - self._claimed
        self._claimed |= risky
        wanted = Counter({item: want.target for want in self._wants for item in want.items})
        needed = sum((task.used for task in tasks), wanted)
        for item in sorted(risky & needed.keys()):
            if lies_in_nature(view.game, item):
                kept = min(needed[item], count_of(view, [item]))
                yield from self._run(Collect(block=item), Checkpoint(target=kept))

    def _look_further(self, trip: Trip, step: Skill, failure: Failure) -> Waits[None]:
        """Explore, unless a new plan makes do with what is in view."""
        view = yield from self._surroundings.fresh()
        if not any(task.source == trip for task in self._plan(view)):
            self._setbacks.note(step, failure, view)
            return
        name = self._anything_like(view, trip)
        try:
            if self._in_vain:
                raise self._in_vain
            start = view.percept.body.position
            yield from self._run(search_for(view, name), Checkpoint())
            view = yield from self._surroundings.fresh()
            # One herd after another is progress, but not finding at once what the step could not.
            if not isinstance(trip, MobTrip) or math.dist(start, view.percept.body.position) < 2:
                self._setbacks.note(step, failure, view)
        except GivenUp:
            raise
        except Failure as in_vain:
            if in_vain.code not in (*_UNAVAILABLE, Code.NOT_ALLOWED):
                raise
            self._in_vain = in_vain
            alike = members(view.game, "logs") if name == "logs" else ()
            for source in (trip, *(each for log in alike for each in sources_of(view.game, log))):
                self._survey.ruled_out[source] = in_vain

    def _anything_like(self, view: View, trip: Trip) -> str:
        """What to look for, where another kind of tree or animal would do as well."""
        game = view.game
        if trip.item in members(game, "logs") and not self._survey.nearest(view, "logs"):
            return "logs"
        for_food = any(want.items == members(game, FOOD) for want in self._wants)
        has_failed = any(isinstance(each, MobTrip) for each in self._survey.ruled_out)
        is_meat = game.recipes.smelted(trip.item) in members(game, FOOD)
        return FOOD if for_food and is_meat and not has_failed else trip.sought

    def _next_step(self, view: View, tasks: list[Task]) -> Skill:
        if self._way_to_workplace is None:
            self._way_to_workplace = way_to_workplace(view, self._survey, tasks) or None
        if self._way_to_workplace:
            x, y, z = self._way_to_workplace.pop(0)
            return Goto(x=x, y=y, z=z, within=0)
        return skills_for(view, self._survey, tasks)[0]

    def _take(self, step: Skill, view: View) -> Waits[None]:
        if not isinstance(step, Smelt):
            yield from self._run(step, Checkpoint())
            return
        product = view.game.recipes.smelted(step.item) or ""
        state = self._furnaces.pop(product, Checkpoint())
        coming = count_of(view, [product]) + sum(each.items for each in cooking_in(state))
        target = coming + (0 if step.wait else step.count)
        outcome = yield from self._run(step, replace(state, target=target))
        self._furnaces[product] = outcome.state


def _wants_of(view: View, name: str, target: int) -> list[Want]:
    return [Want(members(view.game, part), target) for part in parts_of(name)]

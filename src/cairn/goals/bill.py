"""Chains backward from items to the tasks that get them, starting from what is carried."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from typing import NamedTuple

from cairn.game.recipes import Recipe
from cairn.goals.draft import Draft
from cairn.goals.firing import Firing, fuels_to_fetch
from cairn.goals.prices import Prices, obstacle_to
from cairn.goals.schedule import in_order
from cairn.goals.sources import Smelting, Source, equipment_of, inputs_of, sources_of
from cairn.goals.survey import Survey
from cairn.goals.tasks import Task
from cairn.goals.trips import Fetching, Hunt, Trip
from cairn.navigation.geology import is_underground
from cairn.skills.furnaces import FURNACE, cooking_in, idle_furnaces
from cairn.skills.stations import TABLE, find_station
from cairn.skills.stores.stock import count_of
from cairn.skills.wear import planks_carried
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import FOOD, label, members
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.world.view import View

_WORTH_A_SWORD = 3
"""Kills."""
_PLANKS_TO_SPARE = 6
_TABLE_THROUGH_ROCK = 6.0


class Want(NamedTuple):
    items: frozenset[str]
    """Any of them will do."""
    target: int
    """How many to have in all, carried or worn."""


def plan_tasks(
    view: View,
    survey: Survey,
    wants: Sequence[Want],
    furnaces: Mapping[str, Checkpoint] | None = None,
    later: Sequence[Want] = (),
) -> list[Task]:
    """What meets `wants`, and on the same trips gets the materials for the `later` ones.

    `furnaces` has what is cooking, by product.
    """
    draw_up = partial(_Bill, view, survey, wants, later, furnaces or {})
    tasks = draw_up().tasks({})
    # What would be smelted in several goes is smelted in one.
    goes = Counter(task.item for task in tasks if task.unloads)
    if batches := {
        item: sum(task.count for task in tasks if task.unloads and task.item == item)
        for item in goes
        if goes[item] > 1
    }:
        with suppress(Failure):
            tasks = draw_up().tasks(batches)
    return in_order(tasks, survey.stock(view))


class _Bill:
    def __init__(
        self,
        view: View,
        survey: Survey,
        wants: Sequence[Want],
        later: Sequence[Want],
        furnaces: Mapping[str, Checkpoint],
    ) -> None:
        self._view, self._game, self._survey = view, view.game, survey
        self._wants, self._later = wants, later
        cooking = {product: cooking_in(state) for product, state in furnaces.items()}
        burning = {
            product: [max(0, each.done_at - view.percept.tick) for each in loads]
            for product, loads in cooking.items()
        }
        self._firing = Firing(view.game, self)
        self._carried = survey.stock(view)
        loaded = Checkpoint(loaded=sum((state.loaded for state in furnaces.values()), ()))
        self.draft = Draft(
            self._carried.copy(),
            sum((chest.available for chest in survey.chests(view)), Counter()),
            Counter({product: sum(each.items for each in cooking[product]) for product in cooking}),
            burning,
            has_table=bool(self._carried[TABLE]) or _is_near_a_table(view),
            idle_furnaces=len(idle_furnaces(view, loaded)),
        )
        self.prices = self._priced()
        self.stock_only = False
        self._making: frozenset[str] = frozenset()

    def _priced(self) -> Prices:
        items = frozenset().union(*(want.items for want in (*self._wants, *self._later)))
        means = fuels_to_fetch(self._game) | {TABLE, FURNACE, "wooden_sword"}
        wanted = max(want.target - count_of(self._view, want.items) for want in self._wants)
        return Prices(self._view, self._survey, items | means, wanted, +self.draft.stored)

    def tasks(self, batches: Mapping[str, int]) -> list[Task]:
        self.draft.batches.update(batches)
        for want in self._wants:
            self._meet(want)
        for want in self._later:
            before = self.draft.copy()
            try:
                self._meet(want)
            except Failure:
                self.draft = before
                break
            # The thing itself is left to its own step.
            added = self.draft.tasks[len(before.tasks) :]
            self.draft.tasks = before.tasks + [it for it in added if it.item not in want.items]
        return self.draft.tasks

    def _meet(self, want: Want) -> None:
        spare = sum(self._carried[item] for item in want.items)
        self.take(want.items, max(0, want.target - count_of(self._view, want.items) + spare))

    def take(self, options: frozenset[str], count: int) -> Counter[str]:
        """Set aside `count` of any of `options`, adding the tasks that it takes."""
        taken: Counter[str] = Counter()
        while True:
            stock = self.draft.stock
            for item in sorted(options & stock.keys(), key=lambda each: (-stock[each], each)):
                share = min(stock[item], count - taken.total())
                stock[item] -= share
                taken[item] += share
            missing = count - taken.total()
            if not missing:
                return +taken
            if not (
                self._go_on_smelting(options, missing) or self._make_from_stock(options, missing)
            ):
                self._make_afresh(options, missing)

    def _go_on_smelting(self, options: frozenset[str], count: int) -> bool:
        """What is in a furnace comes first, and so does raw food that is carried."""
        is_food = options == members(self._game, FOOD)
        cheapest = self.prices.cheapest(options) if is_food else None
        for item in sorted(options if is_food else options & (+self.draft.cooking).keys()):
            for source in sources_of(self._game, item):
                if isinstance(source, Smelting) and not obstacle_to(
                    self._view, self._survey, source
                ):
                    begun = self.draft.cooking[item] + sum(self.draft.stock[r] for r in source.raws)
                    if begun:
                        more_to_be_had = not is_food or item == cheapest
                        self._firing.smelt(source, count if more_to_be_had else min(count, begun))
                        return True
        return False

    def _make_from_stock(self, options: frozenset[str], count: int) -> bool:
        """Make some out of what is carried alone, which is nearly free wherever it came from."""
        within_reach = self.within_reach()
        for item in sorted((options & within_reach) - self._making):
            for source in sources_of(self._game, item):
                amount = count if _covers(within_reach, source) else 0
                # A furnace is too slow to fill twice, so it waits for the rest to be dug.
                least = source.count if isinstance(source, Recipe) else count
                while amount:
                    if self.from_stock(partial(self._make, item, source, amount)):
                        return True
                    amount = amount // 2 if amount > least else 0
        return False

    def from_stock(self, work: Callable[[], object]) -> bool:
        """Do `work` if the stock alone allows it."""
        before = self.draft.copy()
        stock_only, self.stock_only = self.stock_only, True
        try:
            work()
        except Failure:
            self.draft = before
            return False
        finally:
            self.stock_only = stock_only
        return True

    def afresh(self, options: frozenset[str], count: int) -> Counter[str]:
        """Take what is only a means to an end, wherever it has to come from."""
        making, stock_only = self._making, self.stock_only
        self._making, self.stock_only = making & options, False
        try:
            return self.take(options, count)
        finally:
            self._making, self.stock_only = making, stock_only

    def within_reach(self) -> set[str]:
        """What the stock could be turned into, if there were enough of it."""
        items, known = set(+self.draft.stock), 0
        while len(items) > known:
            known = len(items)
            for item in self.prices.items:
                sources = () if item in items else sources_of(self._game, item)
                if any(_covers(items, each) for each in sources):
                    items.add(item)
        return items

    def _make_afresh(self, options: frozenset[str], count: int) -> None:
        item = self.prices.cheapest(options) or ""
        source = self.prices.source.get(item)
        if source is None or self.stock_only or item in self._making:
            reason = f"it takes {label(self._game, options)}, which the bot has no way to get"
            raise Failure(Code.NO_SOURCE, reason)
        self._make(item, source, count)

    def _make(self, item: str, source: Source, count: int) -> None:
        if obstacle := obstacle_to(self._view, self._survey, source):
            raise obstacle
        making, self._making = self._making, self._making | {item}
        try:
            match source:
                case Fetching():
                    self._fetch(source, count)
                case Trip():
                    self._go(source, count)
                case Recipe():
                    self._craft(source, count)
                case Smelting():
                    self._firing.smelt(source, count)
        finally:
            self._making = making

    def _borrow(self, options: frozenset[str]) -> None:
        """Have one of `options`, which is not used up."""
        borrowed = self.afresh(options, 1)
        self.draft.stock += borrowed

    def _fetch(self, source: Fetching, count: int) -> None:
        count = min(count, self.draft.stored[source.item])
        self.draft.stored[source.item] -= count
        self.draft.add(Task(source, source.item, count))
        if not self.draft.stored[source.item]:
            self.prices = self._priced()

    def _go(self, trip: Trip, count: int) -> None:
        for tools in equipment_of(trip):
            self._borrow(tools)
        if isinstance(trip, Hunt) and count / trip.each >= _WORTH_A_SWORD:
            self._arm()
        used = self.take(frozenset((trip.uses,)), count) if trip.uses else Counter()
        self.draft.add(Task(trip, trip.item, count, used))

    def _arm(self) -> None:
        """With a sword, if it has no weapon and one can be made on the spot."""
        swords = members(self._game, "swords")
        if not count_of(self._view, swords | members(self._game, "axes")):
            cheap = frozenset(("wooden_sword",))
            self.from_stock(lambda: self.draft.stock.update(self.take(cheap, 1)))

    def _craft(self, recipe: Recipe, count: int) -> None:
        times = ceil(count / recipe.count)
        used: Counter[str] = Counter()
        # The cheap parts first, or a furnace would burn the sticks that the ingots are for.
        inputs = inputs_of(recipe)
        for options in sorted(inputs, key=self.prices.least):
            used += self.take(options, inputs[options] * times)
        if recipe.needs_table and not self.draft.has_table:
            self._borrow(frozenset((TABLE,)))
            self.draft.has_table = True
        self.draft.add(Task(recipe, recipe.result, times * recipe.count, used))


def _is_near_a_table(view: View) -> bool:
    """Through rock, a new one is quicker than all but the nearest."""
    if is_underground(view) and planks_carried(view) >= _PLANKS_TO_SPARE:
        return find_station(view, TABLE, _TABLE_THROUGH_ROCK) is not None
    return find_station(view, TABLE) is not None


def _covers(items: set[str], source: Source) -> bool:
    """It can be made out of `items`, with no trip."""
    if isinstance(source, Trip):
        return False
    return not any(options.isdisjoint(items) for options in inputs_of(source))

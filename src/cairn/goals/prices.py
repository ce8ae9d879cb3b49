"""Roughly how many ticks each item takes, and by which source."""

import math
from collections.abc import Container, Iterator
from typing import NamedTuple

from cairn.game.game import Game
from cairn.game.recipes import Recipe
from cairn.goals.sources import (
    Smelting,
    Source,
    ancestry,
    equipment_of,
    inputs_of,
    skill_of,
    sources_of,
)
from cairn.goals.survey import Survey
from cairn.goals.trips import Fetching, Hunt, Trip
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import FOOD, members
from cairn.vocabulary.outcome import Failure
from cairn.world.view import View

_IF_CARRIED_TICKS = 1e6
_MISSING_TICKS = 1e9
_CRAFT_TICKS = 4.0
_SMELT_TICKS = 150.0
"""With its share of the fuel, and several furnaces at work."""
_FEWEST = 4
"""Even one item takes several of its parts."""


class Price(NamedTuple):
    once: float
    """Trips and tools, which cost the same however many are wanted or a recipe makes."""
    each: float = 0.0

    def of(self, count: float) -> float:
        return self.once + self.each * count


_NEVER = Price(math.inf)


def obstacle_to(view: View, survey: Survey, source: Source) -> Failure | None:
    """Why the source cannot be used here."""
    if (skill := skill_of(source).name()) in survey.forbidden:
        return Failure(Code.NOT_ALLOWED, f"it takes {skill}, which is not allowed")
    at_peace = view.percept.realm.difficulty == "peaceful"
    if (
        at_peace
        and isinstance(source, Hunt)
        and view.game.entities[source.mob].category == "hostile"
    ):
        reason = f"it takes {source.item}, and there is no {source.mob} on Peaceful"
        return Failure(Code.NO_SOURCE, reason)
    return survey.ruled_out.get(source)


def _unpacks(game: Game, source: Source) -> bool:
    """As a slime ball comes out of a slime block: it only gives back what was put in."""
    if not isinstance(source, Recipe) or len(source.ingredients) > 1:
        return False
    return any(
        frozenset((source.result,)) in inputs_of(packing)
        for options in inputs_of(source)
        for option in options
        for packing in game.recipes.making(option)
    )


class Prices:
    """The cheapest source of `wanted` of each item, if none of it were carried.

    Recipes go round in circles (ingot, block, ingot), so prices are lowered until they settle.
    """

    def __init__(
        self, view: View, survey: Survey, items: frozenset[str], wanted: int, stored: Container[str]
    ) -> None:
        self.source: dict[str, Source] = {}
        self.items = ancestry(view.game, items)
        self._prices: dict[str, Price] = {}
        self._totals: dict[str, float] = {}
        self._view, self._survey, self._stored = view, survey, stored
        self._wanted = max(wanted, _FEWEST)
        self._carried = survey.stock(view)
        ways = {item: list(self._ways_to(item)) for item in self.items}
        # Priced, though dearly, so that a bill goes down to the very item that is missing.
        for item in self.items:
            if all(_unpacks(view.game, source) for source, _ in ways[item]):
                self._lower(
                    item, Price(_IF_CARRIED_TICKS if self._carried[item] else _MISSING_TICKS)
                )
        lowered = True
        while lowered:
            lowered = False
            for item in self.items:
                for source, away in ways[item]:
                    if self._lower(item, self._price(source, away)):
                        self.source[item], lowered = source, True

    def cheapest(self, options: frozenset[str]) -> str | None:
        """Food goes by what it feeds. Ties go to what the game lists first: oak, among woods."""
        items, is_food = self._view.game.items, options <= members(self._view.game, FOOD)

        def rank(item: str) -> tuple[float, int]:
            food = items[item].food
            worth = food.points + food.saturation if food and is_food else 1
            return self._totals[item] / worth, items[item].id

        return min(options & self._totals.keys(), key=rank, default=None)

    def ticks(self, item: str, count: int) -> float:
        return self._prices.get(item, _NEVER).of(count)

    def least(self, options: frozenset[str]) -> float:
        return self._best(options).of(self._wanted)

    def _best(self, options: frozenset[str]) -> Price:
        priced = sorted(options & self._totals.keys())
        return self._prices[min(priced, key=self._totals.__getitem__)] if priced else _NEVER

    def _lower(self, item: str, price: Price) -> bool:
        # One tool is enough, or a diamond pickaxe could seem the cheap way to diamonds.
        wanted = 1 if self._view.game.items[item].durability else self._wanted
        if (total := price.of(wanted)) >= self._totals.get(item, math.inf) - 1e-3:
            return False
        self._prices[item], self._totals[item] = price, total
        return True

    def _ways_to(self, item: str) -> Iterator[tuple[Source, float]]:
        """Each source that there is, with the ticks to get to it."""
        view, survey = self._view, self._survey
        fetching = [Fetching(item, 1.0)] if item in self._stored else []
        for source in (*sources_of(view.game, item), *fetching):
            away = source.ticks_away(view, survey) if isinstance(source, Trip) else 0.0
            if away < math.inf:
                yield source, _MISSING_TICKS if obstacle_to(view, survey, source) else away

    def _price(self, source: Source, once: float) -> Price:
        each = 0.0
        for options, count in inputs_of(source).items():
            price = self._best(options)
            if isinstance(source, Trip) and not options.isdisjoint(self._carried):
                price = min(price, Price(0.0, _SMELT_TICKS), key=lambda it: it.of(self._wanted))
            once, each = once + price.once, each + price.each * count
        if isinstance(source, Recipe):
            return Price(once, each / source.count + _CRAFT_TICKS)
        if isinstance(source, Smelting):
            return Price(once, each + _SMELT_TICKS)
        lacking = (tools for tools in equipment_of(source) if tools.isdisjoint(self._carried))
        return Price(once + sum(self._best(tools).of(1) for tools in lacking), each + source.ticks)

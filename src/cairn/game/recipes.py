"""Crafting and smelting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from math import isqrt
from typing import Any, NamedTuple

from cairn.game.items import Items
from cairn.game.smelting import FUELS, FURNACE_INPUTS, SMELTING

_REMAINDERS = {
    "water_bucket": "bucket",
    "lava_bucket": "bucket",
    "milk_bucket": "bucket",
    "honey_bottle": "glass_bottle",
    "dragon_breath": "glass_bottle",
}


class Recipe(NamedTuple):
    result: str
    count: int  # type: ignore[assignment]
    ingredients: tuple[frozenset[str], ...]
    """What each cell accepts, row by row. An empty set is an empty cell."""
    width: int
    """0 if shapeless."""

    @property
    def needs_table(self) -> bool:
        if self.width:
            return self.width > 2 or len(self.ingredients) > 2 * self.width
        return len(self.ingredients) > 4

    def laid_out(self, items: Sequence[str], side: int) -> tuple[str, ...]:
        """One item for each ingredient, in the top left corner of a grid of 2 by 2 or 3 by 3."""
        placed = {divmod(index, self.width or side): item for index, item in enumerate(items)}
        return tuple(placed.get(divmod(index, side), "") for index in range(side * side))


class Recipes:
    def __init__(self, table: list[Any], items: Items) -> None:
        self._items = items
        # Few cells differ, so recipes share them.
        accepted = cache(lambda cell: frozenset(cell.split()))
        self._all = [
            Recipe(result, count, tuple(map(accepted, cells)), width)
            for result, count, width, cells in table
        ]
        self._making: defaultdict[str, tuple[Recipe, ...]] = defaultdict(tuple)
        for recipe in self._all:
            self._making[recipe.result] += (recipe,)

    def __iter__(self) -> Iterator[Recipe]:
        return iter(self._all)

    def making(self, item: str) -> tuple[Recipe, ...]:
        return self._making.get(item, ())

    def match(self, grid: Sequence[str]) -> Recipe | None:
        """What 4 or 9 cells make, "" being empty. A shape may lie anywhere, or mirrored."""
        items = [item for item in grid if item]
        if not items:
            return None
        rows = _trimmed(grid)
        ways = [item for row in rows for item in row], [item for row in rows for item in row[::-1]]
        for recipe in self._using.get((items[0], len(items)), ()):
            if not recipe.width:
                if _can_pair(items, recipe.ingredients):
                    return recipe
            elif recipe.width == len(rows[0]) and any(_fits(way, recipe) for way in ways):
                return recipe
        return None

    def remainder(self, item: str) -> str | None:
        """What stays behind when the item is crafted with or burnt."""
        return _REMAINDERS.get(item)

    def smelted(self, item: str, furnace: str = "furnace") -> str | None:
        """What a furnace, blast_furnace or smoker makes of the item."""
        result = self._smelting.get(item)
        return result if item in self._items.select(FURNACE_INPUTS[furnace]) else None

    def smelting_into(self, item: str) -> tuple[str, ...]:
        return tuple(sorted(raw for raw, result in self._smelting.items() if result == item))

    def burn_ticks(self, item: str) -> int:
        """How long it burns in a plain furnace; 0 if it is no fuel."""
        return self._fuels.get(item, 0)

    @cached_property
    def _using(self) -> dict[tuple[str, int], list[Recipe]]:
        """By an ingredient and the number of filled cells."""
        using = defaultdict(list)
        for recipe in self._all:
            filled = sum(map(bool, recipe.ingredients))
            for item in frozenset[str]().union(*recipe.ingredients):
                using[item, filled].append(recipe)
        return using

    @cached_property
    def _smelting(self) -> dict[str, str]:
        results = {raw: made.format(raw) for raw, made in self._items.assign(SMELTING).items()}
        return {raw: made for raw, made in results.items() if made in self._items}

    @cached_property
    def _fuels(self) -> dict[str, int]:
        return self._items.assign(FUELS)


def _trimmed(grid: Sequence[str]) -> list[Sequence[str]]:
    side = isqrt(len(grid))
    rows, columns = zip(
        *(divmod(cell, side) for cell, item in enumerate(grid) if item), strict=True
    )
    return [
        grid[row * side + min(columns) : row * side + max(columns) + 1]
        for row in range(min(rows), max(rows) + 1)
    ]


def _fits(cells: list[str], recipe: Recipe) -> bool:
    return len(cells) == len(recipe.ingredients) and all(
        item in accepted if accepted else not item
        for item, accepted in zip(cells, recipe.ingredients, strict=True)
    )


def _can_pair(items: list[str], wanted: tuple[frozenset[str], ...]) -> bool:
    """Whether each item can fill an ingredient of its own."""
    return not items or any(
        _can_pair(items[1:], wanted[:index] + wanted[index + 1 :])
        for index, accepted in enumerate(wanted)
        if items[0] in accepted and accepted not in wanted[:index]
    )

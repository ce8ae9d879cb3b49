"""Which of the carried items go into which cell of the crafting grid."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from cairn.game.game import Game
from cairn.game.recipes import Recipe
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import label, members
from cairn.vocabulary.outcome import Failure


class Batch(NamedTuple):
    """One lay-out of the grid, crafted `times` over."""

    recipe: Recipe
    cells: tuple[str, ...]
    times: int

    def grid(self, side: int) -> tuple[str, ...]:
        return self.recipe.laid_out(self.cells, side)


def plan_batches(game: Game, carried: Counter[str], name: str, count: int) -> list[Batch]:
    """The batches that make `count` of an item or a group, out of `carried` alone."""
    wanted = members(game, name)
    recipes = [recipe for item in sorted(wanted) for recipe in game.recipes.making(item)]
    if not recipes:
        raise Failure(Code.NO_SOURCE, f"{name} has no crafting recipe")
    # Dyeing one bed into another would never add to the beds.
    stock = Counter({item: number for item, number in carried.items() if item not in wanted})
    batches = []
    while count > 0:
        options = (_largest(game, recipe, stock, ceil(count / recipe.count)) for recipe in recipes)
        batch = max(filter(None, options), key=lambda each: each.times, default=None)
        if batch is None:
            raise Failure(
                Code.MISSING_ITEM, f"{name} takes {_lacking(game, recipes, stock, count)}"
            )
        stock.subtract(item for item in batch.cells * batch.times if item)
        count -= batch.times * batch.recipe.count
        batches.append(batch)
    return batches


def _largest(game: Game, recipe: Recipe, stock: Counter[str], most: int) -> Batch | None:
    for times in range(min(most, 64), 0, -1):
        left = stock.copy()
        cells = []
        for options in recipe.ingredients:
            item = max(sorted(options & left.keys()), key=left.__getitem__, default="")
            if options and (not item or min(left[item], game.items[item].stack_size) < times):
                break
            left[item] -= times
            cells.append(item)
        else:
            return Batch(recipe, tuple(cells), times)
    return None


def _lacking(game: Game, recipes: list[Recipe], stock: Counter[str], count: int) -> str:
    def shortfall(recipe: Recipe) -> dict[frozenset[str], int]:
        times = ceil(count / recipe.count)
        needs = Counter(filter(None, recipe.ingredients))
        gaps = {
            options: cells * times - sum(stock[item] for item in options)
            for options, cells in needs.items()
        }
        return {options: gap for options, gap in gaps.items() if gap > 0}

    least = min(map(shortfall, recipes), key=lambda gaps: sum(gaps.values()))
    return " and ".join(f"{gap} more {label(game, options)}" for options, gap in least.items())

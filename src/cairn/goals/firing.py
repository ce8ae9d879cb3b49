"""The smelting in a bill: how many furnaces get how much, and with what fuel."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Protocol

from cairn.game.game import Game
from cairn.goals.draft import Draft
from cairn.goals.furnace_shares import shares
from cairn.goals.prices import Prices
from cairn.goals.sources import Smelting, inputs_of
from cairn.goals.tasks import Task
from cairn.skills.fuel import fuel_count, spare_fuels
from cairn.skills.furnaces import FURNACE, MOST_FURNACES
from cairn.vocabulary.materials import members


class Supplier(Protocol):
    """The bill, which gets hold of whatever a furnace takes."""

    draft: Draft
    prices: Prices
    stock_only: bool

    def take(self, options: frozenset[str], count: int) -> Counter[str]: ...
    def afresh(self, options: frozenset[str], count: int) -> Counter[str]: ...
    def from_stock(self, work: Callable[[], object]) -> bool: ...
    def within_reach(self) -> set[str]: ...


def fuels_to_fetch(game: Game) -> frozenset[str]:
    return frozenset(filter(game.recipes.burn_ticks, members(game, "planks"))) | {"coal"}


class Firing:
    def __init__(self, game: Game, bill: Supplier) -> None:
        self._game = game
        self._bill = bill
        self._fuels = fuels_to_fetch(game)

    def smelt(self, source: Smelting, count: int) -> None:
        """Add to what is cooking until that is `count`, or as near as is wise, and unload."""
        count = max(count, self._bill.draft.batches.pop(source.item, 0))
        if (more := count - self._bill.draft.cooking[source.item]) > 0:
            self._load(source, more)
        draft = self._bill.draft
        draft.idle_furnaces += len(draft.burning.pop(source.item, []))
        draft.add(Task(source, source.item, draft.cooking.pop(source.item), raw=min(source.raws)))

    def _load(self, source: Smelting, count: int) -> None:
        bill = self._bill
        raws = bill.take(source.raws, count)
        raw, count = raws.most_common(1)[0]
        bill.draft.stock += raws
        burning = bill.draft.burning.get(source.item, [])
        loads = self._fuelled(self._ways_to_share(count, burning))
        for share, fuel, amount in loads:
            used = bill.take(frozenset((raw,)), share) + Counter({fuel: amount})
            if bill.draft.idle_furnaces:
                bill.draft.idle_furnaces -= 1
            else:
                used += bill.afresh(frozenset((FURNACE,)), 1)
            bill.draft.add(Task(source, source.item, share, used, raw, fuel))
        bill.draft.idle_furnaces += len(loads)

    def _ways_to_share(self, count: int, burning: list[int]) -> list[list[int]]:
        """The quickest first. The others make do with less fuel, or with odd pieces of it."""
        draft = self._bill.draft
        (stone,) = inputs_of(self._game.recipes.making(FURNACE)[0])
        ready = draft.idle_furnaces + draft.stock[FURNACE]
        stones = sum(draft.stock[each] for each in stone)
        most = MOST_FURNACES - len(burning)
        if members(self._game, "pickaxes").isdisjoint(+draft.stock) and ready:
            most = min(most, ready)
        quick = [shares(count, ready, stones, each, burning) for each in range(most, 0, -1)]
        return [*(quick or [[]]), [1] * min(count, most), [1]]

    def _fuelled(self, ways: list[list[int]]) -> list[tuple[int, str, int]]:
        """The first way whose fuel takes no trip of its own: each share, with its fuel."""
        loads: list[tuple[int, str, int]] = []

        def set_aside(way: list[int]) -> None:
            loads[:] = [(share, *self._fuel_for(share)) for share in way]

        bill, logs = self._bill, members(self._game, "logs")
        fetching_wood = any(task.item in logs for task in bill.draft.tasks)
        if fetching_wood or not any(bill.from_stock(partial(set_aside, way)) for way in ways):
            set_aside(ways[0])
        return loads

    def _fuel_for(self, share: int) -> tuple[str, int]:
        game, bill, stock = self._game, self._bill, self._bill.draft.stock
        amount = partial(fuel_count, game, items=share)
        fuel = next((each for each in spare_fuels(game, stock) if stock[each] >= amount(each)), "")
        if not fuel:
            fuels = self._fuels & (bill.within_reach() if bill.stock_only else self._fuels)
            choices = sorted(fuels or self._fuels)
            fuel = min(choices, key=lambda each: bill.prices.ticks(each, amount(each)))
        bill.take(frozenset((fuel,)), amount(fuel))
        return fuel, amount(fuel)

"""Dealing out what the bots carry, so that each has the materials for its own share of a job."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cairn.game.game import Game
from cairn.team.decomposing.contract import Job, Team
from cairn.team.decomposing.handing import hand_over, spare
from cairn.team.tasks import Task

_CRAFTING_DEPTH = 3
"""From a fence to sticks, to planks, to logs."""
_WORTH_HANDING = 4
"""Of an ingredient."""


@dataclass(slots=True)
class Deal:
    takers: list[str]
    """The bot for each bill. Empty where any will do."""
    is_enough: bool = False
    """Between them, the bots carry all that the bills ask for."""
    tasks: list[Task] = field(default_factory=list)
    after: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each bot, the last hand-over that it has a part in."""


def deal_out(job: Job, team: Team, bots: Sequence[str], bills: Sequence[Counter[str]]) -> Deal:
    """Ingredients for what nobody has ready go in equal shares."""
    stocks, total = spare(job, team), sum(bills, Counter[str]())
    carried = sum(stocks.values(), Counter[str]())
    raw = _ingredients(team.game, total - carried) & (carried - total).keys()
    if not (raw or total & carried):
        return Deal([""] * len(bills))
    even = {item: (carried - total)[item] // len(bills) for item in sorted(raw)}
    extra = Counter({item: count for item, count in even.items() if count >= _WORTH_HANDING})
    deal, wants = Deal([], not total - carried), dict[str, Counter[str]]()
    for bill in bills:
        free = (name for name in bots if name not in wants)
        taker = max(free, key=lambda name: (stocks[name] & bill).total())
        wants[taker] = bill + extra
        deal.takers.append(taker)
    for taker, wanted in wants.items():
        for giver in stocks:
            surplus = stocks[giver] - wants.get(giver, Counter())
            if items := surplus & (wanted - stocks[taker]):
                # One at a time, or a bot might catch what is thrown to another.
                deal.tasks += hand_over(job, team, giver, taker, items, deal.tasks[-1:])
                deal.after[giver] = deal.after[taker] = (deal.tasks[-1].id,)
                stocks[giver] -= items
                stocks[taker] += items
    return deal


def _ingredients(game: Game, items: Iterable[str]) -> set[str]:
    found: set[str] = set()
    made = set(items)
    for _ in range(_CRAFTING_DEPTH):
        recipes = (recipe for item in made for recipe in game.recipes.making(item))
        made = (
            set[str]().union(*(cell for recipe in recipes for cell in recipe.ingredients)) - found
        )
        found |= made
    return found

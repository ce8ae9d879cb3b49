"""Which of the carried things upkeep may use up."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from cairn.game.game import Game
from cairn.memory.agenda import Agenda
from cairn.vocabulary.materials import harvest_of, members
from cairn.vocabulary.skills import Skill, Smelt
from cairn.world.view import View

_SUPPLIES = (
    "logs planks stick cobblestone cobbled_deepslate blackstone coal charcoal raw_iron iron_ingot "
    "crafting_table furnace torch"
)


class Belongings:
    """Upkeep uses only food and everyday supplies, and none of a kind that a goal has named."""

    def __init__(self, agenda: Agenda) -> None:
        self._agenda = agenda
        self._wanted = {item: entry for entry, item in agenda.all("wanted").items()}

    def note(self, game: Game, steps: Iterable[Skill]) -> None:
        for item in {item for step in steps for item in _named(game, step)} - self._wanted.keys():
            self._wanted[item] = self._agenda.add("wanted", item)

    def settle(self, view: View) -> None:
        """With no goal left, a kind that has been handed over or used up is free again."""
        for item in self._wanted.keys() - view.percept.inventory.totals().keys():
            self._agenda.remove(self._wanted.pop(item))

    def spare(self, view: View) -> Counter[str]:
        game, carried = view.game, view.percept.inventory.totals()
        return Counter(
            {
                item: count
                for item, count in carried.items()
                if item not in self._wanted and (item in _supplies(game) or game.items[item].food)
            }
        )

    def kept(self, view: View) -> Counter[str]:
        """Tools are not among them: to use one is not to use it up."""
        items, rest = view.game.items, view.percept.inventory.totals() - self.spare(view)
        return Counter({item: count for item, count in rest.items() if not items[item].durability})


@cache
def _supplies(game: Game) -> frozenset[str]:
    return frozenset().union(*(members(game, name) for name in _SUPPLIES.split()))


def _named(game: Game, step: Skill) -> Iterator[str]:
    fields = dict(step)
    if block := fields.get("block"):
        yield from harvest_of(game, block).drops
    if item := fields.get("item"):
        yield from members(game, item)
        if isinstance(step, Smelt):
            yield game.recipes.smelted(item) or item

"""Which mobs in view would yield an item."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cairn.game.game import Game
from cairn.game.mob_loot import is_wool, mobs_dropping
from cairn.vocabulary.materials import members
from cairn.world.percept import Entity, EntityFlag, Percept, is_spared

_BARREN = EntityFlag.BABY | EntityFlag.DYING


class Quarry(NamedTuple):
    kind: str
    colour: str = ""
    """Set for a sheep that is wanted for its wool."""

    def fits(self, mob: Entity) -> bool:
        woolly = mob.label == self.colour and not mob.flags & EntityFlag.SHEARED
        if mob.kind != self.kind or mob.flags & _BARREN or is_spared(mob.kind, mob.flags):
            return False
        return woolly or not self.colour


def quarry_for(game: Game, mob: str, item: str) -> Quarry:
    return Quarry(mob, item.removesuffix("_wool") if is_wool(game, item) else "")


@cache
def quarries_of(game: Game, name: str) -> frozenset[Quarry]:
    """For a kind of mob, or for an item or a group that mobs drop, raw or cooked."""
    if name in game.entities and game.entities[name].category in ("passive", "neutral", "hostile"):
        return frozenset((Quarry(name),))
    return frozenset(
        quarry_for(game, mob, raw)
        for item in members(game, name)
        for raw in (item, *game.recipes.smelting_into(item))
        for mob in mobs_dropping(game, raw)
    )


def herd(percept: Percept, quarries: frozenset[Quarry], radius: float) -> Iterator[Entity]:
    """Nearest first."""
    if not {quarry.kind for quarry in quarries}.isdisjoint(percept.entities.kinds):
        for mob in percept.entities.within(radius, percept.body.position):
            if any(quarry.fits(mob) for quarry in quarries):
                yield mob

"""Where each item can come from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from cairn.game.digging import dig_ticks
from cairn.game.game import Game
from cairn.game.loot import expected_drops
from cairn.game.mob_loot import FLEECE, is_wool, mobs_dropping
from cairn.game.recipes import Recipe
from cairn.goals.trips import Casting, Digging, Growing, Hunt, Laying, Reaping, Tending, Trip
from cairn.navigation.deposits import tools_to_get, wild_blocks
from cairn.vocabulary.materials import BUCKETS, members
from cairn.vocabulary.skills import Craft, Skill, Smelt

_PAUSE_TICKS = 6.0
_KILL_TICKS = 160.0
_TENDING_TICKS = 60.0
_PLANT_TICKS = 20.0
_LAYING_TICKS = 2_000.0
_FIELDS = {
    "wheat": ("wheat", "wheat_seeds"),
    "beetroot": ("beetroots", "beetroot_seeds"),
    "carrot": ("carrots", ""),
    "potato": ("potatoes", ""),
}
"""Each crop's block, and its seed if that is another item."""


@dataclass(frozen=True, slots=True)
class Smelting:
    raws: frozenset[str]
    item: str


Source = Trip | Recipe | Smelting


def skill_of(source: Source) -> type[Skill]:
    if isinstance(source, Trip):
        return source.skill
    return Craft if isinstance(source, Recipe) else Smelt


def inputs_of(source: Source) -> Counter[frozenset[str]]:
    """What one use of a source uses up: how many of each choice of items."""
    if isinstance(source, Recipe):
        return Counter(filter(None, source.ingredients))
    if isinstance(source, Smelting):
        return Counter([source.raws])
    return Counter([frozenset((source.uses,))] if source.uses else [])


def equipment_of(source: Source) -> list[frozenset[str]]:
    """One of each choice of items is needed, and kept."""
    if not isinstance(source, Trip):
        return []
    return [each for each in (source.tools, frozenset(source.aid.split())) if each]


@cache
def sources_of(game: Game, item: str) -> tuple[Source, ...]:
    """All but chests, which are not a fact of the game."""
    # A furnace also melts tools down and frees ores that were dug with silk touch: no way to plan.
    raws = frozenset(
        raw
        for raw in game.recipes.smelting_into(item)
        if not raw.endswith("_ore") and not item.endswith("_nugget")
    )
    return (
        *_from_blocks(game, item),
        *game.recipes.making(item),
        *([Smelting(raws, item)] if raws else []),
        *_from_mobs(game, item),
        *_from_fields(game, item),
    )


def _from_blocks(game: Game, item: str) -> Iterator[Trip]:
    if item in BUCKETS.values():
        yield Digging(item, _TENDING_TICKS, uses="bucket")
        return
    ways = []
    for block in sorted(wild_blocks(game, item)):
        tools = tools_to_get(game, item, block)
        state = game.blocks[block].default_state
        slowest = max(sorted(tools), key=lambda tool: dig_ticks(game, state, tool), default="")
        if drops := expected_drops(game, block, slowest).get(item):
            ticks = (dig_ticks(game, state, slowest) + _PAUSE_TICKS) / drops
            ways.append(Digging(item, ticks, tools))
    if ways:
        yield (best := min(ways, key=lambda each: each.ticks))
        if item == "obsidian":
            yield Casting(item, best.ticks + _TENDING_TICKS, best.tools, aid=BUCKETS["water"])


def _from_mobs(game: Game, item: str) -> Iterator[Trip]:
    if is_wool(game, item):
        shears = frozenset(("shears",))
        yield Tending(item, _TENDING_TICKS / FLEECE, shears, mob="sheep", each=FLEECE)
    if item == "milk_bucket":
        yield Tending(item, _PLANT_TICKS, uses="bucket", mob="cow", each=1)
    if item == "egg":
        yield Laying(item, _LAYING_TICKS, mob="chicken", each=1)
    for mob, each in mobs_dropping(game, item).items():
        fights = game.entities[mob].category == "hostile"
        weapons = members(game, "swords") - {"wooden_sword"} if fights else frozenset()
        yield Hunt(item, _KILL_TICKS / each, weapons, mob=mob, each=each)


def _from_fields(game: Game, item: str) -> Iterator[Trip]:
    if item in _FIELDS:
        block, seed = _FIELDS[item]
        yield Reaping(item, _PLANT_TICKS, block=block)
        yield Growing(item, 3 * _PLANT_TICKS, members(game, "hoes"), uses=seed, block=block)


@cache
def ancestry(game: Game, items: frozenset[str]) -> tuple[str, ...]:
    """`items` and all that may go into getting them, the furthest removed first."""
    found = sorted(items, key=lambda item: game.items[item].id)
    seen = set(found)
    for item in found:
        for source in sources_of(game, item):
            for each in sorted(frozenset().union(*inputs_of(source), *equipment_of(source)) - seen):
                seen.add(each)
                found.append(each)
    return tuple(reversed(found))

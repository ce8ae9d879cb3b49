"""What people mean by the name of an item or a block."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from cairn.game.game import Game
from cairn.game.loot import blocks_dropping, expected_drops
from cairn.vocabulary.calls import did_you_mean, plain_name
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.skills import Explore, Skill

FOOD = "food"
BUCKETS = {"water": "water_bucket", "lava": "lava_bucket"}

_KITS = {
    f"{metal}_armour": tuple(f"{metal}_{p}" for p in ("chestplate", "leggings", "helmet", "boots"))
    for metal in ("leather", "iron", "golden", "diamond")
}
"""One of each part is wanted, where any member of a group will do."""
_GROUPS = {
    FOOD: r"cooked_\w+|bread|baked_potato|apple|(golden_)?carrot|pumpkin_pie",
    **{kit: "|".join(parts) for kit, parts in _KITS.items()},
    "logs": r"(?!stripped_)\w+_log|(crimson|warped)_stem",
    "planks": r"\w+_planks",
    "saplings": r"\w+_sapling",
    "wool": r"\w+_wool",
    "beds": r"\w+_bed",
    "boats": r"\w+(?<!chest)_boat",
    "doors": r"(?!iron)\w+(?<!copper)_door",
    **{f"{tool}s": rf"\w+_{tool}" for tool in ("pickaxe", "axe", "shovel", "hoe", "sword")},
    "helmets": r"\w+_helmet",
    "chestplates": r"\w+_chestplate",
    "leggings": r"\w+_leggings",
    "boots": r"\w+_boots",
    "armour": r"\w+_(helmet|chestplate|leggings|boots)",
    "fences": r"(?!nether)\w+_fence",
    "flowers": r"poppy|dandelion|cornflower|allium|azure_bluet|oxeye_daisy|blue_orchid|\w+_tulip",
}
_EVERYDAY_WORDS = (
    (r"^(wood|tree|wood(en)?_log)$", "logs"),
    (r"^wood(en)?_(plank|door)$", r"\2s"),
    (r"^wood_", "wooden_"),
    (r"^(?:(?:full_)?(?:set|suit)_of_|full_)?(\w+?)_armou?r(?:_set)?$", r"\1_armour"),
    (r"^steak$", "cooked_beef"),
    (r"^(?:bucket_of_)?milk$", "milk_bucket"),
    (r"^bucket_of_(water|lava)$", r"\1_bucket"),
    (r"^seed$", "wheat_seeds"),
    (r"^gold_(?!ingot|nugget|ore|block)", "golden_"),
    (r"(^|_)pick$", r"\1pickaxe"),
    (r"^cobble$", "cobblestone"),
    (r"^(workbench|table|crafting_bench)$", "crafting_table"),
    (r"^(iron|gold|copper)$", r"\1_ingot"),
    (r"^lapis$", "lapis_lazuli"),
    (r"_tree$", "_log"),
    (r"^(oak|birch|spruce|jungle|acacia|cherry|dark_oak)$", r"\1_log"),
    (r"^armor$", "armour"),
    (r"^raw_(beef|chicken|mutton|pork\w*|cod|salmon|rabbit)$", r"\1"),
    (r"(^|_)pork(_chop)?$", r"\1porkchop"),
    (r"(^|_)pick_axe$", r"\1pickaxe"),
    (r"chest_plate$", "chestplate"),
    (r"(^|_)(pant|trouser)$", r"\1leggings"),
    (r"spade$", "shovel"),
    (r"^(fishing_pole|rod)$", "fishing_rod"),
    (r"^sugarcane$", "sugar_cane"),
)
_SOWN = ("wheat", "beetroots", "carrots", "potatoes")
_BEST_TOOLS = ("", "netherite_pickaxe", "netherite_shovel")


class UnknownName(InputError):
    def __init__(self, kind: str, text: str, known: Collection[str]) -> None:
        super().__init__(
            f"There is no {kind} called {text!r}{did_you_mean(plain_name(text), known)}"
        )


class Harvest(NamedTuple):
    """What to dig, and what to count in the inventory."""

    blocks: frozenset[str]
    drops: frozenset[str]


def _spellings(text: str) -> Iterator[str]:
    name = plain_name(text)
    singulars = (name, re.sub("s$", "", name), re.sub("es$", "", name), re.sub("ies$", "y", name))
    yield from (*singulars, f"{name}s", re.sub("ves$", "f", name))
    for singular in singulars:
        for pattern, meaning in _EVERYDAY_WORDS:
            singular = re.sub(pattern, meaning, singular)
        yield from (singular, f"{singular}s")


def known_item(game: Game, text: str) -> str:
    """The item or the group that `text` names; empty if there is none."""
    return next((name for name in _spellings(text) if name in game.items or name in _GROUPS), "")


def item_name(game: Game, text: str) -> str:
    if name := known_item(game, text):
        return name
    raise UnknownName("item", text, [*game.items.names, *_GROUPS])


def block_name(game: Game, text: str) -> str:
    """The block, the drop or the group that `text` names as something to dig."""
    for name in _spellings(text):
        if name.endswith("_wood") and (log := f"{name.removesuffix('_wood')}_log") in game.blocks:
            return log
        if name in game.blocks or name in game.items or name in _GROUPS:
            return name
        if f"{name}_ore" in game.blocks:
            return f"{name}_ore"
    raise UnknownName("block", text, [*game.items.names, *_GROUPS])


def sought_name(game: Game, text: str) -> str:
    """The same, or a kind of mob."""
    mobs = (name for name in _spellings(text) if name in game.entities)
    try:
        return block_name(game, text)
    except UnknownName:
        if mob := next(mobs, None):
            return mob
        raise


def parts_of(name: str) -> tuple[str, ...]:
    """The items of a kit, or the one item or group."""
    return _KITS.get(name, (name,))


@cache
def members(game: Game, name: str) -> frozenset[str]:
    """The items of a group, or the one item."""
    if name not in _GROUPS:
        return frozenset((name,))
    return frozenset(item for item in game.items.names if re.fullmatch(_GROUPS[name], item))


@cache
def harvest_of(game: Game, name: str) -> Harvest:
    blocks: set[str] = set()
    drops: set[str] = set()
    for fluid, bucket in BUCKETS.items():
        if name in (fluid, bucket):
            return Harvest(frozenset((fluid,)), frozenset((bucket,)))
    # Leaves drop apples, but nobody who asks for food means that.
    for member in members(game, name) if name != FOOD else ():
        if sources := _rich_sources(game, member) if member in game.items else ():
            blocks.update(sources)
            drops.add(member)
        elif member in game.blocks:
            variants = (member, f"deepslate_{member}", f"nether_{member}")
            for block in variants if member.endswith("_ore") else variants[:1]:
                if block in game.blocks:
                    blocks.add(block)
                    # The block's own item is what silk touch gives.
                    drops.update(_drops_of(game, block), [block])
    return Harvest(frozenset(blocks), frozenset(drops))


def _rich_sources(game: Game, item: str) -> list[str]:
    """Not leaves for sticks, say, where dead bushes give thirty times as many."""
    yields = {block: _drops_of(game, block).get(item, 0) for block in blocks_dropping(game, item)}
    best = max((n for block, n in yields.items() if block not in _SOWN), default=0)
    return [block for block, each in yields.items() if each * 10 >= best]


def _drops_of(game: Game, block: str) -> dict[str, float]:
    return dict(drop for tool in _BEST_TOOLS for drop in expected_drops(game, block, tool).items())


def with_true_names(game: Game, skill: Skill) -> Skill:
    """`skill` with its items and blocks spelt as the game spells them."""
    block = sought_name if isinstance(skill, Explore) else block_name
    readers = {"item": item_name, "fuel": item_name, "block": block}
    names = {key: readers[key](game, text) for key, text in skill if key in readers and text}
    return skill.model_copy(update=names)


def label(game: Game, options: frozenset[str]) -> str:
    """One name for items of which any will do."""
    groups = (group for group in _GROUPS if members(game, group) <= options)
    return next(groups, None) or min(options, key=lambda item: (len(item), item))

"""Which mobs each biome has, with vanilla's weights and sizes of pack."""

from functools import cache
from typing import NamedTuple

from cairn.codec.registries import registry_names
from cairn.game.patterns import TaggedRegistry


class Pack(NamedTuple):
    kind: str
    weight: int
    least: int = 4
    most: int = 4


class Habitat(NamedTuple):
    monsters: tuple[Pack, ...]
    animals: tuple[Pack, ...]
    fertility: float
    """The chance of one more herd, when a chunk is made."""


KIN = {"stray": "skeleton", "bogged": "skeleton", "zombie_villager": "zombie"}
"""What appears in place of a kind that the simulator lacks."""

_USUAL = (
    *(Pack(kind, 100) for kind in ("spider", "skeleton", "creeper", "slime")),
    Pack("zombie", 95),
    Pack("zombie_villager", 5, 1, 1),
    Pack("enderman", 10, 1, 4),
    Pack("witch", 5, 1, 1),
)


def _usual_with(*others: Pack) -> tuple[Pack, ...]:
    return tuple({pack.kind: pack for pack in (*_USUAL, *others)}.values())


_MONSTERS = {
    "deep_dark mushroom_fields the_void": (),
    "desert": _usual_with(Pack("zombie", 19), Pack("zombie_villager", 1, 1, 1), Pack("husk", 80)),
    "snowy_plains ice_spikes": _usual_with(Pack("skeleton", 20), Pack("stray", 80)),
    "*swamp": _usual_with(Pack("skeleton", 70), Pack("bogged", 30)),
    "*ocean": _usual_with(Pack("drowned", 5, 1, 1)),
    "river": _usual_with(Pack("drowned", 100, 1, 1)),
    "frozen_river": _usual_with(Pack("drowned", 1, 1, 1)),
    "dripstone_caves": _usual_with(Pack("drowned", 95)),
    "old_growth_pine_taiga": _usual_with(Pack("zombie", 100), Pack("zombie_villager", 25, 1, 1)),
    "*": _USUAL,
}


def _farm(wild: int, chickens: int = 10) -> tuple[Pack, ...]:
    """The wild kinds never appear, but they still take their share of the herds."""
    tame = Pack("sheep", 12), Pack("pig", 10), Pack("chicken", chickens), Pack("cow", 8)
    return *tame, Pack("", wild)


_ANIMALS = {
    "plains sunflower_plains *badlands": _farm(6),
    "*birch_forest dark_forest": _farm(0),
    "forest flower_forest windswept_{forest,hills,gravelly_hills}": _farm(5),
    "*taiga": _farm(20),
    "*savanna": _farm(12),
    "savanna_plateau": _farm(28),
    "swamp": _farm(10),
    "jungle": _farm(41, chickens=20),
    "sparse_jungle": _farm(8, chickens=20),
    "bamboo_jungle": _farm(120, chickens=20),
    "meadow": (Pack("sheep", 2, 2, 4), Pack("", 3)),
    "cherry_grove": (Pack("sheep", 2, 2, 4), Pack("pig", 1, 1, 2), Pack("", 2)),
    "*": (),
}
_FERTILITY = {"wooded_badlands": 0.04, "*badlands": 0.03, "*": 0.1}


@cache
def habitats(version: str) -> dict[str, Habitat]:
    biomes = TaggedRegistry("biome", registry_names(version, "worldgen/biome"), {})
    monsters, animals = biomes.assign(_MONSTERS), biomes.assign(_ANIMALS)
    fertility = biomes.assign(_FERTILITY)
    return {name: Habitat(monsters[name], animals[name], fertility[name]) for name in monsters}

"""What comes out of the water on a hook."""

from dataclasses import replace

from cairn.codec.potions import with_potion
from cairn.game.stack import Stack
from cairn.sim.model.world import World

_FISH = {"cod": 60, "salmon": 25, "tropical_fish": 2, "pufferfish": 13}
_JUNK = {
    **dict.fromkeys(("leather_boots", "leather", "bone", "potion", "bowl"), 10),
    **dict.fromkeys(("tripwire_hook", "rotten_flesh"), 10),
    "lily_pad": 17,
    "string": 5,
    "stick": 5,
    "fishing_rod": 2,
    "ink_sac": 1,
}
_TREASURE = dict.fromkeys(
    ("name_tag", "saddle", "bow", "fishing_rod", "enchanted_book", "nautilus_shell"), 1
)
_ENCHANTMENTS = {
    "bow": (("power", 4), ("unbreaking", 3), ("punch", 1)),
    "fishing_rod": (("luck_of_the_sea", 3), ("lure", 2), ("unbreaking", 3)),
}


def roll_catch(world: World, biome: str, luck: int, *, open_water: bool) -> Stack:
    rng = world.rng
    junk = _JUNK | {"bamboo": 10 * biome.endswith("jungle")}
    shares = max(85 - luck, 0), max(10 - 2 * luck, 0), (5 + 2 * luck) * open_water
    [table] = rng.choices((_FISH, junk, _TREASURE), shares if any(shares) else (1, 0, 0))
    [item] = rng.choices(list(table), list(table.values()))
    left = rng.uniform(0, 0.25 if table is _TREASURE else 0.9)
    wear = int(world.game.items[item].durability * (1 - left))
    stack = Stack(item, 10 if item == "ink_sac" else 1, wear)
    if table is _TREASURE and item in _ENCHANTMENTS:
        chosen = rng.sample(_ENCHANTMENTS[item], rng.randint(1, 3))
        return replace(stack, enchantments=tuple(sorted(chosen)))
    return with_potion(world.game, stack, "water") if item == "potion" else stack

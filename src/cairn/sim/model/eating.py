"""Eating and drinking."""

from cairn.codec.potions import potion_of
from cairn.game.game import Game
from cairn.game.potions import DRINKING_TICKS, POTIONS
from cairn.game.stack import Stack
from cairn.sim.model.events import Status, StatusShown
from cairn.sim.model.hunger import FULL
from cairn.sim.model.player import Player

_LEFTOVERS = {
    **dict.fromkeys(("mushroom_stew", "rabbit_stew", "beetroot_soup", "suspicious_stew"), "bowl"),
    **dict.fromkeys(("honey_bottle", "potion"), "glass_bottle"),
    "milk_bucket": "bucket",
}
_DRINKS = ("potion", "milk_bucket", "ominous_bottle")
_EFFECTS = {
    "chicken": [("hunger", 0, 600, 0.3)],
    "rotten_flesh": [("hunger", 0, 600, 0.8)],
    "spider_eye": [("poison", 0, 100, 1.0)],
    "poisonous_potato": [("poison", 0, 100, 0.6)],
    "pufferfish": [("poison", 1, 1200, 1.0), ("hunger", 2, 300, 1.0), ("nausea", 0, 300, 1.0)],
    "ominous_bottle": [("bad_omen", 0, 120_000, 1.0)],
    "golden_apple": [("regeneration", 1, 100, 1.0), ("absorption", 0, 2400, 1.0)],
    "enchanted_golden_apple": [
        ("regeneration", 1, 400, 1.0),
        ("absorption", 3, 2400, 1.0),
        ("resistance", 0, 6000, 1.0),
        ("fire_resistance", 0, 6000, 1.0),
    ],
}
"""Effect, amplifier, ticks and chance."""


def consuming_ticks(game: Game, item: str) -> int:
    """0 for what is neither food nor drink."""
    food = game.items[item].food
    return food.ticks if food else DRINKING_TICKS * (item in _DRINKS)


def can_consume(player: Player, item: str) -> bool:
    food = player.world.game.items[item].food
    wanted = food and (food.always_edible or player.hunger.food < FULL or not player.mortal)
    return bool(wanted) or item in _DRINKS


def finish_consuming(player: Player, hand: str, stack: Stack) -> None:
    world, item = player.world, stack.item
    world.emit(StatusShown(player, Status.FINISHED_USING))
    if food := world.game.items[item].food:
        player.hunger.eat(food.points, food.saturation)
    for effect, amplifier, ticks, chance in _EFFECTS.get(item, ()):
        if world.rng.random() < chance:
            player.add_effect(effect, amplifier, ticks)
    for dose in POTIONS.get(potion_of(world.game, stack), ()):
        player.add_effect(*dose)
    for cured in {"milk_bucket": list(player.effects), "honey_bottle": ["poison"]}.get(item, ()):
        player.remove_effect(cured)
    player.use_up(hand, Stack(_LEFTOVERS[item], 1) if item in _LEFTOVERS else None)

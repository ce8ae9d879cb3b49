"""The armour and enchantments that zombies and skeletons spawn with."""

from dataclasses import replace

from cairn.game.stack import Stack
from cairn.sim.mobs.mob import Mob
from cairn.sim.model.living import PLACES
from cairn.sim.model.world import World

_MATERIALS = ("leather", "copper", "golden", "chainmail", "iron", "diamond")
_PIECES = {"head": "helmet", "chest": "chestplate", "legs": "leggings", "feet": "boots"}


def menace(world: World) -> float:
    """Vanilla's clamped regional difficulty, from 0 to 1."""
    return min(max(world.local_difficulty / 2 - 1, 0), 1)


def dress(mob: Mob) -> None:
    """Call once it holds its weapon."""
    world, rng = mob.world, mob.world.rng
    if rng.random() < 0.15 * menace(world):
        materials = [each for each in _MATERIALS if f"{each}_helmet" in world.game.items]
        tier = rng.randrange(len(materials) - 3) + sum(rng.random() < 0.1087 for _ in range(3))
        for place, piece in _PIECES.items():
            mob.equip(place, Stack(f"{materials[tier]}_{piece}", 1))
            if rng.random() < (0.1 if world.difficulty == "hard" else 0.25):
                break
    for place in PLACES:
        stack, chance = mob.equipped(place), 0.5 if place in _PIECES else 0.25
        if stack and rng.random() < chance * menace(world):
            weapon = "power" if stack.item == "bow" else "sharpness"
            enchantment = "protection" if place in _PIECES else weapon, rng.randint(1, 3)
            mob.equip(place, replace(stack, enchantments=(enchantment,)))

"""Vanilla's formulas for what hurts, and by how much. Damage is in health points (half hearts)."""

import math
from collections.abc import Collection, Iterable

from cairn.game.game import Game
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.game.items import BARE_HAND, ItemType
from cairn.game.stack import Stack

SAFE_FALL = 3.0
CRITICAL_CHARGE = 0.9
"""A critical hit needs more charge than this."""

_LANDINGS = {
    "slime_block powder_snow": 0.0,
    "hay_block honey_block": 0.2,
}
_PROTECTIONS = {
    "fall": ("feather_falling", 3),
    "fire": ("fire_protection", 2),
    "explosion": ("blast_protection", 2),
    "projectile": ("projectile_protection", 2),
}


def scaled_by_difficulty(damage: float, difficulty: str) -> float:
    """For what mobs and explosions do to a player."""
    easy = min(damage / 2 + 1, damage)
    return {"peaceful": 0.0, "easy": easy, "normal": damage, "hard": damage * 1.5}[difficulty]


def armour_of(pieces: Collection[ItemType]) -> tuple[int, float]:
    """Armour points and toughness."""
    return sum(piece.armour for piece in pieces), sum(piece.toughness for piece in pieces)


def after_armour(damage: float, points: float, toughness: float = 0.0) -> float:
    """Armour does nothing against falls, drowning, starving, suffocation, burning or magic."""
    effective = min(20.0, max(points / 5, points - damage / (2 + toughness / 4)))
    return damage * (1 - effective / 25)


def armour_wear(damage: float) -> int:
    """What a hit costs each piece."""
    return max(1, int(damage / 4))


def protection_of(worn: Iterable[Stack | None], cause: str = "") -> int:
    """The enchantment protection factor. Fall, fire, explosion and projectile have their own."""
    special, weight = _PROTECTIONS.get(cause, ("", 0))
    return sum(
        each.level_of("protection") + weight * each.level_of(special) for each in worn if each
    )


def after_protection(damage: float, factor: int, resistance: int = 0) -> float:
    """What is left after enchantments and the level of the Resistance effect."""
    return damage * max(0.0, 1 - 0.2 * resistance) * (1 - min(factor, 20) / 25)


def fall_damage(game: Game, distance: float, onto: int = 0, *, jump_boost: int = 0) -> int:
    """Of landing on the block state `onto`."""
    known = game.blocks
    name = known.name(onto)
    factor = next((each for of, each in _LANDINGS.items() if name in known.select(of)), 1.0)
    if name in known.tag("beds"):
        distance /= 2
    elif name == "pointed_dripstone":
        spike = known.properties(onto)
        if (spike["vertical_direction"], spike["thickness"]) == ("up", "tip"):
            distance, factor = distance + (2.5 if game.release >= (1, 21, 5) else 2.0), 2.0
    excess = distance - SAFE_FALL - jump_boost
    if game.release >= (1, 21, 5):
        return max(0, math.floor((excess + 1e-6) * factor))
    return max(0, math.ceil(round(excess * factor, 6)))


def explosion_damage(power: float, distance: float, exposure: float = 1.0) -> float:
    """Before difficulty and armour. A creeper's power is 3, and TNT's 4."""
    if distance > 2 * power:
        return 0.0
    impact = (1 - distance / (2 * power)) * exposure
    return (impact * impact + impact) * 7 * power + 1


def cooldown_ticks(game: Game, item: str = "") -> float:
    """How long a weapon takes to reach its full strength."""
    return TICKS_PER_SECOND / (game.items[item].attack_speed if item else BARE_HAND[1])


def attack_charge(game: Game, item: str, ticks_waited: float) -> float:
    return min(1.0, (ticks_waited + 0.5) / cooldown_ticks(game, item))


def attack_damage(
    game: Game,
    weapon: Stack | None,
    charge: float = 1.0,
    *,
    falling: bool = False,
    strength: int = 0,
    weakness: int = 0,
) -> float:
    """Of a player's blow. One struck when `falling` freely, not sprinting, may be critical."""
    base = game.items[weapon.item].attack_damage if weapon else BARE_HAND[0]
    damage = max(0.0, base + 3 * strength - 4 * weakness) * (0.2 + 0.8 * charge * charge)
    if falling and charge > CRITICAL_CHARGE:
        damage *= 1.5
    sharpness = weapon.level_of("sharpness") if weapon else 0
    return damage + (0.5 * sharpness + 0.5) * charge if sharpness else damage

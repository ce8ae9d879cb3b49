"""What each kind of potion does."""

from typing import NamedTuple

DRINKING_TICKS = 32


class Dose(NamedTuple):
    effect: str
    amplifier: int
    ticks: int


def _family(name: str, effect: str, ticks: int, long: int, strong: int) -> dict[str, list[Dose]]:
    """The plain, long and strong kinds last so many ticks. 0 is a kind that does not exist."""
    kinds = {name: (0, ticks), f"long_{name}": (0, long), f"strong_{name}": (1, strong)}
    return {kind: [Dose(effect, *dose)] for kind, dose in kinds.items() if dose[1]}


POTIONS: dict[str, list[Dose]] = {
    **{name: [] for name in ("water", "mundane", "thick", "awkward")},
    **_family("night_vision", "night_vision", 3600, 9600, 0),
    **_family("invisibility", "invisibility", 3600, 9600, 0),
    **_family("leaping", "jump_boost", 3600, 9600, 1800),
    **_family("fire_resistance", "fire_resistance", 3600, 9600, 0),
    **_family("swiftness", "speed", 3600, 9600, 1800),
    **_family("slowness", "slowness", 1800, 4800, 0),
    "strong_slowness": [Dose("slowness", 3, 400)],
    "turtle_master": [Dose("slowness", 3, 400), Dose("resistance", 2, 400)],
    "long_turtle_master": [Dose("slowness", 3, 800), Dose("resistance", 2, 800)],
    "strong_turtle_master": [Dose("slowness", 5, 400), Dose("resistance", 3, 400)],
    **_family("water_breathing", "water_breathing", 3600, 9600, 0),
    **_family("healing", "instant_health", 1, 0, 1),
    **_family("harming", "instant_damage", 1, 0, 1),
    **_family("poison", "poison", 900, 1800, 432),
    **_family("regeneration", "regeneration", 900, 1800, 450),
    **_family("strength", "strength", 3600, 9600, 1800),
    **_family("weakness", "weakness", 1800, 4800, 0),
    **_family("luck", "luck", 6000, 0, 0),
    **_family("slow_falling", "slow_falling", 1800, 4800, 0),
    **{name: [Dose(name, 0, 3600)] for name in ("wind_charged", "weaving", "oozing", "infested")},
}
"""In the order of their ids, which is the same in every version that we speak."""

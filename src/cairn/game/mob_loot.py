"""What an adult mob drops on average, killed without Looting. Rare drops are left out."""

from cairn.game.game import Game

FLEECE = 2.0
"""Wool from one shearing."""

_COW = {"beef": 2.0, "leather": 1.0}
_SKELETON = {"bone": 1.0, "arrow": 1.0}
_ZOMBIE = {"rotten_flesh": 1.0}
_DROPS = {
    "cow": _COW,
    "pig": {"porkchop": 2.0},
    "sheep": {"mutton": 1.5},
    "chicken": {"chicken": 1.0, "feather": 1.0},
    "rabbit": {"rabbit": 1.0, "rabbit_hide": 0.5},
    "squid": {"ink_sac": 2.0},
    "spider": {"string": 1.0, "spider_eye": 1 / 3},
    "skeleton": _SKELETON,
    "stray": _SKELETON,
    "zombie": _ZOMBIE,
    "husk": _ZOMBIE,
    "creeper": {"gunpowder": 1.0},
    "slime": {"slime_ball": 1.0},
}


def is_wool(game: Game, item: str) -> bool:
    return item.endswith("_wool") and item in game.items


def mobs_dropping(game: Game, item: str) -> dict[str, float]:
    """With the mean count. Wool comes only from an unshorn sheep of its colour."""
    if is_wool(game, item):
        return {"sheep": 1.0}
    return {mob: drops[item] for mob, drops in _DROPS.items() if item in drops}

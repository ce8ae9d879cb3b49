"""How each kind of mob fights, by vanilla's figures on Normal."""

from enum import Enum, auto
from typing import NamedTuple


class Style(Enum):
    WALKS = auto()
    """It strikes only what it can walk up to."""
    CLIMBS = auto()
    """It climbs, jumps high or swims, so that a pillar is no refuge."""
    FLIES = auto()
    SHOOTS = auto()
    THROWS = auto()
    """What it sends goes round a shield."""
    EXPLODES = auto()


class Menace(NamedTuple):
    style: Style
    health: float
    damage: float
    """A second, if every attack lands."""
    speed: float
    """In blocks a tick. A player walks at 0.22 and sprints at 0.28."""
    lands: float
    """The share of its attacks that land in spite of footwork: our own estimate."""
    range: float = 0.0
    """From how far it shoots or throws."""
    patient: bool = False
    """It is often at peace, and is left alone until it shows that it is not."""
    shunned: bool = False
    """It is never struck, since that would bring worse."""


_W, _C, _F, _S, _T, _E = Style
_ZOMBIE = Menace(_W, 22, 3, 0.12, 0.015)
_ARCHER = Menace(_S, 20, 1.4, 0.14, 0.55, 16)

MENACES = {
    **dict.fromkeys(("zombie", "husk", "drowned", "zombie_villager"), _ZOMBIE),
    **dict.fromkeys(("skeleton", "stray", "illusioner"), _ARCHER),
    "bogged": Menace(_S, 16, 2, 0.14, 0.55, 16),
    "parched": Menace(_S, 16, 1.2, 0.14, 0.55, 16),
    "pillager": Menace(_S, 24, 1.4, 0.2, 0.5, 9),
    "blaze": Menace(_S, 20, 3, 0.12, 0.4, 32),
    "breeze": Menace(_S, 30, 0.7, 0.3, 0.6, 16),
    "ghast": Menace(_S, 10, 4, 0.1, 0.2, 32),
    "shulker": Menace(_S, 60, 1.3, 0.0, 0.6, 16),
    "witch": Menace(_T, 26, 4, 0.14, 0.65, 10),
    "evoker": Menace(_T, 24, 4, 0.2, 0.7, 12),
    "guardian": Menace(_T, 30, 1.5, 0.2, 1.0, 15, shunned=True),
    "elder_guardian": Menace(_T, 80, 2.7, 0.1, 1.0, 15, shunned=True),
    "warden": Menace(_T, 500, 30, 0.28, 1.0, 20, shunned=True),
    "wither": Menace(_T, 300, 8, 0.3, 0.8, 32, shunned=True),
    "creeper": Menace(_E, 20, 15, 0.14, 0.007),
    "spider": Menace(_C, 16, 2, 0.2, 0.15, patient=True),
    "cave_spider": Menace(_C, 12, 3, 0.2, 0.35),
    "slime": Menace(_C, 16, 4, 0.15, 0.1),
    "magma_cube": Menace(_C, 24, 6, 0.2, 0.2),
    "silverfish": Menace(_W, 8, 1, 0.14, 0.2),
    "endermite": Menace(_W, 8, 2, 0.14, 0.2),
    "phantom": Menace(_F, 20, 0.8, 0.4, 0.4),
    "vex": Menace(_F, 14, 4, 0.4, 0.5),
    "ender_dragon": Menace(_F, 200, 10, 0.6, 0.5, shunned=True),
    "vindicator": Menace(_W, 24, 13, 0.27, 0.25),
    "wither_skeleton": Menace(_W, 20, 9, 0.2, 0.15),
    "piglin": Menace(_W, 16, 8, 0.27, 0.25, patient=True),
    "piglin_brute": Menace(_W, 50, 13, 0.27, 0.3),
    "hoglin": Menace(_W, 40, 3, 0.2, 0.5),
    "zoglin": Menace(_W, 40, 3, 0.2, 0.5),
    "ravager": Menace(_W, 100, 12, 0.25, 0.6),
    "creaking": Menace(_W, 1, 1.5, 0.35, 0.3, patient=True, shunned=True),
    "enderman": Menace(_W, 40, 7, 0.45, 0.45, patient=True),
    "polar_bear": Menace(_W, 30, 6, 0.2, 0.2, patient=True),
    "panda": Menace(_W, 20, 6, 0.08, 0.05, patient=True, shunned=True),
    "goat": Menace(_C, 10, 0.2, 0.1, 0.5, patient=True, shunned=True),
    "zombified_piglin": Menace(_W, 22, 8, 0.17, 0.2, patient=True, shunned=True),
    "iron_golem": Menace(_W, 100, 14, 0.14, 0.3, patient=True, shunned=True),
    "wolf": Menace(_W, 8, 4, 0.2, 0.3, patient=True),
    "bee": Menace(_F, 10, 2, 0.2, 0.5, patient=True, shunned=True),
    "dolphin": Menace(_C, 10, 3, 0.4, 0.5, patient=True, shunned=True),
}
UNKNOWN = Menace(_C, 30, 5, 0.2, 0.3)
"""For a hostile kind that is not listed."""
HARMLESS = frozenset(("strider", "end_crystal", "giant"))
"""Vanilla's tables call these hostile."""

BABY_SPEED, BABY_LANDS = 0.26, 0.2
RANGED_WEAPONS = {"bow": _ARCHER.range, "crossbow": 9.0, "trident": 11.0}

"""Vanilla's damage types, and the sums that turn a blow into lost health."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cairn.sim.model.entity import Entity


class DamageType(NamedTuple):
    message: str
    """The end of its death message's translation key."""
    exhaustion: float = 0.0
    armoured: bool = False
    """Whether armour softens it."""
    rule: str | None = None
    """The game rule that spares players from it."""
    unstoppable: bool = False
    explosion: bool = False
    projectile: bool = False
    blockable: bool = False
    """Whether a shield stops it."""

    @property
    def cause(self) -> str:
        """Which of the protection enchantments counts extra."""
        if self.fiery:
            return "fire"
        if self.projectile:
            return "projectile"
        return (
            "explosion"
            if self.explosion
            else {"stalagmite": "fall"}.get(self.message, self.message)
        )

    @property
    def fiery(self) -> bool:
        return self.rule == "fireDamage"


DAMAGE_TYPES = {
    "arrow": DamageType("arrow", 0.1, armoured=True, projectile=True, blockable=True),
    "cactus": DamageType("cactus", 0.1, armoured=True),
    "campfire": DamageType("inFire", 0.1, armoured=True, rule="fireDamage"),
    "drown": DamageType("drown", rule="drowningDamage"),
    "explosion": DamageType("explosion", 0.1, armoured=True, explosion=True, blockable=True),
    "fall": DamageType("fall", rule="fallDamage"),
    "falling_block": DamageType("fallingBlock", 0.1, armoured=True),
    "freeze": DamageType("freeze", rule="freezeDamage"),
    "generic": DamageType("generic"),
    "generic_kill": DamageType("genericKill", unstoppable=True),
    "hot_floor": DamageType("hotFloor", 0.1, armoured=True, rule="fireDamage"),
    "in_fire": DamageType("inFire", 0.1, armoured=True, rule="fireDamage"),
    "in_wall": DamageType("inWall"),
    "indirect_magic": DamageType("indirectMagic"),
    "lava": DamageType("lava", 0.1, armoured=True, rule="fireDamage"),
    "lightning_bolt": DamageType("lightningBolt", 0.1, armoured=True),
    "magic": DamageType("magic"),
    "mob_attack": DamageType("mob", 0.1, armoured=True, blockable=True),
    "on_fire": DamageType("onFire", rule="fireDamage"),
    "out_of_world": DamageType("outOfWorld", unstoppable=True),
    "player_attack": DamageType("player", 0.1, armoured=True, blockable=True),
    "player_explosion": DamageType(
        "explosion.player", 0.1, armoured=True, explosion=True, blockable=True
    ),
    "stalagmite": DamageType("stalagmite", rule="fallDamage"),
    "starve": DamageType("starve"),
    "sweet_berry_bush": DamageType("sweetBerryBush", 0.1, armoured=True),
    "trident": DamageType("trident", 0.1, armoured=True, projectile=True, blockable=True),
    "wither": DamageType("wither"),
}


@dataclass(frozen=True)
class Damage:
    kind: str
    """A key of DAMAGE_TYPES."""
    attacker: Entity | None = None
    direct: Entity | None = None
    """What the attacker shot or threw."""

    @property
    def type(self) -> DamageType:
        return DAMAGE_TYPES[self.kind]

"""Health, effects, equipment and knockback, as players and mobs share them."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from cairn.game.damage import after_armour, after_protection, armour_of, armour_wear, protection_of
from cairn.game.geometry import Vec3, view_direction
from cairn.game.items import ItemType
from cairn.game.stack import Stack
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Entity, Synced
from cairn.sim.model.events import Hurt, Sound, Status, StatusShown
from cairn.sim.model.hazards import MAX_AIR as MAX_AIR
from cairn.sim.model.hazards import endure_surroundings, hit_the_ground

if TYPE_CHECKING:
    from cairn.sim.model.world import World

FOREVER = -1
CORPSE_TICKS = 20
INSTANT_EFFECTS = ("instant_health", "instant_damage")
PLACES = ("mainhand", "offhand", "feet", "legs", "chest", "head")
"""Where equipment goes, in the wire's order."""
ARMOUR_PLACES = PLACES[2:]

_BROKE = {
    "mainhand": Status.MAIN_HAND_BROKE,
    "offhand": Status.OFF_HAND_BROKE,
    "head": Status.HEAD_BROKE,
    "chest": Status.CHEST_BROKE,
    "legs": Status.LEGS_BROKE,
    "feet": Status.FEET_BROKE,
}
_EFFECT_PERIODS = {"regeneration": 50, "poison": 25, "wither": 40}


@dataclass
class Effect:
    amplifier: int
    ticks: int
    """How long is left, or FOREVER."""


class Living(Entity):
    blocks_building = True
    base_health = 20.0
    natural_armour = 0
    undead = False
    knockback_resistance = 0.0
    immunities: tuple[str, ...] = ()
    """Effects that it cannot be given, besides those that the undead cannot."""

    def __init__(self, world: World, kind: str, position: Vec3) -> None:
        super().__init__(world, kind, position)
        self.health = self.base_health
        self.absorption = 0.0
        self.air = MAX_AIR
        self.frozen_ticks = 0
        self.effects: dict[str, Effect] = {}
        self.head_in_water = self.sneaking = False
        self.dead_ticks = 0
        self.last_position = position
        self.last_attacker: Entity | None = None
        self.last_damage: Damage | None = None
        self.harmless_span: object = None
        """The cells round it when they were last found to hold no hazard."""
        self._equipment: dict[str, Stack | None] = {}
        self._recovery_ticks = 0
        self._last_blow = 0.0

    @property
    def alive(self) -> bool:
        return self.health > 0 and not self.removed

    @property
    def max_health(self) -> float:
        return self.base_health + 4 * self.effect_level("health_boost")

    @property
    def blocking(self) -> bool:
        return False

    @property
    def shared_flags(self) -> int:
        return (self.fire_ticks > 0) | ("invisibility" in self.effects) << 5

    def synced(self) -> Synced:
        return super().synced() | {
            "air_supply": self.air,
            "ticks_frozen": self.frozen_ticks,
            "health": float(self.health),
        }

    def equipped(self, place: str) -> Stack | None:
        return self._equipment.get(place)

    def equip(self, place: str, stack: Stack | None) -> None:
        self._equipment[place] = stack

    def enchantment_level(self, place: str, name: str) -> int:
        stack = self.equipped(place)
        return stack.level_of(name) if stack else 0

    def worn_armour(self) -> list[ItemType]:
        items = self.world.game.items
        worn = {place: items[s.item] for place in ARMOUR_PLACES if (s := self.equipped(place))}
        return [piece for place, piece in worn.items() if piece.armour and piece.worn_on == place]

    def wear_out(self, place: str, amount: int) -> None:
        stack = self.equipped(place)
        durability = self.world.game.items[stack.item].durability if stack else 0
        if not stack or not durability:
            return
        chance = 1 / (stack.level_of("unbreaking") + 1)
        if place in ARMOUR_PLACES:
            chance = 0.6 + 0.4 * chance
        wear = stack.wear + sum(self.world.rng.random() < chance for _ in range(amount))
        self.equip(place, replace(stack, wear=wear) if wear < durability else None)
        if wear >= durability:
            self.world.emit(StatusShown(self, _BROKE[place]))

    def effect_level(self, name: str) -> int:
        """0 without the effect, 1 for amplifier 0, and so on."""
        effect = self.effects.get(name)
        return effect.amplifier + 1 if effect else 0

    def add_effect(self, name: str, amplifier: int, ticks: int) -> bool:
        """Returns False if it is immune, or has something stronger or longer already."""
        if name in self.immunities or (self.undead and name in ("regeneration", "poison")):
            return False
        old = self.effects.get(name)
        if old and _potency(old.amplifier, old.ticks) >= _potency(amplifier, ticks):
            return False
        self.effects[name], self.wakes_at = Effect(amplifier, ticks), 0
        if name == "absorption":
            self.absorption = max(self.absorption, 4.0 * (amplifier + 1))
        return True

    def remove_effect(self, name: str) -> bool:
        if self.effects.pop(name, None) is None:
            return False
        if name == "absorption":
            self.absorption = 0.0
        self.health = min(self.health, self.max_health)
        return True

    def take_instant(self, name: str, amplifier: int, harm: Damage, share: float = 1.0) -> None:
        """One of INSTANT_EFFECTS. They work the other way round on the undead."""
        if (name == "instant_health") != self.undead:
            self.heal(int(share * (4 << min(amplifier, 28)) + 0.5))
        else:
            self.hurt(harm, int(share * (6 << min(amplifier, 28)) + 0.5))

    def heal(self, amount: float) -> None:
        if self.alive:
            self.health = min(self.health + amount, self.max_health)

    def hurt(self, damage: Damage, amount: float) -> bool:
        if not self.alive or (self.invulnerable and not damage.type.unstoppable):
            return False
        if damage.type.fiery and "fire_resistance" in self.effects:
            return False
        if self._blocks(damage, amount):
            # It counts as a blow of nothing, which uses up the time of grace after the next.
            if self._recovery_ticks <= 10:
                self._recovery_ticks, self._last_blow = 20, 0.0
            return False
        if self._recovery_ticks > 10:
            if amount <= self._last_blow:
                return False
            self._suffer(damage, amount - self._last_blow)
        else:
            self._recovery_ticks = 20
            self._suffer(damage, amount)
            self.world.emit(Hurt(self, damage))
            self.jolted |= damage.kind != "drown"
            if (missile := damage.direct) and damage.type.projectile:
                self.knock_back(0.4, missile.vx, missile.vz)
            elif damage.attacker and not damage.type.explosion:
                self.knock_back(0.4, self.x - damage.attacker.x, self.z - damage.attacker.z)
        self._last_blow, self.last_damage = amount, damage
        self.last_attacker = damage.attacker or self.last_attacker
        if self.health <= 0:
            self.die(damage)
        return True

    def knock_back(self, strength: float, towards_x: float, towards_z: float) -> None:
        heavy = sum("netherite" in piece.name for piece in self.worn_armour())
        strength *= 1 - 0.1 * heavy - self.knockback_resistance
        while (length := math.hypot(towards_x, towards_z)) < 1e-3:
            towards_x, towards_z = self.world.rng.uniform(-1, 1), self.world.rng.uniform(-1, 1)
        self.vx = self.vx / 2 + towards_x / length * strength
        self.vz = self.vz / 2 + towards_z / length * strength
        if self.on_ground:
            self.vy = min(0.4, self.vy / 2 + strength)
        self.jolted = True

    def land(self, distance: float) -> None:
        hit_the_ground(self, distance)

    def kill(self) -> None:
        self.hurt(Damage("generic_kill"), 3.4e38)

    def die(self, damage: Damage) -> None:
        self.world.emit(StatusShown(self, Status.DIED))

    def tick(self) -> None:
        super().tick()
        if self._recovery_ticks:
            self._recovery_ticks -= 1
        if self.health <= 0:
            self.dead_ticks += 1
            return
        endure_surroundings(self)
        self.last_position = self.x, self.y, self.z
        for name, effect in list(self.effects.items()) if self.effects else ():
            self._apply_effect(name, effect)
            if effect.ticks != FOREVER:
                effect.ticks -= 1
                if effect.ticks <= 0:
                    self.remove_effect(name)

    def _apply_effect(self, name: str, effect: Effect) -> None:
        clock = self.age if effect.ticks == FOREVER else effect.ticks
        if clock % max(_EFFECT_PERIODS.get(name, 1) >> effect.amplifier, 1):
            return
        if name == "regeneration":
            self.heal(1)
        elif name == "poison" and self.health > 1:
            self.hurt(Damage("magic"), 1)
        elif name == "wither":
            self.hurt(Damage("wither"), 1)
        elif name in INSTANT_EFFECTS:
            self.take_instant(name, effect.amplifier, Damage("magic"))

    def _blocks(self, damage: Damage, amount: float) -> bool:
        """A shield covers the half that it faces, and blows of 3 or more wear it."""
        source = damage.direct or damage.attacker
        if not (self.blocking and source and damage.type.blockable):
            return False
        east, _, south = view_direction(self.yaw, 0)
        if (source.x - self.x) * east + (source.z - self.z) * south <= 0:
            return False
        if self.world.game.release < (1, 21, 5):
            self.world.emit(StatusShown(self, Status.SHIELD_BLOCKED))
        else:
            self.world.emit(Sound("item.shield.block", self.position))
        held = self.equipped("mainhand")
        hand = "mainhand" if held and held.item == "shield" else "offhand"
        self.wear_out(hand, 1 + int(amount) if amount >= 3 else 0)
        return True

    def _suffer(self, damage: Damage, amount: float) -> float:
        """Takes a blow through armour, effects and absorption. Returns the health lost."""
        if damage.type.armoured:
            worn = self.worn_armour()
            for piece in worn:
                self.wear_out(piece.worn_on, armour_wear(amount))
            points, toughness = armour_of(worn)
            amount = after_armour(amount, self.natural_armour + points, toughness)
        if not damage.type.unstoppable and damage.kind != "starve":
            protection = protection_of(map(self.equipped, ARMOUR_PLACES), damage.type.cause)
            amount = after_protection(amount, protection, self.effect_level("resistance"))
        absorbed = min(amount, self.absorption)
        self.absorption -= absorbed
        self.health = max(self.health - (amount - absorbed), 0.0)
        return amount - absorbed


def _potency(amplifier: int, ticks: int) -> tuple[int, float]:
    return amplifier, math.inf if ticks == FOREVER else ticks

"""What all mobs share: a body, behaviours that steer it, loot, dozing and despawning."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar, Protocol

from cairn.codec.nbt import Byte
from cairn.game.geometry import BlockPos, Vec3, angles_towards
from cairn.game.sight import clear_line
from cairn.game.stack import Stack
from cairn.sim.mobs.walking import Legs
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Synced
from cairn.sim.model.living import CORPSE_TICKS, PLACES, Living
from cairn.sim.model.player import Player
from cairn.sim.model.world import World

_NEAR, _FAR = 32, 128
_SURVEY_TICKS = 20
_DOZING_MARGIN = 4
_LONELY_TICKS = 600
_JOSTLE_TICKS = 10
_GEAR_DROP_CHANCE = 0.085
_DROP_CAUTION = {"peaceful": 12, "easy": 8, "normal": 4, "hard": 0}


class Behaviour(Protocol):
    def tick(self) -> None: ...


class Mob(Living):
    """A kind of mob is a subclass that sets the numbers and lists its `behaviours`.

    With no player near and nothing to do it dozes, and is ticked only once a second.
    """

    hostile = False
    speed = 0.25
    follow_range = 16.0
    attack_damage = 2.0
    step_height = 0.6
    eye_share = 0.85
    """Of its height."""
    floats = True
    passes_doors = False
    takes_fall_damage = True
    fall_drag = 1.0
    drops: ClassVar[Mapping[str, tuple[int, int]]] = {}
    """The least and most of each item."""
    saved_fields: ClassVar[Mapping[str, tuple[str, type]]] = {}
    """By NBT key, the attribute that it sets and that attribute's type."""

    def __init__(self, world: World, kind: str, position: Vec3) -> None:
        super().__init__(world, kind, position)
        self.scale_by(1)
        self.no_ai = False
        self.persistent = False
        self.behaviours: list[Behaviour] = []
        self.target: Living | None = None
        self.aggressive = False
        self.using_item = False
        self.legs = Legs(self)
        self.lonely = False
        """Whether every player was over 32 blocks away when it last looked."""
        self.ticks_passed = 1
        """Since it was last ticked."""
        self._baby = self._crowded = False
        self._ticked_at = self._noticed_at = self._surveys_at = world.age
        self._sight: tuple[object, bool] = None, False

    @property
    def baby(self) -> bool:
        return self._baby

    @baby.setter
    def baby(self, baby: bool) -> None:
        self._baby = baby
        self.scale_by(0.5 if baby else 1)

    @property
    def eye_height(self) -> float:
        return self.height * self.eye_share

    @property
    def path(self) -> list[Vec3]:
        return self.legs.path

    @property
    def current_speed(self) -> float:
        if not self.effects:
            return self.speed
        slowed = max(1 - 0.15 * self.effect_level("slowness"), 0)
        return self.speed * (1 + 0.2 * self.effect_level("speed")) * slowed

    @property
    def max_drop(self) -> int:
        """With a target it risks longer drops."""
        spare = self.health - self.max_health * 0.33 - _DROP_CAUTION[self.world.difficulty]
        return 3 + (max(int(spare), 0) if self.target else 0)

    @property
    def busy(self) -> bool:
        return bool(self.target or self.fire_ticks or self._recovery_ticks or self.using_item)

    def scale_by(self, factor: float) -> None:
        size = self.world.game.entities[self.kind]
        self.width, self.height = size.width * factor, size.height * factor

    def randomise(self) -> None:
        """What chance decides when it spawns, unless it is summoned with NBT."""
        self.follow_range *= 1 + self.world.rng.triangular(-0.11485, 0.11485)

    def synced(self) -> Synced:
        return super().synced() | {
            "living_entity_flags": Byte(self.using_item),
            "mob_flags": Byte(self.no_ai | self.aggressive << 2),
            "baby": self._baby,
        }

    def loot(self, damage: Damage) -> Iterator[Stack]:
        rng, killer = self.world.rng, damage.attacker
        looting = (
            killer.enchantment_level("mainhand", "looting") if isinstance(killer, Living) else 0
        )
        for item, (least, most) in self.drops.items():
            if count := rng.randint(least, most) + round(rng.uniform(0, looting)):
                yield Stack(item, count)

    def sees(self, other: Living) -> bool:
        eye, theirs = self.eye, other.eye
        if (question := (eye, theirs, self.world.revision)) != self._sight[0]:
            self._sight = question, clear_line(self.world.game, self.world, eye, theirs)
        return self._sight[1]

    def distance_to(self, other: Living) -> float:
        return math.hypot(other.x - self.x, other.y - self.y, other.z - self.z)

    def face(self, other: Living) -> None:
        self.yaw, self.pitch = angles_towards(self.eye, other.eye)

    def head_for(self, goal: BlockPos, pace: float = 1.0) -> bool:
        """Returns whether the new path gets there."""
        return self.legs.head_for(goal, pace)

    def strike(self, target: Living) -> bool:
        """A melee blow. Returns whether it counted."""
        amount = self.attack_damage + 3 * self.effect_level("strength")
        amount -= 4 * self.effect_level("weakness")
        if held := self.equipped("mainhand"):
            sharpness = held.level_of("sharpness")
            amount += self.world.game.items[held.item].attack_damage - 1
            amount += 0.5 * sharpness + 0.5 if sharpness else 0
        return target.hurt(Damage("mob_attack", self), max(amount, 0))

    def hurt(self, damage: Damage, amount: float) -> bool:
        self.wakes_at, self._noticed_at = 0, self.world.age
        return super().hurt(damage, amount)

    def wear_out(self, place: str, amount: int) -> None:
        """Blows do not wear a mob's armour."""

    def die(self, damage: Damage) -> None:
        super().die(damage)
        self.target, self.legs.path, self.using_item = None, [], False
        if self.world.rules["doMobLoot"]:
            gear = self._dropped_gear() if isinstance(damage.attacker, Player) else ()
            for stack in (*self.loot(damage), *gear):
                self.world.drop(self.position, stack)

    def tick(self) -> None:
        age = self.world.age
        self.ticks_passed, self._ticked_at = age - self._ticked_at, age
        super().tick()
        if self.dead_ticks >= CORPSE_TICKS:
            self.decay()
        elif self.hostile and self.world.difficulty == "peaceful":
            self.remove()
        elif not self.no_ai:
            if self.health > 0:
                for behaviour in self.behaviours:
                    behaviour.tick()
            if self._crowded or self.target or (self.age % _JOSTLE_TICKS == 0 and not self.lonely):
                self._jostle()
            self.travel()
        if age >= self._surveys_at:
            self._surveys_at = age + _SURVEY_TICKS
            if self._survey() > max(_NEAR, self.follow_range) + _DOZING_MARGIN and self._idle:
                self.wakes_at = self._surveys_at

    def travel(self) -> None:
        self.legs.walk()

    def decay(self) -> None:
        """The end of its corpse."""
        self.remove()

    def _survey(self) -> float:
        """Perhaps despawns. Returns how far the nearest player is, or 0 if none is in."""
        world = self.world
        nearest = min(map(self.distance_to, world.players.values()), default=0)
        self.lonely = nearest > _NEAR
        if not self.lonely:
            self._noticed_at = world.age
        elif self.hostile and not self.persistent:
            forgotten = world.age - self._noticed_at > _LONELY_TICKS
            if nearest > _FAR or (forgotten and world.rng.random() < _SURVEY_TICKS / 800):
                self.remove()
        return nearest

    @property
    def _idle(self) -> bool:
        settled = self.on_ground or self.in_water or self.no_ai
        breathes = self.undead or not self.head_in_water
        return settled and breathes and self.alive and not (self.busy or self.path)

    def _dropped_gear(self) -> Iterator[Stack]:
        rng, items = self.world.rng, self.world.game.items
        for stack in filter(None, map(self.equipped, PLACES)):
            if rng.random() < _GEAR_DROP_CHANCE:
                most = max(items[stack.item].durability - 1, 0)
                yield replace(stack, wear=most - rng.randint(0, rng.randint(0, most)))

    def _jostle(self) -> None:
        self._crowded = False
        for other in self.world.entities_in(self.box):
            dx, dz = self.x - other.x, self.z - other.z
            gap = max(abs(dx), abs(dz))
            if isinstance(other, Living) and other.alive and gap >= 0.01:
                push = 0.05 / math.sqrt(gap) * min(1 / math.sqrt(gap), 1)
                self.vx, self.vz, self._crowded = self.vx + dx * push, self.vz + dz * push, True

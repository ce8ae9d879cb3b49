"""Arrows, tridents and splash potions."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cairn.codec.potions import with_potion
from cairn.game.collision import grown, is_free, swept
from cairn.game.geometry import Vec3
from cairn.game.potions import POTIONS
from cairn.game.sight import enter_box, first_solid
from cairn.game.stack import Stack
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Entity, Synced, widened
from cairn.sim.model.living import INSTANT_EFFECTS, Living
from cairn.sim.model.player import Player

if TYPE_CHECKING:
    from cairn.sim.model.world import World

_GRAVITY = 0.05
_AIR_DRAG = 0.99
_HIT_MARGIN = 0.3
_SPREAD = 0.0172275
_STUCK_TICKS = 1200
_DOZING_TICKS = 20
_SPLASH_RADIUS = 4
_VOID_Y = -128


class Projectile(Entity):
    water_drag = 0.8

    def __init__(self, world: World, kind: str, position: Vec3) -> None:
        super().__init__(world, kind, position)
        size = world.game.entities[kind]
        self.width, self.height = size.width, size.height
        self.owner: Living | None = None

    def launch(self, owner: Living, aim: Vec3, speed: float, inaccuracy: float) -> None:
        """Adds it to the world."""
        self.owner, self.spawn_data = owner, owner.id
        rng, length, spread = self.world.rng, math.hypot(*aim) or 1, _SPREAD * inaccuracy
        self.vx, self.vy, self.vz = (
            (part / length + rng.triangular(-spread, spread)) * speed for part in aim
        )
        self._point_ahead()
        self.world.add(self)

    def tick(self) -> None:
        super().tick()
        world, start, step = self.world, self.position, (self.vx, self.vy, self.vz)
        speed = math.hypot(*step)
        wall = first_solid(world.game, world, start, step, speed)
        if victim := self._first_in_the_way(wall.distance / speed if wall else 1.0):
            self._strike(victim)
        elif wall:
            self.x, self.y, self.z = wall.point
            self._land()
            return
        self.x, self.y, self.z = self.x + self.vx, self.y + self.vy, self.z + self.vz
        self._point_ahead()
        wet = world.game.blocks.water[world.block_at(*self.block)]
        drag = self.water_drag if wet else _AIR_DRAG
        self.vx, self.vy, self.vz = self.vx * drag, self.vy * drag, self.vz * drag
        self.vy -= _GRAVITY * (not self.no_gravity)
        if self.y < _VOID_Y:
            self.remove()

    def _first_in_the_way(self, share_of_step: float) -> Living | None:
        step = self.vx, self.vy, self.vz
        met = [
            (entry[0], other.id, other)
            for other in self.world.entities_in(grown(swept(self.box, *step), 1))
            if isinstance(other, Living) and other.alive and other is not self.owner
            if not (isinstance(other, Player) and other.mode == "spectator")
            if (entry := enter_box(self.position, step, grown(other.box, _HIT_MARGIN)))
            if entry[0] <= share_of_step
        ]
        return min(met)[2] if met else None

    def _point_ahead(self) -> None:
        """Both angles run the other way from a mob's."""
        self.yaw = math.degrees(math.atan2(self.vx, self.vz))
        self.pitch = math.degrees(math.atan2(self.vy, math.hypot(self.vx, self.vz)))

    def _strike(self, victim: Living) -> None:
        raise NotImplementedError

    def _land(self) -> None:
        raise NotImplementedError


class Arrow(Projectile):
    water_drag = 0.6

    def __init__(self, world: World, position: Vec3, kind: str = "arrow") -> None:
        super().__init__(world, kind, position)
        self.damage = 2.0
        """For each block a tick of its speed."""
        self._stuck_since: int | None = None

    def synced(self) -> Synced:
        return super().synced() | {"in_ground": self._stuck_since is not None}

    def tick(self) -> None:
        world = self.world
        if self._stuck_since is None:
            super().tick()
        elif world.age - self._stuck_since >= _STUCK_TICKS:
            self.remove()
        elif is_free(world.game, world, grown((*self.position, *self.position), 0.06)):
            self._stuck_since = None
        elif world.age - self._stuck_since > _DOZING_TICKS:
            self.wakes_at = world.age + _DOZING_TICKS

    def _strike(self, victim: Living) -> None:
        amount = math.ceil(math.hypot(self.vx, self.vy, self.vz) * self.damage)
        if victim.hurt(self._blow("arrow"), amount):
            self.remove()
        else:
            self._bounce(-0.1, -0.1)

    def _blow(self, kind: str) -> Damage:
        return Damage(kind, self.owner or self, direct=self)

    def _bounce(self, sideways: float, upwards: float) -> None:
        self.vx, self.vy, self.vz = self.vx * sideways, self.vy * upwards, self.vz * sideways
        self.jolted = True

    def _land(self) -> None:
        back = 0.05 / math.hypot(self.vx, self.vy, self.vz)
        self.x, self.y, self.z = (
            self.x - self.vx * back,
            self.y - self.vy * back,
            self.z - self.vz * back,
        )
        self.vx = self.vy = self.vz = 0.0
        self._stuck_since = self.world.age


class Trident(Arrow):
    water_drag = 0.99

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, position, "trident")
        self._spent = False

    def _first_in_the_way(self, share_of_step: float) -> Living | None:
        return None if self._spent else super()._first_in_the_way(share_of_step)

    def _strike(self, victim: Living) -> None:
        self._spent = True
        victim.hurt(self._blow("trident"), 8)
        self._bounce(-0.01, -0.1)


class SplashPotion(Projectile):
    def __init__(self, world: World, position: Vec3, potion: str) -> None:
        kind = "splash_potion" if "splash_potion" in world.game.entities else "potion"
        super().__init__(world, kind, position)
        self._doses = POTIONS[potion]
        self._stack = with_potion(world.game, Stack("splash_potion", 1), potion)

    def synced(self) -> Synced:
        return super().synced() | {"item_stack": self._stack}

    def _strike(self, victim: Living) -> None:
        self.x, self.y, self.z = self.x + self.vx, self.y + self.vy, self.z + self.vz
        self._splash(victim)

    def _land(self) -> None:
        self._splash(None)

    def _splash(self, struck: Living | None) -> None:
        self.remove()
        harm = Damage("indirect_magic", self.owner or self, direct=self)
        for other in self.world.entities_in(widened(self.box, _SPLASH_RADIUS, 2)):
            share = 1.0 if other is struck else 1 - self._gap_to(other) / _SPLASH_RADIUS
            if share <= 0 or not isinstance(other, Living):
                continue
            for effect, amplifier, ticks in self._doses:
                if effect in INSTANT_EFFECTS:
                    other.take_instant(effect, amplifier, harm, share)
                elif (lasting := int(ticks * share + 0.5)) > 20:
                    other.add_effect(effect, amplifier, lasting)

    def _gap_to(self, other: Entity) -> float:
        """Between the boxes, as in the latest versions. Older ones measure to the feet."""
        mine, theirs = self.box, grown(other.box, _HIT_MARGIN)
        gaps = (max(theirs[i] - mine[i + 3], mine[i] - theirs[i + 3], 0) for i in range(3))
        return math.hypot(*gaps)

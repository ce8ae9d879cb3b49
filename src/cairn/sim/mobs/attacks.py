"""How a mob closes on its target and attacks it."""

import math
from collections.abc import Callable

from cairn.game.collision import overlap
from cairn.game.geometry import Vec3, block_of
from cairn.sim.mobs.mob import Mob
from cairn.sim.model.entity import widened
from cairn.sim.model.events import Swung
from cairn.sim.model.living import Living
from cairn.sim.model.projectiles import Projectile

_MELEE_REACH = math.sqrt(2.04) - 0.6
_MELEE_TICKS = 20
_RESTART_TICKS = 20
"""Vanilla begins a chase anew this often, even one that led nowhere."""
_THROWING_RANGE = 10
_INACCURACY = {"peaceful": 14, "easy": 10, "normal": 6, "hard": 2}


def can_strike(mob: Mob, target: Living) -> bool:
    return overlap(widened(mob.box, _MELEE_REACH, 0), target.box) and mob.sees(target)


def muzzle(mob: Mob) -> Vec3:
    return mob.x, mob.y + mob.eye_height - 0.1, mob.z


def lobbed(start: Vec3, mark: Vec3) -> Vec3:
    """The aim that allows for the drop."""
    dx, dz = mark[0] - start[0], mark[2] - start[2]
    return dx, mark[1] - start[1] + 0.2 * math.hypot(dx, dz), dz


def shoot(mob: Mob, missile: Projectile, target: Living) -> None:
    """An arrow or a trident, at where the target is now."""
    aim = lobbed(missile.position, (target.x, target.y + target.height / 3, target.z))
    missile.launch(mob, aim, 1.6, _INACCURACY[mob.world.difficulty])


class Pursuit:
    """Keeps a path to a moving target, and searches as seldom as vanilla does."""

    def __init__(self, mob: Mob) -> None:
        self._mob = mob
        self._searches_at = 0
        self._pathed_to: Vec3 | None = None

    def follow(self, target: Living) -> None:
        mob, rng = self._mob, self._mob.world.rng
        if mob.age < self._searches_at or not (mob.on_ground or mob.fluid_depth):
            return
        moved = self._pathed_to is None or math.dist(self._pathed_to, target.position) >= 1
        if moved or not mob.path or rng.random() < 0.05:
            self._pathed_to = target.position
            arrives = mob.head_for(block_of((target.x, target.y + 0.5, target.z)))
            distance = mob.distance_to(target)
            delay = 4 + rng.randrange(7) + 5 * (distance > 16) + 5 * (distance > 32)
            if not (arrives or (mob.path and mob.sees(target))):
                delay = _RESTART_TICKS
            self._searches_at = mob.age + delay


class Melee:
    """Walks to the target and hits it."""

    def __init__(self, mob: Mob) -> None:
        self._mob, self._pursuit = mob, Pursuit(mob)
        self._strikes_at = 0

    def tick(self) -> None:
        mob, target = self._mob, self._mob.target
        mob.aggressive = target is not None
        if target is None:
            return
        mob.face(target)
        self._pursuit.follow(target)
        if mob.age >= self._strikes_at and can_strike(mob, target):
            self._strikes_at = mob.age + _MELEE_TICKS
            mob.world.emit(Swung(mob))
            mob.strike(target)


class Throwing:
    """Walks into range, stands, and throws at fixed intervals."""

    def __init__(self, mob: Mob, interval: int, throw: Callable[[Living], None]) -> None:
        self._mob, self._interval, self._throw = mob, interval, throw
        self._pursuit = Pursuit(mob)
        self._seen_ticks = self._waited_ticks = 0

    def tick(self) -> None:
        mob, target = self._mob, self._mob.target
        if target is None:
            self._seen_ticks = self._waited_ticks = 0
            return
        self._seen_ticks = self._seen_ticks + 1 if mob.sees(target) else 0
        if self._seen_ticks >= 5 and mob.distance_to(target) <= _THROWING_RANGE:
            mob.legs.path = []
        else:
            self._pursuit.follow(target)
        mob.face(target)
        self._waited_ticks = (self._waited_ticks + 1) % self._interval
        if self._waited_ticks == 0 and self._seen_ticks:
            self._throw(target)


class Leap:
    """Springs at a target two to four blocks away."""

    def __init__(self, mob: Mob) -> None:
        self._mob = mob

    def tick(self) -> None:
        mob, target = self._mob, self._mob.target
        if not (target and mob.on_ground and 2 <= mob.distance_to(target) <= 4):
            return
        if mob.age % 2 == 0 and mob.world.rng.randrange(3) == 0:
            dx, dz = target.x - mob.x, target.z - mob.z
            scale = 0.4 / (math.hypot(dx, dz) or math.inf)
            mob.vx, mob.vy, mob.vz = dx * scale + mob.vx * 0.2, 0.4, dz * scale + mob.vz * 0.2

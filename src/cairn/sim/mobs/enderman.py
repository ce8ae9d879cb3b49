"""The enderman."""

import math
from typing import ClassVar

from cairn.game.collision import is_free
from cairn.game.fluids import immersions
from cairn.game.geometry import Vec3, block_of, view_direction
from cairn.sim.mobs.attacks import Melee
from cairn.sim.mobs.behaviours import Stroll, in_sunlight
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.targeting import is_prey, notices
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Synced
from cairn.sim.model.events import Status, StatusShown
from cairn.sim.model.living import Living
from cairn.sim.model.player import Player
from cairn.sim.model.world import MIN_Y, World

_STARE_TICKS = 5
_CLOSE, _DISTANT = 4, 16
_CATCH_UP_TICKS = 30
_DAYLIGHT_PATIENCE = 600
_DODGES = 64


class Enderman(Mob):
    hostile = True
    base_health = 40.0
    speed = 0.3
    follow_range = 64.0
    attack_damage = 7.0
    step_height = 1.0
    eye_share = 2.55 / 2.9
    drops: ClassVar = {"ender_pearl": (0, 1)}

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, "enderman", position)
        self.stared_at = False
        self.behaviours = [Melee(self), _Temper(self), Stroll(self)]

    @property
    def current_speed(self) -> float:
        return super().current_speed * (1.5 if self.target else 1)

    def synced(self) -> Synced:
        return super().synced() | {"creepy": self.target is not None, "stared_at": self.stared_at}

    def hurt(self, damage: Damage, amount: float) -> bool:
        if damage.direct:
            any(self.blink() for _ in range(_DODGES))
            return False
        landed = super().hurt(damage, amount)
        if not isinstance(damage.attacker, Living) and self.world.rng.randrange(10):
            self.blink()
        return landed

    def meets_gaze_of(self, player: Player) -> bool:
        look = view_direction(player.yaw, player.pitch)
        dx, dy, dz = self.x - player.x, self.eye[1] - player.eye[1], self.z - player.z
        if look[0] * dx + look[1] * dy + look[2] * dz <= math.hypot(dx, dy, dz) - 0.025:
            return False
        mask = player.equipped("head")
        return not (mask and mask.item == "carved_pumpkin") and notices(self, player)

    def blink(self, towards: Living | None = None) -> bool:
        """Tries once to teleport: anywhere near, or 16 blocks towards someone."""
        rng, middle, spread = self.world.rng, self.position, (32, 32, 32)
        if towards:
            share, spread = _DISTANT / self.distance_to(towards), (4, 8, 4)
            middle = (
                self.x + (towards.x - self.x) * share,
                self.y + (towards.y - self.y) * share,
                self.z + (towards.z - self.z) * share,
            )
        x, y, z = (at + rng.uniform(-by, by) for at, by in zip(middle, spread, strict=True))
        return self.alive and not self.no_ai and self._appear_below(x, y, z)

    def _appear_below(self, x: float, y: float, z: float) -> bool:
        world, (east, level, south) = self.world, block_of((x, y, z))
        game, before = world.game, self.position
        while game.blocks.no_collision[world.block_at(east, level - 1, south)]:
            if (level := level - 1) <= MIN_Y:
                return False
        self.x, self.y, self.z = x, level, z
        if not is_free(game, world, self.box) or immersions(game, world, self.box):
            self.x, self.y, self.z = before
            return False
        self.teleport(self.position)
        self.legs.path, self.jolted = [], True
        world.emit(StatusShown(self, Status.TELEPORTED))
        return True


class _Temper:
    """It needs no sight of whoever has angered it, and stands still while they look at it."""

    def __init__(self, enderman: Enderman) -> None:
        self._mob = enderman
        self._stared_ticks = self._distant_ticks = 0
        self._restless_at = 0

    def tick(self) -> None:
        mob, world = self._mob, self._mob.world
        if mob.in_water or (world.raining and world.rains_on(mob.block)):
            mob.hurt(Damage("drown"), 1)
        attacker, mob.last_attacker = mob.last_attacker, None
        if isinstance(attacker, Living):
            self._turn_on(attacker)
        if mob.target:
            self._hound(mob.target)
        else:
            self._watch()
        restless = world.rng.random() < 0.04 and world.age >= self._restless_at
        if restless and in_sunlight(mob):
            self._turn_on(None)
            mob.blink()

    def _turn_on(self, target: Living | None) -> None:
        mob = self._mob
        if target and target is not mob.target:
            self._restless_at = mob.world.age + _DAYLIGHT_PATIENCE
        mob.target = target
        mob.stared_at &= target is not None

    def _watch(self) -> None:
        mob = self._mob
        starer = next(filter(mob.meets_gaze_of, mob.world.players.values()), None)
        self._stared_ticks = self._stared_ticks + 1 if starer else 0
        mob.stared_at = starer is not None
        if self._stared_ticks >= _STARE_TICKS:
            self._turn_on(starer)

    def _hound(self, target: Living) -> None:
        mob, distance = self._mob, self._mob.distance_to(target)
        if not is_prey(target) or distance > mob.follow_range:
            self._turn_on(None)
        elif isinstance(target, Player) and mob.meets_gaze_of(target):
            self._distant_ticks = 0
            if distance <= _DISTANT:
                mob.legs.path = []
            if distance < _CLOSE and mob.stared_at:
                mob.blink()
        elif distance > _DISTANT:
            self._distant_ticks += 1
            if self._distant_ticks >= _CATCH_UP_TICKS and mob.blink(target):
                self._distant_ticks = 0

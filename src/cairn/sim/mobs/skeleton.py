"""The skeleton."""

from typing import ClassVar

from cairn.game.geometry import Vec3, block_of, view_direction
from cairn.game.stack import Stack
from cairn.sim.mobs.attacks import Melee, Pursuit, muzzle, shoot
from cairn.sim.mobs.behaviours import BurnByDay, SeekShade, Stroll
from cairn.sim.mobs.gear import dress
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.targeting import Hunt
from cairn.sim.mobs.walking import Stride
from cairn.sim.model.living import Living
from cairn.sim.model.projectiles import Arrow
from cairn.sim.model.world import World

_RANGE = 15
_TOO_NEAR, _TOO_FAR = _RANGE * 0.25**0.5, _RANGE * 0.75**0.5
_DRAW_TICKS = 20
_PATIENCE_TICKS = 60
_DAMAGE_BONUS = {"peaceful": 0.0, "easy": 0.11, "normal": 0.22, "hard": 0.33}


class Skeleton(Mob):
    """As in vanilla, one that is summoned with NBT has no bow unless it is given one."""

    hostile = True
    undead = True
    floats = False
    eye_share = 1.74 / 1.99
    drops: ClassVar = {"bone": (0, 2), "arrow": (0, 2)}

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, "skeleton", position)
        self.behaviours = [
            Hunt(self),
            _Archery(self),
            SeekShade(self),
            Stroll(self),
            BurnByDay(self),
        ]

    def randomise(self) -> None:
        super().randomise()
        self.equip("mainhand", Stack("bow", 1))
        dress(self)


class _Archery:
    def __init__(self, mob: Mob) -> None:
        self._mob, self._pursuit, self._melee = mob, Pursuit(mob), Melee(mob)
        self._seen_ticks = 0
        """Negative while the target is out of sight."""
        self._strafed_ticks = self._wait_ticks = 0
        self._forward = self._sideways = 0.5

    def tick(self) -> None:
        mob, target = self._mob, self._mob.target
        mob.aggressive = target is not None
        if target is None:
            self._seen_ticks, self._wait_ticks, mob.using_item = 0, 0, False
            return
        if (bow := mob.equipped("mainhand")) is None or bow.item != "bow":
            self._melee.tick()
            return
        seen = mob.sees(target)
        self._seen_ticks = max(self._seen_ticks, 0) + 1 if seen else min(self._seen_ticks, 0) - 1
        mob.face(target)
        if (distance := mob.distance_to(target)) <= _RANGE and self._seen_ticks >= 20:
            self._strafe(distance)
        else:
            self._pursuit.follow(target)
        self._wait_ticks -= 1
        if self._seen_ticks < -_PATIENCE_TICKS:
            mob.using_item = False
        elif self._wait_ticks <= 0 and not mob.using_item:
            mob.using_item, self._wait_ticks = True, _DRAW_TICKS
        elif self._wait_ticks <= 0 and seen:
            self._loose(bow, target)

    def _loose(self, bow: Stack, target: Living) -> None:
        mob, world = self._mob, self._mob.world
        mob.using_item, self._wait_ticks = False, 20 if world.difficulty == "hard" else 40
        arrow, power = Arrow(world, muzzle(mob)), bow.level_of("power")
        arrow.damage += _DAMAGE_BONUS[world.difficulty] + world.rng.triangular(-0.57425, 0.57425)
        arrow.damage += 0.5 * power + 0.5 if power else 0
        shoot(mob, arrow, target)

    def _strafe(self, distance: float) -> None:
        mob, rng = self._mob, self._mob.world.rng
        self._strafed_ticks += 1
        if self._strafed_ticks % 20 == 0:
            self._forward *= -1 if rng.random() < 0.3 else 1
            self._sideways *= -1 if rng.random() < 0.3 else 1
        if not _TOO_NEAR <= distance <= _TOO_FAR:
            self._forward = 0.5 if distance > _TOO_FAR else -0.5
        ahead_x, _, ahead_z = view_direction(mob.yaw, 0)
        east = ahead_x * self._forward + ahead_z * self._sideways
        south = ahead_z * self._forward - ahead_x * self._sideways
        under = block_of((mob.x + east * 0.1, mob.y - 0.5, mob.z + south * 0.1))
        if mob.on_ground and mob.world.game.blocks.no_collision[mob.world.block_at(*under)]:
            east, south = ahead_x, ahead_z
        mob.legs.path, mob.legs.stride = [], Stride(east, south, mob.current_speed * 0.25)

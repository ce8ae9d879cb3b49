"""The phantom."""

import math
from collections.abc import Iterator
from typing import ClassVar

from cairn.game.collision import grown, overlap
from cairn.game.geometry import Vec3, block_of, view_direction, wrap_degrees
from cairn.game.stack import Stack
from cairn.sim.mobs.behaviours import BurnByDay
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.targeting import is_prey, notices
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Synced
from cairn.sim.model.living import Living
from cairn.sim.model.motion import AIR_DRAG, move
from cairn.sim.model.player import Player
from cairn.sim.model.world import World

_FIRST_SCAN_TICKS, _SCAN_TICKS = 20, 60
_SCAN_SIDEWAYS = 16.5
_TURN_DEGREES = 4
_TOP_SPEED, _TURNING_SPEED, _STALL_SPEED = 1.8, 0.2, 0.1


class Phantom(Mob):
    hostile = True
    undead = True
    follow_range = 64.0
    attack_damage = 6.0
    eye_share = 0.35
    drops: ClassVar = {"phantom_membrane": (0, 1)}
    saved_fields: ClassVar = {"Size": ("size", int), "size": ("size", int)}

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, "phantom", position)
        self.mark = position
        """What it flies at."""
        self._size = 0
        self._airspeed = _STALL_SPEED
        self.behaviours = [_CircleAndSwoop(self), BurnByDay(self)]

    @property
    def size(self) -> int:
        return self._size

    @size.setter
    def size(self, size: int) -> None:
        self._size = max(size, 0)
        self.attack_damage = Phantom.attack_damage + self._size
        self.scale_by(1 + 0.15 * self._size)

    def synced(self) -> Synced:
        return super().synced() | {"size": self._size}

    def loot(self, damage: Damage) -> Iterator[Stack]:
        if isinstance(damage.attacker, Player):
            yield from super().loot(damage)

    def travel(self) -> None:
        if self.alive:
            self._steer()
        move(self)
        drag = 0.8 if self.in_water else AIR_DRAG
        self.vx, self.vy, self.vz = self.vx * drag, self.vy * drag, self.vz * drag

    def _steer(self) -> None:
        """It gathers speed only while it flies straight."""
        if self.horizontal_collision:
            self.yaw, self._airspeed = wrap_degrees(self.yaw + 180), _STALL_SPEED
        dx, dy, dz = self.mark[0] - self.x, self.mark[1] - self.y, self.mark[2] - self.z
        if (level := math.hypot(dx, dz)) < 1e-5:
            return
        # Too steep a slope turns it away from the mark, to come round again.
        share = 1 - abs(dy) * 0.7 / level
        dx, dz, level = dx * share, dz * share, level * abs(share)
        turn = wrap_degrees(math.degrees(math.atan2(-dx, dz)) - self.yaw)
        self.yaw = wrap_degrees(self.yaw + min(max(turn, -_TURN_DEGREES), _TURN_DEGREES))
        speed = self._airspeed
        if abs(turn) < 3:
            self._airspeed = min(speed + 0.005 * _TOP_SPEED / speed, _TOP_SPEED)
        else:
            self._airspeed += min(max(_TURNING_SPEED - speed, -0.025), 0.025)
        self.pitch = math.degrees(math.atan2(dy, level))
        east, _, south = view_direction(self.yaw, 0)
        scale = self._airspeed / math.hypot(level, dy)
        self.vx += (east * abs(dx) * scale - self.vx) * 0.2
        self.vy += (math.sin(math.radians(self.pitch)) * abs(dy) * scale - self.vy) * 0.2
        self.vz += (south * abs(dz) * scale - self.vz) * 0.2


class _CircleAndSwoop:
    def __init__(self, phantom: Phantom) -> None:
        self._mob, self._rng = phantom, phantom.world.rng
        self._anchor = phantom.x, phantom.y + 5, phantom.z
        self._angle = 0.0
        self._swooping = False
        self._swoops_in, self._scans_at = 0, _FIRST_SCAN_TICKS
        self._begin_circling()

    def tick(self) -> None:
        mob = self._mob
        struck, mob.last_attacker = mob.last_attacker is not None, None
        if mob.target and not is_prey(mob.target):
            mob.target, self._swooping = None, False
        if mob.target is None and mob.age >= self._scans_at:
            self._scans_at = mob.age + _SCAN_TICKS
            seen = filter(self._spots, mob.world.players.values())
            mob.target, self._swoops_in = max(seen, key=lambda each: each.y, default=None), 10
        if mob.target and self._swooping:
            self._swoop(mob.target, struck)
            return
        self._circle()
        self._swoops_in -= 1
        if mob.target and self._swoops_in <= 0:
            x, y, z = mob.target.position
            self._anchor = x, y + self._rng.randint(20, 39), z
            self._swooping = True

    def _spots(self, player: Player) -> bool:
        mob = self._mob
        below = max(abs(player.x - mob.x), abs(player.z - mob.z)) <= _SCAN_SIDEWAYS
        return below and notices(mob, player)

    def _swoop(self, target: Living, struck: bool) -> None:
        mob = self._mob
        mob.mark = target.x, target.y + target.height / 2, target.z
        if bites := overlap(grown(mob.box, 0.2), target.box):
            mob.strike(target)
        if bites or struck or mob.horizontal_collision:
            # Vanilla forgets the target here, so the next scan brings the next swoop.
            mob.target, self._swooping, self._scans_at = None, False, mob.age + _SCAN_TICKS
            self._anchor = self._anchor[0], target.y + self._rng.randint(10, 29), self._anchor[2]
            self._begin_circling()

    def _begin_circling(self) -> None:
        self._radius, self._height = self._rng.uniform(5, 15), self._rng.uniform(-4, 5)
        self._way_round = self._rng.choice((-1, 1))
        self._choose_mark()

    def _circle(self) -> None:
        mob, world = self._mob, self._mob.world
        if self._rng.randrange(250) == 0:
            self._radius += 1
            if self._radius > 15:
                self._radius, self._way_round = 5, -self._way_round
        ahead = block_of((mob.x, mob.y + math.copysign(1, mob.mark[1] - mob.y), mob.z))
        if (
            math.dist(mob.mark, mob.position) < 2
            or not world.game.blocks.air[world.block_at(*ahead)]
        ):
            self._choose_mark()

    def _choose_mark(self) -> None:
        self._angle += self._way_round * math.radians(15)
        (x, y, z), radius = self._anchor, self._radius
        east, south = radius * math.cos(self._angle), radius * math.sin(self._angle)
        self._mob.mark = x + east, y - 4 + self._height, z + south

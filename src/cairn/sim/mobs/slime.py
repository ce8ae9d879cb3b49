"""The slime."""

from collections.abc import Iterator
from typing import ClassVar

from cairn.game.geometry import Vec3, view_direction
from cairn.game.stack import Stack
from cairn.sim.mobs.attacks import can_strike
from cairn.sim.mobs.gear import menace
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.targeting import Hunt
from cairn.sim.mobs.walking import Stride
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Synced
from cairn.sim.model.world import World


class Slime(Mob):
    hostile = True
    eye_share = 0.625
    drops: ClassVar = {"slime_ball": (0, 2)}
    saved_fields: ClassVar = {"Size": ("saved_size", int)}

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, "slime", position)
        self.resize(1)
        self.behaviours = [Hunt(self, lambda player: abs(player.y - self.y) <= 4), _Hop(self)]

    @property
    def saved_size(self) -> int:
        return self.size - 1

    @saved_size.setter
    def saved_size(self, saved: int) -> None:
        self.resize(max(saved + 1, 1))

    def resize(self, size: int) -> None:
        self.size = size
        self.scale_by(size)
        self.health = self.base_health = float(size * size)
        self.speed, self.attack_damage = 0.2 + 0.1 * size, size

    def randomise(self) -> None:
        super().randomise()
        rng = self.world.rng
        doublings = rng.randrange(3) + (rng.random() < 0.5 * menace(self.world))
        self.resize(1 << min(doublings, 2))

    def synced(self) -> Synced:
        return super().synced() | {"size": self.size}

    def loot(self, damage: Damage) -> Iterator[Stack]:
        if self.size == 1:
            yield from super().loot(damage)

    def decay(self) -> None:
        super().decay()
        for index in range(self.world.rng.randint(2, 4) if self.size > 1 else 0):
            east, south = ((part - 0.5) * self.width / 2 for part in divmod(index, 2))
            child = Slime(self.world, (self.x + east, self.y + 0.5, self.z + south))
            child.resize(self.size // 2)
            child.persistent, child.no_ai = self.persistent, self.no_ai
            child.custom_name, child.tags = self.custom_name, set(self.tags)
            self.world.add(child)


class _Hop:
    """Hops straight at its target, and hurts any player whom it touches as often as it can."""

    def __init__(self, slime: Slime) -> None:
        self._slime = slime
        self._rest_ticks = 0

    def tick(self) -> None:
        slime, rng = self._slime, self._slime.world.rng
        if slime.target:
            slime.face(slime.target)
        elif slime.lonely:
            return
        elif rng.random() < 1 / 70:
            slime.yaw = rng.uniform(-180, 180)
        for player in slime.world.players.values():
            if slime.size > 1 and can_strike(slime, player):
                slime.strike(player)
        if slime.on_ground:
            self._rest_ticks -= 1
            if self._rest_ticks >= 0:
                return
            self._rest_ticks = rng.randint(10, 29) // (3 if slime.target else 1)
            slime.legs.jump()
        east, _, south = view_direction(slime.yaw, 0)
        speed = slime.current_speed * (1.2 if slime.fluid_depth else 1)
        slime.legs.stride = Stride(east * speed, south * speed, speed)

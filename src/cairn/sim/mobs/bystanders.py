"""The villager and the wolf, with only so much conduct as shows whether they are left alone."""

from typing import ClassVar
from uuid import UUID

from cairn.codec.nbt import Byte, Long
from cairn.game.geometry import Vec3
from cairn.sim.mobs.attacks import Leap, Melee
from cairn.sim.mobs.behaviours import Panic, Stroll
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.targeting import Hunt
from cairn.sim.model.entity import Synced
from cairn.sim.model.world import World

_ANGER_TICKS = 600


class Villager(Mob):
    speed = 0.5
    eye_share = 1.62 / 1.95

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, "villager", position)
        self.behaviours = [Panic(self, 0.75), Stroll(self, 0.5)]


class Wolf(Mob):
    """It bites back, unless the blow was its owner's."""

    base_health = 8.0
    speed = 0.3
    attack_damage = 4.0
    eye_share = 0.8
    saved_fields: ClassVar = {"Owner": ("owner", UUID), "Sitting": ("sitting", bool)}

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, "wolf", position)
        self.sitting = False
        self._owner: UUID | None = None
        self._calm_at = 0
        hunt = Hunt(self, lambda _: False, rallies=True)
        self.behaviours = [hunt, Melee(self), Leap(self), Stroll(self)]

    @property
    def owner(self) -> UUID | None:
        return self._owner

    @owner.setter
    def owner(self, owner: UUID) -> None:
        self._owner, self.health, self.base_health = owner, 40.0, 40.0

    def synced(self) -> Synced:
        angry = self.target is not None
        return super().synced() | {
            "flags": Byte(self.sitting | (self._owner is not None) << 2),
            "owneruuid": self._owner,
            "remaining_anger_time": _ANGER_TICKS * angry,
            "anger_end_time": Long(self._calm_at if angry else -1),
        }

    def tick(self) -> None:
        if self.last_attacker:
            self.sitting = False
            if self.last_attacker.uuid == self._owner:
                self.last_attacker = None
        if self.target and self.target.uuid == self._owner:
            self.target = None
        super().tick()
        if self.target and self.world.age >= self._calm_at - 1:
            self._calm_at = self.world.age + _ANGER_TICKS

    def travel(self) -> None:
        if self.sitting:
            self.legs.path = []
        super().travel()

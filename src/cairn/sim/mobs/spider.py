"""The spider."""

from collections.abc import Iterator
from typing import ClassVar

from cairn.codec.nbt import Byte
from cairn.game.geometry import Vec3, block_of
from cairn.game.stack import Stack
from cairn.sim.mobs.attacks import Leap, Melee
from cairn.sim.mobs.behaviours import BRIGHT, Stroll
from cairn.sim.mobs.gear import menace
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.targeting import Hunt
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Synced
from cairn.sim.model.living import FOREVER
from cairn.sim.model.player import Player
from cairn.sim.model.world import World

_GIFTS = ("speed", "speed", "strength", "regeneration", "invisibility")
_CALMING_TICKS = 200


class Spider(Mob):
    hostile = True
    climbs_walls = True
    immunities = ("poison",)
    base_health = 16.0
    speed = 0.3
    eye_share = 0.65 / 0.9
    drops: ClassVar = {"string": (0, 2)}

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, "spider", position)
        hunt = Hunt(self, lambda _: self._in_the_dark())
        self.behaviours = [hunt, Melee(self), Leap(self), Stroll(self, 0.8)]

    def randomise(self) -> None:
        super().randomise()
        world = self.world
        if world.difficulty == "hard" and world.rng.random() < 0.1 * menace(world):
            self.add_effect(world.rng.choice(_GIFTS), 0, FOREVER)

    def synced(self) -> Synced:
        return super().synced() | {"flags": Byte(self.horizontal_collision)}

    def loot(self, damage: Damage) -> Iterator[Stack]:
        yield from super().loot(damage)
        if isinstance(damage.attacker, Player) and self.world.rng.randrange(3) == 0:
            yield Stack("spider_eye", 1)

    def travel(self) -> None:
        """Where its path ends it makes straight for the target, up whatever is in the way."""
        if target := self.target:
            if self.world.rng.randrange(_CALMING_TICKS) == 0 and not self._in_the_dark():
                self.target, self.legs.path = None, []
            elif not self.path and self.distance_to(target) > self.width:
                self.legs.stride = self.legs.stride_towards(target.x - self.x, target.z - self.z)
        super().travel()

    def _in_the_dark(self) -> bool:
        return self.world.light.brightness(block_of(self.eye)) < BRIGHT

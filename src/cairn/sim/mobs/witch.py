"""The witch."""

import math
from collections.abc import Iterator
from typing import ClassVar

from cairn.codec.potions import potion_of, with_potion
from cairn.game.geometry import Vec3
from cairn.game.potions import DRINKING_TICKS, POTIONS
from cairn.game.stack import Stack
from cairn.sim.mobs.attacks import Throwing, lobbed, muzzle
from cairn.sim.mobs.behaviours import Stroll
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.targeting import Hunt
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Synced
from cairn.sim.model.living import Living
from cairn.sim.model.projectiles import SplashPotion
from cairn.sim.model.world import World

_POCKETS = ("glowstone_dust", "sugar", "spider_eye", "glass_bottle", "gunpowder", "stick", "stick")


class Witch(Mob):
    hostile = True
    base_health = 26.0
    eye_share = 1.62 / 1.95
    drops: ClassVar = {"redstone": (4, 8)}

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, "witch", position)
        self._drinking_ticks = 0
        self.behaviours = [Hunt(self), Throwing(self, 60, self._throw), Stroll(self)]

    @property
    def current_speed(self) -> float:
        return 0.0 if self._drinking_ticks else super().current_speed

    @property
    def busy(self) -> bool:
        return super().busy or self._drinking_ticks > 0

    def synced(self) -> Synced:
        return super().synced() | {"using_item": self._drinking_ticks > 0}

    def loot(self, damage: Damage) -> Iterator[Stack]:
        yield from super().loot(damage)
        rng = self.world.rng
        for item in rng.choices(_POCKETS, k=rng.randint(1, 3)):
            if count := rng.randint(0, 2):
                yield Stack(item, count)

    def tick(self) -> None:
        super().tick()
        game = self.world.game
        if not self.alive:
            return
        if self._drinking_ticks:
            self._drinking_ticks -= 1
            if not self._drinking_ticks and (bottle := self.equipped("mainhand")):
                self.equip("mainhand", None)
                for dose in POTIONS.get(potion_of(game, bottle), ()):
                    self.add_effect(*dose)
        elif potion := self._craving():
            self.equip("mainhand", with_potion(game, Stack("potion", 1), potion))
            self._drinking_ticks = DRINKING_TICKS

    def _suffer(self, damage: Damage, amount: float) -> float:
        share = 0.15 if damage.kind in ("magic", "indirect_magic") else 1
        return super()._suffer(damage, amount * share * (damage.attacker is not self))

    def _craving(self) -> str | None:
        roll, target, effects = self.world.rng.random, self.target, self.effects
        if self.head_in_water and "water_breathing" not in effects and roll() < 0.15:
            return "water_breathing"
        if self.fire_ticks and "fire_resistance" not in effects and roll() < 0.15:
            return "fire_resistance"
        if self.health < self.max_health and roll() < 0.05:
            return "healing"
        lags = target and "speed" not in effects and self.distance_to(target) > 11
        return "swiftness" if lags and roll() < 0.5 else None

    def _throw(self, target: Living) -> None:
        if self._drinking_ticks:
            return
        mark = target.x + target.vx, target.eye[1] - 1.1, target.z + target.vz
        aim = lobbed(self.position, mark)
        distance, effects = math.hypot(aim[0], aim[2]), target.effects
        if distance >= 8 and "slowness" not in effects:
            potion = "slowness"
        elif target.health >= 8 and "poison" not in effects:
            potion = "poison"
        elif distance <= 3 and "weakness" not in effects and self.world.rng.random() < 0.25:
            potion = "weakness"
        else:
            potion = "harming"
        speed = 0.45 if distance <= 2 else 0.75
        SplashPotion(self.world, muzzle(self), potion).launch(self, aim, speed, 8)

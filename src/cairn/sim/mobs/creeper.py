"""The creeper."""

from typing import ClassVar

from cairn.game.geometry import Vec3
from cairn.sim.mobs.attacks import Pursuit
from cairn.sim.mobs.behaviours import Stroll
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.targeting import Hunt
from cairn.sim.model.entity import Synced
from cairn.sim.model.explosion import explode
from cairn.sim.model.player import Player
from cairn.sim.model.world import World

_LIGHTS_WITHIN, _BURNS_WITHIN = 3, 7


class Creeper(Mob):
    hostile = True
    drops: ClassVar = {"gunpowder": (0, 2)}
    saved_fields: ClassVar = {
        "powered": ("charged", bool),
        "ignited": ("ignited", bool),
        "Fuse": ("fuse_ticks", int),
    }

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, "creeper", position)
        self.charged = self.ignited = self.swelling = False
        self.fuse_ticks = 30
        self._swell = 0
        self.behaviours = [Hunt(self), _Stalk(self), Stroll(self, 0.8)]

    @property
    def max_drop(self) -> int:
        return 3 + (int(self.health - 1) if self.target else 0)

    @property
    def busy(self) -> bool:
        return super().busy or self.ignited or self._swell > 0

    def synced(self) -> Synced:
        return super().synced() | {
            "swell_dir": 1 if self.swelling or self.ignited else -1,
            "is_powered": self.charged,
            "is_ignited": self.ignited,
        }

    def interact(self, player: Player, hand: str) -> None:
        if (held := player.equipped(hand)) and held.item == "flint_and_steel":
            self.ignited = True
            player.wear_out(hand, 1)

    def land(self, distance: float) -> None:
        """A fall shortens the fuse."""
        super().land(distance)
        self._swell = min(self._swell + int(distance * 1.5), self.fuse_ticks - 5)

    def tick(self) -> None:
        self._swell = max(self._swell + (1 if self.swelling or self.ignited else -1), 0)
        if self._swell >= max(self.fuse_ticks, 1) and self.alive:
            self.remove()
            explode(self, 6 if self.charged else 3)
        else:
            super().tick()


class _Stalk:
    def __init__(self, creeper: Creeper) -> None:
        self._creeper, self._pursuit = creeper, Pursuit(creeper)

    def tick(self) -> None:
        creeper, target = self._creeper, self._creeper.target
        creeper.aggressive = target is not None
        if target is None:
            creeper.swelling = False
            return
        near = creeper.distance_to(target) <= (
            _BURNS_WITHIN if creeper.swelling else _LIGHTS_WITHIN
        )
        creeper.swelling = near and creeper.sees(target)
        creeper.face(target)
        if creeper.swelling:
            creeper.legs.path = []
        else:
            self._pursuit.follow(target)

"""What farm animals share: they flee, follow food, breed and grow up."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import ClassVar

from cairn.game.geometry import Vec3, block_of
from cairn.game.stack import Stack
from cairn.sim.mobs.behaviours import Panic, Stroll
from cairn.sim.mobs.mob import Mob
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import widened
from cairn.sim.model.events import Status, StatusShown
from cairn.sim.model.living import Living
from cairn.sim.model.player import Player
from cairn.sim.model.world import World

_CHILDHOOD_TICKS = 24000
_REST_TICKS = 6000
_LOVE_TICKS = 600
_COURTING_TICKS = 60
_THINKING_TICKS = 10
_TEMPTING_RANGE = 10
_CALMING_TICKS = 100
_BORN_WILD = 0.05


class Animal(Mob):
    species: str
    foods: tuple[str, ...] = ()
    meat: tuple[str, int]
    """The item, and the most that it drops."""
    eye_share = 0.93
    panic_pace = 1.25
    tempted_pace = 1.0
    saved_fields: ClassVar[Mapping[str, tuple[str, type]]] = {
        "Age": ("maturity", int),
        "InLove": ("love_ticks", int),
    }

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, self.species, position)
        self._ready_at = self._love_until = self._calm_at = 0
        self._courted_ticks = 0
        self._following = False
        self.behaviours = [Panic(self, self.panic_pace), Stroll(self)]

    @property
    def maturity(self) -> int:
        """Vanilla's Age: below 0 while it grows up, above 0 while it rests from breeding."""
        left = max(self._ready_at - self.world.age, 0)
        return -left if self.baby else left

    @maturity.setter
    def maturity(self, ticks: int) -> None:
        self.baby, self._ready_at = ticks < 0, self.world.age + abs(ticks)

    @property
    def love_ticks(self) -> int:
        return max(self._love_until - self.world.age, 0)

    @love_ticks.setter
    def love_ticks(self, ticks: int) -> None:
        self._love_until = self.world.age + ticks

    def randomise(self) -> None:
        if self.world.rng.random() < _BORN_WILD:
            self.maturity = -_CHILDHOOD_TICKS

    def grow(self, ticks: int) -> None:
        if self.baby:
            self.maturity = min(self.maturity + ticks, 0)

    def offspring(self, mate: Animal) -> Animal:
        return type(self)(self.world, self.position)

    def interact(self, player: Player, hand: str) -> None:
        held = player.equipped(hand)
        if not held or held.item not in self.foods:
            return
        if self.baby:
            self.grow(-self.maturity // 10)
        elif self.maturity == 0 and not self.love_ticks:
            self.love_ticks = _LOVE_TICKS
            self.world.emit(StatusShown(self, Status.LOVE))
        else:
            return
        player.use_up(hand)

    def hurt(self, damage: Damage, amount: float) -> bool:
        if landed := super().hurt(damage, amount):
            self.love_ticks, self._following = 0, False
            self._calm_at = self.world.age + _CALMING_TICKS
        return landed

    def loot(self, damage: Damage) -> Iterator[Stack]:
        if not self.baby:
            meat, most = self.meat
            yield Stack(
                f"cooked_{meat}" if self.fire_ticks else meat, self.world.rng.randint(1, most)
            )
            yield from super().loot(damage)

    def tick(self) -> None:
        super().tick()
        if self.baby and not self.maturity:
            self.maturity = 0
        due = (self.age + self.id) % _THINKING_TICKS == 0 and self.world.age >= self._calm_at
        if due and self.alive and not self.no_ai:
            following = self._court() or self._follow_food() or self._follow_parent()
            if self._following and not following:
                self.legs.path = []
            self._following = following

    def _nearest_kin(self, upwards: float, *, in_love: bool) -> Animal | None:
        kin = [
            other
            for other in self.world.entities_in(widened(self.box, 8, upwards))
            if isinstance(other, type(self)) and other is not self and not other.baby
            if other.alive and (other.love_ticks or not in_love)
        ]
        return min(kin, key=self.distance_to, default=None)

    def _approach(self, other: Living, pace: float, near_enough: float) -> bool:
        if self.distance_to(other) < near_enough:
            self.legs.path = []
        else:
            self.head_for(block_of((other.x, other.y + 0.5, other.z)), pace)
        return True

    def _court(self) -> bool:
        if not (mate := self.love_ticks and self._nearest_kin(8, in_love=True)):
            self._courted_ticks = 0
            return False
        self._courted_ticks += _THINKING_TICKS
        if self._courted_ticks > _COURTING_TICKS and self.distance_to(mate) < 3:
            self.world.add(self.offspring(mate)).maturity = -_CHILDHOOD_TICKS
            self.world.emit(StatusShown(self, Status.LOVE))
            for parent in (self, mate):
                parent.maturity, parent.love_ticks = _REST_TICKS, 0
        return self._approach(mate, 1.0, 1.0)

    def _follow_food(self) -> bool:
        offering = [
            player
            for player in self.world.players.values()
            if self.distance_to(player) <= _TEMPTING_RANGE and player.mode != "spectator"
            for hand in ("mainhand", "offhand")
            if (held := player.equipped(hand)) and held.item in self.foods
        ]
        nearest = min(offering, key=self.distance_to, default=None)
        return nearest is not None and self._approach(nearest, self.tempted_pace, 2.5)

    def _follow_parent(self) -> bool:
        parent = self._nearest_kin(4, in_love=False) if self.baby else None
        return bool(parent and self.distance_to(parent) >= 3 and self._approach(parent, 1.1, 3))

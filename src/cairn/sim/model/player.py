"""A player as the server knows them. Their client moves them; all else happens here."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING
from uuid import UUID

from cairn.config.sim import GameMode
from cairn.game.damage import scaled_by_difficulty
from cairn.game.geometry import BlockPos, Vec3, view_direction
from cairn.game.stack import Stack
from cairn.sim.model.bedside import place_by_bed, show_occupied
from cairn.sim.model.containers import Menu
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Text, widened
from cairn.sim.model.events import Announced, Collected, PlayerDied, Woke
from cairn.sim.model.hunger import Hunger
from cairn.sim.model.inventory import Inventory
from cairn.sim.model.item import ItemEntity
from cairn.sim.model.living import MAX_AIR, Living
from cairn.sim.model.motion import AIR_DRAG, GRAVITY, VERTICAL_DRAG

if TYPE_CHECKING:
    from cairn.sim.model.world import World

POSES = {
    "standing": (1.8, 1.62),
    "crouching": (1.5, 1.27),
    "swimming": (0.6, 0.4),
    "sleeping": (0.2, 0.2),
}
"""Height and eye height."""

_THROWN_PICKUP_DELAY = 40
_SHIELD_DELAY = 5
_BED_HEIGHT = 0.6875


@dataclass
class ItemUse:
    """An item that is being eaten, drunk or held up."""

    hand: str
    """mainhand or offhand."""
    item: str
    ticks: int = 0


class Player(Living):
    width = 0.6
    height = 1.8

    def __init__(self, world: World, name: str, uuid: UUID, mode: GameMode = "survival") -> None:
        super().__init__(world, "player", world.spawn)
        self.name = name
        self.uuid = uuid
        self.mode = mode
        self.inventory = Inventory(world.game)
        self.hunger = Hunger()
        self.pose = "standing"
        self.sprinting = False
        self.using: ItemUse | None = None
        self.bed: BlockPos | None = None
        """The head of the bed that they lie in."""
        self.slept_ticks = self.ticks_since_rest = 0
        self.menu: Menu | None = None
        self.spawn_point: Vec3 | None = None
        self.spawn_bed: BlockPos | None = None
        self.deaths = 0
        self.damage_taken = 0.0
        """Health lost in all, whatever has healed since."""
        self.teleported = False
        """Set when the client must be told where it is."""
        self.kick_reason: Text | None = None

    @property
    def eye_height(self) -> float:
        return POSES[self.pose][1]

    @property
    def display_name(self) -> Text:
        return {"text": self.name}

    @property
    def mortal(self) -> bool:
        return self.mode in ("survival", "adventure")

    @property
    def blocking(self) -> bool:
        use = self.using
        return use is not None and use.item == "shield" and use.ticks >= _SHIELD_DELAY

    def equipped(self, place: str) -> Stack | None:
        return self.inventory.slots[self.inventory.slot_of(place)]

    def equip(self, place: str, stack: Stack | None) -> None:
        self.inventory.slots[self.inventory.slot_of(place)] = stack

    def wear_out(self, place: str, amount: int) -> None:
        if self.mortal:
            super().wear_out(place, amount)

    def use_up(self, hand: str, leaving: Stack | None = None) -> None:
        """Spends one of the item in that hand. What it leaves, a bowl say, takes its place."""
        if self.mortal:
            self.inventory.take(self.inventory.slot_of(hand), 1)
            if leaving and self.equipped(hand) is None:
                self.equip(hand, leaving)
            elif leaving:
                self.give(leaving)

    def give(self, stack: Stack) -> None:
        """What does not fit is thrown."""
        if rest := self.inventory.add(stack):
            self.throw(rest)

    def throw(self, stack: Stack) -> ItemEntity:
        rng = self.world.rng
        item = self._release(stack)
        dx, dy, dz = view_direction(self.yaw, self.pitch)
        angle, spread = rng.random() * math.tau, rng.random() * 0.02
        item.vx = dx * 0.3 + math.cos(angle) * spread
        item.vy = dy * 0.3 + 0.1 + (rng.random() - rng.random()) * 0.1
        item.vz = dz * 0.3 + math.sin(angle) * spread
        return item

    def tire(self, exhaustion: float) -> None:
        if self.mortal:
            self.hunger.tire(exhaustion)

    def open_menu(self, menu: Menu) -> None:
        self.close_menu()
        self.menu = menu

    def close_menu(self) -> None:
        """Also hands back the cursor's stack and whatever lay in a crafting grid."""
        menu, self.menu = self.menu, None
        for stack in self.inventory.take_loose():
            self.give(stack)
        if menu and menu.on_close:
            menu.on_close()

    def lie_down(self, head: BlockPos) -> None:
        x, y, z = head
        self.teleport((x + 0.5, y + _BED_HEIGHT, z + 0.5))
        self.bed, self.slept_ticks = head, 0
        self.pose, self.height = "sleeping", POSES["sleeping"][0]
        show_occupied(self.world, head, True)

    def get_up(self) -> None:
        if (head := self.bed) is None:
            return
        self.bed, self.pose, self.height = None, "standing", POSES["standing"][0]
        show_occupied(self.world, head, False)
        self.world.emit(Woke(self))
        self.teleport(place_by_bed(self.world, head) or (self.x, head[1] + 1.1, self.z))

    def kick(self, reason: Text) -> None:
        self.kick_reason = self.kick_reason or reason

    def teleport(self, to: Vec3, yaw: float | None = None, pitch: float | None = None) -> None:
        self.get_up()
        super().teleport(to, yaw, pitch)
        self.teleported = True

    def hurt(self, damage: Damage, amount: float) -> bool:
        kind, attacker = damage.type, damage.attacker
        if not self.mortal and not kind.unstoppable:
            return False
        if kind.rule and not self.world.rules[kind.rule]:
            return False
        self.get_up()
        if kind.explosion or (isinstance(attacker, Living) and not isinstance(attacker, Player)):
            amount = scaled_by_difficulty(amount, self.world.difficulty)
        before = self.vx, self.vz
        landed = amount > 0 and super().hurt(damage, amount)
        if (self.vx, self.vz) != before and not isinstance(attacker, Player):
            # Vanilla tells of a mob's knockback only after a tick of friction and gravity.
            self._slow_down()
            self.vy = (self.vy - GRAVITY) * VERTICAL_DRAG
        return landed

    def die(self, damage: Damage) -> None:
        super().die(damage)
        self.deaths += 1
        self.ticks_since_rest = 0
        self.using = None
        self.close_menu()
        names = [entity.display_name for entity in (self, damage.attacker) if entity]
        message = {"translate": f"death.attack.{damage.type.message}", "with": names}
        self.world.emit(PlayerDied(self, message))
        if self.world.rules["showDeathMessages"]:
            self.world.emit(Announced(message))
        if not self.world.rules["keepInventory"]:
            for stack in self.inventory.take_all():
                item = self._release(stack)
                speed, angle = self.world.rng.random() * 0.5, self.world.rng.random() * math.tau
                item.vx, item.vy, item.vz = -math.sin(angle) * speed, 0.2, math.cos(angle) * speed

    def respawn(self) -> None:
        self.effects.clear()
        self.health, self.absorption, self.air = self.max_health, 0.0, MAX_AIR
        self.fire_ticks = self.frozen_ticks = self.dead_ticks = 0
        self.hunger = Hunger()
        self.sneaking = self.sprinting = False
        self.inventory.selected = 0
        by_bed = place_by_bed(self.world, self.spawn_bed) if self.spawn_bed else None
        self.spawn_bed = self.spawn_bed if by_bed else None
        self.teleport(by_bed or self.spawn_point or self.world.spawn, 0.0, 0.0)

    def tick(self) -> None:
        super().tick()
        self.ticks_since_rest = 0 if self.bed else self.ticks_since_rest + 1
        if not self.alive or self.mode == "spectator":
            return
        if not self.jolted:
            self._slow_down()
        self.tire(0.005 * self.effect_level("hunger"))
        if level := self.effect_level("saturation"):
            self.hunger.eat(level, 2.0 * level)
        self.hunger.tick(self)
        self._pick_up()

    def _slow_down(self) -> None:
        drag = AIR_DRAG * (0.6 if self.on_ground else 1)
        self.vx, self.vz = self.vx * drag, self.vz * drag

    def _suffer(self, damage: Damage, amount: float) -> float:
        before = self.health
        lost = super()._suffer(damage, amount)
        self.damage_taken += before - self.health
        if lost:
            self.tire(damage.type.exhaustion)
        return lost

    def _release(self, stack: Stack) -> ItemEntity:
        start = self.x, self.y + self.eye_height - 0.3, self.z
        return self.world.add(ItemEntity(self.world, start, stack, _THROWN_PICKUP_DELAY))

    def _pick_up(self) -> None:
        for item in self.world.entities_in(widened(self.box, 1.0, 0.5)):
            if not isinstance(item, ItemEntity) or item.pickup_delay:
                continue
            # Vanilla announces no pickup when only part of the stack fits.
            if rest := self.inventory.add(item.stack):
                item.stack = rest
            else:
                self.world.emit(Collected(item, self, item.stack.count))
                item.remove()

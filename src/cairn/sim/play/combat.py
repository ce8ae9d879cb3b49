"""A player's melee blows."""

import math

from cairn.game.damage import CRITICAL_CHARGE, attack_charge, attack_damage
from cairn.game.geometry import view_direction
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import widened
from cairn.sim.model.events import Swung
from cairn.sim.model.item import ItemEntity
from cairn.sim.model.living import Living
from cairn.sim.model.projectiles import Arrow
from cairn.sim.play.aim import Aim
from cairn.sim.play.client import Client, Fields, Handlers
from cairn.sim.play.tracking import Tracking

_INTERACT, _ATTACK = 0, 1
_SWEEP_REACH = 3.0


class Combat:
    def __init__(self, client: Client, aim: Aim, tracking: Tracking) -> None:
        self.handlers: Handlers = {
            "attack": lambda fields: self._attack(fields["entityId"]),
            "use_entity": self._take_use,
        }
        self._client, self._player, self._aim, self._tracking = client, client.player, aim, tracking
        self._rested_ticks = 0
        self._held = ""
        self._sprint_spent = False
        """A sprint adds its knockback to one blow only."""

    def tick(self) -> None:
        self._rested_ticks += 1
        self._sprint_spent &= self._player.sprinting
        self._notice_weapon()

    def take_swing(self, fields: Fields) -> None:
        """Any swing starts the cooldown again, even one at a block or at nothing."""
        self._rested_ticks = 0
        self._client.world.emit(Swung(self._player))

    def _notice_weapon(self) -> None:
        held = stack.item if (stack := self._player.equipped("mainhand")) else ""
        if held != self._held:
            self._held, self._rested_ticks = held, 0

    def _take_use(self, fields: Fields) -> None:
        button, target = (
            fields.get("mouse", _INTERACT),
            self._client.world.entities.get(fields["target"]),
        )
        if button == _ATTACK:
            self._attack(fields["target"])
        elif button == _INTERACT and isinstance(target, Living) and self._may_click(target):
            target.wakes_at = 0
            target.interact(
                self._player, "offhand" if fields["hand"] in (1, "off_hand") else "mainhand"
            )

    def _may_click(self, target: Living) -> bool:
        able = target.alive and self._player.mode != "spectator"
        return able and self._aim.may_hit(self._tracking.boxes_of(target), f"a {target.kind}")

    def _attack(self, entity_id: int) -> None:
        target = self._client.world.entities.get(entity_id)
        if target is self._player or isinstance(target, ItemEntity | Arrow):
            reason = "multiplayer.disconnect.invalid_entity_attacked"
            self._client.reject("bad_packet", "attacked itself, an item or an arrow", reason)
        elif isinstance(target, Living) and self._may_click(target):
            self._strike(target)

    def _strike(self, target: Living) -> None:
        player = self._player
        self._notice_weapon()
        weapon = self._client.game.items[self._held] if self._held else None
        charge = attack_charge(self._client.game, self._held, self._rested_ticks)
        self._rested_ticks = 0
        amount = attack_damage(
            self._client.game,
            player.equipped("mainhand"),
            charge,
            falling=self._falls_freely(),
            strength=player.effect_level("strength"),
            weakness=player.effect_level("weakness"),
        )
        amount += 2.5 * player.enchantment_level("mainhand", "smite") * target.undead * charge
        if not target.hurt(Damage("player_attack", player), amount):
            return
        charging = player.sprinting and charge > CRITICAL_CHARGE and not self._sprint_spent
        self._sprint_spent |= charging
        if shove := player.enchantment_level("mainhand", "knockback") + charging:
            self._shove(target, 0.5 * shove)
        planted = player.on_ground and not player.sprinting
        if weapon and weapon.tool == "sword" and charge > CRITICAL_CHARGE and planted:
            self._sweep(target)
        target.ignite(80 * player.enchantment_level("mainhand", "fire_aspect"))
        if weapon and weapon.tool not in ("", "shears"):
            player.wear_out("mainhand", 1 if weapon.tool in ("sword", "spear") else 2)
        player.tire(0.1)

    def _sweep(self, target: Living) -> None:
        player = self._player
        for other in self._client.world.entities_in(widened(target.box, 1, 0.25)):
            near = math.dist(other.position, player.position) < _SWEEP_REACH
            if near and isinstance(other, Living) and other not in (target, player):
                self._shove(other, 0.4)
                other.hurt(Damage("player_attack", player), 1)

    def _shove(self, target: Living, strength: float) -> None:
        east, _, south = view_direction(self._player.yaw, 0)
        target.knock_back(strength, east, south)

    def _falls_freely(self) -> bool:
        """A ladder and water need no test: they leave no fall distance."""
        player = self._player
        hindered = player.on_ground or player.sprinting or "blindness" in player.effects
        return player.fall_distance > 0 and not hindered

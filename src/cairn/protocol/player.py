"""The bot's own body as the server describes it: place, vitals, effects, attributes and death."""

import math
from typing import Any

from cairn.codec.packets import Packet
from cairn.game.floats import f32
from cairn.game.game import Game
from cairn.game.geometry import BlockPos, angles_towards, wrap_degrees
from cairn.game.motion import Motion
from cairn.protocol.metadata import named_values
from cairn.protocol.registries import bare
from cairn.protocol.vectors import bounded, finite, or_zero, teleported, vector, velocity, within
from cairn.world.percept import BodyState, Effect

RESPAWN_TICKS = 20
"""The death screen's button is greyed out for this long."""

_FINISHED_USING = 9
_LONGEST_CORRECTION = 8.0
_ADD, _ADD_SHARE_OF_BASE = 0, 1
_KEEP_ATTRIBUTES, _KEEP_MOTION = 1, 2
_MOST_COOLDOWNS = 256
_HIGHEST_AMPLIFIER = 255
_FULL = 20
_ATTRIBUTE_RANGES = {
    "movement_speed": (0.0, 2.0),
    "jump_strength": (0.0, 4.0),
    "gravity": (-1.0, 1.0),
    "step_height": (0.0, 10.0),
    "sneaking_speed": (0.0, 1.0),
    "movement_efficiency": (0.0, 1.0),
    "water_movement_efficiency": (0.0, 1.0),
    "block_break_speed": (0.0, 1024.0),
    "block_interaction_range": (0.0, 64.0),
    "entity_interaction_range": (0.0, 64.0),
}
"""Those that the body uses, in vanilla's ranges; but the first two would outrun a tick."""


class Player:
    def __init__(self, game: Game, entity_id: int, outbox: list[Packet]) -> None:
        self.entity_id = entity_id
        self.motion = Motion()
        self.placed = False
        self.carried_over = False
        """At the last respawn the server kept the body that it had, keys and all."""
        self.health = 20.0
        self.deaths = 0
        self.uses_finished = 0
        self.hand_active = False
        self.uses_begun = 0
        self.sleeping = False
        self.shield_up = False
        """The body has held one up for long enough, whether or not the server agrees."""
        self.attack_charge = 1.0
        self.cooldowns: dict[str, int] = {}
        """Ticks until each item works again."""
        self._game = game
        self._outbox = outbox
        self._saturation = 5.0
        self._air = 300
        self._frozen = 0
        self._absorption = 0.0
        self._teleports = 0
        self._on_fire = False
        self._has_lived = False
        self._ticks_dead = 0
        self._effect_ticks: dict[str, int] = {}

    def sense(self, last_death: BlockPos | None) -> BodyState:
        """Once a tick."""
        m = self.motion
        if self.health <= 0:
            self._ticks_dead += 1
            if self._ticks_dead % (5 * RESPAWN_TICKS) == RESPAWN_TICKS:
                self.ask_to_respawn()
        # An effect ends when the server says so; -1 is for ever.
        self._effect_ticks = {name: n - (n > 0) for name, n in self._effect_ticks.items()}
        self.cooldowns = {item: n - 1 for item, n in self.cooldowns.items() if n > 1}
        return BodyState(
            entity_id=self.entity_id,
            position=m.position,
            velocity=m.velocity,
            yaw=wrap_degrees(m.yaw),
            pitch=m.pitch,
            eye_height=m.eye_height,
            on_ground=m.on_ground,
            against_wall=m.horizontal_collision,
            sprinting=m.sprinting,
            sneaking=m.sneaking,
            in_water=m.in_water,
            head_in_water=m.head_in_water,
            in_lava=m.in_lava,
            on_fire=self._on_fire,
            fall_distance=m.fall_distance,
            health=self.health,
            food=m.food,
            saturation=self._saturation,
            air=self._air,
            deaths=self.deaths,
            effects=tuple(Effect(k, m.effects[k], n) for k, n in self._effect_ticks.items()),
            sleeping=self.sleeping,
            blocking=self.shield_up and self.hand_active,
            frozen=self._frozen,
            absorption=self._absorption,
            attack_charge=self.attack_charge,
            teleports=self._teleports,
            last_death=last_death,
        )

    def ask_to_respawn(self) -> None:
        self._outbox.append(Packet("client_command", {"actionId": "perform_respawn"}))

    def on_respawn(self, fields: dict[str, Any]) -> None:
        old, new, keep = self.motion, Motion(), fields["copyMetadata"]
        if keep & _KEEP_ATTRIBUTES:
            new.attributes = old.attributes
        self.carried_over = bool(keep & _KEEP_MOTION)
        if self.carried_over:
            new.yaw, new.pitch, new.food = old.yaw, old.pitch, old.food
            new.vx, new.vy, new.vz = old.velocity
        else:
            self.health, self._air, self._on_fire, self._ticks_dead = 20.0, 300, False, 0
            self.hand_active = self.sleeping = False
            self._frozen, self._absorption, self.cooldowns = 0, 0.0, {}
        new.x, new.y, new.z = old.position
        self.motion, self.placed, self._effect_ticks = new, False, {}

    def on_position(self, fields: dict[str, Any]) -> None:
        m, flags = self.motion, fields["flags"]
        position = teleported(m.position, fields)
        old_yaw, old_pitch = m.yaw, m.pitch
        self._turn(fields, flags["yaw"], flags["pitch"])
        if "dx" not in fields:
            speed = teleported(m.velocity, {"flags": flags})
        else:
            if flags["yawDelta"]:
                self._turn_velocity(old_yaw - m.yaw, old_pitch - m.pitch)
            speed = teleported(m.velocity, fields, "d")
        self._teleports += self.placed and math.dist(position, m.position) > _LONGEST_CORRECTION
        m.x, m.y, m.z = position
        m.vx, m.vy, m.vz = bounded(speed)
        m.fall_distance, m.support, self.placed = 0.0, None, True
        self._outbox.append(Packet("teleport_confirm", {"teleportId": fields["teleportId"]}))
        self._outbox.append(move_packet("position_look", m, on_ground=False, against_wall=False))

    def on_player_rotation(self, fields: dict[str, Any]) -> None:
        self._turn(fields, fields.get("relativeYaw", False), fields.get("relativePitch", False))
        self._outbox.append(move_packet("look", self.motion, on_ground=False, against_wall=False))

    def on_face_player(self, fields: dict[str, Any]) -> None:
        origin = self.motion.eye if fields["feet_eyes"] else self.motion.position
        yaw, pitch = angles_towards(origin, vector(fields))
        self._turn({"yaw": yaw, "pitch": pitch}, False, False)

    def on_entity_velocity(self, fields: dict[str, Any]) -> None:
        if fields["entityId"] == self.entity_id:
            m = self.motion
            m.vx, m.vy, m.vz = velocity(fields["velocity"], self._game.release)

    def on_explosion(self, fields: dict[str, Any]) -> None:
        before_1_21_2 = {axis: fields.get(f"playerMotion{axis.upper()}", 0.0) for axis in "xyz"}
        x, y, z = vector(fields.get("playerKnockback") or before_1_21_2)
        m = self.motion
        m.vx, m.vy, m.vz = bounded((m.vx + x, m.vy + y, m.vz + z))

    def on_update_health(self, fields: dict[str, Any]) -> None:
        health, saturation = finite(fields["health"]), or_zero(fields["foodSaturation"])
        # One who joins dead died in an earlier run.
        self.deaths += self._has_lived and health <= 0 < self.health
        self._has_lived |= health > 0
        self.health, self._saturation = health, saturation
        self.motion.food = int(within(fields["food"], 0, _FULL))

    def on_entity_status(self, fields: dict[str, Any]) -> None:
        if (fields["entityId"], fields["entityStatus"]) == (self.entity_id, _FINISHED_USING):
            self.uses_finished += 1

    def on_entity_metadata(self, fields: dict[str, Any]) -> None:
        if fields["entityId"] != self.entity_id:
            return
        for key, value in named_values(self._game.entities["player"], fields).items():
            match key:
                case "shared_flags":
                    self._on_fire = bool(value & 1)
                case "air_supply":
                    self._air = int(value)
                case "ticks_frozen":
                    self._frozen = int(value)
                case "player_absorption":
                    self._absorption = or_zero(value)
                case "sleeping_pos":
                    self.sleeping = value is not None
                case "living_entity_flags":
                    self.uses_begun += bool(value & 1) and not self.hand_active
                    self.hand_active = bool(value & 1)

    def on_set_cooldown(self, fields: dict[str, Any]) -> None:
        group = fields.get("cooldownGroup") or self._game.items.by_id(fields["itemID"]).name
        if len(self.cooldowns) < _MOST_COOLDOWNS or bare(group) in self.cooldowns:
            self.cooldowns[bare(group)] = fields["cooldownTicks"]

    def on_entity_effect(self, fields: dict[str, Any]) -> None:
        if fields["entityId"] == self.entity_id:
            name = self._game.effects.name(fields["effectId"])
            self.motion.effects[name] = int(within(fields["amplifier"], 0, _HIGHEST_AMPLIFIER)) + 1
            self._effect_ticks[name] = fields["duration"]

    def on_remove_entity_effect(self, fields: dict[str, Any]) -> None:
        if fields["entityId"] == self.entity_id:
            name = self._game.effects.name(fields["effectId"])
            self.motion.effects.pop(name, None)
            self._effect_ticks.pop(name, None)

    def on_entity_update_attributes(self, fields: dict[str, Any]) -> None:
        if fields["entityId"] == self.entity_id:
            for attribute in fields["properties"]:
                name = str(attribute["key"]).rpartition(".")[2]
                if span := _ATTRIBUTE_RANGES.get(name):
                    self.motion.attributes[name] = within(_value_of(attribute), *span)

    def _turn(self, fields: dict[str, Any], relative_yaw: bool, relative_pitch: bool) -> None:
        m, yaw, pitch = self.motion, or_zero(fields["yaw"]), or_zero(fields["pitch"])
        m.yaw = f32(yaw + m.yaw * relative_yaw)
        m.pitch = f32(max(-90.0, min(90.0, pitch + m.pitch * relative_pitch)))

    def _turn_velocity(self, yaw: float, pitch: float) -> None:
        m = self.motion
        sin, cos = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))
        m.vy, m.vz = m.vy * cos + m.vz * sin, m.vz * cos - m.vy * sin
        sin, cos = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
        m.vx, m.vz = m.vx * cos + m.vz * sin, m.vz * cos - m.vx * sin


def move_packet(name: str, motion: Motion, *, on_ground: bool, against_wall: bool) -> Packet:
    """With the fields of all four kinds, on every version."""
    return Packet(
        name,
        {
            "x": motion.x,
            "y": motion.y,
            "z": motion.z,
            "yaw": motion.yaw,
            "pitch": motion.pitch,
            "onGround": on_ground,
            "flags": {"onGround": on_ground, "hasHorizontalCollision": against_wall},
        },
    )


def _value_of(attribute: dict[str, Any]) -> float:
    base, share, factor = attribute["value"], 1.0, 1.0
    for modifier in attribute["modifiers"]:
        if modifier["operation"] == _ADD:
            base += modifier["amount"]
        elif modifier["operation"] == _ADD_SHARE_OF_BASE:
            share += modifier["amount"]
        elif modifier["uuid"] != "minecraft:sprinting":
            factor *= 1 + modifier["amount"]
    return finite(base * share * factor)

"""Everything in view but the bot."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from cairn.game.collision import box_around
from cairn.game.entities import EntityType
from cairn.game.game import Game
from cairn.game.geometry import Box, Vec3
from cairn.game.stack import Stack
from cairn.protocol.metadata import colour_of, flags_of, named_values
from cairn.protocol.vectors import FASTEST, teleported, vector, velocity, within
from cairn.world.percept import Entities, EntityFlag, Hurt, Pickup

MOST_ENTITIES = 4096
MOST_IN_FLIGHT = 256
"""Further missiles move only when the server says so."""

_STILL: Vec3 = (0.0, 0.0, 0.0)
_UPDATE_TICKS = 3
"""Vanilla says this often where a moving mob has got to."""
_DEATH_STATUS = 3
_MARKER = 0x10
_MAIN_HAND = 0
_SLIMES = ("slime", "magma_cube")
_MISSILES = ("arrow", "spectral_arrow", "trident", "potion", "splash_potion", "lingering_potion")
"""Vanilla says where these are only every 10 or 20 ticks, and the client flies them meanwhile."""
_DRAG, _GRAVITY = 0.99, 0.05
_LARGEST_SLIME = 127
_MOST_EVENTS_A_TICK = 256


@dataclass(slots=True)
class Tracked:
    type: EntityType
    uuid: UUID
    position: Vec3
    told_position: Vec3
    """The server's last word, from which its next move counts."""
    moved_at: int
    velocity: Vec3 = _STILL
    label: str = ""
    count: int = 0
    health: float = 0.0
    flags: int = 0
    marks: int = 0
    """The flags that do not come from its synchronised values."""
    values: dict[str, Any] = field(default_factory=dict)
    size: int = 1
    """0 for one that has no body."""
    hits_taken: int = 0
    """How often the server has said that the bot hurt it."""

    @property
    def is_living(self) -> bool:
        return "health" in self.type.metadata

    @property
    def box(self) -> Box:
        scale = self.size * (0.5 if self.flags & EntityFlag.BABY.value else 1)
        return box_around(self.position, self.type.width * scale, self.type.height * scale)

    def mark(self, flag: EntityFlag) -> None:
        self.marks |= flag.value
        self.flags |= flag.value


class EntityTracker:
    def __init__(
        self,
        game: Game,
        own_id: int,
        names: Mapping[UUID, str],
        damage_types: Sequence[str],
        read_stack: Callable[[dict[str, Any]], Stack | None],
    ) -> None:
        self.by_id: dict[int, Tracked] = {}
        self._game = game
        self._own_id = own_id
        self._names = names
        self._damage_types = dict(enumerate(damage_types))
        self._read_stack = read_stack
        self._tick = 0
        self._moving: dict[int, Tracked] = {}
        self._flying: dict[int, Tracked] = {}
        self._hurts: list[Hurt] = []
        self._pickups: list[Pickup] = []
        self._seen = Entities()
        self._moved = self._changed = False

    def sense(self, is_clear: Callable[[Vec3, Vec3], bool]) -> Entities:
        """Once a tick. It is the same object for as long as nothing changes."""
        for number, missile in list(self._flying.items()):
            if missile.moved_at < self._tick and not self._fly(missile, is_clear):
                del self._flying[number]
        self._tick += 1
        long_ago = self._tick - _UPDATE_TICKS - 2
        for number in [key for key, each in self._moving.items() if each.moved_at < long_ago]:
            self._moving.pop(number).velocity, self._moved = _STILL, True
        if self._moved or self._changed:
            self._seen = self._gather()
            self._moved = self._changed = False
        return self._seen

    def keep_nearest(self, here: Vec3) -> None:
        if len(self.by_id) > MOST_ENTITIES:
            nearest = sorted(self.by_id, key=lambda key: math.dist(self.by_id[key].position, here))
            self.on_entity_destroy({"entityIds": nearest[MOST_ENTITIES:]})

    def drain(self) -> tuple[tuple[Hurt, ...], tuple[Pickup, ...]]:
        hurts, pickups, self._hurts, self._pickups = self._hurts, self._pickups, [], []
        return tuple(hurts[:_MOST_EVENTS_A_TICK]), tuple(pickups[:_MOST_EVENTS_A_TICK])

    def clear(self) -> None:
        self.on_entity_destroy({"entityIds": list(self.by_id)})

    def on_spawn_entity(self, fields: dict[str, Any]) -> None:
        number, identity, at = fields["entityId"], fields["objectUUID"], vector(fields)
        if number == self._own_id:
            return
        kind = self._game.entities.by_id(fields["type"])
        entity = self.by_id[number] = Tracked(kind, identity, at, at, self._tick)
        if kind.name == "player":
            entity.label = self._names.get(identity, "")
        elif kind.name == "fishing_bobber" and fields["objectData"] == self._own_id:
            entity.mark(EntityFlag.OURS)
        self._describe(entity, {})
        self.on_entity_velocity(fields)

    def on_entity_destroy(self, fields: dict[str, Any]) -> None:
        self._changed = True
        for number in fields["entityIds"]:
            self.by_id.pop(number, None)
            self._flying.pop(number, None)

    def on_rel_entity_move(self, fields: dict[str, Any]) -> None:
        if entity := self.by_id.get(fields["entityId"]):
            x, y, z = entity.told_position
            dx, dy, dz = fields["dX"] / 4096, fields["dY"] / 4096, fields["dZ"] / 4096
            # The speed that the server gives is what friction has left, not the mob's pace.
            if entity.is_living:
                ticks = min(self._tick - entity.moved_at, _UPDATE_TICKS) or 1
                entity.velocity = dx / ticks, dy / ticks, dz / ticks
                self._moving[fields["entityId"]] = entity
            self._place(entity, (x + dx, y + dy, z + dz))

    on_entity_move_look = on_rel_entity_move

    def on_sync_entity_position(self, fields: dict[str, Any]) -> None:
        if entity := self.by_id.get(fields["entityId"]):
            self._place(entity, teleported(entity.told_position, fields))

    on_entity_teleport = on_sync_entity_position

    def on_entity_velocity(self, fields: dict[str, Any]) -> None:
        if entity := self.by_id.get(number := fields["entityId"]):
            entity.velocity, self._moved = velocity(fields["velocity"], self._game.release), True
            if entity.is_living:
                self._moving[number] = entity
            elif entity.type.name in _MISSILES and len(self._flying) < MOST_IN_FLIGHT:
                self._flying[number] = entity

    def on_entity_status(self, fields: dict[str, Any]) -> None:
        entity = self.by_id.get(fields["entityId"])
        if entity and entity.is_living and fields["entityStatus"] == _DEATH_STATUS:
            entity.mark(EntityFlag.DYING)
            self._changed = True

    def on_damage_event(self, fields: dict[str, Any]) -> None:
        attacker = max(0, fields["sourceCauseId"] - 1)
        kind = self._damage_types.get(fields["sourceTypeId"], "generic")
        self._hurts.append(Hurt(fields["entityId"], kind, attacker))
        entity = self.by_id.get(fields["entityId"])
        if entity and fields["sourceCauseId"] == self._own_id + 1:
            entity.hits_taken += 1

    def on_collect(self, fields: dict[str, Any]) -> None:
        collector, entity = fields["collectorEntityId"], fields["collectedEntityId"]
        self._pickups.append(Pickup(collector, entity, fields["pickupItemCount"]))

    def on_entity_equipment(self, fields: dict[str, Any]) -> None:
        entity = self.by_id.get(fields["entityId"])
        if entity and entity.is_living and entity.type.name not in ("player", "sheep"):
            for worn in fields["equipments"]:
                if worn["slot"] == _MAIN_HAND:
                    stack = self._read_stack(worn["item"])
                    entity.label, self._changed = stack.item if stack else "", True

    def on_entity_metadata(self, fields: dict[str, Any]) -> None:
        if entity := self.by_id.get(fields["entityId"]):
            values = entity.values | named_values(entity.type, fields)
            item = values.pop("item", None)
            self._describe(entity, values)
            if item is not None and entity.type.name == "item":
                stack = self._read_stack(item)
                entity.label, entity.count = (stack.item, stack.count) if stack else ("", 0)

    def _describe(self, entity: Tracked, values: dict[str, Any]) -> None:
        name = entity.type.name
        self._changed = True
        entity.flags = entity.marks | flags_of(entity.type, values)
        if entity.is_living:
            entity.health = float(values.get("health", 1.0))
        if name in _SLIMES:
            entity.size = entity.count = int(within(values.get("size", 1), 1, _LARGEST_SLIME))
        elif name == "sheep":
            entity.label = colour_of(values.get("wool", 0))
        elif name == "armor_stand":
            entity.size = 0 if values.get("client_flags", 0) & _MARKER else 1
        entity.values = values

    def _place(self, entity: Tracked, at: Vec3) -> None:
        entity.position = entity.told_position = at
        # A report is a tick old, which a missile makes up for by flying on at once.
        entity.moved_at, self._moved = self._tick - (entity.type.name in _MISSILES), True

    def _fly(self, missile: Tracked, is_clear: Callable[[Vec3, Vec3], bool]) -> bool:
        """False once it has landed, which the server does not say before 1.21.2."""
        (x, y, z), (vx, vy, vz) = missile.position, missile.velocity
        ahead, speed = (x + vx, y + vy, z + vz), math.hypot(vx, vy, vz)
        landed = missile.flags & EntityFlag.IN_GROUND.value or not 0 < speed < FASTEST
        if landed or not is_clear(missile.position, ahead):
            missile.mark(EntityFlag.IN_GROUND)
            missile.velocity, self._changed = _STILL, True
            return False
        missile.position, self._moved = ahead, True
        missile.velocity = vx * _DRAG, vy * _DRAG - _GRAVITY, vz * _DRAG
        return True

    def _gather(self) -> Entities:
        """In most ticks things only move, and the rest is used again."""
        everyone, old = self.by_id.values(), self._seen
        positions = _flat([each.position for each in everyone])
        speeds = _flat([each.velocity for each in everyone])
        if not self._changed:
            details = old.flags, old.labels, old.counts, old.healths
            return Entities(old.ids, old.kinds, positions, speeds, *details)
        return Entities(
            ids=tuple(self.by_id),
            kinds=tuple([each.type.name for each in everyone]),
            positions=positions,
            velocities=speeds,
            flags=tuple([each.flags for each in everyone]),
            labels=tuple([each.label for each in everyone]),
            counts=tuple([each.count for each in everyone]),
            healths=tuple([each.health for each in everyone]),
        )


def _flat(vectors: Iterable[Vec3]) -> NDArray[np.float64]:
    return np.fromiter(chain.from_iterable(vectors), np.float64)

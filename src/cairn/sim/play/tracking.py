"""Tells a client of the entities round it, as seldom as vanilla does."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from cairn.codec.primitives import signed
from cairn.codec.slots import stack_to_wire
from cairn.game.geometry import Box, Vec3
from cairn.game.stack import Stack
from cairn.sim.model.entity import Entity, Synced
from cairn.sim.model.living import CORPSE_TICKS, PLACES, Living
from cairn.sim.model.player import Player
from cairn.sim.model.projectiles import Projectile
from cairn.sim.play.client import Client, Fields
from cairn.sim.play.envelope import Jolt
from cairn.sim.play.metadata import metadata_of, send_metadata
from cairn.sim.play.streaming import Streaming

_STEPS_PER_BLOCK = 4096
_RESYNC_TICKS = 400
_VELOCITY_IS_FLOAT_SINCE = 773
_INTERPOLATION_TICKS = 5
"""Counted from the tick in which a move is held back."""
_DOZER_TICKS = 20
_RANGES_AND_INTERVALS = {
    "player": (512, 2),
    "item": (96, 20),
    "falling_block": (160, 20),
    "fishing_bobber": (64, 5),
    **dict.fromkeys(("arrow", "trident"), (64, 20)),
    **dict.fromkeys(("potion", "splash_potion"), (64, 10)),
    **dict.fromkeys(("cow", "pig", "sheep", "chicken", "slime", "villager", "wolf"), (160, 3)),
}
_OF_MONSTERS = 128, 3


@dataclass
class _Shown:
    """What the client was last told of an entity."""

    entity: Entity
    interval: int
    position: Vec3
    angles: tuple[int, int]
    velocity: Vec3
    on_ground: bool
    age: int = 0
    synced_at: int = 0
    dozing: bool = False
    metadata: Synced = field(default_factory=dict)
    equipment: dict[int, Stack | None] = field(default_factory=dict)
    trail: deque[Box] = field(default_factory=deque)
    """Everywhere that the client may be drawing it."""


def _range_and_interval(entity: Entity) -> tuple[int, int]:
    return _RANGES_AND_INTERVALS.get(entity.kind, _OF_MONSTERS)


def _angles(entity: Entity) -> tuple[int, int]:
    return signed(int(entity.yaw * 256 // 360), 8), signed(int(entity.pitch * 256 // 360), 8)


def _velocity(entity: Entity) -> Vec3:
    return entity.vx, entity.vy, entity.vz


class Tracking:
    def __init__(
        self, client: Client, streaming: Streaming, jolted: Callable[[Jolt], None]
    ) -> None:
        self._client, self._streaming, self._jolted = client, streaming, jolted
        self._shown: dict[int, _Shown] = {}
        self._ticks = 0
        self._held_back: list[Callable[[], None]] = []

    def shows(self, entity: Entity) -> bool:
        return entity is self._client.player or entity.id in self._shown

    def boxes_of(self, entity: Entity) -> list[Box]:
        shown = self._shown.get(entity.id)
        return [*shown.trail, entity.box] if shown else []

    def forget_all(self) -> None:
        self._held_back.clear()
        self._destroy(list(self._shown))

    def allow_push(self, push: Vec3) -> None:
        """For a velocity that the client is told to add to its own."""
        self._jolted(Jolt(push, owed=False, added=True))

    def tick(self) -> None:
        player, world = self._client.player, self._client.world
        if player.jolted:
            velocity = self._wire_velocity(player)
            self._client.send("entity_velocity", entityId=player.id, velocity=velocity)
            self._jolted(Jolt(_velocity(player)))
        self._ticks += 1
        for send in self._held_back:
            send()
        self._held_back.clear()
        lost = list(self._shown.keys() - world.entities.keys())
        age, turn = world.age, self._ticks % _DOZER_TICKS
        for id_, entity in world.entities.items():
            if entity.wakes_at > age and id_ % _DOZER_TICKS != turn:
                continue
            if shown := self._shown.get(id_):
                shown.age += 1
                dozing = entity.wakes_at > age
                shown.dozing &= entity.position == shown.position
                due = dozing or entity.jolted or shown.age % shown.interval == 0
                if due and not self._sees(entity):
                    lost.append(id_)
                elif (due or entity.busy) and not (dozing and shown.dozing):
                    self._update(shown, due)
                shown.dozing = dozing
            elif entity is not player and self._sees(entity):
                self._spawn(entity)
        self._destroy(lost)

    def _sees(self, entity: Entity) -> bool:
        player = self._client.player
        return (
            not (isinstance(entity, Living) and entity.dead_ticks >= CORPSE_TICKS)
            and entity.chunk in self._streaming.sent
            and math.hypot(entity.x - player.x, entity.z - player.z)
            <= _range_and_interval(entity)[0]
        )

    def _destroy(self, ids: list[int]) -> None:
        if ids:
            self._client.send("entity_destroy", entityIds=ids)
        for id_ in ids:
            del self._shown[id_]

    def _spawn(self, entity: Entity) -> None:
        client, (yaw, pitch) = self._client, _angles(entity)
        self._shown[entity.id] = shown = _Shown(
            entity,
            _range_and_interval(entity)[1],
            entity.position,
            (yaw, pitch),
            _velocity(entity),
            entity.on_ground,
        )
        shown.trail.append(entity.box)
        client.send("bundle_delimiter")
        client.send(
            "spawn_entity",
            entityId=entity.id,
            objectUUID=entity.uuid,
            type=client.game.entities[entity.kind].id,
            **dict(zip("xyz", entity.position, strict=True)),
            yaw=yaw,
            pitch=pitch,
            headPitch=yaw,
            objectData=entity.spawn_data,
            velocity=self._wire_velocity(entity),
        )
        shown.metadata = metadata_of(entity)
        send_metadata(client, entity, shown.metadata, {})
        self._send_equipment(shown)
        client.send("bundle_delimiter")

    def _update(self, shown: _Shown, due: bool) -> None:
        """As in vanilla, new metadata brings the position with it."""
        entity, before = shown.entity, shown.metadata
        shown.metadata = metadata_of(entity)
        self._send_equipment(shown)
        if shown.metadata != before:
            self._report(
                entity, partial(send_metadata, self._client, entity, shown.metadata, before)
            )
        elif not due:
            return
        if _velocity(entity) != shown.velocity and not isinstance(entity, Player):
            shown.velocity = _velocity(entity)
            self._tell(entity, "entity_velocity", velocity=self._wire_velocity(entity))
        if entity.position != shown.position or _angles(entity) != shown.angles:
            self._send_move(shown)

    def _send_move(self, shown: _Shown) -> None:
        client, entity = self._client, shown.entity
        dx, dy, dz = (
            round(new * _STEPS_PER_BLOCK) - round(old * _STEPS_PER_BLOCK)
            for new, old in zip(entity.position, shown.position, strict=True)
        )
        yaw, pitch = angles = _angles(entity)
        fields: Fields = {"yaw": yaw, "pitch": pitch, "onGround": entity.on_ground}
        if (
            max(abs(dx), abs(dy), abs(dz)) >= 2**15
            or entity.on_ground != shown.on_ground
            or shown.age - shown.synced_at > _RESYNC_TICKS
        ):
            shown.synced_at = shown.age
            fields |= dict(zip("xyz", entity.position, strict=True))
            if client.has("sync_entity_position"):
                fields |= {"yaw": entity.yaw, "pitch": entity.pitch}
                fields |= {"dx": entity.vx, "dy": entity.vy, "dz": entity.vz}
                self._tell(entity, "sync_entity_position", **fields)
            else:
                self._tell(entity, "entity_teleport", **fields)
        else:
            name = "rel_entity_move" if angles == shown.angles else "entity_move_look"
            self._tell(entity, name, dX=dx, dY=dy, dZ=dz, **fields)
        if yaw != shown.angles[0]:
            self._tell(entity, "entity_head_rotation", headYaw=yaw)
        shown.position, shown.angles, shown.on_ground = entity.position, angles, entity.on_ground
        if isinstance(entity, Living) and math.dist(entity.position, client.player.position) < 16:
            shown.trail.append(entity.box)
            client.once_seen(shown.trail.popleft, _INTERPOLATION_TICKS)
        else:
            shown.trail[-1] = entity.box

    def _send_equipment(self, shown: _Shown) -> None:
        client, entity = self._client, shown.entity
        if isinstance(entity, Living):
            changed = {
                slot: stack
                for slot, stack in enumerate(map(entity.equipped, PLACES))
                if stack != shown.equipment.get(slot)
            }
            if changed:
                shown.equipment |= changed
                equipments = [
                    {"slot": slot, "item": stack_to_wire(client.game, stack)}
                    for slot, stack in changed.items()
                ]
                client.send("entity_equipment", entityId=entity.id, equipments=equipments)

    def _tell(self, entity: Entity, name: str, **fields: object) -> None:
        self._report(entity, partial(self._client.send, name, entityId=entity.id, **fields))

    def _report(self, entity: Entity, send: Callable[[], None]) -> None:
        """Vanilla reports before it ticks its entities, so their news is a tick old."""
        if isinstance(entity, Living | Projectile) and not isinstance(entity, Player):
            self._held_back.append(send)
        else:
            send()

    def _wire_velocity(self, entity: Entity) -> Fields:
        parts = dict(zip("xyz", _velocity(entity), strict=True))
        if self._client.protocol >= _VELOCITY_IS_FLOAT_SINCE:
            return parts
        return {axis: int(min(max(part, -3.9), 3.9) * 8000) for axis, part in parts.items()}

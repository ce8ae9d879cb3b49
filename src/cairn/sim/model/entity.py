"""What every entity has: a place, a size, a velocity and a way to be hurt."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from uuid import UUID

from cairn.codec.nbt import Byte
from cairn.game.collision import cells_in, grown, swept
from cairn.game.geometry import BlockPos, Box, ChunkPos, Vec3, block_of
from cairn.sim.model.damage import Damage

if TYPE_CHECKING:
    from cairn.sim.model.player import Player
    from cairn.sim.model.world import World

Text = dict[str, Any]
"""A text component."""
Synced = dict[str, object]
"""Metadata, by vanilla's names. A value's Python type gives its type on the wire."""

_TOUCH_MARGIN = 1e-5


def translated(key: str, *arguments: Text | str) -> Text:
    return {"translate": key, "with": list(arguments)} if arguments else {"translate": key}


def widened(box: Box, sideways: float, upwards: float) -> Box:
    return swept(swept(box, sideways, upwards, sideways), -sideways, -upwards, -sideways)


class Entity:
    """It joins the world through `World.add`, and leaves it through `remove`."""

    width = 0.25
    height = 0.25
    blocks_building = False
    """Whether it stops a block from being placed where it is."""
    climbs_walls = False

    def __init__(self, world: World, kind: str, position: Vec3) -> None:
        self.world = world
        self.kind = kind
        self.id = world.next_entity_id()
        self.uuid = UUID(int=world.rng.getrandbits(128), version=4)
        self.x, self.y, self.z = position
        self.vx = self.vy = self.vz = 0.0
        self.yaw = self.pitch = 0.0
        self.on_ground = False
        self.horizontal_collision = False
        self.in_water = self.in_lava = False
        self.fluid_depth = 0.0
        self.fall_distance = 0.0
        self.fire_ticks = 0
        self.age = 0
        self.tags: set[str] = set()
        self.custom_name: str | None = None
        self.invulnerable = False
        self.no_gravity = False
        self.removed = False
        self.jolted = False
        """Set when clients must be sent its velocity in this tick."""
        self.wakes_at = 0
        """The world's age before which it need be neither ticked nor reported on."""
        self.spawn_data = 0
        """The spawn packet's data field, such as a falling block's state."""

    @property
    def position(self) -> Vec3:
        return self.x, self.y, self.z

    @property
    def block(self) -> BlockPos:
        return block_of((self.x, self.y, self.z))

    @property
    def chunk(self) -> ChunkPos:
        return math.floor(self.x) >> 4, math.floor(self.z) >> 4

    @property
    def eye_height(self) -> float:
        return self.height * 0.85

    @property
    def eye(self) -> Vec3:
        return self.x, self.y + self.eye_height, self.z

    @property
    def box(self) -> Box:
        half = self.width / 2
        x, y, z = self.x, self.y, self.z
        return x - half, y, z - half, x + half, y + self.height, z + half

    @property
    def display_name(self) -> Text:
        if self.custom_name is not None:
            return {"text": self.custom_name}
        return {"translate": f"entity.minecraft.{self.kind}"}

    @property
    def busy(self) -> bool:
        """Whether its metadata may change from one tick to the next."""
        return True

    @property
    def shared_flags(self) -> int:
        return self.fire_ticks > 0

    def synced(self) -> Synced:
        """What a version does not have is left out when it is sent."""
        return {"shared_flags": Byte(self.shared_flags), "custom_name": self.custom_name}

    def interact(self, player: Player, hand: str) -> None:
        """A right click on it."""

    def touched_cells(self) -> Iterator[BlockPos]:
        return cells_in(grown(self.box, -_TOUCH_MARGIN))

    def tick(self) -> None:
        self.age += 1

    def teleport(self, to: Vec3, yaw: float | None = None, pitch: float | None = None) -> None:
        self.x, self.y, self.z = to
        self.yaw = self.yaw if yaw is None else yaw
        self.pitch = self.pitch if pitch is None else pitch
        self.vx = self.vy = self.vz = 0.0
        self.fall_distance, self.wakes_at = 0.0, 0

    def hurt(self, damage: Damage, amount: float) -> bool:
        """Returns whether the blow counted."""
        return False

    def ignite(self, ticks: int) -> None:
        self.fire_ticks = max(self.fire_ticks, ticks)

    def kill(self) -> None:
        self.remove()

    def remove(self) -> None:
        self.removed = True
        self.world.entities.pop(self.id, None)

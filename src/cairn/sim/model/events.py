"""One-off happenings that clients are told of. Lasting state needs none: it is compared."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cairn.game.geometry import Vec3
    from cairn.sim.model.damage import Damage
    from cairn.sim.model.entity import Entity, Text
    from cairn.sim.model.player import Player


class Status(IntEnum):
    """Vanilla's entity events, numbered as on the wire."""

    DIED = 3
    FINISHED_USING = 9
    SHEEP_EATS = 10
    LOVE = 18
    SHIELD_BLOCKED = 29
    REELED = 31
    TELEPORTED = 46
    MAIN_HAND_BROKE = 47
    OFF_HAND_BROKE = 48
    HEAD_BROKE = 49
    CHEST_BROKE = 50
    LEGS_BROKE = 51
    FEET_BROKE = 52


@dataclass(frozen=True)
class StatusShown:
    entity: Entity
    status: Status


@dataclass(frozen=True)
class Hurt:
    entity: Entity
    damage: Damage


@dataclass(frozen=True)
class Swung:
    entity: Entity


@dataclass(frozen=True)
class Woke:
    entity: Entity


@dataclass(frozen=True)
class Sound:
    name: str
    position: Vec3


@dataclass(frozen=True)
class Particles:
    name: str
    position: Vec3
    count: int


@dataclass(frozen=True)
class Exploded:
    centre: Vec3
    power: float
    pushes: dict[int, Vec3]
    """By entity id, what it added to each velocity."""


@dataclass(frozen=True)
class Collected:
    item: Entity
    collector: Entity
    count: int


@dataclass(frozen=True)
class PlayerDied:
    player: Player
    message: Text


@dataclass(frozen=True)
class Announced:
    """A system message, to one player or to all."""

    message: Text
    to: Player | None = None
    overlay: bool = False
    """Shown above the hotbar."""


@dataclass(frozen=True)
class Said:
    """A player's chat, to all or whispered to one."""

    sender: Player
    message: str
    to: Player | None = None


Event = (
    StatusShown
    | Hurt
    | Swung
    | Woke
    | Sound
    | Particles
    | Exploded
    | Collected
    | PlayerDied
    | Announced
    | Said
)

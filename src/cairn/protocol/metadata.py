"""What an entity's synchronised values mean. A server sends only those that are not defaults."""

from collections.abc import Callable, Mapping
from typing import Any

from cairn.game.entities import EntityType
from cairn.protocol.vectors import or_zero, within
from cairn.world.percept import EntityFlag

_COLOURS = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)
_MOUNTS = ("horse", "donkey", "mule", "llama")
_LARGEST = 2**31 - 1
_TAMED_PET, _TAMED_MOUNT = 4, 2

_SIGNS: dict[str, tuple[EntityFlag, Callable[[Any], object]]] = {
    "shared_flags": (EntityFlag.ON_FIRE, lambda bits: bits & 1),
    "custom_name": (EntityFlag.NAMED, lambda name: name is not None),
    "health": (EntityFlag.DYING, lambda health: health <= 0),
    "mob_flags": (EntityFlag.AGGRESSIVE, lambda bits: bits & 4),
    "baby": (EntityFlag.BABY, bool),
    "trusting": (EntityFlag.TAMED, bool),
    "trusted_0": (EntityFlag.TAMED, lambda player: player is not None),
    "swell_dir": (EntityFlag.SWELLING, lambda direction: direction > 0),
    "is_ignited": (EntityFlag.SWELLING, bool),
    "is_powered": (EntityFlag.CHARGED, bool),
    "living_entity_flags": (EntityFlag.USING, lambda bits: bits & 1),
    "using_item": (EntityFlag.USING, bool),
    "creepy": (EntityFlag.ANGRY, bool),
    "standing": (EntityFlag.ANGRY, bool),
    "remaining_anger_time": (EntityFlag.ANGRY, lambda ticks: ticks > 0),
    "anger_end_time": (EntityFlag.ANGRY, lambda tick: tick > 0),
    "wool": (EntityFlag.SHEARED, lambda bits: bits & 16),
    "in_ground": (EntityFlag.IN_GROUND, bool),
    "biting": (EntityFlag.BITING, bool),
    "sleeping_pos": (EntityFlag.SLEEPING, lambda bed: bed is not None),
}


def named_values(kind: EntityType, fields: dict[str, Any]) -> dict[str, Any]:
    """Those of an entity_metadata packet. An `item` stays whole, and is not for keeping."""
    values = {entry["key"]: entry["value"] for entry in fields["metadata"]}
    return {
        key: values[index] if key == "item" else _as_number(values[index])
        for key, index in kind.metadata.items()
        if index in values
    }


def _as_number(value: object) -> float | None:
    """The server chooses each value's type. Of texts and the like, only their presence matters."""
    if isinstance(value, float):
        return or_zero(value)
    if isinstance(value, int):
        return within(value, -_LARGEST, _LARGEST)
    return None if value is None else True


def flags_of(kind: EntityType, values: Mapping[str, Any]) -> int:
    flags = 0
    for key in values.keys() & _SIGNS.keys():
        flag, shows = _SIGNS[key]
        if shows(values[key]):
            flags |= flag.value
    if "flags" in values and values["flags"] & _tamed_bit(kind):
        flags |= EntityFlag.TAMED.value
    # Golems and zombified piglins have no sign of anger but their raised arms.
    if kind.category == "neutral" and flags & EntityFlag.AGGRESSIVE.value:
        flags |= EntityFlag.ANGRY.value
    return flags


def colour_of(wool: int) -> str:
    return _COLOURS[wool & 15]


def _tamed_bit(kind: EntityType) -> int:
    if "owneruuid" in kind.metadata:
        return _TAMED_PET
    return _TAMED_MOUNT if kind.name.endswith(_MOUNTS) else 0

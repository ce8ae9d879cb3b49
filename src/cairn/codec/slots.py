"""Item stacks to and from a packet's slot fields.

`enchantments`, where given, is the server's own enchantment registry: data packs can renumber it.
Other components ride in `Stack.extra` as (name, wire bytes), or (name, None) if taken away.
One that is too large is left out: a click then misstates the slot, and the server sends it again.
"""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from cairn.codec.errors import MalformedPacket
from cairn.codec.hashing import component_hash
from cairn.codec.packets import load_codec
from cairn.codec.registries import registry_names
from cairn.game.game import Game
from cairn.game.stack import Stack
from cairn.vocabulary.codes import InputError

MAX_COMPONENT_BYTES = 32_768
"""Of one stack."""
MAX_ENCHANTMENTS = 64

_MAX_NESTING = 64
_HIGHEST_LEVEL = 255
_CLICKS_ARE_HASHED_SINCE = 770
_Extra = Sequence[tuple[str, bytes | None]]


def _names(game: Game, enchantments: Sequence[str]) -> Sequence[str]:
    return enchantments or registry_names(game.version, "enchantment")


def _levels(listed: Sequence[Mapping[str, int]], names: Sequence[str]) -> list[tuple[str, int]]:
    """One that the registry lacks goes by its number."""
    return [
        (
            names[each["id"]] if 0 <= each["id"] < len(names) else str(each["id"]),
            max(0, min(each["level"], _HIGHEST_LEVEL)),
        )
        for each in listed[:MAX_ENCHANTMENTS]
    ]


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(part, levels - 1) for part in parts)


def stack_from_wire(
    game: Game, slot: Mapping[str, Any], enchantments: Sequence[str] = ()
) -> Stack | None:
    if slot["itemCount"] <= 0:
        return None
    try:
        item = game.items.by_id(slot["itemId"]).name
    except InputError as fault:
        raise MalformedPacket(f"{game.version} has no item {slot['itemId']}") from fault
    if item == "air":
        return None
    wear, levels, room = 0, [], MAX_COMPONENT_BYTES
    extra: dict[str, bytes | None] = {
        gone["type"]: None for gone in slot["removeComponents"] if isinstance(gone["type"], str)
    }
    for component in slot["components"]:
        name, data = component["type"], component["data"]
        if name == "damage" and data:
            wear = data
        elif name == "enchantments" and data["enchantments"]:
            levels = _levels(data["enchantments"], _names(game, enchantments))
        elif isinstance(name, str) and not _is_deeper(data, _MAX_NESTING):
            packed = load_codec(game.version).pack("SlotComponent", component)
            if len(packed) <= room:
                extra[name], room = packed, room - len(packed)
    kept = tuple(sorted(extra.items()))
    return Stack(item, slot["itemCount"], wear, tuple(sorted(levels)), kept)


def stack_to_wire(
    game: Game, stack: Stack | None, enchantments: Sequence[str] = ()
) -> dict[str, Any]:
    if stack is None:
        return {"itemCount": 0}
    extra = cast(_Extra, stack.extra)
    added: dict[str, Any] = {
        name: load_codec(game.version).unpack("SlotComponent", packed)["data"]
        for name, packed in extra
        if packed is not None
    }
    if stack.wear:
        added["damage"] = stack.wear
    if stack.enchantments:
        names = _names(game, enchantments)
        levels = [
            {"id": names.index(name) if name in names else int(name), "level": level}
            for name, level in stack.enchantments
        ]
        added["enchantments"] = {"enchantments": levels, "showTooltip": True}
    removed = [{"type": name} for name, packed in extra if packed is None]
    return {
        "itemCount": stack.count,
        "itemId": game.items[stack.item].id,
        "addedComponentCount": len(added),
        "removedComponentCount": len(removed),
        "components": [{"type": name, "data": data} for name, data in added.items()],
        "removeComponents": removed,
    }


def clicked_slot(
    game: Game, stack: Stack | None, enchantments: Sequence[str] = ()
) -> dict[str, Any] | None:
    """What a window click says of a slot: hashed from 1.21.5, whole before."""
    slot = stack_to_wire(game, stack, enchantments)
    if load_codec(game.version).version.protocol < _CLICKS_ARE_HASHED_SINCE:
        return slot
    if stack is None:
        return None
    names = _names(game, enchantments)
    hashes = [
        {"type": each["type"], "hash": component_hash(each["type"], each["data"], names)}
        for each in slot["components"]
    ]
    return {
        "itemId": slot["itemId"],
        "itemCount": stack.count,
        "components": hashes,
        "removeComponents": slot["removeComponents"],
    }

"""The synced values of an entity, at the indices that the version gives them."""

from cairn.codec.nbt import Byte, Long
from cairn.codec.slots import stack_to_wire
from cairn.game.stack import Stack
from cairn.sim.model.entity import Entity, Synced
from cairn.sim.model.item import ItemEntity
from cairn.sim.model.living import MAX_AIR
from cairn.sim.model.player import Player
from cairn.sim.play.client import Client, wire_position

_TYPES_BY_NAME = {
    "custom_name": "optional_component",
    "owneruuid": "optional_uuid",
    "pose": "pose",
    "sleeping_pos": "optional_block_pos",
}
_TYPES = {
    bool: "boolean",
    Byte: "byte",
    int: "int",
    Long: "long",
    float: "float",
    Stack: "item_stack",
}
_DEFAULTS = {"air_supply": MAX_AIR, "health": 1.0, "swell_dir": -1, "anger_end_time": -1}
"""What a client assumes until it is told, where that is not zero or nothing."""

_POSES = {"standing": 0, "sleeping": 2, "swimming": 3, "crouching": 5}
_HAND_STATES = {"mainhand": 1, "offhand": 3}


def metadata_of(entity: Entity) -> Synced:
    values = entity.synced()
    if isinstance(entity, ItemEntity):
        values["item"] = entity.stack
    elif isinstance(entity, Player):
        swimming = entity.pose == "swimming" and entity.in_water
        gait = entity.sneaking << 1 | entity.sprinting << 3 | swimming << 4
        values |= {
            "shared_flags": Byte(entity.shared_flags | gait),
            "pose": _POSES[entity.pose],
            "living_entity_flags": Byte(_HAND_STATES[entity.using.hand] if entity.using else 0),
            "sleeping_pos": entity.bed and wire_position(entity.bed),
        }
    return values


def send_metadata(client: Client, entity: Entity, now: Synced, before: Synced) -> None:
    if now == before:
        return
    indices = client.game.entities[entity.kind].metadata
    entries = [
        {
            "key": index,
            "type": _TYPES_BY_NAME.get(name) or _TYPES[type(value)],
            "value": stack_to_wire(client.game, value) if isinstance(value, Stack) else value,
        }
        for name, index in indices.items()
        if name in now
        and ((value := now[name]) or 0) != (before.get(name, _DEFAULTS.get(name)) or 0)
    ]
    if entries:
        client.send("entity_metadata", entityId=entity.id, metadata=entries)

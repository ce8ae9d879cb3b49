"""Entities and containers as vanilla saves them, as far as the simulator models them."""

import struct
from collections.abc import Iterable, Mapping
from uuid import UUID

from cairn.codec.nbt import Byte, Float, IntArray, Nbt, Short
from cairn.game.game import Game
from cairn.game.inventory import HOTBAR_FIRST
from cairn.game.stack import Stack
from cairn.sim.commands import snbt
from cairn.sim.commands.reader import qualified
from cairn.sim.commands.snbt import only_keys, shaped
from cairn.sim.commands.source import DIMENSION
from cairn.sim.commands.stacks import stack_from_nbt, stack_to_nbt
from cairn.sim.commands.wording import Unsupported
from cairn.sim.mobs.kinds import MOBS
from cairn.sim.mobs.mob import Mob
from cairn.sim.model.containers import BlockEntity
from cairn.sim.model.entity import Entity
from cairn.sim.model.item import ItemEntity
from cairn.sim.model.living import PLACES, Living
from cairn.sim.model.player import Player

GAME_MODES = ("survival", "creative", "adventure", "spectator")

_OLD_SLOTS = {"feet": 100, "legs": 101, "chest": 102, "head": 103, "offhand": -106}
_OLD_EQUIPMENT = {"HandItems": PLACES[:2], "ArmorItems": PLACES[2:]}
_LARGEST_SIZE = 15
_COSMETIC = ("Silent", "CustomNameVisible")
_MODELLED = (
    *("Pos", "Motion", "Rotation", "UUID", "OnGround", "Tags", "CustomName", "Item", "Health"),
    *("AbsorptionAmount", "active_effects", "equipment", "Inventory", "SelectedItem"),
    *("SelectedItemSlot", "Dimension", "playerGameType", "foodLevel", "foodSaturationLevel"),
    *("foodExhaustionLevel", "Items", "id", "x", "y", "z"),
    *(key for kind in MOBS.values() for key in getattr(kind, "saved_fields", ())),
)
_PLAIN_FIELDS: dict[str, tuple[type[Entity], str, type]] = {
    "Invulnerable": (Entity, "invulnerable", bool),
    "NoGravity": (Entity, "no_gravity", bool),
    "Fire": (Entity, "fire_ticks", int),
    "Air": (Living, "air", int),
    "NoAI": (Mob, "no_ai", bool),
    "PersistenceRequired": (Mob, "persistent", bool),
    "PickupDelay": (ItemEntity, "pickup_delay", int),
    "Age": (ItemEntity, "age", int),
}


def check_modelled(keys: Iterable[str]) -> None:
    """To call a key absent that vanilla may have would be a guess."""
    only_keys(dict.fromkeys(keys), *_MODELLED, *_PLAIN_FIELDS)


def entity_to_nbt(entity: Entity) -> dict[str, Nbt]:
    game = entity.world.game
    saved: dict[str, Nbt] = {
        "Pos": [float(each) for each in entity.position],
        "Motion": [float(each) for each in (entity.vx, entity.vy, entity.vz)],
        "Rotation": [Float(entity.yaw), Float(entity.pitch)],
        "UUID": _uuid_to_nbt(entity.uuid),
        "OnGround": Byte(entity.on_ground),
    }
    for key, (holder, attribute, kind) in _PLAIN_FIELDS.items():
        if isinstance(entity, holder):
            value = getattr(entity, attribute)
            if value or key not in ("NoAI", "NoGravity"):
                saved[key] = Byte(value) if kind is bool else Short(value)
    for key, (attribute, kind) in _own_fields(entity).items():
        if (value := getattr(entity, attribute)) is not None:
            saved[key] = (
                _uuid_to_nbt(value) if kind is UUID else Byte(value) if kind is bool else value
            )
    if entity.tags:
        saved["Tags"] = sorted(entity.tags)
    if entity.custom_name is not None:
        saved["CustomName"] = snbt.text_to_nbt(game, entity.custom_name)
    if isinstance(entity, ItemEntity):
        saved |= {"Item": stack_to_nbt(game, entity.stack), "Health": Short(entity.health)}
    if isinstance(entity, Living):
        saved |= _living_to_nbt(entity)
    if isinstance(entity, Player):
        saved |= _player_to_nbt(entity)
    return saved


def load_entity(entity: Entity, saved: dict[str, Nbt]) -> None:
    game = entity.world.game
    # Health comes last, since a slime's size and a wolf's owner set how much it may have.
    for key, value in sorted(saved.items(), key=lambda pair: pair[0] == "Health"):
        if key.lower() == "size" and shaped(value, float) > _LARGEST_SIZE:
            raise Unsupported(f"a {key} over {_LARGEST_SIZE}")
        if key in _own_fields(entity):
            attribute, kind = _own_fields(entity)[key]
            setattr(
                entity, attribute, _uuid_from_nbt(value) if kind is UUID else shaped(value, kind)
            )
        elif key in _PLAIN_FIELDS and isinstance(entity, _PLAIN_FIELDS[key][0]):
            _, attribute, kind = _PLAIN_FIELDS[key]
            setattr(entity, attribute, shaped(value, kind))
        elif key == "CustomName":
            entity.custom_name = snbt.text_from_nbt(game, value)
        elif key == "Tags":
            entity.tags = {shaped(tag, str) for tag in shaped(value, list)}
        elif key == "Motion":
            speeds = (each if abs(each) <= 10 else 0.0 for each in _numbers(value, 3))
            entity.vx, entity.vy, entity.vz = speeds
        elif key == "Rotation":
            entity.yaw, entity.pitch = _numbers(value, 2)
        elif key == "Health" and isinstance(entity, Living):
            entity.health = min(max(shaped(value, float), 0.0), entity.max_health)
        elif key == "Health" and isinstance(entity, ItemEntity):
            entity.health = shaped(value, int)
        elif isinstance(entity, Living) and (worn := _equipment(game, key, value)):
            for place, stack in worn.items():
                entity.equip(place, stack_from_nbt(game, stack))
        elif key not in _COSMETIC:
            raise Unsupported(f"the NBT key {key} on a {entity.kind} in {game.version}")


def container_to_nbt(game: Game, container: BlockEntity) -> dict[str, Nbt]:
    return {"Items": _numbered(game, enumerate(container.slots))}


def contents_from_nbt(game: Game, saved: dict[str, Nbt]) -> dict[int, Stack | None]:
    return {
        shaped(shaped(each, dict).get("Slot", 0), int): stack_from_nbt(game, each)
        for each in shaped(only_keys(saved, "Items").get("Items", []), list)
    }


def _own_fields(entity: Entity) -> Mapping[str, tuple[str, type]]:
    return entity.saved_fields if isinstance(entity, Mob) else {}


def _uuid_to_nbt(uuid: UUID) -> IntArray:
    return IntArray(struct.unpack(">4i", uuid.bytes))


def _uuid_from_nbt(value: Nbt) -> UUID:
    return UUID(bytes=struct.pack(">4I", *(int(part) % 2**32 for part in _numbers(value, 4))))


def _living_to_nbt(entity: Living) -> dict[str, Nbt]:
    game = entity.world.game
    effects = [
        {"id": qualified(name), "duration": effect.ticks}
        | ({"amplifier": Byte(effect.amplifier)} if effect.amplifier else {})
        for name, effect in entity.effects.items()
    ]
    places = PLACES[1:] if isinstance(entity, Player) else PLACES
    worn = {at: stack_to_nbt(game, stack) for at in places if (stack := entity.equipped(at))}
    optional = {"active_effects": effects, "equipment": game.release >= (1, 21, 5) and worn}
    saved = {"Health": Float(entity.health), "AbsorptionAmount": Float(entity.absorption)}
    return {**saved, **{key: value for key, value in optional.items() if value}}


def _player_to_nbt(player: Player) -> dict[str, Nbt]:
    game, inventory = player.world.game, player.inventory
    slots = [(number, inventory.slots[index]) for number, index in enumerate(HOTBAR_FIRST)]
    if game.release < (1, 21, 5):
        slots += [(number, player.equipped(place)) for place, number in _OLD_SLOTS.items()]
    held = player.equipped("mainhand")
    return {
        "Inventory": _numbered(game, slots),
        "SelectedItemSlot": inventory.selected,
        "Dimension": DIMENSION,
        "playerGameType": GAME_MODES.index(player.mode),
        "foodLevel": player.hunger.food,
        "foodSaturationLevel": Float(player.hunger.saturation),
        "foodExhaustionLevel": Float(player.hunger.exhaustion),
        **({"SelectedItem": stack_to_nbt(game, held)} if held else {}),
    }


def _numbered(game: Game, slots: Iterable[tuple[int, Stack | None]]) -> list[Nbt]:
    return [{"Slot": Byte(number), **stack_to_nbt(game, it)} for number, it in slots if it]


def _equipment(game: Game, key: str, value: Nbt) -> dict[str, Nbt]:
    if game.release >= (1, 21, 5):
        return only_keys(shaped(value, dict), *PLACES) if key == "equipment" else {}
    places = _OLD_EQUIPMENT.get(key)
    return dict(zip(places, shaped(value, list), strict=False)) if places else {}


def _numbers(value: Nbt, count: int) -> list[float]:
    if len(shaped(value, list)) != count:
        raise Unsupported(f"{snbt.written(value)} in place of {count} numbers")
    return [shaped(each, float) for each in value]

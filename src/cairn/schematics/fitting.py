"""From a block as a file has it to a state of this version of the game, turned as asked."""

from cairn.game.blocks import Blocks
from cairn.game.sides import HORIZONTAL, turned
from cairn.schematics.schematic import Entry

_RENAMED = {
    "grass": "short_grass",
    "grass_path": "dirt_path",
    "sign": "oak_sign",
    "wall_sign": "oak_wall_sign",
    "chain": "iron_chain",
    "iron_chain": "chain",
}
_WALL_ARMS = {"true": "low", "false": "none"}


def fitted_state(blocks: Blocks, entry: Entry, quarters: int) -> int | None:
    """None if the version has no such block. Properties that it lacks, as mods add, are dropped."""
    name, properties = entry.name, dict(entry.properties)
    if name not in blocks:
        name = _RENAMED.get(name, "")
    if name == "cauldron" and properties.get("level", "0") != "0":
        name = "water_cauldron"
    if name not in blocks:
        return None
    allowed = blocks[name].properties
    if name in blocks.tag("walls"):
        arms = properties.keys() & HORIZONTAL
        properties |= {side: _WALL_ARMS.get(properties[side], properties[side]) for side in arms}
    known = {key: value for key, value in properties.items() if value in allowed.get(key, ())}
    return turned_state(blocks, blocks.state(name, **known), quarters)


def turned_state(blocks: Blocks, state: int, quarters: int) -> int:
    """Clockwise, seen from above."""
    allowed, changes = blocks.type_of(state).properties, {}
    for key, value in blocks.properties(state).items():
        if key in HORIZONTAL:
            changes[turned(key, quarters)] = value
        elif key == "rotation":
            changes[key] = str((int(value) + 4 * quarters) % 16)
        elif key == "axis" and quarters % 2:
            changes[key] = {"x": "z", "z": "x"}.get(value, value)
        else:
            words = [turned(w, quarters) if w in HORIZONTAL else w for w in value.split("_")]
            # A rail from west to east is called east_west.
            changes[key] = next(
                each for each in map("_".join, (words, words[::-1])) if each in allowed[key]
            )
    return blocks.with_properties(state, **changes)

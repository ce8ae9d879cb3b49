"""Whether a block has what it needs to stay where it is."""

from functools import cache

from cairn.game.blocks import BlockSource, Mask
from cairn.game.fluids import is_water_source
from cairn.game.game import Game
from cairn.game.geometry import BlockPos, Face
from cairn.game.sides import HORIZONTAL, axis_of, face_of, opposite, side_of, towards, turned

CLINGING = "vine glow_lichen sculk_vein resin_clump"
"""Each has a property for every side that it may cover."""

_EARTH = "#dirt farmland"
_SOILS = {
    "#crops": "farmland",
    "nether_wart": "soul_sand",
    "dead_bush *_dry_grass": f"{_EARTH} #sand #terracotta",
    "cactus": "cactus #sand",
    "sugar_cane": "sugar_cane #dirt #sand",
    "bamboo bamboo_sapling": "bamboo bamboo_sapling #dirt #sand gravel suspicious_gravel",
    "{crimson,warped}_{fungus,roots} nether_sprouts": f"{_EARTH} #nylium soul_soil",
    "azalea flowering_azalea mangrove_propagule": f"{_EARTH} clay",
    "wither_rose": f"{_EARTH} netherrack #soul_fire_base_blocks",
    """#saplings #small_flowers short_grass tall_grass fern large_fern sunflower lilac rose_bush
    peony pitcher_plant sweet_berry_bush bush firefly_bush pink_petals wildflowers""": _EARTH,
    "kelp kelp_plant *seagrass": "* !#replaceable !magma_block",
    "*_carpet": "* !#air",
}
_ON_A_FIRM_TOP = """#doors snow redstone_wire repeater comparator #rails {brown,red}_mushroom
    leaf_litter *_coral *_coral_fan"""
_ON_A_POST = "*torch #candles #pressure_plates sea_pickle !*wall_torch"
_ON_A_WALL = "ladder tripwire_hook *wall_torch *_wall_fan *amethyst_bud amethyst_cluster"
_PINNED_UP = "*_wall_sign *_wall_banner"
_STOOD_UP = "*_sign *_banner *cake !*_wall_* !*_hanging_*"
_FIRM_THOUGH_SOFT = ("soul_sand", "mud")
_FLIMSY = """snow *_carpet lily_pad cocoa #flower_pots *_skull *_head repeater comparator end_rod
    *azalea chorus_{plant,flower} ladder big_dripleaf sea_pickle #candles scaffolding heavy_core
    !piston_head"""
"""Not solid, although a body collides with them."""
_SOLID_THOUGH_OPEN = """#all_signs #banners #pressure_plates #fence_gates dead_*coral* sculk_vein
    moving_piston"""


@cache
def solid_states(game: Game) -> Mask:
    """What vanilla calls solid, which is neither a full cube nor all that stops a body."""
    blocks = game.blocks
    flimsy = blocks.no_collision | blocks.mask(blocks.select(_FLIMSY))
    return ~flimsy | blocks.mask(blocks.select(_SOLID_THOUGH_OPEN))


def other_half(game: Game, cell: BlockPos, state: int) -> BlockPos | None:
    """Where the rest of a door, a bed or a tall plant is."""
    properties = game.blocks.properties(state)
    if part := properties.get("part"):
        return towards(cell, turned(properties["facing"], 0 if part == "foot" else 2))
    side = {"lower": "up", "upper": "down"}.get(properties.get("half", ""))
    return towards(cell, side) if side else None


def is_firm(game: Game, state: int, side: str, *, whole: bool = True) -> bool:
    """Whether a block's side can hold something: all of that side, or only its middle."""
    name = game.blocks.name(state)
    if name in _FIRM_THOUGH_SOFT or name in game.blocks.tag("leaves"):
        return name in _FIRM_THOUGH_SOFT
    axis = "xyz".index(axis_of(side))
    u, v = (axis + 1) % 3, (axis + 2) % 3
    level = 0.9999 if face_of(side).offset[axis] > 0 else 0.0001
    low, high = (0.0, 1.0) if whole else (7 / 16, 9 / 16)
    covered = sum(
        max(0.0, min(box[u + 3], high) - max(box[u], low))
        * max(0.0, min(box[v + 3], high) - max(box[v], low))
        for box in game.blocks.shape(state)
        if box[axis] < level < box[axis + 3]
    )
    return covered >= (high - low) ** 2


def has_support(game: Game, blocks: BlockSource, cell: BlockPos, state: int) -> bool:
    """Light, which crops and mushrooms also mind, is not judged."""
    known = game.blocks
    name, properties = known.name(state), known.properties(state)

    def at(side: str) -> int:
        return blocks.block_at(*towards(cell, side))

    def holds(side: str, *, whole: bool = True) -> bool:
        return is_firm(game, at(side), opposite(side), whole=whole)

    if properties.get("half") == "upper":
        return known.name(at("down")) == name
    if name == "mangrove_propagule" and properties["hanging"] == "true":
        return known.name(at("up")) == "mangrove_leaves"
    if name.endswith("lantern") and "hanging" in properties:
        if properties["hanging"] == "false":
            return holds("down", whole=False)
        return holds("up", whole=False) and known.name(at("up")) not in known.tag("fence_gates")
    if name in known.select(CLINGING):
        covered = [side for side in map(side_of, Face) if properties.get(side) == "true"]
        hung = known.properties(at("up")) if known.name(at("up")) == name == "vine" else {}
        return any(
            holds(side) or known.full_cube[at(side)] or (side != "up" and hung.get(side) == "true")
            for side in covered
        )
    if name in known.select("lever #buttons"):
        behind = opposite(properties["facing"])
        return holds({"floor": "down", "ceiling": "up", "wall": behind}[properties["face"]])
    if name in known.select(_ON_A_WALL):
        return holds(opposite(properties["facing"]))
    if name in known.select(_PINNED_UP):
        return bool(solid_states(game)[at(opposite(properties["facing"]))])
    if name in known.select(_STOOD_UP):
        return bool(solid_states(game)[at("down")])
    if name == "lily_pad":
        return is_water_source(game, at("down")) or known.name(at("down")) in ("ice", "frosted_ice")
    if name == "cocoa":
        return known.name(at(properties["facing"])) in known.tag("jungle_logs")
    if name in known.select(_ON_A_FIRM_TOP):
        return holds("down") or (name == "snow" and bool(known.full_cube[at("down")]))
    if name in known.select(_ON_A_POST):
        return holds("down", whole=False)
    soil = next((soil for plants, soil in _SOILS.items() if name in known.select(plants)), None)
    if soil is None:
        return True
    return known.name(at("down")) in known.select(soil) and _likes_its_neighbours(
        game, blocks, cell, name
    )


def _likes_its_neighbours(game: Game, blocks: BlockSource, cell: BlockPos, name: str) -> bool:
    known, below = game.blocks, towards(cell, "down")
    if name == "cactus":
        around = (blocks.block_at(*towards(cell, side)) for side in HORIZONTAL)
        return all(known.no_collision[state] and not known.lava[state] for state in around)
    if name == "sugar_cane" and known.name(blocks.block_at(*below)) != name:
        banks = (blocks.block_at(*towards(below, side)) for side in HORIZONTAL)
        return any(known.water[state] or known.name(state) == "frosted_ice" for state in banks)
    return True

"""A colour for every block state, much like those of the game's maps."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cairn.game.blocks import Blocks
from cairn.game.tags import COLOURS

Rgba = NDArray[np.uint8]

_UNSEEN = -1
_STONE = 0x838383
_OPAQUE = 255

_DYES = (
    *(0xECEEEE, 0xD87F33, 0xB24CD8, 0x6699D8, 0xE5E533, 0x7FCC19, 0xF27FA5, 0x4C4C4C),
    *(0x999999, 0x4C7F99, 0x7F3FB2, 0x334CB2, 0x664C33, 0x667F33, 0x993333, 0x191919),
)
_CLAYS = (
    *(0xD1B1A1, 0x9F5224, 0x95576C, 0x706C8A, 0xBA8524, 0x677535, 0xA04D4E, 0x392923),
    *(0x876B62, 0x575C5C, 0x7A4958, 0x4C3E5C, 0x4C3223, 0x4C522A, 0x8E3C2E, 0x251610),
)
_DYED = "{wool,carpet,bed,*banner,concrete*,stained_glass*,glazed_terracotta,shulker_box,candle*}"
_WOODS = {
    "dark_oak": 0x54391D,
    "pale_oak": 0xE0D6D0,
    "oak": 0x9A7B48,
    "spruce": 0x775531,
    "birch": 0xD2C48C,
    "jungle": 0x976D4D,
    "acacia": 0xB8652F,
    "mangrove": 0x7F3832,
    "cherry": 0xE0B0A8,
    "bamboo": 0xC8B450,
    "crimson": 0x943F61,
    "warped": 0x3A8E8C,
}

# The first rule that fits a name holds. What fits none is stone.
_RULES = {
    "#air barrier light structure_void moving_piston glass glass_pane tripwire* lever": _UNSEEN,
    "*_button short_grass tall_grass fern large_fern *_dry_grass glow_lichen vine": _UNSEEN,
    "water bubble_column kelp kelp_plant *seagrass": 0x3F76E4,
    "lava #fire": 0xFF6A14,
    "#coal_ores coal_block": 0x232326,
    "#iron_ores raw_iron_block": 0xE3B591,
    "#gold_ores *gold_block bell light_weighted_*": 0xFAE44D,
    "#diamond_ores diamond_block beacon conduit": 0x5CEBE0,
    "#emerald_ores emerald_block": 0x17D957,
    "#lapis_ores lapis_block": 0x2A55D6,
    "redstone_* #redstone_ores tnt": 0xD9261C,
    "torch *_torch lantern *_lantern glowstone shroomlight *campfire *_froglight": 0xFFD76A,
    "flower_pot potted_* decorated_pot terracotta": 0x985E43,
    **{f"{dye}_{_DYED}": rgb for dye, rgb in zip(COLOURS, _DYES, strict=True)},
    **{f"{dye}_terracotta": rgb for dye, rgb in zip(COLOURS, _CLAYS, strict=True)},
    "grass_block slime_block": 0x7FB238,
    "cherry_leaves pink_* peony lilac allium spore_blossom cactus_flower": 0xEBA9C8,
    "pale_oak_leaves pale_*moss* *_eyeblossom": 0x8A9486,
    "spruce_leaves": 0x35603C,
    "birch_leaves": 0x5C8A3A,
    "poppy rose_bush red_tulip red_mushroom* nether_wart* crimson_{nylium,roots,fungus}": 0xB0302C,
    "*dandelion sunflower wildflowers wheat hay_block *sponge bee* !beetroots": 0xD8C040,
    "#leaves #saplings #crops #small_flowers *_vines* *dripleaf* *azalea lily_pad": 0x35802A,
    "*bush !dead_bush cactus sugar_cane bamboo{,_sapling} melon attached_* pitcher_*": 0x4C9A30,
    "moss_* sea_pickle dried_kelp_block": 0x5F7F33,
    **{f"{{,stripped_,petrified_}}{wood}_*": rgb for wood, rgb in _WOODS.items()},
    "chest trapped_chest barrel *_table *bookshelf ladder scaffolding composter loom": 0xB98A44,
    "lectern note_block jukebox dead_bush leaf_litter brown_mushroom* cocoa": 0x8F7748,
    "#snow cobweb cake candle*": 0xF6FAFC,
    "#ice": 0xA0B8FA,
    "*red_sand* *pumpkin resin_* honey* creaking_heart": 0xC87431,
    "soul_sand soul_soil podzol ancient_debris": 0x5C4530,
    "sand suspicious_sand *sandstone* end_stone* bone_block *_egg mushroom_stem": 0xE6D8A2,
    "mud muddy_*": 0x46434A,
    "mycelium": 0x7A6675,
    "*dirt dirt_path farmland packed_mud mud_* hanging_roots *granite* *dripstone*": 0x976D4D,
    "clay": 0xA4A8B8,
    "*gravel": 0x948C88,
    "*nether_brick* netherrack nether_quartz_ore magma_block": 0x702A28,
    "*diorite* *quartz* calcite iron_* heavy_weighted_*": 0xD4D2CE,
    "*oxidized_* *weathered_* *prismarine* nether_sprouts": 0x4FA08A,
    "*copper* *lightning_rod": 0xC87850,
    "brick*": 0x99503F,
    "*amethyst* purpur_* chorus_* shulker_box nether_portal": 0x9466C4,
    "*coral* !dead_*": 0xD8609C,
    "*obsidian *sculk* end_portal end_gateway ender_chest respawn_anchor spawner": 0x1D1830,
    "*blackstone* *basalt bedrock netherite_block *anvil tinted_glass": 0x35333A,
    "*deepslate* *cauldron hopper": 0x56565C,
    "*tuff* mossy_*": 0x6C7064,
    "*cobblestone* furnace blast_furnace smoker": 0x6E6E6E,
}


@cache
def block_colours(blocks: Blocks) -> Rgba:
    """Red, green, blue and alpha for each state. Alpha is 0 for what a map looks through."""
    packed = np.array(blocks.by_state(_RULES, _STONE))
    channels = [packed >> shift & 0xFF for shift in (16, 8, 0)]
    colours = np.stack([*channels, np.where(packed == _UNSEEN, 0, _OPAQUE)], axis=1)
    colours[blocks.water & (packed == _UNSEEN)] = colours[blocks.state("water")]
    return colours.astype(np.uint8)

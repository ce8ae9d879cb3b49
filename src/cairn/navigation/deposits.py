"""What can be dug out of nature, where it lies, and what it takes to dig it."""

from collections.abc import Container
from functools import cache, partial
from itertools import islice

from cairn.config.root import Config
from cairn.game.digging import can_harvest
from cairn.game.drops import KEPT_BY_SHEARS
from cairn.game.game import Game
from cairn.game.geometry import BlockPos, Face, Vec3, beside
from cairn.game.loot import expected_drops
from cairn.navigation.banks import banks_of
from cairn.navigation.exposure import decoy_states, only_exposed, ores_are_false
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.rules import Mask, is_safe_to_dig, mask_of, natural_states, tree_at
from cairn.vocabulary.materials import BUCKETS, harvest_of, members
from cairn.world.protection import protected_areas
from cairn.world.view import View
from cairn.world.voxels import VoxelMap

_ONLY_WHEN_ASKED = (
    "obsidian glowstone pumpkin melon sugar_cane bamboo cactus cobweb amethyst_cluster"
)
"""Wild, but not to be dug merely for being in the way."""
_MOST_LOOKED_AT = 4096
_FAIR_RADIUS = 32.0


@cache
def wild_states(game: Game) -> Mask:
    logs = game.blocks.mask(members(game, "logs"))
    sources = game.blocks.mask(BUCKETS) & game.blocks.mask_where("level", "0")
    return natural_states(game) | logs | sources | mask_of(game, _ONLY_WHEN_ASKED)


@cache
def wild_blocks(game: Game, name: str) -> frozenset[str]:
    """The natural blocks to dig for a block, a drop or a group."""
    wild = wild_states(game)
    blocks = harvest_of(game, name).blocks
    return frozenset(block for block in blocks if wild[game.blocks[block].states].any())


def lies_in_nature(game: Game, name: str) -> bool:
    return bool(wild_blocks(game, name))


@cache
def wild_mask(game: Game, blocks: frozenset[str]) -> Mask:
    return game.blocks.mask(blocks) & wild_states(game)


@cache
def tools_for(game: Game, block: str) -> frozenset[str]:
    """The tools of which one is needed to get the block's drop; empty if hands will do."""
    state = game.blocks[block].default_state
    if can_harvest(game, state, ""):
        return frozenset()
    tools = (item for item in game.items.names if game.items[item].durability)
    return frozenset(tool for tool in tools if can_harvest(game, state, tool))


@cache
def tools_to_get(game: Game, name: str, block: str) -> frozenset[str]:
    """The same for the drop that `name` means: shears get leaves, and no string."""
    if block in BUCKETS:
        return frozenset(("bucket",))
    if block not in game.blocks.select(KEPT_BY_SHEARS):
        return tools_for(game, block)
    drops = harvest_of(game, name).drops
    tools = (tools_for(game, block) or {""}) | {"shears"}
    able = frozenset(it for it in tools if not drops.isdisjoint(expected_drops(game, block, it)))
    return frozenset() if "" in able else able


class Prospector:
    """Finds blocks that nobody built or protected, and that are safe to dig."""

    def __init__(self, view: View, config: Config, trees: set[BlockPos] | None = None) -> None:
        self._fair_sight = config.navigation.fair_sight
        self._game = game = view.game
        self._protected = protected_areas(config.body, view.percept.protection)
        self._logs = wild_mask(game, members(game, "logs"))
        self._trees = set() if trees is None else trees

    def nearest(
        self,
        world: VoxelMap,
        blocks: frozenset[str],
        origin: Vec3,
        count: int,
        radius: float,
        avoid: Container[BlockPos] = (),
    ) -> list[BlockPos]:
        """Up to `count` of `blocks`, nearest first."""
        wanted = wild_mask(self._game, blocks)
        believed = world
        disguisable = (wanted & decoy_states(self._game)).any()
        if disguisable and (self._fair_sight or ores_are_false(self._game, world, origin)):
            believed, radius = only_exposed(self._game, world), min(radius, _FAIR_RADIUS)
        found: list[BlockPos] = []
        seen, batch = 0, count
        while len(found) < count and seen < _MOST_LOOKED_AT:
            nearest = nearest_blocks(self._game, believed, wanted, origin, batch, radius)
            free = (each for each in nearest[seen:] if each not in avoid)
            found += islice(filter(partial(self._may_take, world), free), count - len(found))
            if len(nearest) < batch:
                break
            seen, batch = batch, batch * 4
        return found

    def _may_take(self, world: VoxelMap, block: BlockPos) -> bool:
        if any(area.contains(block) for area in self._protected):
            return False
        blocks = self._game.blocks
        name = blocks.name(world.block_at(*block))
        if name in BUCKETS:
            return bool(banks_of(self._game, world, block))
        if name == "sugar_cane":
            # The lowest block is left to grow again.
            return blocks.name(world.block_at(*beside(block, Face.DOWN))) == name
        if name == "obsidian" and blocks.lava[world.block_at(*beside(block, Face.DOWN))]:
            return False
        if name == "cactus":
            return True
        if self._logs[world.block_at(*block)] and block not in self._trees:
            self._trees |= tree_at(self._game, world, block)
            if block not in self._trees:
                return False
        return is_safe_to_dig(self._game, world, block)

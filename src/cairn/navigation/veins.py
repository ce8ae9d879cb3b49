"""Groups ore into veins."""

from collections.abc import Iterable, Iterator
from itertools import product

from cairn.game.game import Game
from cairn.game.geometry import BlockPos
from cairn.navigation.rules import tree_at
from cairn.world.voxels import VoxelMap

_LARGEST_PATCH = 24


def veins_of(blocks: Iterable[BlockPos]) -> list[list[BlockPos]]:
    """Blocks that touch, even at a corner, in the order of the first of each."""
    left = dict.fromkeys(blocks)
    veins = []
    while left:
        vein = [next(iter(left))]
        del left[vein[0]]
        for block in vein:
            for near in _touching(block):
                if near in left:
                    del left[near]
                    vein.append(near)
        veins.append(vein)
    return veins


def patch_at(game: Game, world: VoxelMap, block: BlockPos) -> set[BlockPos]:
    """One digger's worth: the tree or the vein that `block` is in, or the like of it close by."""
    if tree := tree_at(game, world, block):
        return tree
    alike = game.blocks[game.blocks.name(world.block_at(*block))].states
    patch, seen = [block], {block}
    for each in patch:
        fresh = [near for near in _touching(each) if near not in seen]
        seen.update(fresh)
        patch += (near for near in fresh if world.block_at(*near) in alike)
        if len(patch) >= _LARGEST_PATCH:
            break
    return set(patch)


def _touching(block: BlockPos) -> Iterator[BlockPos]:
    x, y, z = block
    return product((x - 1, x, x + 1), (y - 1, y, y + 1), (z - 1, z, z + 1))

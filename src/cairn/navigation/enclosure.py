"""Whether one more block would wall somebody in."""

from cairn.game.game import Game
from cairn.game.geometry import BlockPos
from cairn.navigation.cells import SIDES
from cairn.world.voxels import VoxelMap

_ROOMY = 12
"""Whoever can get to so many places is not counted as shut in."""


def would_shut_in(game: Game, world: VoxelMap, feet: BlockPos, block: BlockPos) -> bool:
    """A body at `feet` can walk away now, and could not with `block` filled."""
    return not _can_leave(game, world, feet, block) and _can_leave(game, world, feet, None)


def _can_leave(game: Game, world: VoxelMap, feet: BlockPos, filled: BlockPos | None) -> bool:
    def is_open(x: int, y: int, z: int) -> bool:
        return (x, y, z) != filled and not game.blocks.full_cube[world.block_at(x, y, z)]

    places = [feet]
    for x, y, z in places:
        for dx, dz in SIDES:
            nx, nz = x + dx, z + dz
            if not is_open(nx, y + 1, nz):
                continue
            if is_open(nx, y, nz):
                place = nx, y - is_open(nx, y - 1, nz), nz
            elif is_open(nx, y + 2, nz) and is_open(x, y + 2, z):
                place = nx, y + 1, nz
            else:
                continue
            if place not in places:
                places.append(place)
        if len(places) >= _ROOMY:
            return True
    return False

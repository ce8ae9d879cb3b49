"""Where to stand to get at a source of water or lava."""

from cairn.game.game import Game
from cairn.game.geometry import BlockPos
from cairn.navigation.cells import SIDES
from cairn.world.voxels import VoxelMap


def banks_of(game: Game, world: VoxelMap, source: BlockPos) -> list[BlockPos]:
    """The dry cells beside an open source; for lava, a block back from its edge.

    There are none for water that would not fill up again, such as that of a field.
    """
    blocks, (x, y, z) = game.blocks, source
    state = world.block_at(x, y, z)
    if not blocks.air[world.block_at(x, y + 1, z)]:
        return []
    if blocks.water[state] and sum(world.block_at(x + a, y, z + b) == state for a, b in SIDES) < 2:
        return []
    back = 2 if blocks.lava[state] else 1

    def is_dry_footing(east: int, south: int) -> bool:
        floor, feet, head = (world.block_at(east, y + up, south) for up in range(3))
        return bool(blocks.full_cube[floor]) and all(
            blocks.no_collision[each] and not (blocks.water[each] or blocks.lava[each])
            for each in (feet, head)
        )

    return [
        (x + back * dx, y + 1, z + back * dz)
        for dx, dz in SIDES
        if all(is_dry_footing(x + step * dx, z + step * dz) for step in range(1, back + 1))
    ]

"""A bed's two halves, and where one stands on leaving it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cairn.game.collision import is_free
from cairn.game.geometry import BlockPos, Vec3
from cairn.game.sides import face_of, turned

if TYPE_CHECKING:
    from cairn.sim.model.world import World

_ROUND_THE_BED = (
    *((1, 0), (1, -1), (1, -2), (0, -2), (-1, -2), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)),
    *((0, 0), (0, -1)),
)
"""Steps sideways and forwards from its head, in vanilla's order."""
_HARMFUL = "lava #fire magma_block cactus #campfires sweet_berry_bush powder_snow wither_rose"


def is_bed(world: World, cell: BlockPos) -> bool:
    return world.name_at(cell) in world.game.blocks.tag("beds")


def show_occupied(world: World, head: BlockPos, occupied: bool) -> None:
    blocks = world.game.blocks
    if is_bed(world, head):
        for cell in (head, _step(world, head, 0, -1)):
            if is_bed(world, cell):
                state = blocks.with_properties(
                    world.block_at(*cell), occupied=str(occupied).lower()
                )
                world.set_block(cell, state)


def place_by_bed(world: World, head: BlockPos) -> Vec3 | None:
    """None if the bed is gone, or has no room round it."""
    if not is_bed(world, head):
        return None
    blocks = world.game.blocks
    for sideways, forwards in _ROUND_THE_BED:
        x, y, z = _step(world, head, sideways, forwards)
        levels = (y - 1, y)
        tops = [
            level + box[4] for level in levels for box in blocks.shape(world.block_at(x, level, z))
        ]
        harmful = any(world.name_at((x, level, z)) in blocks.select(_HARMFUL) for level in levels)
        floor = float(max(tops, default=y + 1))
        body = x + 0.2, floor, z + 0.2, x + 0.8, floor + 1.8, z + 0.8
        if floor < y + 1 and not harmful and is_free(world.game, world, body):
            return x + 0.5, floor, z + 0.5
    return None


def _step(world: World, head: BlockPos, sideways: int, forwards: int) -> BlockPos:
    facing = world.game.blocks.properties(world.block_at(*head))["facing"]
    (ax, _, az), (bx, _, bz) = face_of(turned(facing, 1)).offset, face_of(facing).offset
    x, y, z = head
    return x + ax * sideways + bx * forwards, y, z + az * sideways + bz * forwards

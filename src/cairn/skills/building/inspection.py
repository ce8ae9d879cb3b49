"""The result beside the design."""

from collections.abc import Collection, Container
from typing import NamedTuple

from cairn.game.geometry import BlockPos
from cairn.schematics.blueprint import Blueprint
from cairn.skills.building.needs import Need, need_of
from cairn.skills.building.site import differences
from cairn.skills.building.supplies import in_words
from cairn.world.voxels import VoxelMap

_LISTED = 8


class Inspection(NamedTuple):
    right: int
    """Blocks in the very state that the design has."""
    total: int
    faults: list[str]
    """What is missing, in the way or wrongly placed."""
    blemishes: list[str]
    """Right blocks in a state that no placing chooses, such as a furnace that is not lit."""
    notes: list[str]

    def in_words(self) -> str:
        lines = [*self.faults, *self.blemishes]
        more = [f"{len(lines) - _LISTED} more differ"] * (len(lines) > _LISTED)
        count = f"{self.right} of {self.total} blocks right"
        return "; ".join((count, *self.notes, *lines[:_LISTED], *more))


def inspect(
    blueprint: Blueprint,
    world: VoxelMap,
    scaffold: Collection[BlockPos] = (),
    excused: Container[BlockPos] = (),
) -> Inspection:
    """What stands in an `excused` cell is a mate's to take away."""
    game, blocks = blueprint.game, blueprint.game.blocks
    total = right = int(blueprint.solid.sum())
    faults = ["scaffolding is left at {} {} {}".format(*cell) for cell in sorted(scaffold)]
    if blueprint.unknown:
        faults.append(f"this version of the game has no {in_words(blueprint.unknown)}")
    blemishes: list[str] = []
    for cell, there, wanted in differences(blueprint, world):
        right -= not blocks.air[wanted]
        has, wants = blocks.name(there), blocks.name(wanted)
        if has == wants:
            theirs, ours = blocks.properties(there).items(), blocks.properties(wanted).items()
            has += f"[{','.join(map('='.join, sorted(theirs - ours)))}]"
            wants = ",".join(map("=".join, sorted(ours - theirs)))
        line = "{} {} {} has {}, not {}".format(*cell, has, wants)
        if cell not in scaffold and not (cell in excused and blocks.air[wanted]):
            (faults if need_of(game, there, wanted) != Need.NOTHING else blemishes).append(line)
    notes = [f"{twin} stands in for {block}" for block, twin in blueprint.stand_ins.items()]
    return Inspection(right, total + blueprint.unknown.total(), faults, blemishes, notes)

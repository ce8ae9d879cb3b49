"""The blueprint beside the world: what is left to do."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cairn.config.body import Area
from cairn.game.geometry import BlockPos, Face, beside
from cairn.navigation.rules import natural_states, tree_at
from cairn.schematics.blueprint import Blueprint, bill_of, makings_of
from cairn.schematics.parts import Share
from cairn.schematics.schematic import VOID
from cairn.skills.building.needs import Need, need_of
from cairn.world.voxels import AIR, VoxelMap

MOST_TRIES = 6
"""For one cell, besides what a heap takes. Someone or something keeps undoing the work."""


class Chore(NamedTuple):
    cell: BlockPos
    need: Need
    wanted: int = AIR
    item: str = ""
    is_prop: bool = False
    """It is scaffolding, only there to place another block against."""


def states_in(world: VoxelMap, corner: BlockPos, size: BlockPos) -> NDArray[np.int32]:
    """By x, y, z. VOID where the map has nothing."""
    states = np.full(size, VOID, np.int32)
    sections = [range(at >> 4, ((at + n - 1) >> 4) + 1) for at, n in zip(corner, size, strict=True)]
    for cx in sections[0]:
        for cz in sections[2]:
            column = world.columns.get((cx, cz))
            for cy in sections[1]:
                index = cy - (world.realm.min_y >> 4)
                if column is None or not 0 <= index < world.realm.height >> 4:
                    continue
                start = 16 * np.array((cx, cy, cz)) - corner
                low, high = np.maximum(start, 0), np.minimum(start + 16, size)
                inside = tuple(map(slice, low - start, high - start))
                section = column.section(index).transpose(2, 0, 1)
                states[tuple(map(slice, low, high))] = section[inside]
    return states


def differences(blueprint: Blueprint, world: VoxelMap) -> list[tuple[BlockPos, int, int]]:
    """Each cell with what is there and what should be, from the bottom up. Unseen ones are air."""
    there = np.maximum(states_in(world, blueprint.anchor, blueprint.size), AIR)
    air, wanted = blueprint.game.blocks.air, blueprint.states
    differs = (there != wanted) & (wanted != VOID) & ~(air[there] & air[wanted])
    cells = zip(blueprint.cells(differs), there[differs].tolist(), strict=True)
    return sorted(((cell, has, wants) for (cell, wants), has in cells), key=lambda d: d[0][1])


@dataclass(slots=True)
class Site:
    blueprint: Blueprint
    share: Share
    """What this bot is to build of it."""
    clear: bool = False
    """What people have built may be dug too."""
    protected: Collection[Area] = ()
    ours: set[BlockPos] = field(default_factory=set)
    """Placed by the bot, a mate's table, or logs of a tree that it has begun to fell."""
    tries: Counter[BlockPos] = field(default_factory=Counter)

    def may_change(self, cell: BlockPos) -> bool:
        return not any(area.contains(cell) for area in self.protected)

    def may_dig(self, world: VoxelMap, cell: BlockPos) -> bool:
        game = self.blueprint.game
        state, blocks = world.block_at(*cell), game.blocks
        around = (world.block_at(*beside(cell, face)) for face in Face if face != Face.DOWN)
        floods = not blocks.water[state] and any(blocks.water[s] or blocks.lava[s] for s in around)
        if (floods and not blocks.no_collision[state]) or blocks.type_of(state).hardness < 0:
            return False
        if self.clear or cell in self.ours or natural_states(game)[state]:
            return True
        self.ours |= tree_at(game, world, cell)
        return cell in self.ours or bool(blocks.replaceable[state])

    def chores(self, world: VoxelMap, scaffold: Collection[BlockPos] = ()) -> list[Chore]:
        """Those of its share."""
        return [chore for chore in self.all_chores(world, scaffold) if self.share.has(chore.cell)]

    def all_chores(self, world: VoxelMap, scaffold: Collection[BlockPos] = ()) -> list[Chore]:
        """Those that may be done, from the bottom up. Scaffolding stays unless it is in the way."""
        game, chores = self.blueprint.game, []
        for cell, there, wanted in differences(self.blueprint, world):
            need, (item, count) = need_of(game, there, wanted), makings_of(game, wanted)
            if need == Need.NOTHING or (need != Need.DIG and not count):
                continue
            if self.tries.get(cell, 0) >= MOST_TRIES + count or not self.may_change(cell):
                continue
            if cell in scaffold:
                allowed = not game.blocks.air[wanted]
            else:
                allowed = need != Need.DIG or self.may_dig(world, cell)
            if allowed:
                chores.append(Chore(cell, need, wanted, item if count else ""))
        return chores

    def bill(self, chores: Collection[Chore]) -> Counter[str]:
        """In the order in which it is first needed."""
        wanted = (chore.wanted for chore in chores if chore.need != Need.WORK and chore.item)
        return bill_of(self.blueprint.game, wanted)

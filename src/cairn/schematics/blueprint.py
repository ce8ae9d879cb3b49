"""A design in its place in the world, and what it takes to build."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cairn.game.block_items import HEAPS, block_placed_by, item_of_block, wall_form_of
from cairn.game.game import Game
from cairn.game.geometry import BlockPos
from cairn.schematics.fitting import fitted_state
from cairn.schematics.schematic import VOID, WOOD, Schematic


@dataclass(frozen=True, slots=True, eq=False)
class Blueprint:
    game: Game
    anchor: BlockPos
    """Its lowest north-west corner, as it is turned."""
    states: NDArray[np.int32]
    """By x, y, z from the anchor. VOID where anything will do."""
    unknown: Counter[str]
    """The blocks that this version of the game does not have."""
    stand_ins: dict[str, str]
    """What is built in place of each block that survival does not offer."""

    @property
    def size(self) -> BlockPos:
        x, y, z = self.states.shape
        return x, y, z

    @property
    def solid(self) -> NDArray[np.bool_]:
        solid: NDArray[np.bool_] = (self.states != VOID) & ~self.game.blocks.air[self.states]
        return solid

    def at(self, anchor: BlockPos) -> "Blueprint":
        return replace(self, anchor=anchor)

    def covers(self, x: int, z: int) -> bool:
        (left, _, top), (width, _, length) = self.anchor, self.states.shape
        return 0 <= x - left < width and 0 <= z - top < length

    def state_at(self, cell: BlockPos) -> int | None:
        """None where anything will do."""
        x, y, z = (at - low for at, low in zip(cell, self.anchor, strict=True))
        if not (self.covers(cell[0], cell[2]) and 0 <= y < self.size[1]):
            return None
        state: int = self.states.item(x, y, z)
        return None if state == VOID else state

    def cells(self, chosen: NDArray[np.bool_]) -> Iterator[tuple[BlockPos, int]]:
        """Each chosen cell's position in the world, and its state."""
        positions = (np.argwhere(chosen) + self.anchor).tolist()
        return zip(map(tuple, positions), self.states[chosen].tolist(), strict=True)

    def bill(self) -> Counter[str]:
        return bill_of(self.game, self.states[self.solid].tolist())


def draw_up(
    game: Game,
    schematic: Schematic,
    rotation: int = 0,
    wood: str = "oak",
    at_hand: Container[str] = (),
) -> Blueprint:
    """Anchored at 0, 0, 0. An infested block becomes its plain twin, unless it is `at_hand`."""
    quarters, states = rotation // 90, []
    unknown: Counter[str] = Counter()
    stand_ins = {}
    for index, entry in enumerate(schematic.palette):
        name = entry.name.replace(WOOD, wood)
        if name.startswith("infested_") and name not in at_hand:
            stand_ins[name] = name.removeprefix("infested_")
        name = stand_ins.get(name, name)
        state = fitted_state(game.blocks, entry._replace(name=name), quarters)
        if state is None:
            unknown[name] += int((schematic.cells == index).sum())
        states.append(VOID if state is None else state)
    # VOID, as an index, is the last entry.
    cells = np.array([*states, VOID], np.int32)[schematic.cells]
    return Blueprint(game, (0, 0, 0), np.rot90(cells, quarters, (0, 2)), unknown, stand_ins)


@cache
def makings_of(game: Game, state: int) -> tuple[str, int]:
    """The item and how many of it. No item places water, and a door's top comes with its bottom."""
    name, properties = game.blocks.name(state), game.blocks.properties(state)
    item = item_of_block(game, name) or ""
    placed = block_placed_by(game, item)
    if placed is None or name not in (placed, wall_form_of(game, placed)):
        return "", 0
    if properties.get("half") == "upper" or properties.get("part") == "head":
        return item, 0
    heap = next((int(properties[key]) for key in HEAPS if key in properties), 1)
    return item, 2 if properties.get("type") == "double" else heap


def bill_of(game: Game, states: Iterable[int]) -> Counter[str]:
    bill: Counter[str] = Counter()
    for state in states:
        item, count = makings_of(game, state)
        bill[item] += count
    return +bill

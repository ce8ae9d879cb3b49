"""A design as its file has it, whatever the format and the version of the game."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cairn.game.geometry import BlockPos

MAX_SIDE = 96
MAX_CELLS = 125_000
MAX_BLOCKS = 20_000
"""Air apart."""
MAX_PALETTE = 4096
VOID = -1
"""A cell that the design leaves as it is."""
WOOD = "{wood}"
"""In a block's name, it stands for whichever wood is at hand."""

_AIR = ("air", "cave_air", "void_air")


class Unfit(ValueError):
    """Its message follows the name of the file in a sentence."""


class Entry(NamedTuple):
    name: str
    properties: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, name: str, properties: Mapping[str, str]) -> "Entry":
        name = name.removeprefix("minecraft:")
        pairs = sorted((key, str(value)) for key, value in properties.items())
        return cls("air" if name in _AIR else name, tuple(pairs))


@dataclass(frozen=True, slots=True, eq=False)
class Schematic:
    palette: tuple[Entry, ...]
    cells: NDArray[np.int32]
    """By x, y, z: an index into the palette, or VOID."""

    @property
    def takes_any_wood(self) -> bool:
        return any(WOOD in entry.name for entry in self.palette)


def require_buildable(size: Sequence[int]) -> None:
    measures = " by ".join(map(str, size))
    if min(size) < 1:
        raise Unfit(f"is empty: it measures {measures}")
    if max(size) > MAX_SIDE or math.prod(size) > MAX_CELLS:
        raise Unfit(
            f"measures {measures}; the limits are {MAX_SIDE} a side and {MAX_CELLS:,} in volume"
        )


def assemble(blocks: Iterable[tuple[BlockPos, Entry]]) -> Schematic:
    """The lowest corner of the box round `blocks` becomes 0, 0, 0."""
    palette: dict[Entry, int] = {}
    rows = [
        (*position, palette.setdefault(entry, len(palette)))
        for position, entry in blocks
        if entry.name != "structure_void"
    ]
    table = np.array(rows, np.int64).reshape(-1, 4)
    solid = np.array([entry.name != "air" for entry in palette], np.bool_)[table[:, 3]].sum()
    if not solid:
        raise Unfit("holds no blocks")
    if solid > MAX_BLOCKS:
        raise Unfit(f"holds {solid:,} blocks; the limit is {MAX_BLOCKS:,}")
    positions = table[:, :3] - table[:, :3].min(axis=0)
    size = (positions.max(axis=0) + 1).tolist()
    require_buildable(size)
    cells = np.full(size, VOID, np.int32)
    cells[tuple(positions.T)] = table[:, 3]
    return Schematic(tuple(palette), cells)

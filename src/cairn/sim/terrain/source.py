"""What every kind of terrain gives the simulator."""

from functools import cache
from itertools import product
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from cairn.codec.registries import registry_names
from cairn.game.geometry import Vec3

MIN_Y = -64
HEIGHT = 384


class TerrainColumn(NamedTuple):
    blocks: NDArray[np.uint16]
    """Block states, (384, 16, 16) as [y + 64, z, x]."""
    biomes: NDArray[np.uint16]
    """Biome ids, (96, 4, 4)."""


class Terrain(Protocol):
    sea_level: int = 63
    """The first layer above the sea."""
    has_herds: bool = True
    """Whether its chunks come with animals."""

    def column(self, cx: int, cz: int) -> TerrainColumn | None:
        """None past the world's edge. The caller owns the arrays."""

    def spawn(self) -> Vec3:
        """Where a new player's feet are."""


def biome_id(version: str, name: str) -> int:
    """As the simulator's registry numbers it. A biome that this version lacks is plains."""
    names = registry_names(version, "worldgen/biome")
    return names.index(name if name in names else "plains")


def empty_column(version: str) -> TerrainColumn:
    """Air, which is state 0, in plains."""
    return TerrainColumn(
        np.zeros((HEIGHT, 16, 16), np.uint16),
        np.full((HEIGHT // 4, 4, 4), biome_id(version, "plains"), np.uint16),
    )


@cache
def around(radius: int) -> tuple[tuple[int, int], ...]:
    """The offsets of a square, nearest first."""
    steps = range(-radius, radius + 1)
    square = product(steps, steps)
    return tuple(sorted(square, key=lambda offset: offset[0] ** 2 + offset[1] ** 2))

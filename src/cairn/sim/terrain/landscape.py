"""A seeded world from above: how high the ground is, and what grows there."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cairn.sim.terrain.noise import Axis, Field, smooth

SEA_LEVEL = 62
"""The top block of water."""
HIGHEST_GROUND = 150
_TILE = 4
INNER = (..., slice(1, -1), slice(1, -1))
"""The chunk itself, in an array that has a margin."""


class Biome(IntEnum):
    PLAINS = 0
    FOREST = 1
    BIRCH_FOREST = 2
    TAIGA = 3
    SAVANNA = 4
    JUNGLE = 5
    BEACH = 6
    RIVER = 7
    OCEAN = 8


class Land(NamedTuple):
    """A chunk and a margin of one block, as [z, x]."""

    z: Axis
    x: Axis
    height: NDArray[np.int64]
    """The y of the top block of ground."""
    biome: NDArray[np.int64]
    patches: Field
    """Small-scale noise, which picks the depth of soil and what lies under water."""
    breached: NDArray[np.bool_]
    """Where caves may open to the sky."""


def survey(seed: int, cx: int, cz: int) -> Land:
    tile = _survey_tile(seed, cx // _TILE, cz // _TILE)
    rows, columns = (slice(c % _TILE * 16, c % _TILE * 16 + 18) for c in (cz, cx))
    at = rows, columns
    fields = tile.height[at], tile.biome[at], tile.patches[at], tile.breached[at]
    return Land(tile.z[rows], tile.x[columns], *fields)


@lru_cache(maxsize=128)
def _survey_tile(seed: int, tile_x: int, tile_z: int) -> Land:
    """Several chunks at once, since a small field of noise costs as much as a large one."""
    z, x = (np.arange(-1, 16 * _TILE + 1) + 16 * _TILE * at for at in (tile_z, tile_x))

    def field(name: str, scale: float) -> Field:
        return smooth(seed, name, (z, x), (scale, scale))

    coarse, medium, fine = field("hills", 90), field("knolls", 37), field("bumps", 13)
    inland = field("continents", 520) + 0.25 * field("coasts", 130)
    height = np.interp(inland, (-1, -0.6, -0.4, -0.3, 0, 1), (38, 47, 61, 65, 68, 72))
    relief = np.interp(field("relief", 260), (-0.5, 0.1, 0.8), (4, 22, 64))
    relief *= np.interp(inland, (-0.4, 0.1), (0.15, 1))
    height += relief * (0.45 + 0.55 * coarse + 0.25 * medium + 0.09 * fine) + medium + 0.7 * fine
    # Crags: steps too high to jump, as common as in vanilla.
    crags = field("crags", 17) + 0.55 * fine
    height += np.interp(crags, (-0.3, -0.22, 0.25, 0.35), (-0.17, 0, 0, 0.24)) * (relief + 1)
    # Rivers and lakes pull the ground down to a bed.
    from_river = np.abs(field("rivers", 310) + 0.16 * coarse + 0.05 * medium)
    river = np.interp(from_river, (0.008, 0.04, 0.16), (1, 0.45, 0))
    lake = np.interp(field("lakes", 70) + 0.15 * fine, (0.62, 0.9), (0, 1))
    height -= np.maximum(height - 56, 0) * np.maximum(river, lake)
    ground = np.minimum(np.floor(height), HIGHEST_GROUND).astype(np.int64)

    warmth, damp = field("warmth", 340) + 0.05 * medium, field("damp", 190) + 0.08 * fine
    coastal = inland < -0.3
    rules = (
        (coastal & (ground < SEA_LEVEL), Biome.OCEAN),
        (ground < SEA_LEVEL, Biome.RIVER),
        (coastal & (ground <= SEA_LEVEL + 2), Biome.BEACH),
        (warmth < -0.55, Biome.TAIGA),
        ((warmth > 0.55) & (damp > 0.3), Biome.JUNGLE),
        (warmth > 0.55, Biome.SAVANNA),
        (damp < -0.1, Biome.PLAINS),
        (damp > 0.6, Biome.BIRCH_FOREST),
    )
    biome = np.select([where for where, _ in rules], [kind for _, kind in rules], Biome.FOREST)
    breached = (field("cave mouths", 29) > 0.3) & (ground > SEA_LEVEL + 6)
    return Land(z, x, ground, biome, field("patches", 9), breached)

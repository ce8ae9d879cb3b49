"""An endless world from a seed. It is not vanilla's terrain, but it has vanilla's proportions."""

import numpy as np
from numpy.typing import NDArray

from cairn.game.game import Game
from cairn.game.geometry import Vec3
from cairn.sim.terrain.caves import Fill, excavate
from cairn.sim.terrain.landscape import INNER, SEA_LEVEL, Biome, Land, survey
from cairn.sim.terrain.noise import Axis, white
from cairn.sim.terrain.ores import Ores
from cairn.sim.terrain.source import MIN_Y, Terrain, TerrainColumn, around, biome_id, empty_column
from cairn.sim.terrain.spawning import dry_ground
from cairn.sim.terrain.trees import Trees
from cairn.vocabulary.codes import InputError

_BEDROCK_LAYERS = 5
_DEEPSLATE_FADES_OVER = 8
_PLANTS = (
    *((0.005, "dandelion"), (0.01, "poppy"), (0.011, "cornflower"), (0.012, "oxeye_daisy")),
    *((0.013, "azure_bluet"), (0.15, "short_grass")),
)
"""On grass, the first whose share is above a block's random number."""
_CANE_SHARE = 0.01
"""Of the blocks along a shore."""
_SPAWN_SEARCH_CHUNKS = 256
_SPAWN_SEARCH_STRIDE = 4


class SeededTerrain(Terrain):
    def __init__(self, game: Game, seed: int) -> None:
        self._game, self._seed = game, seed
        self._ores, self._trees = Ores(game.blocks, seed), Trees(game.blocks, seed)
        self._biomes = np.array([biome_id(game.version, biome.name.lower()) for biome in Biome])
        fills = ("stone" if fill is Fill.GROUND else fill.name.lower() for fill in Fill)
        self._fills = np.array([self._state(name) for name in fills], np.uint16)

    def _state(self, name: str) -> int:
        return self._game.blocks.state(name)

    def column(self, cx: int, cz: int) -> TerrainColumn:
        land = survey(self._seed, cx, cz)
        y = np.arange(MIN_Y, max(land.height.max(), SEA_LEVEL) + 2)
        fill = excavate(self._seed, land, y)
        column = empty_column(self._game.version)
        column.biomes[:] = self._biomes[land.biome[INNER][2::4, 2::4]]
        states = column.blocks
        states[: len(y)] = self._fills.take(fill[INNER])
        self._lay_depths(states, land, y)
        self._lay_soil(states, land)
        self._ores.scatter(states, fill == Fill.AIR.value, cx, cz)
        self._trees.plant(states, cx, cz)
        self._plant_cane(states, land)
        self._sow(states, land)
        return column

    def _lay_depths(self, states: NDArray[np.uint16], land: Land, y: Axis) -> None:
        """Deepslate and bedrock, each of which thins out upwards."""
        for name, solid_to, fade in (
            ("deepslate", 0, _DEEPSLATE_FADES_OVER),
            ("bedrock", MIN_Y, _BEDROCK_LAYERS),
        ):
            fading = np.arange(solid_to, solid_to + fade)
            chance = white(self._seed, name, (fading, land.z[1:-1], land.x[1:-1]))
            within = np.ones((solid_to + fade - y[0], 16, 16), np.bool_)
            within[-fade:] = chance >= (np.arange(fade) / fade)[:, None, None]
            layers = states[: len(within)]
            if name != "bedrock":
                within &= layers == self._state("stone")
            layers[within] = self._state(name)

    def _lay_soil(self, states: NDArray[np.uint16], land: Land) -> None:
        height, biome, patches = land.height[INNER], land.biome[INNER], land.patches[INNER]
        sunken = height < SEA_LEVEL
        sandy = (biome == Biome.BEACH) | (height <= SEA_LEVEL) & (height > 54) & (patches > 0.1)
        gravelly = sunken & ((biome == Biome.OCEAN) | (patches < -0.45))
        sand, gravel, dirt = self._state("sand"), self._state("gravel"), self._state("dirt")
        top = np.select([sandy, gravelly, sunken], [sand, gravel, dirt], self._state("grass_block"))
        under = np.select([sandy, gravelly], [sand, self._state("stone")], dirt)
        lowest = np.where(sandy, self._state("sandstone"), under)
        deepest = np.where(patches > -0.2, lowest, self._state("stone"))
        z, x = np.indices((16, 16))
        for depth, layer in enumerate((top, under, under, deepest)):
            at = height - depth - MIN_Y, z, x
            states[at] = np.where(states[at] == self._state("stone"), layer, states[at])

    def _plant_cane(self, states: NDArray[np.uint16], land: Land) -> None:
        wet, shore = land.height < SEA_LEVEL, SEA_LEVEL - MIN_Y
        banks = wet[:-2, 1:-1] | wet[2:, 1:-1] | wet[1:-1, :-2] | wet[1:-1, 2:]
        banks &= np.isin(states[shore], [self._state("grass_block"), self._state("sand")])
        banks &= (states[shore + 1 : shore + 4] == self._state("air")).all(0)
        chance = white(self._seed, "cane", (land.z[1:-1], land.x[1:-1]))
        for up, share in enumerate((_CANE_SHARE, _CANE_SHARE, _CANE_SHARE / 3), 1):
            states[shore + up][banks & (chance < share)] = self._state("sugar_cane")

    def _sow(self, states: NDArray[np.uint16], land: Land) -> None:
        z, x = np.indices((16, 16))
        ground = land.height[INNER] - MIN_Y
        chance = white(self._seed, "plants", (land.z[1:-1], land.x[1:-1]))
        for share, name in _PLANTS:
            bare = (states[ground, z, x] == self._state("grass_block")) & (chance < share)
            bare &= states[ground + 1, z, x] == self._state("air")
            states[ground[bare] + 1, z[bare], x[bare]] = self._state(name)

    def spawn(self) -> Vec3:
        for dx, dz in around(_SPAWN_SEARCH_CHUNKS // _SPAWN_SEARCH_STRIDE):
            cx, cz = dx * _SPAWN_SEARCH_STRIDE, dz * _SPAWN_SEARCH_STRIDE
            inland = (survey(self._seed, cx, cz).biome < Biome.BEACH).all()
            if inland and (spot := dry_ground(self._game, self.column(cx, cz), (cx, cz))):
                return spot
        raise InputError(f"seed:{self._seed} has no dry ground near its middle: try another seed.")

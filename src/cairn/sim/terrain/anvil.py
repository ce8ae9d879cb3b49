"""A saved world's overworld. Chunks that are missing, unfinished or unreadable are its edge."""

import logging
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from cairn.codec import nbt
from cairn.codec.longs import unpack_longs
from cairn.game.game import Game
from cairn.game.geometry import ChunkPos, Vec3
from cairn.sim.terrain.regions import Regions, inflate
from cairn.sim.terrain.source import (
    HEIGHT,
    MIN_Y,
    Terrain,
    TerrainColumn,
    around,
    biome_id,
    empty_column,
)
from cairn.sim.terrain.spawning import dry_ground
from cairn.sim.terrain.stand_ins import served_state
from cairn.vocabulary.codes import InputError

_log = logging.getLogger(__name__)

_REGION_FOLDERS = ("dimensions/minecraft/overworld/region", "region", ".")
"""Where 26.1 keeps them, where earlier versions do, and the folder itself."""
_FIRST_DATA_VERSION = 2860
"""1.18, which made the world deeper and changed the layout of chunks."""
_TOO_OLD = "it was saved before Minecraft 1.18, so open it in a newer game and optimise it first"
_UNREADABLE = (OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError)
"""Sound NBT can still have any shape."""
_SAMPLED_CHUNKS = 64
_SAMPLED_REGIONS = 16
_SPAWN_SEARCH_CHUNKS = 16


def _cells(palette: list[int], packed: nbt.Nbt, fewest_bits: int, side: int) -> NDArray[np.uint16]:
    ids = np.array(palette, np.uint16)
    if len(ids) == 1:
        return ids
    bits = max(fewest_bits, (len(ids) - 1).bit_length())
    return ids.take(unpack_longs(packed["data"], bits, side**3)).reshape(side, side, side)


def _reason(fault: Exception) -> str:
    return (
        str(fault) if isinstance(fault, OSError | ValueError) else "a chunk has an unknown layout"
    )


class AnvilTerrain(Terrain):
    def __init__(self, game: Game, folder: Path) -> None:
        self._game, self._folder = game, folder
        self._state = cache(self._look_up_state)
        self._fault = ""
        self._warned = False
        if not folder.is_dir():
            raise InputError(f"There is no world at {folder}: give flat, seed:N or a saved folder.")
        choices = (Regions(folder / each) for each in _REGION_FOLDERS)
        self._regions = next((each for each in choices if each.files), Regions(folder))
        if not self._regions.files:
            old = any(folder.glob("region/*.mcr"))
            raise self._refusal(_TOO_OLD if old else "it has no Java Edition region files (.mca)")
        if next(self._finished_chunks(), None) is None:
            raise self._refusal(self._fault or "it has no finished chunks")

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"The world {self._folder} cannot be opened: {reason}.")

    def _look_up_state(self, name: str, *properties: tuple[str, str]) -> int:
        return served_state(self._game.blocks, name, dict(properties))

    def _convert(self, chunk: dict[str, nbt.Nbt]) -> TerrainColumn | None:
        if chunk.get("DataVersion", 0) < _FIRST_DATA_VERSION:
            raise ValueError(_TOO_OLD)
        if chunk["Status"].removeprefix("minecraft:") != "full":
            return None
        column = empty_column(self._game.version)
        for section in chunk["sections"]:
            y = 16 * section["Y"] - MIN_Y
            if not 0 <= y < HEIGHT:
                continue
            if blocks := section.get("block_states"):
                states = [
                    self._state(entry["Name"], *entry.get("Properties", {}).items())
                    for entry in blocks["palette"]
                ]
                column.blocks[y : y + 16] = _cells(states, blocks, 4, 16)
            if biomes := section.get("biomes"):
                names = (name.removeprefix("minecraft:") for name in biomes["palette"])
                ids = [biome_id(self._game.version, name) for name in names]
                column.biomes[y // 4 : y // 4 + 4] = _cells(ids, biomes, 1, 4)
        return column

    def _load(self, cx: int, cz: int) -> TerrainColumn | None:
        try:
            chunk = self._regions.read(cx, cz)
            return None if chunk is None else self._convert(chunk)
        except _UNREADABLE as fault:
            self._fault = _reason(fault)
            return None

    def column(self, cx: int, cz: int) -> TerrainColumn | None:
        column = self._load(cx, cz)
        if self._fault and not self._warned:
            self._warned = True
            _log.warning("Some chunks of %s are left out: %s.", self._folder, self._fault)
        return column

    def _finished_chunks(self) -> Iterator[ChunkPos]:
        """In a shuffled order, so that the first few are a fair sample of the fullest regions."""
        files = self._regions.files
        try:
            fullest = sorted(files, key=lambda key: -files[key].stat().st_size)[:_SAMPLED_REGIONS]
            listed = [chunk for region in fullest for chunk in self._regions.chunks(region)]
        except OSError as fault:
            raise self._refusal(str(fault)) from fault
        Random(0).shuffle(listed)
        return (chunk for chunk in listed if self._load(*chunk) is not None)

    def _saved_spawn(self) -> tuple[int, int] | None:
        save = self._folder.parent if self._folder.name == "region" else self._folder
        path = save / "level.dat"
        if not path.is_file():
            return None
        try:
            level = nbt.loads(inflate(path.read_bytes()))["Data"]
            # It moved in 1.21.9.
            x, z = (
                level["spawn"]["pos"][::2]
                if "spawn" in level
                else (level["SpawnX"], level["SpawnZ"])
            )
            return int(x), int(z)
        except _UNREADABLE:
            _log.warning("%s gives no spawn point that can be read.", path)
            return None

    def _middle(self) -> tuple[int, int]:
        """Of a finished chunk, even if the world is a ring or lies in pieces."""
        sample = np.array(list(islice(self._finished_chunks(), _SAMPLED_CHUNKS)))
        cx, cz = sample[np.hypot(*(sample - np.median(sample, axis=0)).T).argmin()].tolist()
        return 16 * cx + 8, 16 * cz + 8

    def spawn(self) -> Vec3:
        saved = self._saved_spawn()
        x, z = saved if saved and self.column(saved[0] >> 4, saved[1] >> 4) else self._middle()
        for dx, dz in around(_SPAWN_SEARCH_CHUNKS):
            chunk = (x >> 4) + dx, (z >> 4) + dz
            column = self.column(*chunk)
            if column and (spot := dry_ground(self._game, column, chunk, (x, z))):
                return spot
        raise self._refusal(f"it has no dry ground near {x}, {z}, so give a start with --start")

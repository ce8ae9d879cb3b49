"""Columns as ready frames, made once for all players."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from cairn.codec.chunks import encode_sections
from cairn.codec.longs import pack_longs
from cairn.codec.nbt import LongArray
from cairn.codec.packets import Codec
from cairn.game.geometry import BlockPos, ChunkPos
from cairn.sim.model.light import heights_of
from cairn.sim.model.world import Column, World
from cairn.sim.net.wire import compressed_frame
from cairn.sim.play.client import Fields
from cairn.sim.play.xray import AntiXray

_HEIGHTMAPS_ARE_LISTED_SINCE = 770
_HEIGHTMAPS = {"WORLD_SURFACE": 1, "MOTION_BLOCKING": 4}
_HEIGHT_BITS = 9


class ColumnFrames:
    def __init__(self, world: World, codec: Codec, xray: AntiXray) -> None:
        self._world, self._codec, self._xray = world, codec, xray
        self._frames: dict[ChunkPos, bytes | None] = {}

    def __contains__(self, chunk: ChunkPos) -> bool:
        return chunk in self._frames

    def frame(self, chunk: ChunkPos) -> bytes | None:
        """None past the world's edge."""
        if chunk not in self._frames:
            column = self._world.column(chunk)
            self._frames[chunk] = self._encode(chunk, column) if column else None
        return self._frames[chunk]

    def outdate(self, position: BlockPos) -> None:
        self._frames.pop((position[0] >> 4, position[2] >> 4), None)

    def forget_all_but(self, wanted: Collection[ChunkPos]) -> None:
        """Changed columns stay in the world: nothing else holds their changes."""
        self._frames = {chunk: frame for chunk, frame in self._frames.items() if chunk in wanted}
        columns = self._world.columns
        for chunk, column in list(columns.items()):
            if chunk not in wanted and not (column and column.revision):
                del columns[chunk]

    def _encode(self, chunk: ChunkPos, column: Column) -> bytes:
        blocks, version = self._world.game.blocks, self._codec.version
        shown = self._xray.disguise(chunk, column)
        filled = ~blocks.air.take(shown)
        heights = heights_of(filled)
        longs = LongArray(pack_longs(heights.reshape(-1), _HEIGHT_BITS).tolist())
        fields = {
            "x": chunk[0],
            "z": chunk[1],
            "heightmaps": [{"type": kind, "data": longs} for kind in _HEIGHTMAPS.values()]
            if version.protocol >= _HEIGHTMAPS_ARE_LISTED_SINCE
            else dict.fromkeys(_HEIGHTMAPS, longs),
            "chunkData": encode_sections(
                shown, column.biomes, version.name, blocks.air, blocks.water | blocks.lava
            ),
            "blockEntities": [],
            **_light(heights),
        }
        return compressed_frame(self._codec.encode("play", "toClient", "map_chunk", fields))


def _light(heights: NDArray[np.intp]) -> Fields:
    """Full sky light above the ground, and no other. Bit 0 is the section below the world."""
    first, last = int(heights.min()) // 16, int(heights.max()) // 16
    levels = np.arange(first * 16, last * 16 + 16).reshape(-1, 1, 1)
    lit = (levels >= heights).astype(np.uint8) * 15
    nibbles = (lit[..., 0::2] | lit[..., 1::2] << 4).reshape(-1, 2048)
    dark, known = (2 << first) - 1, (4 << last) - 1
    return {
        "skyLightMask": [known ^ dark],
        "emptySkyLightMask": [dark],
        "skyLight": [section.tobytes() for section in nibbles],
        "blockLightMask": [],
        "emptyBlockLightMask": [known],
        "blockLight": [],
    }

"""The pictures of the map that go into a report."""

import io
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from PIL import Image

from cairn.game.colours import Rgba
from cairn.game.geometry import ChunkPos
from cairn.report.story import Sample, Sheet
from cairn.world.atlas import Area, Atlas
from cairn.world.voxels import VoxelMap

_MARGIN = 6
"""In chunks, round the route."""
_SHEET_CHUNKS = 16


def chunks_near(track: Iterable[Sample], most: int) -> list[ChunkPos]:
    """Those on the route, then as many whole rings round it as `most` allows."""
    ring = list(dict.fromkeys((math.floor(at.x) >> 4, math.floor(at.z) >> 4) for at in track))
    chosen = set(ring[:most])
    for _ in range(_MARGIN):
        around = product(ring, (-1, 0, 1), (-1, 0, 1))
        ring = list({(x + dx, z + dz) for (x, z), dx, dz in around} - chosen)
        if len(chosen) + len(ring) > most:
            break
        chosen.update(ring)
    return sorted(chosen)


def surface(voxels: VoxelMap, chunks: Iterable[ChunkPos]) -> Iterator[Sheet]:
    """In several sheets, so that a long journey needs no vast picture. It uses `voxels` up."""
    by_sheet = defaultdict[ChunkPos, list[ChunkPos]](list)
    for x, z in chunks:
        if (x, z) in voxels.columns:
            by_sheet[x // _SHEET_CHUNKS, z // _SHEET_CHUNKS].append((x, z))
    atlas, nothing = Atlas(), VoxelMap(voxels.realm)
    for keys in by_sheet.values():
        atlas.chart(voxels, keys)
        for key in keys:
            voxels.unload(*key)
    for keys in by_sheet.values():
        xs, zs = zip(*keys, strict=True)
        west, east, north, south = min(xs), max(xs), min(zs), max(zs)
        # The row and the column before it give the first ones their relief.
        area = Area(
            16 * west - 1, 16 * north - 1, 16 * (east - west) + 17, 16 * (south - north) + 17
        )
        png = as_png(atlas.picture(nothing, area)[1:, 1:])
        yield Sheet(voxels.realm.dimension, 16 * west, 16 * north, png)


def as_png(picture: Rgba) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "PNG")
    return file.getvalue()

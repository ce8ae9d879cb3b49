"""Keeps all of the world that a recorded run saw, and draws it."""

from dataclasses import replace

from cairn.report.sheets import as_png, chunks_near, surface
from cairn.report.story import Sample, Sheet, Slice
from cairn.world.atlas import Area, Atlas, is_underground
from cairn.world.percept import MapUpdate, Percept
from cairn.world.voxels import VoxelMap

_MOST_CHUNKS = 2500
_MOST_SLICES = 300
_SLICE_RADIUS = 16


class Charting:
    def __init__(self, seconds: float) -> None:
        """`seconds` is the length of the run."""
        self.slices: list[Slice] = []
        self._maps: dict[str, VoxelMap] = {}
        self._map: VoxelMap | None = None
        self._early: list[MapUpdate] = []
        """A file's keyframe comes before the Percept that says which dimension it is of."""
        self._atlas = Atlas()
        self._interval = max(1.0, seconds / _MOST_SLICES)
        self._due = 0.0
        self._is_below = False

    def apply(self, update: MapUpdate) -> None:
        if self._map is None:
            self._early.append(update)
        else:
            self._map.apply(replace(update, unloaded=()))

    def see(self, time: float, percept: Percept) -> None:
        realm = percept.realm
        if not realm.version:
            return
        known = self._maps.get(realm.dimension)
        if known is None or (known.realm.min_y, known.realm.height) != (realm.min_y, realm.height):
            self._maps[realm.dimension] = VoxelMap(realm)
        self._map = self._maps[realm.dimension]
        while self._early:
            self.apply(self._early.pop(0))
        if percept.in_world and time >= self._due:
            self._due = time + self._interval - 0.01
            self._slice(self._map, time, percept)

    def sheets(self, track: list[Sample]) -> list[Sheet]:
        """The surface as it was last seen."""
        sheets: list[Sheet] = []
        for dimension, voxels in self._maps.items():
            route = (each for each in track if each.dimension == dimension)
            sheets += surface(voxels, chunks_near(route, _MOST_CHUNKS // len(self._maps)))
        return sheets

    def _slice(self, voxels: VoxelMap, time: float, percept: Percept) -> None:
        if self._is_below:
            self.slices[-1].end = time
        x, y, z = percept.body.block
        self._is_below = is_underground(voxels, (x, y, z))
        if self._is_below:
            area = Area.around(x, z, _SLICE_RADIUS)
            png = as_png(self._atlas.picture(voxels, area, y))
            sheet = Sheet(voxels.realm.dimension, area.x, area.z, png)
            self.slices.append(Slice(time, time + self._interval, sheet))

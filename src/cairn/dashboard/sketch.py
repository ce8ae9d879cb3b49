"""A map for looking at. Unlike a mirror it bears lost Percepts, and mends itself at leisure."""

from collections import deque

from cairn.world.mirror import SnapshotPage, SnapshotRequest
from cairn.world.percept import MapUpdate, Percept, Realm
from cairn.world.voxels import VoxelMap

_KEPT_CHANGES = 400


class Sketch:
    def __init__(self) -> None:
        self.voxels = VoxelMap(Realm())
        self.session: int | None = None
        self.revision = 0
        """Rises whenever the map changes."""
        self._tick = 0
        self._missed: int | None = None
        """The last tick whose changes the map lacks, if any."""
        self._changes: deque[tuple[int, MapUpdate]] = deque(maxlen=_KEPT_CHANGES)
        self._pages: list[SnapshotPage] = []

    def receive(self, percept: Percept) -> None:
        if not percept.realm.version:
            return
        is_elsewhere = percept.session != self.session
        if is_elsewhere:
            self.session, self.voxels = percept.session, VoxelMap(percept.realm)
            self.revision += 1
        if is_elsewhere or percept.tick <= self._tick:
            self._changes.clear()
            self._pages.clear()
            self._missed = percept.tick - 1
        elif percept.tick != self._tick + 1:
            self._missed = percept.tick - 1
        self._tick, update = percept.tick, percept.map
        if update.chunks or update.blocks or update.unloaded:
            if len(self._changes) == _KEPT_CHANGES and self._pages:
                self._miss_if_after_snapshot(self._changes[0][0])
            self._changes.append((percept.tick, update))
            self.voxels.apply(update)
            self.revision += 1

    def _miss_if_after_snapshot(self, tick: int) -> None:
        if tick > self._pages[0].tick:
            self._missed = max(self._missed or 0, tick)

    def wanted(self) -> SnapshotRequest | None:
        """The next page to fetch, if any."""
        if self._pages:
            return SnapshotRequest(self._pages[0].tick, len(self._pages))
        return None if self._missed is None else SnapshotRequest()

    def restore(self, request: SnapshotRequest, page: SnapshotPage) -> None:
        if request != self.wanted():
            return
        if page.pages == 0 or page.session != self.session:
            self._pages.clear()
            return
        self._pages.append(page)
        if len(self._pages) == page.pages:
            self._rebuild(page.tick)

    def _rebuild(self, taken_at: int) -> None:
        self.voxels = VoxelMap(self.voxels.realm)
        for page in self._pages:
            self.voxels.apply(page.map)
        for tick, update in self._changes:
            if tick > taken_at:
                self.voxels.apply(update)
        self._pages.clear()
        self.revision += 1
        if self._missed is not None and self._missed <= taken_at:
            self._missed = None

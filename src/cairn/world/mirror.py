"""A node's own copy of the map, kept from Percepts and mended from snapshots."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from cairn.game.game import load_game
from cairn.world.percept import MapUpdate, Percept
from cairn.world.view import View
from cairn.world.voxels import VoxelMap

_BACKLOG_TICKS = 400
_BACKLOG_NUMBERS = 2_000_000
"""Of changed blocks: a flood of them must not fill memory while a snapshot is fetched."""
_KEPT_SNAPSHOTS = 4
_TIDYING_TICKS = 2


@dataclass(frozen=True, slots=True)
class SnapshotRequest:
    tick: int = 0
    """The snapshot that the first page came from; 0 asks for a new one."""
    page: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class SnapshotPage:
    session: int = 0
    tick: int = 0
    """The map is as it was after this tick's Percept."""
    pages: int = 0
    """0 if there is no such snapshot."""
    map: MapUpdate = MapUpdate()


class Snapshots:
    """Perception's side: keeps the last few snapshots while mirrors fetch their pages."""

    def __init__(self, maps: Callable[[], list[MapUpdate]]) -> None:
        self._maps = maps
        self._kept: list[list[SnapshotPage]] = []

    def take(self, latest: Percept) -> SnapshotPage:
        """The first page of a new one."""
        maps = self._maps()
        pages = [SnapshotPage(latest.session, latest.tick, len(maps), each) for each in maps]
        self._kept = [*self._kept, pages][-_KEPT_SNAPSHOTS:]
        return pages[0]

    def page(self, request: SnapshotRequest) -> SnapshotPage:
        """Any thread may ask."""
        for pages in self._kept:
            if pages[0].tick == request.tick and 0 <= request.page < len(pages):
                return pages[request.page]
        return SnapshotPage()

    def answer(self, request: SnapshotRequest, latest: Percept) -> SnapshotPage:
        return self.page(request) if request.tick else self.take(latest)


class Mirror:
    """`view` is one object for the mirror's whole life, and is to be trusted only if `current`."""

    def __init__(self) -> None:
        self.view: View | None = None
        self.latest: Percept | None = None
        self.current = False
        self._backlog: deque[Percept] = deque(maxlen=_BACKLOG_TICKS)
        self._pages: list[SnapshotPage] = []

    def receive(self, percept: Percept) -> None:
        last, self.latest = self.latest, percept
        if last is None or (percept.session, percept.tick) != (last.session, last.tick + 1):
            self.forget()
        if self.current and self.view is not None:
            self.view.map.apply(percept.map)
            self.view.percept = percept
            if percept.tick % _TIDYING_TICKS == 0:
                self.view.map.tidy()
        else:
            self._backlog.append(percept)
            while len(self._backlog) > 1 and self._backlog_numbers() > _BACKLOG_NUMBERS:
                self._backlog.popleft()
            self._catch_up()

    def forget(self) -> None:
        self.current = False
        self._backlog.clear()
        self._pages.clear()

    def wanted(self) -> SnapshotRequest | None:
        """The next page to fetch, if any."""
        if self.current or not self._backlog:
            return None
        if not self._pages:
            return SnapshotRequest()
        first = self._pages[0]
        return SnapshotRequest(first.tick, len(self._pages)) if not self._whole() else None

    def restore(self, request: SnapshotRequest, page: SnapshotPage) -> None:
        if request != self.wanted():
            return
        if page.pages == 0:
            self._pages.clear()
            return
        self._pages.append(page)
        self._catch_up()

    def _backlog_numbers(self) -> int:
        return sum(len(each.map.blocks) for each in self._backlog)

    def _whole(self) -> bool:
        return bool(self._pages) and len(self._pages) == self._pages[0].pages

    def _catch_up(self) -> None:
        if not self._whole():
            return
        snapshot, newest = self._pages[0], self._backlog[-1]
        if snapshot.session != newest.session or snapshot.tick < self._backlog[0].tick - 1:
            self._pages.clear()
            return
        if snapshot.tick > newest.tick:
            return
        voxels = VoxelMap(newest.realm)
        for page in self._pages:
            voxels.apply(page.map)
        for percept in self._backlog:
            if percept.tick > snapshot.tick:
                voxels.apply(percept.map)
        game = load_game(newest.realm.version)
        if self.view is None:
            self.view = View(game, newest, voxels)
        self.view.game, self.view.percept, self.view.map = game, newest, voxels
        self.forget()
        self.current = True

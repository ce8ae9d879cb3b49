"""The mirror that a recording gives, with no server and no snapshot service."""

from cairn.game.game import load_game
from cairn.recording.coding import decode, map_change_of
from cairn.recording.topics import Entry, changes_the_map, stamp_of
from cairn.world.mirror import SnapshotPage
from cairn.world.percept import Percept, Realm
from cairn.world.view import View
from cairn.world.voxels import VoxelMap


class Replica:
    """Takes Percepts and keyframes in their order, and decodes no more of them than it must."""

    def __init__(self) -> None:
        self.map = VoxelMap(Realm())
        self.session = self.tick = 0
        self.is_whole = False
        """Otherwise the map lacks what came before the recording began, or in a gap."""
        self.latest = b""
        """The last Percept, still serialised."""
        self._keyframe: list[bytes] = []

    def take(self, entry: Entry) -> None:
        if entry.kind is Percept:
            self._perceive(entry.data)
        elif entry.kind is SnapshotPage:
            self._keyframe.append(entry.data)

    def view(self) -> View | None:
        """None until the bot has joined."""
        percept = decode(Percept, self.latest) if self.latest else Percept()
        version = percept.realm.version
        return View(load_game(version), percept, self.map) if version else None

    def _perceive(self, data: bytes) -> None:
        session, tick = stamp_of(data)
        follows = tick == self.tick + 1
        if session != self.session or not self.map.realm.version:
            self.map, self.is_whole = VoxelMap(decode(Percept, data).realm), follows
        self.is_whole &= follows
        if self._keyframe and not self.is_whole:
            self._restore(session, tick - 1)
        self._keyframe.clear()
        if changes_the_map(data):
            self.map.apply(map_change_of(data).map)
        self.session, self.tick, self.latest = session, tick, data

    def _restore(self, *stamp: int) -> None:
        pages = [decode(SnapshotPage, each) for each in self._keyframe if stamp_of(each) == stamp]
        if pages and len(pages) == pages[0].pages:
            self.map, self.is_whole = VoxelMap(self.map.realm), True
            for page in pages:
                self.map.apply(page.map)

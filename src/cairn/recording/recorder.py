"""The recorder node's core: writes what it is given, and begins each file with the whole map."""

from collections import deque
from collections.abc import Callable

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.recording.coding import decode, map_change_of
from cairn.recording.topics import STATES, Entry, changes_the_map, stamp_of
from cairn.recording.writing import BagWriter
from cairn.world.feed import pages_of
from cairn.world.mirror import Mirror, SnapshotPage, SnapshotRequest
from cairn.world.percept import Entities, MapUpdate, Percept

FILE_TICKS = 600 * TICKS_PER_SECOND
_MOST_EARLY = 2000
_NO_CHANGE, _NOBODY = MapUpdate(), Entities()


class Recorder:
    def __init__(
        self, writer: BagWriter, encode: Callable[[object], bytes], file_ticks: int = FILE_TICKS
    ) -> None:
        self.mirror = Mirror()
        """It needs a snapshot only if the recorder has missed a Percept, or in a new session."""
        self._writer = writer
        self._encode = encode
        self._file_ticks = file_ticks
        self._split_at = 0
        self._has_begun = False
        self._early: deque[Entry] = deque(maxlen=_MOST_EARLY)
        self._states: dict[type, Entry] = {}

    def go_on_with(self, writer: BagWriter) -> None:
        """In a new file, after a fault of the last writer."""
        self._writer, self._has_begun, self._split_at = writer, False, 0

    def add(self, entry: Entry) -> None:
        if entry.kind is Percept:
            self._perceive(entry)
        elif not self._has_begun:
            self._early.append(entry)
        elif entry.kind in STATES:
            self._states[entry.kind] = entry
        if self._has_begun:
            self._writer.write(entry)

    def _perceive(self, entry: Entry) -> None:
        mirror, last = self.mirror, self.mirror.latest
        session, tick = stamp_of(entry.data)
        if last is None or tick != last.tick + 1:
            self._split_at = 0
        elif mirror.current and mirror.view and session == last.session:
            if tick > self._split_at:
                self._begin_file(entry.time, session, last.tick, pages_of(mirror.view.map))
            change = map_change_of(entry.data).map if changes_the_map(entry.data) else _NO_CHANGE
            mirror.receive(Percept(session, tick, change, entities=_NOBODY))
            return
        mirror.receive(decode(Percept, entry.data))
        if last is None and tick == 1:
            mirror.restore(SnapshotRequest(), SnapshotPage(session, 0, 1))
            self._begin_file(entry.time, session, 0, [_NO_CHANGE])

    def _begin_file(self, time: int, session: int, tick: int, maps: list[MapUpdate]) -> None:
        self._writer.end_file()
        self._has_begun, self._split_at = True, tick + self._file_ticks
        for each in maps:
            page = SnapshotPage(session, tick, len(maps), each)
            self._writer.write(Entry(time, SnapshotPage, self._encode(page)))
        for state in self._states.values():
            self._writer.write(state._replace(time=time))
        while self._early:
            self.add(self._early.popleft()._replace(time=time))

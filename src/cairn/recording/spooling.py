"""Keeps a recording going through a disk that is full for a while."""

import logging
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from cairn.recording.recorder import Recorder
from cairn.recording.topics import STATES, Entry
from cairn.recording.writing import BagWriter

MOST_HELD_BYTES = 64 << 20

_log = logging.getLogger(__name__)


class Spool:
    """What the disk will not take waits in memory. Past the limit, the oldest of it is lost."""

    def __init__(self, folder: Path, namespace: str, encode: Callable[[object], bytes]) -> None:
        self._folder, self._namespace = folder, namespace
        self._writer = BagWriter(folder, namespace)
        self._recorder = Recorder(self._writer, encode)
        self.mirror = self._recorder.mirror
        # A restarted recorder is sent the recent past again.
        self._since = self._writer.taken_up_at
        self._held: deque[Entry] = deque()
        self._held_bytes = 0
        self._is_stalled = self._is_broken = False

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if entry.time >= self._since or entry.kind in STATES:
                self._held.append(entry)
                self._held_bytes += len(entry.data)
        while self._held_bytes > MOST_HELD_BYTES:
            self._take()
        if not self._is_stalled:
            self._pass_on()

    def flush(self) -> None:
        try:
            if self._is_broken:
                self._writer.abandon()
                self._writer = BagWriter(self._folder, self._namespace)
                self._recorder.go_on_with(self._writer)
                self._is_broken = False
            self._writer.flush()
        except OSError as error:
            self._stall(error)
            return
        if self._is_stalled and self._pass_on():
            self._is_stalled = False
            _log.warning("The recording goes on.")

    def close(self) -> bool:
        """Whether all of it was written."""
        self.flush()
        try:
            if not self._is_stalled:
                self._writer.end_file()
        except OSError as error:
            self._stall(error)
        if self._is_stalled:
            self._writer.abandon()
        return not self._is_stalled

    def _take(self) -> Entry:
        self._held_bytes -= len((entry := self._held.popleft()).data)
        return entry

    def _pass_on(self) -> bool:
        try:
            while self._held:
                self._recorder.add(self._take())
        except OSError as error:
            # Unlike a flush, the change from one file to the next cannot be tried again.
            self._is_broken = True
            self._stall(error)
        return not self._is_broken

    def _stall(self, error: OSError) -> None:
        if not self._is_stalled:
            self._is_stalled = True
            waits = "The recording waits in memory until there is room."
            _log.warning("Cannot write to %s (%s). %s", self._folder, error.strerror, waits)

"""Keeps an MCAP file whole while it grows, so that any reader opens it after any crash."""

import io
import os
import struct
from pathlib import Path

from mcap.data_stream import RecordBuilder
from mcap.records import DataEnd, Footer
from mcap.writer import MCAP0_MAGIC

_RECORD_HEAD = struct.Struct("<BQ")
_LAST_OPCODES = (0x00, 0x02, 0x0F)
"""Unwritten space, the footer and the end of the data."""


def _seal() -> bytes:
    """The ending of a file that has no index."""
    records = RecordBuilder()
    DataEnd(0).write(records)
    Footer(0, 0, 0).write(records)
    return bytes(records.end()) + MCAP0_MAGIC  # type: ignore[no-untyped-call]


SEAL = _seal()


class SealedFile(io.BytesIO):
    """Gathers what is written. Each commit puts it on the disk in place of the last one's seal."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._file = path.open("xb", buffering=0)
        self.committed = 0

    def tell(self) -> int:
        return self.committed + super().tell()

    def commit(self, ending: bytes = SEAL) -> None:
        """If that fails, the file is left as it was."""
        data = self.getvalue()
        try:
            self._put(data + ending)
        except OSError:
            if self.committed:
                self._file.truncate(self.committed + len(SEAL))
                self._put(SEAL)
            raise
        self.committed += len(data)
        self.seek(0)
        self.truncate()

    def close(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()
        super().close()

    def _put(self, data: bytes) -> None:
        written = 0
        while written < len(data):
            written += os.pwrite(self._file.fileno(), data[written:], self.committed + written)


def reseal(path: Path) -> None:
    """Cuts a file that has lost its ending back to its whole records, and seals it."""
    size, end = path.stat().st_size, len(MCAP0_MAGIC)
    with path.open("r+b") as file:
        file.seek(max(end, size - len(MCAP0_MAGIC)))
        if file.read() == MCAP0_MAGIC:
            return
        file.seek(end)
        while len(head := file.read(_RECORD_HEAD.size)) == _RECORD_HEAD.size:
            opcode, length = _RECORD_HEAD.unpack(head)
            if opcode in _LAST_OPCODES or file.tell() + length > size:
                break
            end = file.seek(length, os.SEEK_CUR)
        file.seek(end)
        file.write(SEAL)
        file.truncate()

"""Keeps a run alive when its output goes to a file on a disk that fills."""

import errno
import io
import os
import stat
import sys
from typing import Any

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_MOST_HELD_BYTES = 1 << 20


class PatientFile(io.FileIO):
    """What finds no room is held, up to a limit, and goes out with the next write that does."""

    _held = b""

    def write(self, data: Any) -> int:
        self._held = (self._held + bytes(data))[-_MOST_HELD_BYTES:]
        try:
            while self._held:
                self._held = self._held[super().write(self._held) :]
        except OSError as error:
            if error.errno not in _FULL:
                raise
        return len(data)


def outlast_a_full_disk() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        is_own = stream is getattr(sys, f"__{name}__")
        if is_own and stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
            file = PatientFile(stream.fileno(), "w", closefd=False)
            patient = io.TextIOWrapper(file, stream.encoding, stream.errors, line_buffering=True)
            setattr(sys, name, patient)

"""What the nodes of one run keep across their restarts, and the pulses that show them alive.

It is a small file that all of them map into memory, so kill -9 loses nothing of it, and writing it
needs no room on the disk. It is named for the launcher's process and the namespace.
"""

import ctypes
import mmap
import os
from functools import cache
from pathlib import Path
from tempfile import gettempdir

import psutil

from cairn.body.tally import Tally
from cairn.vocabulary.codes import InputError

_NODES = ("perception", "safety", "skills", "planner", "executive", "recorder", "coordinator")


class Pulse(ctypes.Structure):
    pid: int
    beats: int

    _fields_ = (("pid", ctypes.c_int64), ("beats", ctypes.c_int64))


class Keepsake(ctypes.Structure):
    """Each field has one writer, and starts as zero."""

    tally: Tally
    has_protection: bool
    """Perception has been sent protected areas, and must not rejoin without them."""
    is_stopped: bool
    """Safety holds the emergency stop."""
    is_recording: bool
    run: int
    """The executive's number for this run."""
    errand_skill: bytes
    errand_id: bytes
    """With `errand_skill`, the last skill that the executive sent to move the body."""
    llm_calls: int
    cost_usd: float
    has_heard_the_model: bool

    _fields_ = (
        ("_pulses", Pulse * len(_NODES)),
        ("tally", Tally),
        ("has_protection", ctypes.c_bool),
        ("is_stopped", ctypes.c_bool),
        ("is_recording", ctypes.c_bool),
        ("run", ctypes.c_int64),
        ("errand_skill", ctypes.c_char * 64),
        ("errand_id", ctypes.c_char * 64),
        ("llm_calls", ctypes.c_int64),
        ("cost_usd", ctypes.c_double),
        ("has_heard_the_model", ctypes.c_bool),
    )

    def pulse(self, node: str) -> Pulse:
        """Nobody watches that of a node which is not one of Cairn's own."""
        return self._pulses[_NODES.index(node)] if node in _NODES else Pulse()


def keepsake_file(launcher: int, namespace: str) -> Path:
    born = psutil.Process(launcher).create_time()
    name = namespace.strip("/").replace("/", "-")
    return Path(gettempdir(), f"cairn-run-{launcher}-{born:.0f}-{name}")


def open_keepsake(file: Path) -> Keepsake:
    size = ctypes.sizeof(Keepsake)
    try:
        with os.fdopen(
            os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600), "r+b"
        ) as stream:
            if os.fstat(stream.fileno()).st_uid != os.getuid():
                raise InputError(f"{file} belongs to another user.")
            os.posix_fallocate(stream.fileno(), 0, size)
            return Keepsake.from_buffer(mmap.mmap(stream.fileno(), size))
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None


@cache
def own_keepsake(namespace: str) -> Keepsake:
    """For a node, whose launcher is its parent."""
    return open_keepsake(keepsake_file(os.getppid(), namespace))

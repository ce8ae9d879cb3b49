"""Locks that all users of this machine share, and that are freed however their holder ends."""

import errno
import socket
from hashlib import sha256


def try_lock(name: str) -> socket.socket | None:
    """An abstract socket, to be closed in the end, or None if somebody holds it."""
    lock = socket.socket(socket.AF_UNIX)
    try:
        lock.bind(f"\0{name}")
    except OSError as error:
        lock.close()
        if error.errno != errno.EADDRINUSE:
            raise
        return None
    return lock


def lock_name(kind: str, subject: str) -> str:
    """For a subject of any length and either case."""
    return f"cairn-{kind}/{sha256(subject.lower().encode(errors='replace')).hexdigest()}"

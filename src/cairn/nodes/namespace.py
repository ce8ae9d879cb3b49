"""Gives each run a namespace of its own, so that two bots never command each other."""

import errno
import os
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from cairn.vocabulary.codes import InputError

DEFAULT_NAMESPACE = "cairn"
_HIGHEST_DOMAIN = 232


def domain_id() -> int:
    text = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not text.isdecimal() or int(text) > _HIGHEST_DOMAIN:
        raise InputError(f"ROS_DOMAIN_ID must be from 0 to {_HIGHEST_DOMAIN}, not {text!r}.")
    return int(text)


def checked(namespace: str) -> str:
    name = namespace.removeprefix("/")
    if not re.fullmatch(r"[A-Za-z]\w{0,47}", name, re.ASCII):
        raise InputError(f"{namespace!r} is no namespace: use letters, digits and underscores.")
    return name


@contextmanager
def claim(wanted: str) -> Iterator[str]:
    """Holds `wanted`, or the first of `wanted_2`, `wanted_3`... that is free."""
    # An abstract socket is shared by all users of the machine, and is freed however a run ends.
    with socket.socket(socket.AF_UNIX) as lock:
        for number in count(1):
            name = checked(wanted) + (f"_{number}" if number > 1 else "")
            try:
                lock.bind(f"\0cairn/{domain_id()}/{name}")
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
            else:
                break
        yield name


def claimed() -> list[str]:
    """The namespaces that runs on this machine hold, in this ROS domain."""
    sockets = Path("/proc/net/unix").read_text(errors="replace")
    return sorted(re.findall(rf" @cairn/{domain_id()}/(\w+)$", sockets, re.ASCII | re.MULTILINE))

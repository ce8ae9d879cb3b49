"""Spaces the logins of this machine's bots, which a server sees coming from one address."""

import errno
import socket
import time
import zlib
from threading import Timer

from cairn.protocol.address import Address

_POLL_SECONDS = 0.05


def await_turn(address: Address, seconds: float) -> None:
    """Returns once no other caller's turn at that server has begun within `seconds`."""
    if not seconds:
        return
    # An abstract socket is shared by all processes, and is freed however its holder ends.
    turn = socket.socket(socket.AF_UNIX)
    while True:
        try:
            turn.bind(f"\0cairn-login/{zlib.crc32(str(address).lower().encode())}")
            break
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
            time.sleep(_POLL_SECONDS)
    release = Timer(seconds, turn.close)
    release.daemon = True
    release.start()

"""Spaces the logins of this machine's bots, which a server sees coming from one address."""

import time
from threading import Timer

from cairn.protocol.address import Address
from cairn.protocol.locks import lock_name, try_lock

_POLL_SECONDS = 0.05


def await_turn(address: Address, seconds: float) -> None:
    """Returns once no other caller's turn at that server has begun within `seconds`."""
    if not seconds:
        return
    while not (turn := try_lock(lock_name("login", f"{address.ip} {address.port}"))):
        time.sleep(_POLL_SECONDS)
    release = Timer(seconds, turn.close)
    release.daemon = True
    release.start()

"""How much of the server's talk one tick takes. The rest waits in the socket.

Load stands for both memory and time. Its unit is one decoded value.
"""

import threading

TICK_LOAD = 100_000
"""About 5,000 small packets, 50,000 changed blocks, 100 chunks or 6 MB."""

_BYTES_TO_A_UNIT = 64
_PACKET_LOAD = 20
_COSTLY = {"tags": TICK_LOAD // 4, "login": TICK_LOAD // 4, "update_view_position": 2000}
"""Small packets that make the tick go through every kind of block, or every chunk."""


def load_of(name: str | None, size: int, values: int) -> int:
    each = 2 if name == "multi_block_change" else 1
    return _COSTLY.get(name or "", _PACKET_LOAD) + size // _BYTES_TO_A_UNIT + each * values


class Ration:
    """The network thread asks and waits; the tick renews."""

    def __init__(self) -> None:
        self._renewed = threading.Event()
        self._renewed.set()
        self._ends_at = 0

    def renew(self) -> None:
        self._renewed.set()

    def is_spent(self, load: int) -> bool:
        """`load` is that of the whole session so far."""
        if self._renewed.is_set():
            self._renewed.clear()
            self._ends_at = load + TICK_LOAD
        return load >= self._ends_at

    def await_renewal(self) -> None:
        self._renewed.wait()

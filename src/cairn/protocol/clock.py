"""When a tick is due: 20 times a second, or in lockstep with a simulator that offers it."""

import time
from collections.abc import Iterator
from queue import Empty, SimpleQueue

from cairn.codec.packets import Packet
from cairn.game.geometry import TICK_SECONDS

COMMAND_SECONDS = 0.04
"""How long a tick waits for its command."""

_CHANNEL = "cairn:lockstep"
_LOCKSTEP_PATIENCE = 3.0
"""Longer than the simulator waits for another bot."""
_MOST_LAG = 0.1
"""Ticks later than this are skipped, since a burst of them looks like a speed cheat."""
_MOST_HASTE = 0.016
"""How early a tick may be for news. Vanilla's wait for a frame, and so vary as much at 60 fps."""
_NEWS = frozenset(
    ("spawn_entity", "block_change", "multi_block_change", "damage_event", "explosion")
)


class Clock:
    PACKETS = ("custom_payload", "set_ticking_state")

    def __init__(self, inbox: SimpleQueue[list[Packet]]) -> None:
        self.deadline = 0.0
        self._inbox = inbox
        self._period = TICK_SECONDS
        self._due = 0.0
        self._in_lockstep = False
        self._server_tick: bytes | None = None
        self._registration_due = True

    def next_tick(self) -> list[Packet]:
        """Wait until it is due, and return what has arrived for it."""
        packets: list[Packet] = []
        self._server_tick = None
        if self._in_lockstep:
            self._await_marker(packets)
            self._due = time.monotonic()
        else:
            self._advance_due()
            _sleep_until(self._due - _MOST_HASTE)
            self._take_arrivals(packets)
            if not any(packet.name in _NEWS for packet in packets):
                _sleep_until(self._due)
        # In lockstep there is more only if the simulator has gone on without the bot.
        self._take_arrivals(packets)
        self.deadline = time.monotonic() + COMMAND_SECONDS
        return packets

    def sign_off(self, hurry: bool) -> list[Packet]:
        """What to send after the tick's own packets."""
        if self._registration_due:
            self._registration_due = False
            return [_payload("minecraft:register", _CHANNEL.encode())]
        if self._server_tick is None:
            return []
        return [_payload(_CHANNEL, self._server_tick + bytes([hurry]))]

    def _take_arrivals(self, packets: list[Packet]) -> None:
        for _ in range(self._inbox.qsize()):
            packets += self._without_own(self._inbox.get())

    def _await_marker(self, packets: list[Packet]) -> None:
        deadline = time.monotonic() + _LOCKSTEP_PATIENCE
        while self._in_lockstep and self._server_tick is None:
            try:
                arrived = self._inbox.get(timeout=max(0.0, deadline - time.monotonic()))
            except Empty:
                arrived = []
            packets += self._without_own(arrived)

    def _without_own(self, arrived: list[Packet]) -> Iterator[Packet]:
        self._in_lockstep &= bool(arrived)
        for packet in arrived:
            name, fields = packet
            if name == "custom_payload":
                if fields["channel"] == _CHANNEL:
                    self._in_lockstep, self._server_tick = True, fields["data"][:8]
            elif name == "set_ticking_state":
                # Like vanilla's client, slow down with the server but never speed up.
                rate = fields["tick_rate"]
                self._period = max(TICK_SECONDS, 1 / rate) if rate >= 1 else TICK_SECONDS
            else:
                if name in ("login", "start_configuration"):
                    self._registration_due = name == "login"
                    self._in_lockstep, self._server_tick = False, None
                yield packet

    def _advance_due(self) -> None:
        now = time.monotonic()
        self._due += self._period
        if self._due < now - _MOST_LAG:
            self._due = now


def _sleep_until(moment: float) -> None:
    time.sleep(max(0.0, moment - time.monotonic()))


def _payload(channel: str, data: bytes) -> Packet:
    return Packet("custom_payload", {"channel": channel, "data": data})

"""A wire in the play state: its lag, and the lockstep messages that go round the lag."""

import random
import time
from collections.abc import Iterator
from typing import NamedTuple

from cairn.codec.packets import Codec, MalformedPacket, Packet
from cairn.config.sim import SimConfig
from cairn.sim.net.lag import DelayLine
from cairn.sim.net.wire import Wire

LOCKSTEP = "cairn:lockstep"
_PATIENCE_SECONDS = 2.0
_IDLE_BEATS = 20


class Arrival(NamedTuple):
    packet: Packet | MalformedPacket
    clock: float
    """The server's clock when it reached the socket, before any lag."""
    tick: float
    """The client's own tick, if it counts them aloud; else the same as `clock`."""


class Channel:
    def __init__(self, wire: Wire, codec: Codec, config: SimConfig) -> None:
        self.wire = wire
        self.codec = codec
        self.in_lockstep = False
        self.hurries = False
        """Whether it answered the last beat with "go on at once"."""
        self.awaited_until: float | None = None
        """Until when the next beat waits for its answer."""
        self._unhurried_beats = 0
        self._ends_ticks = False
        self._tick = 0.0
        self._fast = config.fast
        self._silent = False
        self._marker = b""
        rng = random.Random(config.luck)
        self._inbound: DelayLine[Arrival] = DelayLine(config, rng)
        self._outbound: DelayLine[bytes] = DelayLine(config, rng)
        self._hanging_up = False

    @property
    def over(self) -> bool:
        """The client has gone, and all that it sent has been taken."""
        return self.wire.closed and (self._hanging_up or not self._inbound)

    @property
    def counts_ticks(self) -> bool:
        return self.in_lockstep or self._ends_ticks

    @property
    def is_idle(self) -> bool:
        """It has answered this beat, and has had no hurry for longer than a handshake takes."""
        has_answered = self.awaited_until is None and not self._silent
        return has_answered and self._unhurried_beats >= _IDLE_BEATS

    def read(self, clock: float) -> None:
        if not self.counts_ticks:
            self._tick = clock
        try:
            while (payload := self.wire.next_payload()) is not None:
                packet = self.codec.decode("play", "toServer", payload)
                if not self._hanging_up and not self._take_lockstep(packet):
                    self._inbound.put(Arrival(packet, clock, self._tick))
                if packet.name == "tick_end":
                    self._ends_ticks = True
                    self._tick += not self.in_lockstep
        except MalformedPacket as fault:
            self._inbound.put(Arrival(fault, clock, self._tick))

    def arrivals(self) -> Iterator[Arrival]:
        return self._inbound.take_due()

    def send_frame(self, frame: bytes) -> None:
        if not self._hanging_up:
            self._outbound.put(frame)

    def hang_up(self) -> None:
        """Closes once what has been sent so far is through the lag."""
        self._hanging_up = True

    def end_beat(self, number: int) -> None:
        for frame in self._outbound.take_due():
            self.wire.write_frame(frame)
        self._inbound.beat()
        self._outbound.beat()
        if self._hanging_up and not self._outbound:
            self.wire.closed = True
        elif self.in_lockstep:
            self._marker, self.hurries = number.to_bytes(8), False
            fields = {"channel": LOCKSTEP, "data": self._marker}
            self.wire.write(self.codec.encode("play", "toClient", "custom_payload", fields))
            self._silent |= self.awaited_until is not None
            self.awaited_until = None if self._silent else time.monotonic() + _PATIENCE_SECONDS
        self.wire.flush()

    def _take_lockstep(self, packet: Packet) -> bool:
        if packet.name != "custom_payload" or not self._fast:
            return False
        channel, data = packet.fields["channel"], packet.fields["data"]
        if channel == "minecraft:register" and LOCKSTEP.encode() in data.split(b"\0"):
            self.in_lockstep = True
        elif channel == LOCKSTEP:
            self._silent = False
            self._tick += 1
            if data[:8] == self._marker:
                self.awaited_until, self.hurries = None, data[8:] == b"\1"
                self._unhurried_beats = 0 if self.hurries else self._unhurried_beats + 1
        return bool(channel == LOCKSTEP)

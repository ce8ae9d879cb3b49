"""The loop: sockets between beats, and the game on each beat.

A beat is one tick of a client. The world ticks once a beat, unless the server is set to lag.
"""

import selectors
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from cairn.codec.packets import Codec
from cairn.config.sim import SimConfig
from cairn.game.geometry import TICK_SECONDS, TICKS_PER_SECOND
from cairn.sim.net.accounts import ServerKey
from cairn.sim.net.channel import Channel
from cairn.sim.net.greeting import Greeting, Throttle
from cairn.sim.net.wire import Wire
from cairn.sim.play.host import Host
from cairn.vocabulary.codes import InputError

_MAX_ARREARS_SECONDS = 2.0
"""A server further behind than this skips the ticks that it owes, as vanilla does."""


class Server:
    """All but `submit` and `stop` belongs to the thread that calls `run`."""

    def __init__(self, host: Host, codec: Codec, config: SimConfig, port: int) -> None:
        try:
            self._listener = socket.create_server(("127.0.0.1", port))
        except (OSError, OverflowError) as fault:
            raise InputError(f"The simulator cannot listen on port {port}: {fault}.") from fault
        self._listener.setblocking(False)
        self.port: int = self._listener.getsockname()[1]
        self._host, self._codec, self._config = host, codec, config
        self._key = ServerKey()
        self._throttle = Throttle(config.login_throttle)
        self._clients: dict[Wire, Greeting | Channel] = {}
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._bell, self._ringer = socket.socketpair()
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._selector.register(self._bell, selectors.EVENT_READ)
        self._stopping = False
        self._beats = 0
        self._ticks_owed = 0.0
        self._due = self._began = time.monotonic()
        self._clock = 0.0
        """The most ticks that an honest client can have run: the beats, or the wall if faster."""

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)
        with suppress(OSError):
            self._ringer.send(b"\0")

    def stop(self) -> None:
        self._stopping = True
        self.submit(lambda: None)

    def run(self) -> None:
        try:
            while not self._stopping:
                self._poll(max(self._next_beat() - time.monotonic(), 0))
                if time.monotonic() >= self._next_beat():
                    self._beat()
            self._host.shut_down()
            for channel in self._channels():
                channel.end_beat(self._beats)
        finally:
            self.close()

    def close(self) -> None:
        for wire in self._clients:
            wire.flush()
            wire.socket.close()
        for resource in (self._selector, self._listener, self._bell, self._ringer):
            resource.close()

    def _channels(self) -> list[Channel]:
        return [client for client in self._clients.values() if isinstance(client, Channel)]

    def _next_beat(self) -> float:
        channels = [channel for channel in self._channels() if not channel.wire.closed]
        # A bot with nothing to do does not keep its team to real time.
        working = [channel for channel in channels if not channel.is_idle]
        if working and all(channel.hurries for channel in working):
            return 0.0
        return max([self._due, *(channel.awaited_until or 0.0 for channel in channels)])

    def _poll(self, seconds: float) -> None:
        for key, _ in self._selector.select(seconds):
            if key.fileobj is self._listener:
                self._accept()
            elif key.fileobj is self._bell:
                self._bell.recv(4096)
                while not self._jobs.empty():
                    self._jobs.get()()
            else:
                key.data.receive()
                self._attend(key.data)

    def _accept(self) -> None:
        with suppress(BlockingIOError, ConnectionError):
            wire = Wire(self._listener.accept()[0])
            world = self._host.world
            self._clients[wire] = Greeting(
                wire, self._codec, self._config, world, self._key, self._throttle
            )
            self._selector.register(wire.socket, selectors.EVENT_READ, wire)

    def _attend(self, wire: Wire) -> None:
        client = self._clients[wire]
        if isinstance(client, Greeting):
            client.advance()
            if client.profile:
                self._clients[wire] = channel = Channel(wire, self._codec, self._config)
                self._host.join(channel, client.profile, client.view_distance, self._clock)
                client = channel
        if isinstance(client, Channel):
            client.read(self._clock)
        if wire.closed:
            self._hang_up(wire)

    def _hang_up(self, wire: Wire) -> None:
        """A channel stays until what it sent last has been played."""
        if wire.socket.fileno() >= 0:
            self._selector.unregister(wire.socket)
            wire.socket.close()
        client = self._clients[wire]
        if isinstance(client, Greeting):
            del self._clients[wire]
        elif client.over:
            del self._clients[wire]
            self._host.leave(client)

    def _beat(self) -> None:
        now, rate = time.monotonic(), self._host.world.tick_rate
        steady = not any(channel.in_lockstep for channel in self._channels())
        if not steady or now - self._due > _MAX_ARREARS_SECONDS:
            self._due = now
        self._due += max(TICK_SECONDS, 1 / rate)
        self._clock += max((now - self._began) / TICK_SECONDS, 1)
        self._began = now
        self._beats += 1
        self._ticks_owed += self._config.tick_rate * max(rate / TICKS_PER_SECOND, 1)
        while self._ticks_owed >= TICKS_PER_SECOND:
            self._ticks_owed -= TICKS_PER_SECOND
            self._host.tick()
        for wire, client in list(self._clients.items()):
            if isinstance(client, Channel):
                client.end_beat(self._beats)
            if wire.closed:
                self._hang_up(wire)
            elif isinstance(client, Greeting):
                self._attend(wire)

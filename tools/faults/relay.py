"""A stretch of network on loopback that can be made to fail."""

import socket
import time
from contextlib import suppress
from threading import Thread
from typing import Self

_HOST = "127.0.0.1"


class Relay:
    def __init__(self, target_port: int) -> None:
        self.port = 0
        self.connected_at: list[float] = []
        self._target_port = target_port
        self._sockets: list[socket.socket] = []
        self._muted: set[socket.socket] = set()

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.shut()
        for each in self._muted:
            each.close()

    def open(self) -> None:
        self._listener = socket.create_server((_HOST, self.port))
        self.port = self._listener.getsockname()[1]
        Thread(target=self._accept, args=(self._listener,), daemon=True).start()

    def shut(self) -> None:
        """Connections are refused until `open`."""
        _hang_up(self._listener)
        self.cut()

    def cut(self) -> None:
        while self._sockets:
            _hang_up(self._sockets.pop())

    def mute(self) -> None:
        """Nothing more passes on the present connections, not even that one side has gone."""
        self._muted.update(self._sockets)
        self._sockets = []

    def _accept(self, listener: socket.socket) -> None:
        with suppress(OSError):
            while True:
                near = listener.accept()[0]
                self.connected_at.append(time.monotonic())
                try:
                    far = socket.create_connection((_HOST, self._target_port))
                except OSError:
                    near.close()
                    continue
                self._sockets += near, far
                for source, sink in ((near, far), (far, near)):
                    source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    Thread(target=self._carry, args=(source, sink), daemon=True).start()

    def _carry(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in self._muted:
                    sink.sendall(data)
        if source not in self._muted:
            _hang_up(sink)


def _hang_up(link: socket.socket) -> None:
    with suppress(OSError):
        link.shutdown(socket.SHUT_RDWR)
    link.close()

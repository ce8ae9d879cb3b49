"""A server on loopback that sends whatever a script says, and never listens."""

import socket
import threading
import zlib
from contextlib import contextmanager, suppress
from functools import cache

from cairn.codec.packets import load_codec
from cairn.codec.primitives import write_varint
from cairn.codec.versions import DEFAULT_VERSION
from support.rig import Rig

CODEC = load_codec(DEFAULT_VERSION)
_THRESHOLD = 256


def varint(number):
    write_varint(out := bytearray(), number)
    return bytes(out)


def plain(payload):
    return varint(len(payload)) + payload


def framed(payload):
    """For a connection with compression."""
    if len(payload) < _THRESHOLD:
        return plain(b"\0" + payload)
    return plain(varint(len(payload)) + zlib.compress(payload, 1))


def packet(name, state="play", /, **fields):
    return framed(CODEC.encode(state, "toClient", name, fields))


class Scribe(Rig):
    """Keeps the payloads of all that it is told. Once it has landed, it only keeps them."""

    def __init__(self):
        self.told = {"login": [], "configuration": [], "play": []}
        self._landed = False
        super().__init__()
        self._landed = True

    def hear(self, payload):
        self.told[self.dialogue.state].append(payload)
        return [] if self._landed else super().hear(payload)

    def take(self, state="play"):
        payloads, self.told[state] = self.told[state], []
        return payloads

    def frames(self, state="play"):
        return b"".join(map(framed, self.take(state)))


@cache
def _stages():
    scribe = Scribe()
    compress = plain(CODEC.encode("login", "toClient", "compress", {"threshold": _THRESHOLD}))
    return scribe, [compress, *map(scribe.frames, scribe.told)]


def scribe():
    return _stages()[0]


def up_to(state):
    """What an honest server sends until the bot is in that state, or in the `world`."""
    return b"".join(_stages()[1][: ("login", "configuration", "play", "world").index(state) + 1])


@contextmanager
def rogue(script):
    """Yields its port. `script` gives the bytes to send, and may be endless."""
    over = threading.Event()

    def serve():
        with suppress(OSError), listener.accept()[0] as peer:
            for data in script:
                if over.is_set():
                    return
                peer.sendall(data)
            over.wait()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        threading.Thread(target=serve, daemon=True).start()
        try:
            yield listener.getsockname()[1]
        finally:
            over.set()

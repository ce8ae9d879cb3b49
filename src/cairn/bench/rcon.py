"""An RCON client."""

import socket
import time
from itertools import count
from typing import Self

from cairn.codec import rcon
from cairn.codec.rcon import Frame
from cairn.protocol.address import Address
from cairn.vocabulary.codes import InputError

_PATIENCE_SECONDS = 30.0
_MAX_FRAME_BYTES = 4 * rcon.FRAGMENT_CHARACTERS + rcon.MIN_LENGTH
_MAX_FRAGMENTS = 256
_NO_SUCH_KIND = 100


class Rcon:
    """Whatever goes wrong with the connection is an InputError."""

    def __init__(self, address: Address, password: str) -> None:
        self._address, self._password = address, password
        self._ids = count(1)
        self._deadline = 0.0

    def __enter__(self) -> Self:
        address = self._address
        try:
            self._socket = socket.create_connection((address.ip, address.port), _PATIENCE_SECONDS)
        except OSError as error:
            raise InputError(
                f"Cannot reach RCON at {address} ({error.strerror or error}): check enable-rcon "
                "and rcon.port in server.properties."
            ) from None
        try:
            if self._send(rcon.LOGIN, self._password) != self._receive().id:
                raise InputError(f"RCON at {address} refused {rcon.PASSWORD_VARIABLE}'s password.")
        except InputError:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def run(self, command: str) -> str:
        self._send(rcon.COMMAND, command)
        pieces = [self._receive().text]
        if len(pieces[0].encode("utf-16-le")) < 2 * rcon.FRAGMENT_CHARACTERS:
            return pieces[0]
        # The answer to one more request marks the end. Sent any sooner, that request could share
        # a read with the command, and vanilla would hang up.
        marker = self._send(_NO_SUCH_KIND, "")
        while (frame := self._receive()).id != marker:
            pieces.append(frame.text)
            if len(pieces) > _MAX_FRAGMENTS:
                raise self._broken("its reply has no end")
        return "".join(pieces)

    def _send(self, kind: int, text: str) -> int:
        frame = Frame(next(self._ids), kind, text)
        if len(frame.pack()) > rcon.MAX_REQUEST_BYTES:
            raise InputError(f"RCON takes at most {rcon.MAX_COMMAND_BYTES} bytes at a time.")
        self._deadline = time.monotonic() + _PATIENCE_SECONDS
        try:
            self._socket.sendall(frame.pack())
        except OSError as error:
            raise self._broken(str(error)) from None
        return frame.id

    def _receive(self) -> Frame:
        (length,) = rcon.LENGTH.unpack(self._read(rcon.LENGTH.size))
        if not rcon.MIN_LENGTH <= length <= _MAX_FRAME_BYTES:
            raise self._broken("its answer is not RCON")
        return rcon.unpack_frame(self._read(length))

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if time.monotonic() > self._deadline:
                raise self._broken("timed out")
            try:
                more = self._socket.recv(size - len(data))
            except OSError as error:
                raise self._broken(str(error)) from None
            if not more:
                raise self._broken("it hung up")
            data += more
        return data

    def _broken(self, why: str) -> InputError:
        return InputError(f"RCON at {self._address} failed ({why}): check the server and the port.")

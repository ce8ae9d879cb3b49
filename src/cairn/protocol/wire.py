"""The adapter round pyCraft: handshake, encryption, compression and chat signatures.

pyCraft's own reader has no limits and drops the packets that it does not know, so frames are
read here, and leave as payloads (packet id and body) for the codec.
"""

import io
import secrets
import socket
import time
import uuid
import warnings
import zlib
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.utils import CryptographyDeprecationWarning
from minecraft.exceptions import YggdrasilError
from minecraft.networking import chat_signing
from minecraft.networking.connection import Connection
from minecraft.networking.packets import Packet

from cairn.codec.primitives import signed, write_varint
from cairn.protocol.account import Account
from cairn.protocol.address import Address

MAX_PAYLOAD_BYTES = 8 * 1024 * 1024
"""Vanilla's limit after decompression. Before it, a length has at most three bytes: 2 MB."""
CONNECT_SECONDS = 5.0
SILENCE_SECONDS = 30.0
"""For a whole packet, however it trickles in."""
WRITE_SECONDS = 1.0
"""A write waits only once the server has left the system's buffers to fill, and holds the tick."""

_TOO_SLOW = "the server did not answer in time"


class WireError(Exception):
    """The connection is of no more use. The message is a clause that says why."""


class _Socket(socket.socket):
    send = socket.socket.sendall  # type: ignore[assignment]  # pyCraft ignores short writes
    read = socket.socket.recv  # Unlike a file, it can be read again after a timeout.


class _Connection(Connection):  # type: ignore[misc]
    """Uses the socket that it is given, writes at once, and leaves reading to its owner."""

    def _connect(self) -> None:
        self._outgoing_packet_queue: deque[Packet] = deque()
        self.connected = True

    def _start_network_thread(self) -> None:
        pass

    def write_packet(self, packet: Packet, force: bool = True) -> None:
        super().write_packet(packet, force=True)


class Wire:
    """One thread reads; any thread may write or close."""

    def __init__(self, address: Address, protocol: int, account: Account) -> None:
        self._socket = _Socket(socket.AF_INET6 if ":" in address.ip else socket.AF_INET)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.settimeout(CONNECT_SECONDS)
        try:
            self._socket.connect((address.ip, address.port))
        except OSError as error:
            self._socket.close()
            raise WireError(_clause(error)) from None
        self._connection = _Connection(
            address.host, address.port, account.token, account.name, allowed_versions={protocol}
        )
        self._socket.settimeout(WRITE_SECONDS)
        self._connection.socket = self._connection.file_object = self._socket
        self._patience = CONNECT_SECONDS
        self._is_unheard = False
        self._received = bytearray()

    def ask_status(self) -> None:
        try:
            self._connection.status(handle_status=False)
        except OSError as error:
            raise WireError(_clause(error)) from None

    def begin_login(self, silence_seconds: float = SILENCE_SECONDS) -> None:
        self._patience = silence_seconds
        try:
            self._connection.connect()
        except OSError as error:
            raise WireError(_clause(error)) from None

    def negotiate(self, payload: bytes) -> None:
        """Have pyCraft answer a login packet: encryption, compression or a plugin's question."""
        reactor = self._connection.reactor
        packet = reactor.clientbound_packets[payload[0]](self._connection.context)
        packet.read(io.BytesIO(payload[1:]))
        if hasattr(packet, "public_key") and self._connection._encryption_enabled:
            raise WireError("the server asked for encryption twice")
        if not getattr(packet, "should_authenticate", True):
            packet.server_id = "-"  # pyCraft's word for "leave the session service alone"
        try:
            # pyCraft's old name for its cipher is nothing that a user can act on.
            with warnings.catch_warnings(action="ignore", category=CryptographyDeprecationWarning):
                reactor.react(packet)
        except YggdrasilError as error:
            raise WireError(f"the session service refused the login ({error})") from None
        except (AttributeError, UnsupportedAlgorithm):
            raise WireError("the server's key for encryption is not an RSA key") from None
        except (OSError, ValueError) as error:
            raise WireError(f"encryption could not be set up ({error})") from None
        options = self._connection.options
        options.compression_threshold = signed(options.compression_threshold, 32)
        options.compression_enabled = options.compression_threshold >= 0

    def read(self) -> bytes:
        deadline = time.monotonic() + self._patience
        while (header := _varint(self._received, 3)) is None:
            self._fill(deadline)
        length, start = header
        while len(self._received) < start + length:
            self._fill(deadline)
        frame = bytes(self._received[start : start + length])
        del self._received[: start + length]
        return _inflate(frame) if self._connection.options.compression_enabled else frame

    def write(self, payloads: Iterable[bytes]) -> None:
        """One write for them all."""
        threshold = self._connection.options.compression_threshold
        frames = bytearray()
        for payload in payloads:
            frame = _deflate(payload, threshold) if threshold >= 0 else payload
            write_varint(frames, len(frame))
            frames += frame
        try:
            with self._connection._write_lock:
                self._connection.socket.send(bytes(frames))
        except OSError as error:
            self._is_unheard |= isinstance(error, TimeoutError)
            # The reader will find the socket dead too, after any kick that explains it.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def new_chat_chain(self) -> "ChatChain":
        signer = self._connection.chat_signer
        return ChatChain(signer if self._connection._encryption_enabled else None)

    def _fill(self, deadline: float) -> None:
        if time.monotonic() > deadline:
            raise WireError(_TOO_SLOW)
        try:
            data = self._connection.file_object.read(1 << 16)
        except TimeoutError:
            return
        except (OSError, ValueError) as error:
            raise WireError(_clause(error)) from None
        if self._is_unheard:
            raise WireError("the server stopped reading what the bot sends")
        if not data:
            raise WireError("the server closed the connection")
        self._received += data


class ChatChain:
    """Acknowledges others' signed chat and, with a Microsoft account, signs the bot's own."""

    def __init__(self, signer: chat_signing.ChatSigner | None = None) -> None:
        self._signer = signer
        self._session = chat_signing.ChatSession()
        self._seen = chat_signing.LastSeenMessages761()
        self._last_signature = b""

    def announcement(self) -> dict[str, Any] | None:
        if self._signer is None:
            return None
        key = self._signer.profile_key
        return {
            "sessionUUID": self._session.uuid,
            "expireTime": key.expires_at_ms,
            "publicKey": key.public_key_der,
            "signature": key.signature_v2,
        }

    def hear(self, signature: bytes | None) -> int:
        """Returns how many messages await acknowledgement."""
        if signature and signature != self._last_signature:
            self._last_signature = signature
            self._seen.push(signature)
        return int(self._seen.pending)

    def message(self, text: str) -> dict[str, Any]:
        acknowledged, seen = self._seen.acknowledge()
        timestamp, salt = int(time.time() * 1000), secrets.randbits(63)
        signature = None
        if self._signer and not self._signer.profile_key.is_expired():
            player: uuid.UUID = self._signer.player_uuid
            signed = chat_signing.signable_761(
                player, self._session.uuid, self._session.index, text, timestamp, salt, seen
            )
            signature = self._signer.profile_key.sign(signed)
            self._session.index += 1
        return {
            "message": text,
            "timestamp": timestamp,
            "salt": salt,
            "signature": signature,
            "offset": self.take_pending(),
            "acknowledged": acknowledged,
            # Oldest first. pyCraft's own checksum loses that order after twenty messages.
            "checksum": chat_signing.compute_checksum(seen),
        }

    def take_pending(self) -> int:
        pending: int = self._seen.pending
        self._seen.pending = 0
        return pending


def _varint(data: bytes | bytearray, most_bytes: int) -> tuple[int, int] | None:
    """The leading number and its size, or None if it has not all arrived."""
    value = 0
    for index, byte in enumerate(data[:most_bytes]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, index + 1
    if len(data) >= most_bytes:
        raise WireError("the server sent a packet longer than the protocol allows")
    return None


def _deflate(payload: bytes, threshold: int) -> bytes:
    """pyCraft would leave one of exactly the threshold's size plain, for which Velocity kicks."""
    if len(payload) < threshold:
        return b"\0" + payload
    size = bytearray()
    write_varint(size, len(payload))
    return bytes(size) + zlib.compress(payload)


def _inflate(frame: bytes) -> bytes:
    """A frame that is damaged inside gives an empty payload, which costs that packet alone."""
    size, start = _varint(frame, 5) or (0, len(frame))
    if size == 0:
        return frame[start:]
    if size > MAX_PAYLOAD_BYTES:
        raise WireError("the server sent a packet that unpacks to more than the protocol allows")
    with suppress(zlib.error):
        payload = zlib.decompressobj().decompress(frame[start:], size + 1)
        if len(payload) == size:
            return payload
    return b""


def _clause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return _TOO_SLOW
    return str(getattr(error, "strerror", None) or error).lower()

"""Packets to bytes and back, by minecraft-data's names and shapes.

An anonymous container is merged into its parent; an option is None or its value; a mapper is its
name (or the number, if it has none); bitflags are a dict of bools; buffers and arrays of u8 are
bytes. Encoding ignores extra keys, and takes a missing option as None and a missing flag as False.
"""

import json
import struct
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cairn.codec.errors import DECODING_FAULTS
from cairn.codec.errors import MalformedPacket as MalformedPacket
from cairn.codec.errors import UnsendablePacket as UnsendablePacket
from cairn.codec.primitives import metered, read_varint, write_varint
from cairn.codec.reading import ReaderSource
from cairn.codec.source import Functions, Type
from cairn.codec.stored import TABLES, packets_file, read_table
from cairn.codec.versions import Version, version_named
from cairn.codec.writing import WriterSource

_ENCODING_FAULTS = (LookupError, TypeError, AttributeError, ValueError, OverflowError, struct.error)


class Packet(NamedTuple):
    name: str
    fields: dict[str, Any]


class _Channel:
    """The packets of one state and direction."""

    def __init__(self, shared_types: Mapping[str, Type], table: Mapping[str, Any]) -> None:
        types = {**shared_types, **table["types"]}
        self.by_id: dict[int, tuple[str, str]] = {
            number: (name, type_name) for number, name, type_name in table["packets"]
        }
        self.by_name: dict[str, tuple[int, str]] = {
            name: (number, type_name) for number, name, type_name in table["packets"]
        }
        self.readers = Functions(ReaderSource, types)
        self.writers = Functions(WriterSource, types)


class Codec:
    """One version's packets. A payload is a packet's id and body, uncompressed."""

    def __init__(self, version: Version, tables: Path = TABLES) -> None:
        self.version = version
        table = json.loads(read_table(packets_file(version.protocol), tables))
        self._channels = {
            (state, direction): _Channel(table["types"], channel)
            for state, directions in table["states"].items()
            for direction, channel in directions.items()
        }

    def has(self, state: str, direction: str, name: str) -> bool:
        return name in self._channels[state, direction].by_name

    def name_of(self, state: str, direction: str, payload: bytes) -> str | None:
        """Without reading the body. None if this version has no such packet."""
        try:
            return self._channels[state, direction].by_id[read_varint(payload, 0)[0]][0]
        except (LookupError, ValueError):
            return None

    def decode(self, state: str, direction: str, payload: bytes) -> Packet:
        channel = self._channels[state, direction]
        name = "packet"
        try:
            number, at = read_varint(payload, 0)
            if number not in channel.by_id:
                raise ValueError(f"no packet has the id {number:#x}")
            name, type_name = channel.by_id[number]
            fields, at = channel.readers[type_name](metered(payload), at)
            if at != len(payload):
                raise ValueError(f"{len(payload) - at} bytes are left over")
        except DECODING_FAULTS as fault:
            raise MalformedPacket(f"bad {state} {name} on {self.version.name}: {fault}") from fault
        return Packet(name, fields)

    def encode(self, state: str, direction: str, name: str, fields: Mapping[str, Any]) -> bytes:
        channel = self._channels[state, direction]
        out = bytearray()
        try:
            number, type_name = channel.by_name[name]
            write_varint(out, number)
            channel.writers[type_name](out, fields)
        except _ENCODING_FAULTS as fault:
            raise UnsendablePacket(
                f"cannot encode {state} {direction} {name} on {self.version.name}: {fault!r}"
            ) from fault
        return bytes(out)

    def pack(self, type_name: str, value: object) -> bytes:
        """One value of a named type, such as `Slot`, outside any packet."""
        out = bytearray()
        self._channels["play", "toClient"].writers[type_name](out, value)
        return bytes(out)

    def unpack(self, type_name: str, packed: bytes) -> Any:
        """What `pack` was given."""
        return self._channels["play", "toClient"].readers[type_name](metered(packed), 0)[0]


@cache
def load_codec(version: str) -> Codec:
    return Codec(version_named(version))

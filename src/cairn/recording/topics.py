"""What a recording holds, and what can be told of a message without decoding it."""

import struct
from dataclasses import dataclass
from typing import NamedTuple

from cairn.vocabulary.events import Event
from cairn.vocabulary.missions import Status
from cairn.vocabulary.plans import Exchange
from cairn.world.command import Command, Speech
from cairn.world.control import CommandRequest, Journey, SafetyJournal, SafetyStatus
from cairn.world.mirror import SnapshotPage
from cairn.world.percept import MapUpdate, Percept
from cairn.world.protection import Protection


class Topic(NamedTuple):
    name: str
    """Under the bot's namespace."""
    kept: int = 0
    """How many messages its publisher keeps for a late listener. With 1 it is a state."""
    commands: bool = False
    """A live bot would act on it."""


TOPICS: dict[type, Topic] = {
    Percept: Topic("percept"),
    CommandRequest: Topic("cmd_request", commands=True),
    Command: Topic("cmd", commands=True),
    Speech: Topic("speech", commands=True),
    Protection: Topic("protection", kept=1, commands=True),
    SafetyStatus: Topic("safety/status", kept=1),
    SafetyJournal: Topic("safety/journal", kept=200),
    Status: Topic("status", kept=1),
    Journey: Topic("journey", kept=1),
    Event: Topic("events", kept=200),
    Exchange: Topic("model/exchange"),
    SnapshotPage: Topic("keyframe"),
}
STATES = tuple(kind for kind, topic in TOPICS.items() if topic.kept == 1)


class Entry(NamedTuple):
    """A message as it is stored."""

    time: int
    """Nanoseconds since 1970."""
    kind: type
    data: bytes


@dataclass(frozen=True, slots=True, eq=False)
class MapChange:
    """The first fields of a Percept."""

    session: int
    tick: int
    map: MapUpdate


_STAMP = struct.Struct("<4xqq")
_NO_CHANGE = bytes(12)
_TAIL_BYTES = 24


def stamp_of(data: bytes) -> tuple[int, int]:
    """The session and tick of a serialised Percept, command, request or snapshot page."""
    session, tick = _STAMP.unpack_from(data)
    return session, tick


def changes_the_map(percept: bytes) -> bool:
    """Whether any of the three lists of its map has a length."""
    return not percept.startswith(_NO_CHANGE, _STAMP.size)


def tail_of(percept: bytes, players: tuple[str, ...]) -> bytes:
    """The bytes before its list of `players`, in which any chat, hurt or pickup shows."""
    first = players[0].encode() if players else b""
    at = percept.rfind(struct.pack("<II", len(players), len(first) + 1) + first)
    return percept[max(0, at - _TAIL_BYTES) : at] if at > 0 else percept


def type_name(kind: type) -> str:
    return f"cairn/msg/{kind.__name__}"

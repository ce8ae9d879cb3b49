"""Reads a recorded run: its messages as our dataclasses, and the world at any moment."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from cairn.recording.coding import decode, map_change_of
from cairn.recording.definitions import hash_of
from cairn.recording.opening import bag_within, names_bot, open_readers
from cairn.recording.replica import Replica
from cairn.recording.topics import (
    TOPICS,
    Entry,
    MapChange,
    changes_the_map,
    stamp_of,
    tail_of,
    type_name,
)
from cairn.vocabulary.codes import InputError
from cairn.world.mirror import SnapshotPage
from cairn.world.percept import Percept
from cairn.world.view import View

NANOSECONDS = 1_000_000_000


class Record(NamedTuple):
    seconds: float
    """Wall time since the bag began."""
    tick: int
    """Of the last Percept that was read before it, or 0."""
    value: Any


class Keyframe(NamedTuple):
    time: int
    tick: int


class _Sieve:
    """Decodes a Percept that is not due only if it ends unlike each uneventful one so far."""

    def __init__(self) -> None:
        self._players: tuple[str, ...] = ()
        self._quiet: set[bytes] = set()

    def pick(self, data: bytes, is_due: bool) -> Percept | None:
        if not is_due and tail_of(data, self._players) in self._quiet:
            return None
        percept = decode(Percept, data)
        self._players = percept.players
        if percept.chat or percept.hurts or percept.pickups:
            return percept
        if percept.players:
            self._quiet.add(tail_of(data, percept.players))
        return percept if is_due else None


class Bag:
    """A rosbag2 folder or one file of it. Read one span at a time: spans share the open file."""

    def __init__(self, path: Path, namespace: str = "") -> None:
        """`namespace` picks the bot, if the bag or the team's recording holds several."""
        self.path = path
        with ExitStack() as stack, self.faults_explained():
            self.path = bag_within(path, namespace)
            self._readers = [each for each in open_readers(self.path, stack) if each.message_count]
            self.namespace = self._choose(namespace if self.path == path else "")
            self._kinds = {f"{self.namespace}/{each.name}": kind for kind, each in TOPICS.items()}
            self._require_todays_messages()
            self._open = stack.pop_all()
        self.start = min(each.start_time for each in self._readers)
        self.end = max(each.end_time for each in self._readers)
        """Just after the last message. Both are nanoseconds since 1970."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    @property
    def duration(self) -> float:
        return (self.end - self.start) / NANOSECONDS

    @cached_property
    def first_tick(self) -> int:
        return stamp_of(next(self.entries(Percept)).data)[1]

    @cached_property
    def last_tick(self) -> int:
        span = NANOSECONDS
        while not (last := list(self.entries(Percept, start=self.end - span))):
            span *= 2
        return stamp_of(last[-1].data)[1]

    @cached_property
    def keyframes(self) -> list[Keyframe]:
        """Where the whole map is stored. A bag from `ros2 bag record` has none."""
        times: dict[int, int] = {}
        for entry in self.entries(SnapshotPage):
            times.setdefault(stamp_of(entry.data)[1], entry.time)
        return [Keyframe(time, tick) for tick, time in times.items()]

    def holds(self, kind: type) -> bool:
        return any(each.msgcount for reader in self._readers for each in self._of(reader, kind))

    def time_at(self, seconds: float) -> int:
        return self.start + round(seconds * NANOSECONDS)

    def entries(
        self, *kinds: type, start: int | None = None, end: int | None = None
    ) -> Iterator[Entry]:
        """The messages as they are stored, from the time `start` until before `end`."""
        with self.faults_explained():
            for reader in self._readers:
                if connections := self._of(reader, *kinds):
                    for connection, time, data in reader.messages(connections, start, end):
                        yield Entry(time, self._kinds[connection.topic], data)

    def read(
        self, *kinds: type, start: float = 0.0, end: float | None = None, every: int = 1
    ) -> Iterator[Record]:
        """The messages of these kinds, in one pass, between two times in seconds.

        Of the Percepts it gives each `every`th, those with chat, hurts or pickups, the first of a
        session and the last. The kind `MapChange` gives the changes to the map from all of them,
        after the tick's Percept.
        """
        wants_percepts, wants_map = Percept in kinds, MapChange in kinds
        span = {"start": self.time_at(start), "end": None if end is None else self.time_at(end)}
        session, tick, skipped, sieve = -1, 0, None, _Sieve()
        with self.faults_explained():
            for time, kind, data in self.entries(Percept, *kinds, **span):
                seconds = (time - self.start) / NANOSECONDS
                if kind is not Percept:
                    yield Record(seconds, tick, decode(kind, data))
                    continue
                before, (session, tick), skipped = session, stamp_of(data), (seconds, data)
                is_due = tick % every == 0 or session != before
                if wants_percepts and (percept := sieve.pick(data, is_due)):
                    skipped = None
                    yield Record(seconds, tick, percept)
                if wants_map and changes_the_map(data):
                    yield Record(seconds, tick, map_change_of(data))
            if wants_percepts and skipped:
                yield Record(skipped[0], tick, decode(Percept, skipped[1]))

    def view_at(self, tick: int) -> View | None:
        """The world after the Percept of `tick`, or the last before it. None if there is none."""
        start = max((each.time for each in self.keyframes if each.tick < tick), default=None)
        replica = Replica()
        with self.faults_explained():
            for entry in self.entries(Percept, SnapshotPage, start=start):
                if entry.kind is Percept and stamp_of(entry.data)[1] > tick:
                    break
                replica.take(entry)
            return replica.view()

    @contextmanager
    def faults_explained(self) -> Iterator[None]:
        """Damage shows as an error of the container, the compression or the encoding."""
        try:
            yield
        except (InputError, BrokenPipeError):
            raise
        except Exception as error:
            why = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
            raise InputError(f"{self.path} cannot be read: {why}.") from error

    def _of(self, reader: Any, *kinds: type) -> list[Any]:
        return [
            each
            for each in reader.connections
            if (kind := self._kinds.get(each.topic)) in kinds and each.msgtype == type_name(kind)
        ]

    def _choose(self, wanted: str) -> str:
        suffix = f"/{TOPICS[Percept].name}"
        bots = {
            str(each.topic).removesuffix(suffix)
            for reader in self._readers
            for each in reader.connections
            if each.msgtype == type_name(Percept) and each.msgcount and each.topic.endswith(suffix)
        }
        if not bots:
            raise InputError(f"{self.path} holds no Percepts of a bot.")
        if wanted and (namespace := f"/{wanted.removeprefix('/')}") in bots:
            return namespace
        named = [each for each in bots if not wanted or names_bot(wanted, each)]
        if len(named) != 1:
            raise InputError(f"{self.path} holds {', '.join(sorted(bots))}: name one with --bot.")
        return named[0]

    def _require_todays_messages(self) -> None:
        for kind in TOPICS:
            for reader in self._readers:
                if any(each.digest not in ("", hash_of(kind)) for each in self._of(reader, kind)):
                    raise InputError(
                        f"{self.path} is from a version of Cairn with another {kind.__name__}"
                        " message."
                    )

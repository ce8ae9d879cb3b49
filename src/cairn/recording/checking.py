"""Feeds recorded perception to today's reflexes, until they decide otherwise than the run's did."""

import json
import math
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from itertools import chain, takewhile
from typing import Any, NamedTuple

from cairn.config.loading import flattened, load_config
from cairn.recording.bag import NANOSECONDS, Bag
from cairn.recording.coding import decode
from cairn.recording.replica import Replica
from cairn.recording.topics import Entry, stamp_of
from cairn.reflexes.journal import number_of, reflex_of
from cairn.reflexes.safety import Safety
from cairn.vocabulary.codes import InputError
from cairn.world.command import Command
from cairn.world.control import Call, CommandRequest, SafetyJournal, SafetyStatus
from cairn.world.mirror import Mirror, SnapshotPage
from cairn.world.percept import Percept

_LOOK_AHEAD_TICKS = 200
_SAME_ANGLE = 1e-6
"""Another machine's trigonometry may differ in the last digits."""


class Decision(NamedTuple):
    reflex: str
    command: Command


@dataclass(frozen=True, slots=True)
class Difference:
    seconds: float
    percept: Percept
    recorded: Decision
    today: Decision
    cause: str
    """What today's reflex gives as its reason."""

    @property
    def channels(self) -> list[str]:
        """The fields in which the commands differ."""
        return _unlike(self.recorded.command, self.today.command)


@dataclass(slots=True)
class Finding:
    decisions: int = 0
    """How many were the same."""
    by_reflexes: int = 0
    """In how many of those a reflex had a hand."""
    difference: Difference | None = None
    is_exact: bool = True
    """The bag has all that safety had: its journal, and every Percept from the start."""


def check(bag: Bag, settings: Mapping[str, Any] | None = None) -> Finding:
    """`settings`, with dotted keys, go over those of the run. Other keys have today's defaults."""
    if not bag.holds(Command):
        raise InputError(f"{bag.path} has no commands to compare with: record the topic cmd too.")
    finding = _Check(bag, settings or {}).run()
    if not finding.decisions and finding.difference is None:
        raise InputError(f"{bag.path} has no decision that can be checked.")
    return finding


class _Tape:
    """Safety's inputs and outputs by tick. They need not lie in the bag in safety's order."""

    def __init__(self, bag: Bag) -> None:
        self._entries = bag.entries(Percept, SnapshotPage, CommandRequest, Command)
        self._world: deque[Entry] = deque()
        self._commands: dict[type, dict[int, bytes]] = {CommandRequest: {}, Command: {}}
        self._reached = 0

    def world_until(self, tick: int) -> Iterator[Entry]:
        while self._reached < tick and self._read():
            pass
        while self._world and (stamp_of(self._world[0].data)[1] <= tick):
            yield self._world.popleft()

    def take(self, kind: type, tick: int) -> Any:
        held = self._commands[kind]
        while tick not in held and self._reached < tick + _LOOK_AHEAD_TICKS and self._read():
            pass
        for stale in list(takewhile(lambda each: each < tick, held)):
            del held[stale]
        return decode(kind, held.pop(tick)) if tick in held else None

    def _read(self) -> bool:
        if (entry := next(self._entries, None)) is None:
            return False
        tick = stamp_of(entry.data)[1]
        if entry.kind in self._commands:
            self._commands[entry.kind][tick] = entry.data
        else:
            self._world.append(entry)
            self._reached = tick
        return True


class _Check:
    def __init__(self, bag: Bag, settings: Mapping[str, Any]) -> None:
        self._bag, self._settings = bag, settings
        statuses = (decode(SafetyStatus, each.data) for each in bag.entries(SafetyStatus))
        self._names = {number_of(name): name for name in ("", *map(reflex_of, statuses))}
        self._pages = [decode(SafetyJournal, each.data) for each in bag.entries(SafetyJournal)]
        self._finding = Finding(is_exact=bool(self._pages) and self._pages[0].page == 0)
        self._pages = self._pages or [_likely_journal(bag)]
        self._tape, self._replica, self._mirror = _Tape(bag), Replica(), Mirror()
        self._time = bag.start

    def run(self) -> Finding:
        last: SafetyJournal | None = None
        for page in self._pages:
            if last is None or page.page == 0:
                self._start_safety(page)
            elif page.page != last.page + 1:
                self._finding.is_exact = False
            if last is not None and page.settings != last.settings:
                self._safety.config = self._config_of(page)
            for call, number in zip(page.calls[::2], page.calls[1::2], strict=True):
                self._make(Call(call), number)
                if self._finding.difference:
                    return self._finding
            last = page
        return self._finding

    def _config_of(self, page: SafetyJournal) -> Any:
        with self._bag.faults_explained():
            recorded = dict(flattened(json.loads(page.settings)))
        return load_config(None, recorded | dict(self._settings))

    def _start_safety(self, page: SafetyJournal) -> None:
        self._safety = Safety(self._mirror, self._config_of(page))
        self._safety.set_stopped(page.stopped)
        self._safety.set_active(page.activated)
        self._was_current = page.current
        self._reflex = None if page.page else number_of("")

    def _make(self, call: Call, number: int) -> None:
        match call:
            case Call.PERCEIVE if self._show(number):
                self._safety.perceive()
            case Call.REQUEST if request := self._tape.take(CommandRequest, number):
                self._safety.request(request)
            case Call.ANSWER if self._show(number):
                self._compare(number, self._safety.answer()[0])
            case Call.MIRROR:
                self._was_current = bool(number)
            case Call.ACTIVATE:
                self._safety.set_active(bool(number))
            case Call.STOP:
                self._safety.set_stopped(bool(number))
            case Call.FORGET:
                self._safety.forget()
            case Call.REFLEX:
                self._reflex = number

    def _show(self, tick: int) -> bool:
        """Makes the mirror what safety's was at this tick, if the bag has its Percept."""
        mirror, replica = self._mirror, self._replica
        if mirror.latest is None or mirror.latest.tick != tick:
            with self._bag.faults_explained():
                for entry in self._tape.world_until(tick):
                    replica.take(entry)
                    self._time = entry.time
                self._finding.is_exact &= replica.tick == tick
                if replica.tick != tick or (view := replica.view()) is None:
                    return False
            held = mirror.view = mirror.view or view
            held.game, held.percept, held.map = view.game, view.percept, view.map
            mirror.latest = view.percept
            self._finding.is_exact &= replica.is_whole
        mirror.current = self._was_current
        return True

    def _compare(self, tick: int, command: Command) -> None:
        if (recorded := self._tape.take(Command, tick)) is None:
            return
        status, finding = self._safety.status, self._finding
        reflex = reflex_of(status)
        if self._reflex in (None, number_of(reflex)) and not _unlike(recorded, command):
            finding.decisions += 1
            finding.by_reflexes += bool(reflex or command.urgent)
            return
        assert self._mirror.latest is not None
        finding.difference = Difference(
            (self._time - self._bag.start) / NANOSECONDS,
            self._mirror.latest,
            Decision(self._names.get(-1 if self._reflex is None else self._reflex, "?"), recorded),
            Decision(reflex, command),
            status.cause,
        )


def _likely_journal(bag: Bag) -> SafetyJournal:
    """For a bag that has none: safety was on duty, and each request came in time."""
    ticks = (stamp_of(each.data)[1] for each in bag.entries(Percept))
    steps = ((Call.PERCEIVE, tick, Call.REQUEST, tick, Call.ANSWER, tick) for tick in ticks)
    return SafetyJournal(1, "{}", True, True, False, tuple(chain.from_iterable(steps)))


def _unlike(one: Command, other: Command) -> list[str]:
    if one.look and other.look:
        turn = math.hypot(one.look.yaw - other.look.yaw, one.look.pitch - other.look.pitch)
        other = replace(other, look=one.look) if turn < _SAME_ANGLE else other
    # Whether a command is marked as waiting only paces the lockstep clock.
    names = (each.name for each in fields(Command) if each.name != "waiting")
    return [name for name in names if getattr(one, name) != getattr(other, name)]

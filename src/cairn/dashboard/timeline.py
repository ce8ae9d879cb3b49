"""What has happened, from the executive's events, safety's changes and the Percepts."""

from collections import deque
from typing import NamedTuple

from cairn.dashboard.rows import Tone, spoken
from cairn.vocabulary.codes import Code
from cairn.vocabulary.events import Event, EventKind
from cairn.world.control import SafetyStatus
from cairn.world.percept import Percept

KEPT = 500
JUMP_TICKS = 100
"""A longer gap between two Percepts is a stretch that nobody saw."""


class Entry(NamedTuple):
    tick: int
    kind: str
    text: str
    tone: Tone


class Span(NamedTuple):
    start: int
    end: int
    text: str
    tone: Tone


class Timeline:
    def __init__(self) -> None:
        # A replay sends its events again after a seek, so they are kept as a set.
        self._events: dict[Event, Entry | None] = {}
        self._seen: deque[Entry] = deque(maxlen=KEPT)
        self._reflexes: deque[tuple[int, str, Tone]] = deque(maxlen=KEPT)
        self._safety = SafetyStatus()
        self._undated: deque[SafetyStatus] = deque(maxlen=KEPT)

    def add_event(self, event: Event) -> None:
        self._events[event] = _entry_of(event)
        if len(self._events) > KEPT:
            del self._events[next(iter(self._events))]

    def add_safety(self, safety: SafetyStatus) -> None:
        """It has no tick of its own, and takes that of the next Percept."""
        self._undated.append(safety)

    def _date_safety(self, tick: int, now: SafetyStatus) -> None:
        last, self._safety = self._safety, now
        if (grip := _grip(now)) != _grip(last):
            self._reflexes.append((tick, *grip))
        if now.stopped != last.stopped:
            text = "Emergency stop" if now.stopped else "Emergency stop released"
            self._seen.append(Entry(tick, "safety", text, Tone.BAD if now.stopped else Tone.GOOD))
        elif now.reflex and now.reflex != last.reflex:
            text = f"{spoken(now.reflex)}: {now.cause}"
            self._seen.append(Entry(tick, "reflex", text, Tone.WARNING))
        if now.pause and now.pause != last.pause:
            self._seen.append(Entry(tick, "reflex", spoken(now.pause), Tone.WARNING))
        if now.veto and now.vetoed_tick != last.vetoed_tick:
            self._seen.append(Entry(now.vetoed_tick, "veto", now.veto, Tone.WARNING))

    def add_percept(self, last: Percept, now: Percept) -> None:
        def add(kind: str, text: str, tone: Tone) -> None:
            self._seen.append(Entry(now.tick, kind, text, tone))

        if not 0 < now.tick - last.tick <= JUMP_TICKS:
            self._jump(last.tick, now.tick)
        while self._undated:
            self._date_safety(now.tick, self._undated.popleft())
        for line in now.chat:
            add("chat", f"<{line.sender}> {line.text}" if line.sender else line.text, Tone.DIM)
        for hurt in now.hurts:
            if hurt.victim == now.body.entity_id:
                attacker = now.entities.find(hurt.attacker)
                blamed = f" by {spoken(attacker.kind)}" if attacker else ""
                add("hurt", spoken(hurt.kind) + blamed, Tone.BAD)
        if now.body.health <= 0 < last.body.health:
            add("death", "Died at {} {} {}".format(*now.body.block), Tone.BAD)
        if now.ended and not last.ended:
            add("left", now.ended, Tone.WARNING)

    def _jump(self, start: int, end: int) -> None:
        self._seen = deque((each for each in self._seen if each.tick < end), KEPT)
        self._reflexes = deque((each for each in self._reflexes if each[0] < end), KEPT)
        self._reflexes.append((min(start, end), "", Tone.PLAIN))
        self._reflexes.append((end, *_grip(self._safety)))

    def entries(self, now: float) -> list[Entry]:
        """Newest first."""
        known = (*filter(None, self._events.values()), *self._seen)
        past = sorted((each for each in known if each.tick <= now), key=lambda each: each.tick)
        return past[: -KEPT - 1 : -1]

    def skills(self, now: int) -> list[Span]:
        past = [each for each in self._events if each.tick <= now]
        ends = {each.serial: each for each in past if each.kind is EventKind.SKILL_END}
        starts = [each for each in past if each.kind is EventKind.SKILL]
        spans = [
            Span(start.tick, end.tick, start.subject, _outcome(end))
            for start in starts
            if (end := ends.get(start.serial))
        ]
        # Any but the latest that lacks an end had it in a stretch that was skipped.
        if starts and (latest := max(starts, key=lambda each: each.serial)).serial not in ends:
            spans.append(Span(latest.tick, now, latest.subject, Tone.BUSY))
        return spans

    def reflexes(self, now: int) -> list[Span]:
        ends = [*(tick for tick, _, _ in self._reflexes), now][1:]
        return [
            Span(start, end, name, tone)
            for (start, name, tone), end in zip(self._reflexes, ends, strict=True)
            if name and (end > start or end == now)
        ]


def _grip(safety: SafetyStatus) -> tuple[str, Tone]:
    if safety.stopped:
        return "stopped", Tone.BAD
    return spoken(safety.reflex or safety.pause), Tone.WARNING


def _outcome(end: Event) -> Tone:
    if end.ok:
        return Tone.GOOD
    return Tone.DIM if end.code in (Code.CANCELLED, Code.PREEMPTED) else Tone.BAD


def _told(subject: str, event: Event) -> str:
    return f"{subject}: {event.text}" if event.text else subject


def _entry_of(event: Event) -> Entry | None:
    tick = event.tick
    match event.kind:
        case EventKind.GOAL:
            origin = "" if event.text == "user" else f" ({event.text})"
            return Entry(tick, "goal", event.goal + origin, Tone.BUSY)
        case EventKind.GOAL_END:
            kind = "goal met" if event.ok else "goal not met"
            return Entry(tick, kind, _told(event.goal, event), _outcome(event))
        case EventKind.PLAN:
            text = "; ".join(event.steps) or event.text
            return Entry(tick, "plan", text, Tone.MODEL if event.ok else Tone.BAD)
        case EventKind.VERDICT if not event.ok:
            return Entry(tick, "refused", _told(event.subject, event), Tone.WARNING)
        case EventKind.SKILL:
            return Entry(tick, "skill", event.subject, Tone.PLAIN)
        case EventKind.SKILL_END:
            kind = "done" if event.ok else spoken(event.code.name.lower())
            return Entry(tick, kind, _told(event.subject, event), _outcome(event))
        case EventKind.NOTICE:
            return Entry(tick, "notice", event.text, Tone.PLAIN)
    return None

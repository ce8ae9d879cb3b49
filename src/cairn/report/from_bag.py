"""The story of a recorded run."""

from datetime import UTC, datetime
from pathlib import Path

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.recording.bag import NANOSECONDS, Bag
from cairn.recording.topics import MapChange
from cairn.report.charting import Charting
from cairn.report.story import Lane, Mark, ModelCall, Plan, Sample, Span, Story
from cairn.vocabulary.events import Event, EventKind
from cairn.vocabulary.plans import Exchange
from cairn.world.control import SafetyStatus
from cairn.world.mirror import SnapshotPage
from cairn.world.percept import Hurt, Percept

_KINDS = (Percept, MapChange, SnapshotPage, Event, SafetyStatus, Exchange)
_LONG_TICKS = 40 * 60 * TICKS_PER_SECOND
"""For each so many in a run, its samples are a second further apart."""
_EMERGENCY_STOP = "emergency_stop"


def story_of_bag(path: Path, namespace: str = "") -> Story:
    with Bag(path, namespace) as bag, bag.faults_explained():
        reading = _Reading(path.resolve().name, bag.first_tick, bag.last_tick)
        apart = TICKS_PER_SECOND * (1 + (bag.last_tick - bag.first_tick) // _LONG_TICKS)
        for _, tick, value in bag.read(*_KINDS, every=apart):
            reading.take(tick, value)
        story = reading.finish()
        began = datetime.fromtimestamp(bag.start / NANOSECONDS, UTC)
        story.facts.append(f"{began:%Y-%m-%d %H:%M} UTC")
    return story


class _Reading:
    def __init__(self, title: str, first_tick: int, last_tick: int) -> None:
        self._first_tick = first_tick
        self._story = Story(title, seconds=(last_tick - first_tick) / TICKS_PER_SECOND)
        self._charting = Charting(self._story.seconds)
        self._open: dict[tuple[Lane, int], Span] = {}
        self._events: set[Event] = set()
        self._safety = SafetyStatus()
        self._last: Percept | None = None
        self._damage, self._deaths = 0.0, 0

    def take(self, tick: int, value: object) -> None:
        match value:
            case MapChange() | SnapshotPage():
                self._charting.apply(value.map)
            case Percept():
                self._see(self._time(tick), value)
            case Event() if value not in self._events:
                self._events.add(value)
                self._hear(self._time(value.tick), value)
            case SafetyStatus():
                self._mind_safety(self._time(tick), value)
            case Exchange():
                words = value.model, value.question, value.answer, value.fault
                usage = (value.prompt_tokens, value.answer_tokens), value.seconds, value.cost_usd
                self._story.model_calls.append(ModelCall(self._time(tick), *words, *usage))

    def finish(self) -> Story:
        story = self._story
        story.sheets, story.slices = self._charting.sheets(story.track), self._charting.slices
        story.map_note = "The surface as the bot last saw it."
        story.damage, story.deaths = round(self._damage, 1), self._deaths
        if story.model_calls:
            story.calls = len(story.model_calls)
            story.cost = sum(each.cost for each in story.model_calls)
        else:
            story.calls = sum(each.calls for each in story.plans)
            story.cost = sum(each.cost for each in story.plans)
        story.state, story.reason = _verdict([each for each in story.spans if each.lane == "goal"])
        if self._last is not None:
            realm = self._last.realm
            story.facts += [self._last.name, f"Minecraft {realm.version}", realm.difficulty]
        return story

    def _time(self, tick: int) -> float:
        return min(max(0, tick - self._first_tick) / TICKS_PER_SECOND, self._story.seconds)

    def _mark(self, mark: Mark) -> None:
        self._story.marks.append(mark)

    def _see(self, time: float, percept: Percept) -> None:
        self._charting.see(time, percept)
        story, body, last = self._story, percept.body, self._last
        for line in percept.chat:
            self._mark(Mark(time, "chat", f"<{line.sender}> " * bool(line.sender) + line.text))
        if last is None and not percept.in_world:
            return
        self._last, last = percept, last or percept
        for hurt in percept.hurts:
            if hurt.victim == body.entity_id:
                self._mark(Mark(time, "hurt", _told(hurt, percept)))
        if body.deaths > last.body.deaths:
            self._deaths += body.deaths - last.body.deaths
            self._mark(Mark(time, "death", "died"))
        if percept.ended and not last.ended:
            self._mark(Mark(time, "logout", percept.ended))
        self._damage += max(0.0, last.body.health - body.health)
        if percept.in_world or body.health <= 0:
            x, y, z, health = (round(each, 1) for each in (*body.position, body.health))
            story.track.append(Sample(time, x, y, z, health, body.food, percept.realm.dimension))
        carried = dict(percept.inventory.totals())
        if not story.inventories or story.inventories[-1][1] != carried:
            story.inventories.append((time, carried))

    def _hear(self, time: float, event: Event) -> None:
        match event.kind:
            case EventKind.GOAL:
                self._begin("goal", event.serial, event.text, event.goal, time)
            case EventKind.SKILL:
                name = event.subject.partition(" ")[0]
                self._begin("skill", event.serial, name, event.subject, time)
            case EventKind.GOAL_END | EventKind.SKILL_END:
                lane: Lane = "goal" if event.kind == EventKind.GOAL_END else "skill"
                if span := self._open.pop((lane, event.serial), None):
                    span.end, span.ok, span.reason = time, event.ok, event.text
            case EventKind.PLAN:
                told = event.goal, event.steps, event.ok, event.text
                self._story.plans.append(Plan(time, *told, event.llm_calls, event.cost_usd))
            case EventKind.VERDICT if not event.ok:
                self._mark(Mark(time, "refusal", f"guard refused {event.subject}: {event.text}"))
            case EventKind.NOTICE:
                self._mark(Mark(time, "notice", event.text))

    def _begin(self, lane: Lane, serial: int, name: str, text: str, time: float) -> None:
        self._open[lane, serial] = span = Span(lane, name, text, time, self._story.seconds)
        self._story.spans.append(span)

    def _mind_safety(self, time: float, status: SafetyStatus) -> None:
        last, self._safety = self._safety, status
        if status.veto and status.vetoed_tick != last.vetoed_tick:
            self._mark(Mark(time, "refusal", f"safety vetoed a step: {status.veto}"))
        if (name := _at_the_controls(status)) != _at_the_controls(last):
            if span := self._open.pop(("reflex", 0), None):
                span.end = time
            if name:
                cause = f": {status.cause}" * bool(status.reflex and status.cause)
                self._begin("reflex", 0, name, name + cause, time)


def _at_the_controls(status: SafetyStatus) -> str:
    return _EMERGENCY_STOP if status.stopped else status.reflex or status.pause


def _told(hurt: Hurt, percept: Percept) -> str:
    attacker = percept.entities.find(hurt.attacker)
    return hurt.kind + (f" by {attacker.kind}" if attacker else "")


def _verdict(goals: list[Span]) -> tuple[str, str]:
    """The bot's own chores count only if nobody gave it a goal."""
    goals = [each for each in goals if each.name == "user"] or goals
    if not goals:
        return "no goal", ""
    met = sum(each.ok is True for each in goals)
    reason = goals[0].reason if len(goals) == 1 else f"{met} of {len(goals)} goals met"
    if met == len(goals):
        return "success", reason
    if met:
        return "partial", reason
    return "failure" if any(each.ok is False for each in goals) else "unfinished", reason

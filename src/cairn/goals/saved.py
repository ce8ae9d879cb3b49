"""Keeps the user's goals in memory's agenda, so that they outlast the process."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from cairn.goals.course import Course
from cairn.goals.crew import Errand
from cairn.goals.mission import Hold, Mission, Origin, Start
from cairn.memory.agenda import Agenda
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.plans import PlanReply
from cairn.vocabulary.skills import Logout


@dataclass(frozen=True, slots=True)
class _Record:
    words: str
    speaker: str = ""
    timeout: float = 0.0
    steps: tuple[SkillCall, ...] = ()
    reasons: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    from_model: bool = False
    more: bool = False
    resume: Checkpoint = Checkpoint()
    paused: str = ""
    is_wary: bool = False
    run: int = 0
    key: str = ""
    start: Start | None = None
    rounds: int = 0
    replies: tuple[PlanReply, ...] = ()
    settled: str = ""
    errand: str = ""
    """The id of the step that the skills node has been sent."""


_JSON = TypeAdapter(_Record)


class SavedGoals:
    def __init__(self, agenda: Agenda, run: int) -> None:
        self._run = run
        self._agenda = agenda
        self._entries: dict[Mission, int] = {}
        self._marks: dict[Mission, object] = {}

    def restore(self, left_running: Errand | None) -> list[Mission]:
        for entry, body in self._agenda.all("goal").items():
            try:
                record = _JSON.validate_json(body)
                mission = _mission(record if record.run == self._run else _from_before(record))
            except ValueError:
                # Another release of Cairn wrote it, with skills that this one lacks.
                self._agenda.remove(entry)
                continue
            self._entries[mission], mission.restored = entry, record.run != self._run
            if left_running is not None and left_running.id == record.errand:
                mission.errand, left_running.is_top = left_running, True
        return list(self._entries)

    def sync(self, missions: list[Mission]) -> None:
        for mission in [each for each in self._entries if each.result]:
            entry = self._entries.pop(mission)
            self._marks.pop(mission, None)
            # Whoever sent a goal over ROS has been told that it failed; a player has not.
            if not (
                mission.speaker and mission.result and mission.result.code == Code.DISCONNECTED
            ):
                self._agenda.remove(entry)
        for mission in filter(_is_worth_saving, missions):
            course = id(mission.course), len(mission.course.reasons), len(mission.replies)
            mark = course, mission.resume, mission.hold, mission.start, _step_sent(mission)
            if mark != self._marks.get(mission):
                self._marks[mission] = mark
                body = _JSON.dump_json(_record(mission, self._run)).decode()
                if mission in self._entries:
                    self._agenda.update(self._entries[mission], body)
                else:
                    self._entries[mission] = self._agenda.add("goal", body)


def _is_worth_saving(mission: Mission) -> bool:
    return mission.origin == Origin.USER and isinstance(mission.goal, str) and not mission.urgent


def _step_sent(mission: Mission) -> str:
    return mission.errand.id if mission.errand and mission.errand.is_top else ""


def _record(mission: Mission, run: int) -> _Record:
    course, hold = mission.course, mission.hold
    return _Record(
        str(mission.goal),
        mission.speaker,
        mission.timeout,
        tuple(map(SkillCall.of, course.steps)),
        tuple(course.reasons),
        tuple(course.earlier),
        course.from_model,
        course.more,
        mission.resume,
        hold.reason if hold and not hold.is_over else "",
        bool(hold and hold.is_wary),
        run,
        mission.key,
        mission.start,
        course.rounds,
        tuple(replace(each, steps=(), answer="") for each in mission.replies),
        mission.settled,
        _step_sent(mission),
    )


def _from_before(record: _Record) -> _Record:
    """What still holds of an earlier run's goal. Ticks count from 0 again."""
    if SkillCall.of(Logout()) in record.steps[len(record.reasons) :][:1]:
        raise ValueError("it has left the server since")
    # Every fifth number is when a furnace is done.
    loaded = tuple(0 if at % 5 == 4 else each for at, each in enumerate(record.resume.loaded))
    resume = replace(record.resume, deadline=0, loaded=loaded)
    return replace(record, resume=resume, key="", start=None, rounds=0, replies=())


def _mission(record: _Record) -> Mission:
    course = Course(
        [call.validated() for call in record.steps],
        list(record.reasons),
        list(record.earlier),
        record.rounds,
        from_model=record.from_model,
        more=record.more,
    )
    hold = Hold(record.paused, is_wary=record.is_wary) if record.paused else None
    return Mission(
        record.words,
        record.timeout,
        record.resume,
        speaker=record.speaker,
        course=course,
        key=record.key,
        start=record.start,
        hold=hold,
        replies=list(record.replies),
        settled=record.settled,
    )

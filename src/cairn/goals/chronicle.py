"""Tells whoever listens what the executive does, and why."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from cairn.goals.mission import Mission
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.events import Event, EventKind
from cairn.vocabulary.outcome import Failure, Outcome
from cairn.vocabulary.plans import PlanReply
from cairn.vocabulary.skills import Skill


class Chronicle:
    def __init__(self, clock: Callable[[], int]) -> None:
        self.listener: Callable[[Event], object] = lambda _: None
        self.llm_calls = 0
        self.cost_usd = 0.0
        self.has_heard_the_model = False
        self._clock = clock
        self._serials = count(1)
        self._goals: dict[Mission, int] = {}

    def goal(self, mission: Mission) -> None:
        """Once for each, however often it is named before its end."""
        if mission not in self._goals:
            self._goals[mission] = serial = next(self._serials)
            self._tell(EventKind.GOAL, mission, text=str(mission.origin), serial=serial)

    def goal_end(self, mission: Mission) -> None:
        result = mission.result
        assert result is not None
        self._tell(
            EventKind.GOAL_END,
            mission,
            **_ending(result.code, result.reason),
            llm_calls=result.llm_calls,
            cost_usd=result.cost_usd,
            serial=self._goals.pop(mission),
        )

    def reply(self, mission: Mission, reply: PlanReply) -> None:
        self.llm_calls += reply.llm_calls
        self.has_heard_the_model |= reply.ok and reply.llm_calls > 0
        self.cost_usd = math.fsum((self.cost_usd, reply.cost_usd))
        self._tell(
            EventKind.PLAN,
            mission,
            **_ending(reply.code, reply.answer if reply.ok else reply.reason),
            steps=tuple(map(_in_words, reply.steps)),
            llm_calls=reply.llm_calls,
            cost_usd=reply.cost_usd,
        )

    def plan(self, mission: Mission) -> None:
        """One that needed no planner."""
        self._tell(EventKind.PLAN, mission, steps=tuple(map(str, mission.course.left)))

    @contextmanager
    def verdict(self, mission: Mission, skill: Skill | None = None) -> Iterator[None]:
        """Round a check of a step, or of a whole plan. It tells only of a refusal."""
        try:
            yield
        except Failure as refusal:
            ending = _ending(refusal.code, refusal.reason)
            self._tell(EventKind.VERDICT, mission, subject=str(skill or "the plan"), **ending)
            raise

    def approval(self, mission: Mission, skill: Skill) -> None:
        self._tell(EventKind.VERDICT, mission, subject=str(skill))

    def skill(self, mission: Mission, skill: Skill) -> Callable[[Outcome], None]:
        """Returns what tells of its end."""
        about = {"subject": str(skill), "serial": next(self._serials)}
        self._tell(EventKind.SKILL, mission, **about)
        return lambda outcome: self._tell(
            EventKind.SKILL_END, mission, **about, **_ending(outcome.code, outcome.reason)
        )

    def notice(self, text: str) -> None:
        self.listener(Event(self._clock(), EventKind.NOTICE, text=text))

    def order(self, speaker: str, text: str) -> None:
        self.listener(Event(self._clock(), EventKind.ORDER, subject=speaker, text=text))

    def _tell(self, kind: EventKind, mission: Mission, **fields: Any) -> None:
        self.listener(Event(self._clock(), kind, str(mission.goal), **fields))


def _in_words(call: SkillCall) -> str:
    try:
        return str(call.validated())
    except InputError:
        return call.skill


def _ending(code: Code, reason: str) -> dict[str, Any]:
    return {"ok": code == Code.NONE, "code": code, "text": reason}

"""The standing rules: keeps them, and starts a mission for one whose condition holds."""

from dataclasses import dataclass, field
from functools import partial

from pydantic import TypeAdapter

from cairn.goals.backoff import Backoff
from cairn.goals.companion.conditions import holds
from cairn.goals.course import Course
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Hold, Mission, Origin
from cairn.goals.queue import GoalQueue
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.materials import with_true_names
from cairn.vocabulary.rules import Rule, When
from cairn.vocabulary.skills import Attack, Collect, Goto, Skill
from cairn.world.view import View

MAX_RULES = 32
_JSON = TypeAdapter(Rule)
_SPELLS = (When.NIGHT, When.DAY, When.RAIN)
"""Such a rule is followed once each time that its condition comes about."""
_SECONDS = 600
_STREAK = 16
_GOALS_SECONDS = 60
"""After a streak, the goals get this long."""


@dataclass(eq=False, slots=True)
class _Standing:
    entry: int
    rule: Rule
    steps: list[Skill]
    backoff: Backoff = field(default_factory=Backoff)
    followed: int = 0
    """How often since its condition came about."""
    has_failed: bool = False
    mission: Mission | None = None

    def __str__(self) -> str:
        rule = self.rule
        condition = " ".join(str(each) for each in (rule.when, rule.amount, rule.subject) if each)
        return rule.words or f"when {condition}: {', '.join(map(str, self.steps))}"


class Rulebook:
    def __init__(self, surroundings: Surroundings, queue: GoalQueue) -> None:
        self._surroundings = surroundings
        self._queue = queue
        self._agenda = surroundings.memory.agenda
        self._rules: list[_Standing] = []
        for entry, body in self._agenda.all("rule").items():
            try:
                rule = _JSON.validate_json(body)
                self._rules.append(_Standing(entry, rule, [it.validated() for it in rule.steps]))
            except ValueError:
                surroundings.voice.notify("I have dropped a rule that I can no longer read.")
                self._agenda.remove(entry)

    def add(self, rule: Rule, view: View) -> str:
        steps = [with_true_names(view.game, call.validated()) for call in rule.steps]
        if any(each.rule == rule for each in self._rules):
            return "I have that rule already."
        if len(self._rules) >= MAX_RULES:
            raise InputError(f"I have {MAX_RULES} rules already; end one first.")
        entry = self._agenda.add("rule", _JSON.dump_json(rule).decode())
        self._rules.append(_Standing(entry, rule, steps))
        return f"Rule {len(self._rules)}: {self._rules[-1]}."

    def remove(self, number: int) -> str:
        if not 0 <= number <= len(self._rules):
            raise InputError(f"There is no rule {number}; I have {len(self._rules)}.")
        ended = self._rules[number - 1 : number] if number else list(self._rules)
        for each in ended:
            self._rules.remove(each)
            self._agenda.remove(each.entry)
            if each.mission is not None:
                self._queue.end(each.mission, Code.CANCELLED, "its rule was ended")
        return f"Dropped the rule: {ended[0]}." if number else "I have no rules now."

    def in_words(self) -> str:
        lines = [f"{number}. {each}" for number, each in enumerate(self._rules, 1)]
        return f"My rules: {'; '.join(lines)}." if lines else "I have no rules."

    def check(self, view: View) -> None:
        """One rule is followed at a time, and the oldest first."""
        if any(each.mission for each in self._rules):
            return
        for each in self._rules:
            if not each.backoff.allows(view.percept.tick):
                continue
            if not holds(each.rule, view):
                each.followed = 0
            elif not (each.followed and each.rule.when in _SPELLS):
                self._follow(each)
                return

    def _follow(self, standing: _Standing) -> None:
        standing.mission = Mission(
            str(standing),
            _SECONDS,
            on_end=partial(self._followed, standing),
            origin=Origin.RULE,
            course=Course(list(standing.steps)),
        )
        if not standing.mission.needs_no_turn:
            self._queue.drop_unasked()
        self._queue.interrupt(standing.mission)

    def _followed(self, standing: _Standing, mission: Mission) -> None:
        tick, result, standing.mission = self._surroundings.tick, mission.result, None
        assert result is not None
        if not result.ok and not result.was_called_off:
            standing.backoff.failed(tick)
            if not standing.has_failed:
                self._surroundings.voice.notify(f'I could not "{standing}": {result.reason}.')
            standing.has_failed = True
            return
        standing.followed, standing.has_failed = standing.followed + 1, False
        uses_up_its_cause = any(isinstance(step, Collect | Attack) for step in standing.steps)
        if standing.rule.when in _SPELLS:
            if result.ok and standing.rule.when != When.DAY:
                self._stay(standing)
        elif result.ok and uses_up_its_cause:
            standing.backoff.succeeded()
            standing.backoff.rest(tick, 0 if standing.followed % _STREAK else _GOALS_SECONDS)
        else:
            # While the condition lasts, it repeats itself less and less often.
            if standing.followed == 1:
                standing.backoff.succeeded()
            standing.backoff.failed(tick)

    def _stay(self, standing: _Standing) -> None:
        """Who is told to come home at night is not meant to set out again at once."""

        def is_over() -> bool:
            view = self._surroundings.mirror.view
            return view is None or standing not in self._rules or not holds(standing.rule, view)

        if isinstance(standing.steps[-1], Goto):
            self._queue.hold(Hold(str(standing), is_over))

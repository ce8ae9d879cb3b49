"""Hands one primitive skill to the skills node and finds out how it ended."""

from dataclasses import dataclass, field, replace

from cairn.config.root import Config
from cairn.goals.chronicle import Chronicle
from cairn.goals.crew import Crew, Errand, Waits
from cairn.goals.mission import Mission
from cairn.goals.voice import Voice
from cairn.memory.memory import Memory
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint, Failure, Outcome
from cairn.vocabulary.skills import Skill
from cairn.world.control import SafetyStatus
from cairn.world.mirror import Mirror
from cairn.world.percept import Percept
from cairn.world.view import View

_EXPLANATION_TICKS = 10
"""How long safety's status may lag behind its cancellation, since they travel apart."""
_UNWINDING_TICKS = 20
"""The body has dropped an act, and what lay in a crafting grid is on its way back."""
_NOTHING_YET = Percept()


@dataclass(slots=True)
class Surroundings:
    """What the executive knows of the world and of the rest of the stack."""

    mirror: Mirror
    config: Config
    crew: Crew
    memory: Memory
    safety: SafetyStatus = field(default_factory=SafetyStatus)
    not_before: int = 0
    """The tick at which the last skill ended. An older snapshot is not fresh."""
    model_is_down: bool = False
    """The user has been told so."""
    voice: Voice = field(init=False)
    chronicle: Chronicle = field(init=False)
    _letting_go: list[Errand] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.chronicle = Chronicle(lambda: self.tick)
        owners = self.config.companion.owners
        self.voice = Voice(self.crew.say, self.memory.talk, owners, self.chronicle.notice)

    @property
    def percept(self) -> Percept:
        return self.mirror.latest or _NOTHING_YET

    @property
    def last_known(self) -> Percept:
        """A restarted perception node knows nothing of the body until it has joined again."""
        view = self.mirror.view
        return view.percept if self.percept.away and view else self.percept

    @property
    def tick(self) -> int:
        return self.percept.tick

    @property
    def hindrance(self) -> str:
        """Why no skill can run, if so."""
        if self.safety.stopped:
            return "the emergency stop is held"
        if self.percept.away:
            return "the bot has lost the server"
        return "" if self.safety.active else "safety is not active"

    def is_ready(self, *, to_leave: bool = False) -> bool:
        """A bot that is trying to rejoin can still be told to give that up."""
        is_there = to_leave if self.percept.away else self.percept.in_world
        return is_there and self.mirror.current and self.safety.active and self.crew.is_ready()

    def pause(self) -> Waits[None]:
        if self.percept.ended:
            raise Failure(Code.DISCONNECTED, self.percept.ended)
        yield

    def fresh(self, *, despite_reflexes: bool = False, to_leave: bool = False) -> Waits[View]:
        """The world as it is now, once no reflex has the controls."""
        while not (self.is_ready(to_leave=to_leave) and self._has_let_go()) or (
            self.safety.reflex and not (despite_reflexes or to_leave)
        ):
            yield from self.pause()
        assert self.mirror.view is not None
        return self.mirror.view

    def call_back(self, errand: Errand | None) -> None:
        """Cancels it. The next skill waits until it has let go of the body."""
        if errand is not None and errand.outcome is None and not errand.called_back:
            errand.called_back = True
            errand.cancel()
            self._letting_go.append(errand)

    def _has_let_go(self) -> bool:
        while self._letting_go and (outcome := self._letting_go[-1].outcome):
            self._letting_go.pop()
            self.not_before = max(self.not_before, outcome.tick)
        return not self._letting_go and self.tick >= self.not_before


def dispatch(
    mission: Mission, surroundings: Surroundings, skill: Skill, resume: Checkpoint, *, top: bool
) -> Waits[Outcome]:
    """The outcome's code is PREEMPTED if safety or another mission took the controls. Only
    safety's has a reason.

    The checkpoint of a `top` step, which is one of the plan's own, is the mission's too.
    """
    tell_of_end = surroundings.chronicle.skill(mission, skill)
    outcome = Outcome(False, Code.CANCELLED, "its goal has ended")
    try:
        outcome = yield from _see_through(mission, surroundings, skill, resume, top)
    finally:
        tell_of_end(outcome)
    return outcome


def _see_through(
    mission: Mission, surroundings: Surroundings, skill: Skill, resume: Checkpoint, top: bool
) -> Waits[Outcome]:
    started = surroundings.tick
    errand = mission.errand = surroundings.crew.start(skill, resume)
    errand.skill, errand.is_top, mission.step = skill, top, str(skill)
    try:
        while errand.outcome is None:
            mission.progress = errand.progress
            if top:
                mission.resume = errand.progress.state
            yield
    finally:
        surroundings.call_back(errand)
        mission.errand = None
    outcome = errand.outcome
    if top:
        mission.resume = outcome.state
    settled = outcome.tick + _UNWINDING_TICKS * (outcome.code == Code.PREEMPTED)
    surroundings.not_before = max(surroundings.not_before, settled)
    if outcome.code == Code.CANCELLED and errand.called_back:
        return replace(outcome, code=Code.PREEMPTED, reason="")
    while outcome.code == Code.CANCELLED and surroundings.tick < outcome.tick + _EXPLANATION_TICKS:
        if (safety := surroundings.safety).preempted_tick >= started:
            why = safety.alarm or "a reflex"
            return replace(outcome, code=Code.PREEMPTED, reason=why)
        yield
    return outcome

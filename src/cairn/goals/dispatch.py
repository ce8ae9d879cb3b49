"""Hands one primitive skill to the skills node and finds out how it ended."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from cairn.config.root import Config
from cairn.goals.crew import Crew, Waits
from cairn.goals.mission import Mission
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint, Failure, Outcome
from cairn.vocabulary.skills import Skill
from cairn.world.control import SafetyStatus
from cairn.world.mirror import Mirror
from cairn.world.view import View

if TYPE_CHECKING:
    from cairn.memory.memory import Memory

_EXPLANATION_TICKS = 10
"""How long safety's status may lag behind its cancellation, since they travel apart."""


@dataclass(slots=True)
class Surroundings:
    """What the executive knows of the world and of the rest of the stack."""

    mirror: Mirror
    config: Config
    crew: Crew
    memory: "Memory" = None  # type: ignore[assignment]
    safety: SafetyStatus = field(default_factory=SafetyStatus)
    not_before: int = 0
    """The tick at which the last skill ended. An older snapshot is not fresh."""

    @property
    def tick(self) -> int:
        return self.mirror.latest.tick if self.mirror.latest else 0

    def is_ready(self) -> bool:
        view = self.mirror.view
        in_world = self.mirror.current and view is not None and view.percept.in_world
        return in_world and self.safety.active and self.crew.is_ready()

    def pause(self) -> Waits[None]:
        if self.mirror.latest and self.mirror.latest.ended:
            raise Failure(Code.DISCONNECTED, self.mirror.latest.ended)
        yield

    def fresh(self) -> Waits[View]:
        """The world as it is now, once no reflex has the controls."""
        while not self.is_ready() or self.safety.reflex or self.tick < self.not_before:
            yield from self.pause()
        assert self.mirror.view is not None
        return self.mirror.view


def dispatch(
    mission: Mission, surroundings: Surroundings, skill: Skill, resume: Checkpoint
) -> Waits[Outcome]:
    """The outcome's code is PREEMPTED if safety cancelled the skill."""
    started = surroundings.tick
    errand = surroundings.crew.start(skill, resume)
    mission.step = str(skill)
    try:
        while errand.outcome is None:
            mission.progress = errand.progress
            yield
    finally:
        if errand.outcome is None:
            errand.cancel()
    outcome = errand.outcome
    if not outcome.ok and outcome.code == Code.NONE:
        # A restarted node answers for a goal that it never saw with an empty result.
        return Outcome(False, Code.NOT_READY, "the skills node lost it", errand.progress.state)
    surroundings.not_before = outcome.tick
    while outcome.code == Code.CANCELLED and surroundings.tick < outcome.tick + _EXPLANATION_TICKS:
        if surroundings.safety.preempted_tick >= started:
            return replace(outcome, code=Code.PREEMPTED)
        yield
    return outcome

"""The executive's view of the other nodes."""

from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import Protocol, TypeVar

from cairn.vocabulary.outcome import Checkpoint, Outcome, Progress
from cairn.vocabulary.plans import PlanReply, PlanRequest
from cairn.vocabulary.skills import Skill
from cairn.world.protection import Protection

T = TypeVar("T")
Waits = Generator[None, None, T]
"""The executive's work: it yields while it waits, and is resumed at each tick or piece of news."""


class Errand:
    """A skill that has been handed to the skills node."""

    def __init__(self, resume: Checkpoint) -> None:
        self.progress = Progress(state=resume)
        self.outcome: Outcome | None = None
        self.cancel: Callable[[], object] = lambda: None
        self.skill: Skill | None = None
        self.id = ""
        """By which a restarted executive can ask what became of it."""
        self.is_top = False
        """It is a step of the plan itself, and not a part of one."""
        self.called_back = False
        """The executive has cancelled it."""

    def report(self, feedback: Progress) -> None:
        self.progress = feedback

    def finish(self, result: Outcome) -> None:
        self.outcome = self.outcome or result


class Crew(Protocol):
    def is_ready(self) -> bool: ...
    def start(self, skill: Skill, resume: Checkpoint) -> Errand: ...
    def plan(self, request: PlanRequest) -> Future[PlanReply]: ...
    def say(self, text: str) -> None: ...
    def protect(self, protection: Protection) -> None: ...

"""What a reflex is."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.world.command import Command
from cairn.world.control import CommandRequest


class Claim(Enum):
    """What a reflex does to the running skill."""

    PREEMPT = auto()
    """It takes every channel and cancels the skill, which the executive resumes afterwards."""
    PAUSE = auto()
    """It takes every channel for a moment, while the skill stands by."""
    SHARE = auto()
    """It takes only the channels that it sets, and the skill goes on."""


class SafetyPilot(Pilot):
    request = CommandRequest()
    """The skill's wish: this tick's for PAUSE and SHARE, the last tick's for PREEMPT."""
    issued = STAND
    """What safety answered in the last tick."""
    is_in_the_open = False
    """No whole block and no harmful one is at the body. It spares most ticks a closer look."""


class Reflex(ABC):
    """Safety makes one of each for each life, so attributes may keep what it has learnt."""

    name: str
    claim = Claim.PREEMPT
    spares: frozenset[str] = frozenset()
    """Skills that it does not cancel, though it takes every channel."""

    def __init__(self, pilot: SafetyPilot) -> None:
        self.pilot = pilot

    def notice(self) -> None:  # noqa: B027
        """Called first in every tick, whichever reflex is at the controls."""

    @abstractmethod
    def cause(self) -> str:
        """Why it should start now; empty if it should not. Asked unless a higher one is at work."""

    @abstractmethod
    def respond(self) -> Ticks[None]:
        """Runs until the danger is well past, which is later than `cause` falls silent."""

    def doom(self) -> str:
        """Why death is near certain in spite of it. Asked while it responds, at logout health."""
        return ""

    def amend(self, command: Command) -> Command:
        """A last say in the command of every tick, whoever made it."""
        return command

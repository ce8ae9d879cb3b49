"""What passes between the skills, safety and the executive about who has the controls."""

from dataclasses import dataclass
from enum import IntEnum

from cairn.world.command import Command

EMERGENCY_LOGOUT = "Emergency logout"
"""How the reason begins when safety leaves the server."""


@dataclass(frozen=True, slots=True)
class CommandRequest:
    """A skill's wish for one tick, which safety passes on or overrides."""

    command: Command = Command()
    skill: str = ""
    """The skill that is moving the body, if any."""
    goal_id: bytes = b""
    """Its goal, so that safety can cancel that and no other."""


@dataclass(frozen=True, slots=True)
class SafetyStatus:
    active: bool = False
    """Skills may run: the node is active and the emergency stop is released."""
    reflex: str = ""
    """The reflex that has preempted the skills; empty when all is clear."""
    cause: str = ""
    preempted_tick: int = 0
    """When it last cancelled a skill."""
    stopped: bool = False
    """The emergency stop is held."""
    pause: str = ""
    """The reflex that has borrowed the body for a moment. The skill stands by, uncancelled."""
    veto: str = ""
    """Why it last refused a skill's step."""
    vetoed_goal: bytes = b""
    vetoed_tick: int = 0

    @property
    def alarm(self) -> str:
        """The reflex with its cause; empty when all is clear."""
        return self.reflex and f"{self.reflex}: {self.cause}"


class Call(IntEnum):
    """What the safety node can do to its core, and the number that goes with each."""

    PERCEIVE = 0
    """The Percept's tick."""
    REQUEST = 1
    """The request's tick."""
    ANSWER = 2
    """The tick that it answered."""
    MIRROR = 3
    """1 if the mirror has become current, 0 if it has ceased to be."""
    ACTIVATE = 4
    STOP = 5
    FORGET = 6
    REFLEX = 7
    """No call, but a result: a checksum of the name of the reflex in the next answers."""


@dataclass(frozen=True, slots=True)
class SafetyJournal:
    """In which order things reached safety, which is all that a replay cannot work out itself."""

    page: int = 0
    """0 is the first of a safety process."""
    settings: str = ""
    """JSON: the configuration that the reflexes read, throughout this page."""
    current: bool = False
    activated: bool = False
    stopped: bool = False
    """With `current` and `activated`, the state before the first call."""
    calls: tuple[int, ...] = ()
    """Flat: a call and its number. 0 perceive, 1 request, 2 answer (each with its tick), 3 mirror
    current, 4 activate, 5 emergency stop (each with 0 or 1), 6 forget, 7 the reflex, hashed."""


@dataclass(frozen=True, slots=True)
class Journey:
    """The route that a skill is following, in the game's coordinates. Empty if there is none."""

    tick: int = 0
    points: tuple[float, ...] = ()
    """Flat: x, y, z of the feet at each step."""
    targets: tuple[int, ...] = ()
    """Flat: x, y, z of the block that it leads to, or towards."""
    digs: tuple[int, ...] = ()
    """Flat: x, y, z of each block to be dug on the way."""

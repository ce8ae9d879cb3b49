"""What passes between the skills, safety and the executive about who has the controls."""

from dataclasses import dataclass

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

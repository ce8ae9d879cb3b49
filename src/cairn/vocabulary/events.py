"""The executive's account of what it does and why, for people and recordings."""

from dataclasses import dataclass
from enum import IntEnum

from cairn.vocabulary.codes import Code


class EventKind(IntEnum):
    GOAL = 0
    """A goal has joined the queue; `text` is its origin."""
    GOAL_END = 1
    PLAN = 2
    """The planner has answered, or the goal came with its steps."""
    VERDICT = 3
    """The guard has checked `subject` against the world."""
    SKILL = 4
    SKILL_END = 5
    NOTICE = 6
    ORDER = 7
    """An owner, `subject`, has said `text` to the whole team. Its coordinator acts on that."""


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that the executive did or found."""

    tick: int = 0
    kind: EventKind = EventKind.NOTICE
    goal: str = ""
    """The goal that it belongs to, if any."""
    subject: str = ""
    """The skill call of a verdict, or of a skill's start or end."""
    ok: bool = True
    code: Code = Code.NONE
    text: str = ""
    """The reason, the model's answer or the notice."""
    steps: tuple[str, ...] = ()
    """Of a plan."""
    llm_calls: int = 0
    cost_usd: float = 0.0
    """With `llm_calls`: what a plan cost or, at its end, a whole goal."""
    serial: int = 0
    """The same in the start and the end of one skill or goal."""

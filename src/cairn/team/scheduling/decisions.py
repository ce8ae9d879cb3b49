"""Why a task went to the bots that it went to."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Candidate:
    bot: str
    cost: float
    """The seconds that the policy expects it to lose before it can work. The least wins."""
    distance: float
    lacks: Mapping[str, int]
    """What the part wants and the bot does not carry."""


@dataclass(frozen=True, slots=True)
class Assignment:
    """One part of a task, given to one bot."""

    at: float
    task: str
    title: str
    part: int
    bot: str
    goal: str
    """What to send as the Mission."""
    policy: str
    why: str
    path_seconds: float
    """The longest chain of estimates that starts with the task."""
    ready_tasks: int
    position: tuple[float, float, float]
    carried: Mapping[str, int]
    """With `position`, what was known of the bot: its count of each item needed or wanted."""
    candidates: tuple[Candidate, ...]
    """The chosen bot and the best few others, cheapest first."""
    refused: Mapping[str, tuple[str, ...]]
    """The bots that could not have it, by reason."""

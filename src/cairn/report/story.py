"""What a report tells of a run, whatever it was read from. Times are game seconds."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

Lane = Literal["goal", "skill", "reflex"]
_LANES: tuple[Lane, ...] = ("goal", "skill", "reflex")
IDLE, BETWEEN = "idle", "between steps"


class Sample(NamedTuple):
    time: float
    x: float
    y: float
    z: float
    health: float | None = None
    food: int | None = None
    dimension: str = "overworld"


@dataclass
class Span:
    lane: Lane
    name: str
    """Of the skill or the reflex."""
    text: str
    start: float
    end: float
    ok: bool | None = None
    """None if it has no verdict."""
    reason: str = ""


@dataclass
class Mark:
    time: float
    kind: Literal["chat", "notice", "refusal", "hurt", "death", "logout"]
    text: str


@dataclass
class Plan:
    time: float
    goal: str
    steps: tuple[str, ...]
    ok: bool
    text: str
    calls: int
    cost: float


@dataclass
class ModelCall:
    time: float
    model: str
    question: str
    answer: str
    fault: str
    tokens: tuple[int, int]
    seconds: float
    cost: float


@dataclass
class Sheet:
    """A picture of the map, one pixel to a block, from its north-west corner."""

    dimension: str
    x: int
    z: int
    png: bytes


@dataclass
class Slice:
    """The ground round the bot at its depth."""

    start: float
    end: float
    sheet: Sheet


@dataclass
class Story:
    title: str
    facts: list[str] = field(default_factory=list)
    state: str = "unfinished"
    reason: str = ""
    seconds: float = 0.0
    damage: float | None = None
    deaths: int | None = None
    calls: int = 0
    cost: float = 0.0
    track: list[Sample] = field(default_factory=list)
    is_sketch: bool = False
    """The track has a few known places, and nothing between them."""
    spans: list[Span] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    plans: list[Plan] = field(default_factory=list)
    model_calls: list[ModelCall] = field(default_factory=list)
    inventories: list[tuple[float, dict[str, int]]] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    slices: list[Slice] = field(default_factory=list)
    map_note: str = ""
    team: int | None = None
    """Which of the report's teams it belongs to."""


def time_spent(story: Story) -> list[tuple[Lane, str, float]]:
    """Longest first. Each moment counts once: for its reflex, or else its skill, or else as
    the time between the steps of a goal, or else as idle."""
    moments = [0.0, story.seconds, *(at for span in story.spans for at in (span.start, span.end))]
    edges = np.unique(np.clip(moments, 0, story.seconds))
    labels: dict[tuple[Lane, str], int] = {("goal", IDLE): 0}
    owners = np.zeros(len(edges) - 1, np.intp)
    for span in sorted(story.spans, key=lambda each: _LANES.index(each.lane)):
        label = span.lane, BETWEEN if span.lane == "goal" else span.name
        first, last = np.searchsorted(edges, (span.start, span.end))
        owners[first:last] = labels.setdefault(label, len(labels))
    totals = np.bincount(owners, np.diff(edges), len(labels)).round(2).tolist()
    spent = [(*label, totals[number]) for label, number in labels.items() if totals[number]]
    return sorted(spent, key=lambda each: -each[2])

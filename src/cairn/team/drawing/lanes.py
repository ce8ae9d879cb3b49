"""Each bot's timeline, on one scale."""

import math
from dataclasses import dataclass

from cairn.team.state import TeamState
from cairn.team.tasks import Span

_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_MOST_TICKS = 10


@dataclass(frozen=True, slots=True)
class Lane:
    bot: str
    spans: tuple[Span, ...]
    busy: float
    """The share of the time that it had a task."""


@dataclass(frozen=True, slots=True)
class Lanes:
    start: float
    seconds: float
    ticks: tuple[int, ...]
    rows: tuple[Lane, ...]


def lanes_of(state: TeamState) -> Lanes:
    start = min((span.start for span in state.spans), default=state.game_seconds)
    last = max((span.end for span in state.spans), default=start)
    seconds = max((last if state.ended else state.game_seconds) - start, 1.0)
    by_bot: dict[str, list[Span]] = {bot.name: [] for bot in state.bots}
    for span in state.spans:
        by_bot.setdefault(span.bot, []).append(span)
    rows = tuple(
        Lane(bot, tuple(spans), sum(span.end - span.start for span in spans) / seconds)
        for bot, spans in by_bot.items()
    )
    hours = math.ceil(seconds / _MOST_TICKS / 3600)
    step = next((each for each in _STEPS if each * _MOST_TICKS >= seconds), 3600 * hours)
    ticks = range(math.ceil(start / step) * step, math.floor(start + seconds) + 1, step)
    return Lanes(start, seconds, tuple(ticks), rows)

"""All that the dashboard knows of one bot. It needs neither ROS nor Qt."""

import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from cairn.dashboard.rows import Tone
from cairn.dashboard.sketch import Sketch
from cairn.dashboard.timeline import JUMP_TICKS, Timeline
from cairn.game.game import load_game
from cairn.game.geometry import TICKS_PER_SECOND, Vec3
from cairn.vocabulary.events import Event
from cairn.vocabulary.missions import Status
from cairn.vocabulary.plans import Exchange
from cairn.world.control import Journey, SafetyStatus
from cairn.world.percept import Percept
from cairn.world.view import View

HISTORY_TICKS = 120 * TICKS_PER_SECOND
_LONGEST_STRIDE = 8

News = Percept | Status | SafetyStatus | Event | Journey | Exchange


class Sample(NamedTuple):
    tick: int
    position: Vec3
    health: float
    answered_in: float


@dataclass(frozen=True, slots=True)
class Playback:
    """The parameters of a replay's node."""

    position: float = 0.0
    duration: float = 0.0
    rate: float = 1.0
    paused: bool = False


class BotState:
    def __init__(self) -> None:
        self.percept = Percept()
        self.status = Status()
        self.safety = SafetyStatus()
        self.journey = Journey()
        self.exchange = Exchange()
        self.sketch = Sketch()
        self.timeline = Timeline()
        self.samples: deque[Sample] = deque(maxlen=HISTORY_TICKS)
        self.playback: Playback | None = None
        """None for a live bot."""
        self.is_silent = True
        self.takes_goals = False
        self.can_stop = False
        self.answer = ("", Tone.DIM)
        """What became of the last thing that the user asked for."""

    @property
    def view(self) -> View | None:
        if not (version := self.percept.realm.version):
            return None
        return View(load_game(version), self.percept, self.sketch.voxels)

    def hear(self, news: News) -> None:
        match news:
            case Percept():
                self._hear_percept(news)
            case Status():
                self.status = news
            case SafetyStatus():
                self.safety = news
                self.timeline.add_safety(news)
            case Event():
                self.timeline.add_event(news)
            case Journey():
                self.journey = news
            case Exchange():
                self.exchange = news

    def _hear_percept(self, percept: Percept) -> None:
        last, self.percept = self.percept, percept
        self.sketch.receive(percept)
        self.timeline.add_percept(last, percept)
        while self.samples and self.samples[-1].tick >= percept.tick:
            self.samples.pop()
        if percept.in_world or percept.body.health <= 0:
            body = percept.body
            sample = Sample(percept.tick, body.position, body.health, percept.answered_in)
            self.samples.append(sample)

    def recent(self, ticks: int) -> list[Sample]:
        since = self.percept.tick - ticks
        return [each for each in self.samples if each.tick > since]

    def stretches(self) -> list[list[Sample]]:
        """The recent samples, parted where the bot was not seen or did not walk."""
        parts: list[list[Sample]] = []
        for sample in self.recent(HISTORY_TICKS):
            if parts and _follows(parts[-1][-1], sample):
                parts[-1].append(sample)
            else:
                parts.append([sample])
        return parts


def _follows(last: Sample, sample: Sample) -> bool:
    is_near = math.dist(last.position, sample.position) <= _LONGEST_STRIDE
    return is_near and sample.tick - last.tick <= JUMP_TICKS

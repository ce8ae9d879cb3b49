"""The tick's latency, and skills, reflexes and health against time."""

import math
from collections.abc import Sequence

from PyQt5.QtCore import QLineF, QPointF, QRectF
from PyQt5.QtGui import QPainter, QPen, QPolygonF

from cairn.dashboard.readings import LATENCY_TICKS
from cairn.dashboard.rows import Tone, clock
from cairn.dashboard.state import HISTORY_TICKS, BotState, Sample
from cairn.dashboard.timeline import Span
from cairn.dashboard.widgets.flags import Qt
from cairn.dashboard.widgets.parts import RIGHT, Canvas, fill, write
from cairn.dashboard.widgets.theme import BACKGROUND, TRACK, colour
from cairn.game.geometry import TICK_SECONDS, TICKS_PER_SECOND

_LABELS = 62
_LANE = 20
_GAP = 4
_GRID_TICKS = 15 * TICKS_PER_SECOND
_FULL_HEALTH = 20


class Chart(Canvas):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.state = BotState()
        self.setFixedHeight(height)

    def put(self, state: BotState) -> None:
        self.state = state
        self.update()


class LatencyChart(Chart):
    """A bar for each tick. One that got no command in time is red, and reaches the top."""

    def draw(self, painter: QPainter) -> None:
        width, height, now = self.width(), self.height(), self.state.percept.tick
        samples = self.state.recent(LATENCY_TICKS)
        worst = max((e.answered_in for e in samples if math.isfinite(e.answered_in)), default=0)
        top = next((each for each in (0.005, 0.01, 0.025) if worst <= each), TICK_SECONDS)
        fill(painter, QRectF(self.rect()), BACKGROUND)
        step = width / LATENCY_TICKS
        answered, missed = colour(Tone.BUSY), colour(Tone.BAD)
        for sample in samples:
            tall = height * min(sample.answered_in / top, 1)
            bar = QRectF(width - step * (now - sample.tick + 1), height - tall, step, tall)
            painter.fillRect(bar, answered if math.isfinite(sample.answered_in) else missed)
        label = QRectF(2, 2, 46, 16)
        fill(painter, label, BACKGROUND, 220)
        write(painter, label.adjusted(3, 0, 0, 0), f"{1000 * top:.0f} ms", Tone.DIM)


class Lanes(Chart):
    def __init__(self) -> None:
        super().__init__(3 * (_LANE + _GAP) + 14)

    @property
    def _start(self) -> int:
        return max(self.state.percept.tick - HISTORY_TICKS, 0)

    def _x(self, tick: int) -> float:
        return _LABELS + (self.width() - _LABELS) * max(tick - self._start, 0) / HISTORY_TICKS

    def draw(self, painter: QPainter) -> None:
        now, timeline = self.state.percept.tick, self.state.timeline
        skills, reflexes, health = tops = [lane * (_LANE + _GAP) for lane in range(3)]
        for top, label in zip(tops, ("Skills", "Reflexes", "Health"), strict=True):
            write(painter, QRectF(0, top, _LABELS, _LANE), label, Tone.DIM)
            fill(painter, QRectF(_LABELS, top, self.width() - _LABELS, _LANE), BACKGROUND)
        font = painter.font()
        font.setPixelSize(10)
        painter.setFont(font)
        first = self._start - self._start % _GRID_TICKS + _GRID_TICKS
        for tick in range(first, self._start + HISTORY_TICKS + 1, _GRID_TICKS):
            x = self._x(tick)
            painter.setPen(colour(TRACK))
            painter.drawLine(QLineF(x, 0, x, self.height()))
            write(painter, QRectF(x - 54, self.height() - 14, 50, 14), clock(tick), Tone.DIM, RIGHT)
        self._draw_spans(painter, skills, timeline.skills(now))
        self._draw_spans(painter, reflexes, timeline.reflexes(now))
        for stretch in self.state.stretches():
            self._draw_health(painter, health, stretch)

    def _draw_spans(self, painter: QPainter, top: int, spans: Sequence[Span]) -> None:
        for span in spans:
            if span.end >= self._start:
                left = self._x(span.start)
                box = QRectF(left, top, max(self._x(span.end) - left - 1, 2), _LANE)
                fill(painter, box, span.tone, 215)
                if box.width() > 30:
                    write(painter, box.adjusted(4, 0, -2, 0), span.text, BACKGROUND)

    def _draw_health(self, painter: QPainter, top: int, samples: Sequence[Sample]) -> None:
        floor = top + _LANE
        points = [
            QPointF(self._x(each.tick), floor - (_LANE - 2) * min(each.health / _FULL_HEALTH, 1))
            for each in (*samples[::4], samples[-1])
        ]
        ground = QPointF(points[-1].x(), floor), QPointF(points[0].x(), floor)
        painter.setPen(Qt.NoPen)
        painter.setBrush(colour(Tone.BAD, 50))
        painter.drawPolygon(QPolygonF([*points, *ground]))
        painter.setPen(QPen(colour(Tone.BAD), 1.5))
        painter.drawPolyline(QPolygonF(points))

"""The team's page: the task graph, what is held up, and each bot's timeline."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from PyQt5.QtCore import QLineF, QRectF
from PyQt5.QtGui import QMouseEvent, QPainter
from PyQt5.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from cairn.dashboard.rows import Row, Tone, clock, one_line
from cairn.dashboard.team_link import TeamLink
from cairn.dashboard.widgets.flags import Qt
from cairn.dashboard.widgets.parts import (
    RIGHT,
    Canvas,
    Card,
    Table,
    Text,
    button,
    fill,
    split,
    tip,
    write,
)
from cairn.dashboard.widgets.task_graph import TONES, GraphView
from cairn.dashboard.widgets.theme import BACKGROUND, TRACK, colour
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.team.drawing.labels import LOOKS, label_of
from cairn.team.drawing.lanes import lanes_of
from cairn.team.state import TeamState
from cairn.team.tasks import Span
from cairn.team.wording import held_up, occupation, omissions, tally

_NAMES = 150
_LANE = 24
_AXIS = 16
_LISTED = 50


class BotLanes(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.lanes = lanes_of(TeamState())
        self.setMouseTracking(True)

    def put(self, state: TeamState) -> None:
        if (lanes := lanes_of(state)) != self.lanes:
            self.lanes = lanes
            self.setMinimumHeight(_AXIS + len(lanes.rows) * _LANE)
            self.update()

    def _x(self, seconds: float) -> float:
        return _NAMES + (self.width() - _NAMES) * (seconds - self.lanes.start) / self.lanes.seconds

    def bars(self) -> list[tuple[QRectF, Span]]:
        return [
            (QRectF(left, _AXIS + row * _LANE, max(self._x(span.end) - left - 1, 1), 20), span)
            for row, lane in enumerate(self.lanes.rows)
            for span in lane.spans
            for left in [self._x(span.start)]
        ]

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        found = (span for box, span in self.bars() if event and box.contains(event.localPos()))
        span = next(found, None)
        self.setToolTip(tip(f"{span.title}: {span.outcome}. {span.reason}") if span else "")

    def draw(self, painter: QPainter) -> None:
        for row, lane in enumerate(self.lanes.rows):
            top = _AXIS + row * _LANE
            write(painter, QRectF(0, top, _NAMES - 44, 20), lane.bot, Tone.PLAIN)
            write(painter, QRectF(0, top, _NAMES - 8, 20), f"{lane.busy:.0%}", Tone.DIM, RIGHT)
            fill(painter, QRectF(_NAMES, top, self.width() - _NAMES, 20), BACKGROUND)
        font = painter.font()
        font.setPixelSize(10)
        painter.setFont(font)
        write(painter, QRectF(0, 0, _NAMES - 8, 14), "busy", Tone.DIM, RIGHT)
        for seconds in self.lanes.ticks:
            x = self._x(seconds)
            painter.setPen(colour(TRACK))
            painter.drawLine(QLineF(x, 0, x, _AXIS + len(self.lanes.rows) * _LANE - 4))
            if x + 36 < self.width():
                write(
                    painter, QRectF(x + 4, 0, 50, 14), clock(seconds * TICKS_PER_SECOND), Tone.DIM
                )
        for box, span in self.bars():
            fill(painter, box, TONES[span.outcome], 215)
            if box.width() > 40:
                write(painter, box.adjusted(4, 0, -2, 0), span.title, BACKGROUND)


class TeamPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.graph, self.lanes = GraphView(), BotLanes()
        self.goal, self.note = Text("headline", lines=1), Text(lines=2)
        self.tally, self.titles = Text(lines=1), button("Titles", "small")
        self.titles.setCheckable(True)
        self.bots, self.held = Table(100, 0), Table(0)
        self._room = _scrolled(self.graph)
        self._room.setAlignment(Qt.AlignCenter)
        tasks = Card("Task graph", self.goal, self.tally, self.note)
        tasks.body.addWidget(self._room, 1)
        for look in LOOKS:
            key = Text()
            key.put(f"■ {look} ", TONES[look])
            tasks.heading.addWidget(key)
        tasks.heading.addWidget(self.titles)
        blockers = Card("Blockers")
        blockers.body.addWidget(self.held, 1)
        bots, timelines = Card("Bots"), Card("Timelines")
        bots.body.addWidget(self.bots, 1)
        timelines.body.addWidget(_scrolled(self.lanes), 1)
        left = split(Qt.Vertical, (tasks, 590), (timelines, 180))
        right = split(Qt.Vertical, (blockers, 590), (bots, 180))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(split(Qt.Horizontal, (left, 980), (right, 360)))

    def put(self, team: TeamLink) -> None:
        state = team.state
        self.goal.put(state.goal or "No goal")
        self.tally.put(f"{tally(state)}. {omissions(state)}", Tone.DIM)
        if not team.has_coordinator:
            self.note.put("The coordinator is gone. This is the last that it told.", Tone.BAD)
        else:
            self.note.put(state.note, Tone.BAD if state.ended and not state.ok else Tone.PLAIN)
        room = None if self.titles.isChecked() else self._room.maximumViewportSize()
        self.graph.put(state.tasks, room)
        self.lanes.put(state)
        letters = max(10, (self.held.width() - 24) // self.fontMetrics().averageCharWidth())
        self.held.put(list(_blocker_rows(state, self.graph.picked, letters)))
        answers = [Row((bot, text), tone) for bot, (text, tone) in team.answers.items()]
        doings = [
            Row((bot.name, occupation(bot, state)), Tone.WARNING if bot.absent else Tone.PLAIN)
            for bot in state.bots
        ]
        self.bots.put(sorted([*doings, *answers], key=lambda row: row.tone is not Tone.BAD))


def _blocker_rows(state: TeamState, picked: str, letters: int) -> Iterator[Row]:
    """All about the picked task, or else the gravest blocker of each that is held up."""

    def wrapped(lines: Iterable[str], tone: Tone) -> list[Row]:
        return [Row((row,), tone) for line in lines for row in wrap(one_line(line), letters)]

    chosen = [task for task in state.tasks if task.id == picked]
    for label in map(label_of, chosen or held_up(state)[:_LISTED]):
        yield Row((label.title,), swatch=TONES[label.look].value)
        if chosen:
            for blocker in label.blockers or [label.caption]:
                yield from wrapped([f"• {blocker}"], Tone.PLAIN)
        yield from wrapped(label.facts if chosen else label.blockers[:1], Tone.DIM)
    if not chosen:
        hint = "Click a task for all that holds it up." if held_up(state) else "Nothing is held up."
        yield from wrapped([hint], Tone.DIM)


def _scrolled(widget: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setWidget(widget)
    if viewport := area.viewport():
        viewport.setObjectName("viewport")
    widget.setAutoFillBackground(False)
    return area

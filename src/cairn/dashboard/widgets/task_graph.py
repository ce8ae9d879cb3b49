"""A team's task graph. A click on a task picks it, and lights up what it waits for."""

from collections.abc import Sequence

from PyQt5.QtCore import QPointF, QRectF, QSize
from PyQt5.QtGui import QMouseEvent, QPainter, QPainterPath, QPen

from cairn.dashboard.rows import Tone
from cairn.dashboard.widgets.flags import Qt
from cairn.dashboard.widgets.parts import Canvas, fill, tip, write
from cairn.dashboard.widgets.theme import CARD, colour
from cairn.team.drawing.labels import Label, label_of
from cairn.team.drawing.layout import Layers
from cairn.team.state import TaskView

TONES = {
    "done": Tone.GOOD,
    "running": Tone.BUSY,
    "ready": Tone.PLAIN,
    "waiting": Tone.DIM,
    "released": Tone.DIM,
    "stuck": Tone.WARNING,
    "failed": Tone.BAD,
}
_LINE = 16


class GraphView(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.picked = ""
        """A task's id."""
        self._tasks: Sequence[TaskView] = ()
        self._labels: list[Label] = []
        self._layers = Layers(())
        self._plan = self._layers.titled()
        self._basis: object = None
        self.setMouseTracking(True)

    def put(self, tasks: Sequence[TaskView], room: QSize | None) -> None:
        """Without a `room` to fit into, it is as large as the titles need."""
        basis = [(task.id, task.after) for task in tasks], room
        if basis != self._basis:
            self._basis, self._layers = basis, (layers := Layers(tasks))
            self._plan = layers.fitted(room.width(), room.height()) if room else layers.titled()
            self.setFixedSize(int(self._plan.width), int(self._plan.height))
            self.update()
        if tasks != self._tasks:
            self._tasks, self._labels = tasks, [*map(label_of, tasks)]
            self.update()

    def box(self, index: int) -> QRectF:
        return QRectF(*self._plan.corners[index], self._plan.size.width, self._plan.size.height)

    def _index_at(self, event: QMouseEvent | None) -> int | None:
        indexes = range(len(self._tasks))
        return next((i for i in indexes if event and self.box(i).contains(event.localPos())), None)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        index = self._index_at(event)
        key = "" if index is None else self._tasks[index].id
        self.picked = "" if key == self.picked else key
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        index = self._index_at(event)
        label = None if index is None else self._labels[index]
        self.setToolTip(tip(f"{label.title}: {label.caption}") if label else "")

    def draw(self, painter: QPainter) -> None:
        picked = next((i for i, task in enumerate(self._tasks) if task.id == self.picked), None)
        lit = set() if picked is None else self._layers.upstream(picked)
        self._draw_arrows(painter, lit)
        visible = QRectF(self.visibleRegion().boundingRect())
        for index, label in enumerate(self._labels):
            if (box := self.box(index)).intersects(visible):
                fill(painter, box, CARD)
                painter.setOpacity(0.3 if lit and index not in lit else 1)
                self._draw_task(painter, box, label, index == picked)
                painter.setOpacity(1)

    def _draw_arrows(self, painter: QPainter, lit: set[int]) -> None:
        plain = colour(Tone.DIM, 40 if lit else 150 if self._plan.size.lines else 80)
        painter.setBrush(Qt.NoBrush)
        for source, target, curves in self._plan.arrows:
            blocks = target in lit and self._labels[source].look != "done"
            painter.setPen(QPen(colour(TONES[self._labels[source].look]) if blocks else plain, 1))
            path = QPainterPath()
            for start, *rest in curves:
                path.moveTo(*start)
                path.cubicTo(*(QPointF(*point) for point in rest))
            painter.drawPath(path)

    def _draw_task(self, painter: QPainter, box: QRectF, label: Label, is_picked: bool) -> None:
        tone, lines = TONES[label.look], self._plan.size.lines
        fill(painter, box, tone, 36 if lines else 110 if label.look == "waiting" else 235)
        if lines or is_picked:
            painter.setBrush(Qt.NoBrush)
            painter.setPen(QPen(colour(Tone.PLAIN if is_picked else tone), 1 + 1.5 * is_picked))
            painter.drawRoundedRect(box, 3, 3)
        top = box.center().y() - lines * _LINE / 2
        for text, ink in ((label.title, Tone.PLAIN), (label.caption, tone))[:lines]:
            write(painter, QRectF(box.left() + 6, top, box.width() - 10, _LINE), text, ink)
            top += _LINE

"""The world from above, centred on the bot."""

import math
from collections.abc import Iterable
from enum import Enum

from PyQt5.QtCore import QLineF, QPointF, QRectF
from PyQt5.QtGui import QImage, QPainter, QPen, QPolygonF, QWheelEvent
from PyQt5.QtWidgets import QSizePolicy

from cairn.dashboard import scene
from cairn.dashboard.rows import Tone, one_line
from cairn.dashboard.scene import Kind, Marker, Point
from cairn.dashboard.state import BotState
from cairn.dashboard.widgets.flags import Qt
from cairn.dashboard.widgets.parts import Canvas, fill, write
from cairn.dashboard.widgets.theme import BACKGROUND, colour
from cairn.world.atlas import Area, Atlas, is_underground

ZOOMS = (3, 4, 6, 8, 12, 16, 24, 32)
"""Pixels to a block."""
PATH = "#35d6ff"
TARGET = "#ffe14d"
DIG = "#ff9d3d"
TRAIL = "#ffffff"

_GRID_FROM = 12
_EDGE = "#0b0d11"
_ARROW = ((0, 11), (7.5, -8), (0, -4), (-7.5, -8))
_RADIUS = {Kind.THREAT: 5.5, Kind.PLAYER: 5.5, Kind.ANIMAL: 3.5, Kind.DROP: 2.5}
_LEGEND = (
    ("path", PATH),
    ("target", TARGET),
    ("to dig", DIG),
    ("threat", Kind.THREAT.value),
    ("animal", Kind.ANIMAL.value),
    ("drop", Kind.DROP.value),
)


class Layer(Enum):
    AUTO = "Auto"
    SURFACE = "Surface"
    SLICE = "Slice"


class MapView(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.layer = Layer.AUTO
        self.level: int | None = None
        """The level of the slice that it shows, if it shows one."""
        self._zooms = {False: ZOOMS.index(8), True: ZOOMS.index(12)}
        self._state = BotState()
        self._atlas = Atlas()
        self._world: object = None
        self._pictured: object = None
        self._image = QImage()
        self._notice = ""
        self.setMinimumSize(240, 160)
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)

    @property
    def _scale(self) -> int:
        return ZOOMS[self._zooms[self.level is not None]]

    def zoom(self, steps: int) -> None:
        """The surface and the slice each keep their own."""
        key = self.level is not None
        self._zooms[key] = min(max(self._zooms[key] + steps, 0), len(ZOOMS) - 1)
        self.update()

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event is not None and (turn := event.angleDelta().y()):
            self.zoom(1 if turn > 0 else -1)

    def put(self, state: BotState, notice: str) -> None:
        """`notice` stands in for the map while there is none."""
        self._state, self._notice, self.level = state, notice, None
        if view := state.view:
            feet = view.percept.body.block
            is_below = self.layer is Layer.AUTO and is_underground(view.map, feet)
            if is_below or self.layer is Layer.SLICE:
                self.level = feet[1]
        self.update()

    def place(self, point: Point) -> QPointF:
        x, _, z = self._state.percept.body.position
        across, down = (point[0] - x) * self._scale, (point[1] - z) * self._scale
        return QPointF(self.width() / 2 + across, self.height() / 2 + down)

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), colour(BACKGROUND))
        state = self._state
        if (view := state.view) is None:
            write(painter, QRectF(self.rect()), self._notice, Tone.DIM, Qt.AlignCenter)
            return
        self._draw_blocks(painter)
        for trail in scene.trails(state):
            painter.setPen(_pen(TRAIL, 2, 130))
            painter.drawPolyline(self._line(trail))
        self._draw_squares(painter, scene.digs(state), DIG, 0)
        for pen in (_pen(_EDGE, 5.5, 150), _pen(PATH, 3)):
            painter.setPen(pen)
            painter.drawPolyline(self._line(scene.path(state)))
        self._draw_squares(painter, scene.targets(state), TARGET, 2)
        reach = math.hypot(self.width(), self.height()) / self._scale
        for marker in scene.markers(view, reach, self.level is not None):
            self._draw_marker(painter, marker)
        self._draw_bot(painter)
        self._draw_legend(painter)

    def _draw_blocks(self, painter: QPainter) -> None:
        sketch, scale = self._state.sketch, self._scale
        if (world := (sketch, sketch.session)) != self._world:
            self._world, self._atlas = world, Atlas()
        x, _, z = self._state.percept.body.block
        across, down = self.width() // (2 * scale) + 2, self.height() // (2 * scale) + 2
        area = Area(x - across, z - down, 2 * across + 1, 2 * down + 1)
        if (wanted := (world, sketch.revision, area, self.level)) != self._pictured:
            self._pictured = wanted
            pixels = self._atlas.picture(sketch.voxels, area, self.level).tobytes()
            self._image = QImage(pixels, area.width, area.length, QImage.Format_RGBA8888).copy()
        corner = self.place((area.x, area.z)).toPoint()
        box = QRectF(corner.x(), corner.y(), area.width * scale, area.length * scale)
        painter.drawImage(box, self._image)
        if scale >= _GRID_FROM:
            line = colour(_EDGE, 45)
            for left in range(corner.x(), self.width(), scale):
                painter.fillRect(left, 0, 1, self.height(), line)
            for top in range(corner.y(), self.height(), scale):
                painter.fillRect(0, top, self.width(), 1, line)

    def _line(self, points: Iterable[Point]) -> QPolygonF:
        return QPolygonF(list(map(self.place, points)))

    def _draw_squares(
        self, painter: QPainter, blocks: Iterable[Point], paint: str, margin: int
    ) -> None:
        painter.setBrush(colour(paint, 60))
        painter.setPen(_pen(paint, 2))
        for x, z in blocks:
            box = QRectF(self.place((x, z)), self.place((x + 1, z + 1)))
            painter.drawRect(box.adjusted(-margin, -margin, margin, margin))

    def _draw_marker(self, painter: QPainter, marker: Marker) -> None:
        at, radius = self.place(marker.at), _RADIUS[marker.kind]
        if marker.kind is Kind.THREAT:
            painter.setPen(Qt.NoPen)
            painter.setBrush(colour(marker.kind.value, 70))
            painter.drawEllipse(at, 2.2 * radius, 2.2 * radius)
        painter.setPen(_pen(_EDGE, 1.3))
        painter.setBrush(colour(marker.kind.value))
        painter.drawEllipse(at, radius, radius)
        if marker.label:
            width = min(painter.fontMetrics().horizontalAdvance(one_line(marker.label)) + 12, 160)
            box = QRectF(at.x() - width / 2, at.y() - 30, width, 17)
            fill(painter, box, _EDGE, 190)
            write(painter, box.adjusted(5, 0, 0, 0), marker.label, Tone.PLAIN)

    def _draw_bot(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(self.width() / 2, self.height() / 2)
        # A yaw of 0 faces south, which is down, and it turns clockwise.
        painter.rotate(self._state.percept.body.yaw)
        painter.setPen(_pen(_EDGE, 1.8))
        painter.setBrush(colour("white"))
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in _ARROW]))
        painter.restore()

    def _draw_legend(self, painter: QPainter) -> None:
        top, width = self.height() - 24, self.width()
        painter.fillRect(QRectF(0, top, width, 24), colour(_EDGE, 200))
        blocks = 16 if self._scale <= 8 else 4
        start = width - 10 - blocks * self._scale
        painter.setPen(_pen(Tone.PLAIN.value, 2))
        painter.drawLine(QLineF(start, top + 12, width - 10, top + 12))
        write(painter, QRectF(start - 66, top, 66, 24), f"{blocks:2} blocks", Tone.PLAIN)
        left = 10
        for name, paint in _LEGEND:
            length = painter.fontMetrics().horizontalAdvance(name) + 28
            if left + length < start - 66:
                fill(painter, QRectF(left, top + 8, 9, 9), paint)
                write(painter, QRectF(left + 14, top, length, 24), name, Tone.PLAIN)
            left += length


def _pen(paint: str, width: float, alpha: int = 255) -> QPen:
    return QPen(colour(paint, alpha), width, Qt.SolidLine, Qt.RoundCap, Qt.RoundJoin)

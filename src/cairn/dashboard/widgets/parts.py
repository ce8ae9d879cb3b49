"""The few widgets that the panels are made of. None of them takes text for markup."""

import html
from collections.abc import Sequence
from typing import Any

from PyQt5.QtCore import QAbstractTableModel, QModelIndex, QRectF, QSize
from PyQt5.QtGui import QPainter, QPaintEvent
from PyQt5.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from cairn.dashboard.rows import Row, Tone, one_line
from cairn.dashboard.widgets.flags import Qt
from cairn.dashboard.widgets.theme import TRACK, colour

LEFT = Qt.AlignLeft | Qt.AlignVCenter
RIGHT = Qt.AlignRight | Qt.AlignVCenter
GAP = 8
_ROOT = QModelIndex()


def tip(text: str) -> str:
    """A tooltip cannot be told to be plain."""
    return f"<p>{html.escape(text)}</p>" if text else ""


class Text(QLabel):
    """With `lines`, it wraps to at most so many and never widens its panel."""

    def __init__(self, name: str = "", lines: int = 0, text: str = "") -> None:
        super().__init__()
        self.setObjectName(name)
        self.setTextFormat(Qt.PlainText)
        self.setText(text)
        self._lines = lines
        self._tone: Tone | None = None
        if lines:
            self.setWordWrap(lines > 1)
            self.setAlignment(Qt.AlignTop if lines > 1 else LEFT)
            self.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Preferred)

    def put(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        text = one_line(text)
        if tone is not self._tone:
            self._tone = tone
            self.setStyleSheet(f"QLabel {{ color: {tone.value}; }}")
        if text != self.text():
            self.setText(text)
            self.setToolTip(tip(text))
        if self._lines > 1:
            most = self._lines * self.fontMetrics().lineSpacing() + 2
            self.setFixedHeight(min(self._wrapped_height(), most) if text else 0)

    def _wrapped_height(self) -> int:
        flags = Qt.TextWordWrap
        return self.fontMetrics().boundingRect(0, 0, self.width(), 0, flags, self.text()).height()


class Card(QFrame):
    def __init__(self, title: str, *contents: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.heading = QHBoxLayout()
        self.heading.addWidget(Text("title", text=title.upper()))
        self.heading.addStretch()
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(12, 9, 12, 10)
        self.body.setSpacing(6)
        self.body.addLayout(self.heading)
        for widget in contents:
            self.body.addWidget(widget)


def button(text: str, name: str = "") -> QPushButton:
    """It takes no focus, so that no stray key presses it."""
    made = QPushButton(text)
    made.setObjectName(name)
    made.setFocusPolicy(Qt.NoFocus)
    return made


def split(orientation: Any, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation)
    splitter.setHandleWidth(GAP)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([size for _, size in parts])
    return splitter


class Canvas(QWidget):
    def paintEvent(self, _: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.Antialiasing)
            self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError


def fill(painter: QPainter, box: QRectF, name: str | Tone, alpha: int = 255) -> None:
    painter.setPen(Qt.NoPen)
    painter.setBrush(colour(name, alpha))
    painter.drawRoundedRect(box, 3, 3)


def write(painter: QPainter, box: QRectF, text: str, name: str | Tone, align: int = LEFT) -> None:
    painter.setPen(colour(name))
    metrics = painter.fontMetrics()
    fitted = metrics.elidedText(one_line(text), Qt.ElideRight, int(box.width()))
    painter.drawText(box, int(align), fitted)


class Meter(Canvas):
    def __init__(self, paint: str) -> None:
        super().__init__()
        self.reading = ("", 0.0, "")
        self._paint = paint
        self.setFixedHeight(26)

    def put(self, label: str, share: float, figure: str) -> None:
        if (label, share, figure) != self.reading:
            self.reading = label, share, figure
            self.update()

    def draw(self, painter: QPainter) -> None:
        label, share, figure = self.reading
        width = self.width()
        taken = painter.fontMetrics().horizontalAdvance(figure) + 8
        write(painter, QRectF(0, 0, width - taken, 17), label, Tone.DIM)
        write(painter, QRectF(0, 0, width, 17), figure, Tone.PLAIN, RIGHT)
        fill(painter, QRectF(0, 19, width, 6), TRACK)
        fill(painter, QRectF(0, 19, width * min(max(share, 0), 1), 6), self._paint)


class _RowModel(QAbstractTableModel):
    def __init__(self, columns: int, figures: int | None) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self._columns, self._figures = columns, figures

    def rowCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: QModelIndex = _ROOT) -> int:
        return self._columns

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> object:
        row, column = self.rows[index.row()], index.column()
        match role:
            case Qt.DisplayRole:
                return one_line(row.cells[column])
            case Qt.ToolTipRole:
                return tip(one_line(row.cells[column]))
            case Qt.ForegroundRole:
                return colour(row.tone)
            case Qt.DecorationRole if row.swatch and column == 0:
                return colour(row.swatch)
            case Qt.TextAlignmentRole if column == self._figures:
                return int(RIGHT)
        return None


class Table(QTreeView):
    """`widths` are in pixels; the column of width 0 takes what is left."""

    def __init__(self, *widths: int, figures: int | None = None) -> None:
        super().__init__()
        self._model = _RowModel(len(widths), figures)
        self.setModel(self._model)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setIconSize(QSize(11, 11))
        self.setSelectionMode(QTreeView.NoSelection)
        self.setFocusPolicy(Qt.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.setMinimumHeight(20)
        self.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Ignored)
        header = QHeaderView(Qt.Horizontal)
        self.setHeader(header)
        header.hide()
        header.setMinimumSectionSize(1)
        for column, width in enumerate(widths):
            header.setSectionResizeMode(column, QHeaderView.Fixed if width else QHeaderView.Stretch)
            header.resizeSection(column, width)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def put(self, rows: Sequence[Row]) -> None:
        if rows != self._model.rows:
            self._model.layoutAboutToBeChanged.emit()
            self._model.rows = rows
            self._model.layoutChanged.emit()

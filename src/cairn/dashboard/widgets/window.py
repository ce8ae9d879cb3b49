"""The whole dashboard as one widget, for rqt or for a window of its own."""

from PyQt5.QtCore import QTimer
from PyQt5.QtWidgets import QFrame, QVBoxLayout, QWidget

from cairn.dashboard.feed import Feed
from cairn.dashboard.widgets import panels
from cairn.dashboard.widgets.controls import GoalBox, Header, Transport
from cairn.dashboard.widgets.flags import Qt
from cairn.dashboard.widgets.parts import GAP, split
from cairn.dashboard.widgets.team_page import TeamPage
from cairn.dashboard.widgets.theme import STYLE

_PUMP_MILLISECONDS = 50
_REFRESH_MILLISECONDS = 200


class Dashboard(QFrame):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        self.setObjectName("dashboard")
        self.setWindowTitle("Cairn")
        self.setStyleSheet(STYLE)
        self.header, self.goal_box, self.transport = Header(feed), GoalBox(feed), Transport(feed)
        self.vitals, self.reflex, self.goal = panels.Vitals(), panels.Reflex(), panels.Goal()
        self.map, self.history = panels.Map(), panels.History()
        self.inventory, self.latency = panels.Inventory(), panels.Latency()
        self.spend, self.team = panels.Spend(), TeamPage()
        self._lay_out()
        self._timers = QTimer(self), QTimer(self)
        pumping, refreshing = self._timers
        pumping.timeout.connect(feed.pump)
        pumping.start(_PUMP_MILLISECONDS)
        refreshing.timeout.connect(self.refresh)
        refreshing.start(_REFRESH_MILLISECONDS)
        self.refresh()

    def _lay_out(self) -> None:
        left = _column(self.goal, self.reflex, self.goal, self.goal_box)
        right = _column(self.inventory, self.vitals, self.inventory, self.latency, self.spend)
        upper = split(Qt.Horizontal, (left, 300), (self.map, 740))
        main = split(Qt.Vertical, (upper, 540), (self.history, 235))
        self._bot_page = split(Qt.Horizontal, (main, 1050), (right, 290))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 10, 10, 10)
        layout.setSpacing(GAP)
        for widget in (self.header, self._bot_page, self.team, self.transport):
            layout.addWidget(widget, widget in (self._bot_page, self.team))

    def refresh(self) -> None:
        feed = self.feed
        self.map.notice = (
            f"Waiting for /{feed.chosen}…"
            if feed.chosen
            else "No bot yet. Start one with `cairn run` or `cairn replay`."
        )
        for control in (self.header, self.goal_box, self.transport):
            control.refresh()
        team = self.header.shown_team
        self._bot_page.setVisible(team is None)
        self.team.setVisible(team is not None)
        if team is not None:
            self.team.put(team)
            return
        for panel in self.findChildren(panels.Panel):
            panel.put(feed.state)

    def shut_down(self) -> None:
        for timer in self._timers:
            timer.stop()
        self.feed.close()


def _column(growing: QWidget, *cards: QWidget) -> QWidget:
    column = QWidget()
    column.setMinimumWidth(220)
    layout = QVBoxLayout(column)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP)
    for card in cards:
        layout.addWidget(card, card is growing)
    return column

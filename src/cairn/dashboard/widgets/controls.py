"""The parts that act: the choice of bot, the emergency stop, the goal box, a replay's controls."""

from PyQt5.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSlider, QWidget

from cairn.dashboard import readings
from cairn.dashboard.feed import Feed
from cairn.dashboard.rows import Tone, clock
from cairn.dashboard.team_link import TeamLink
from cairn.dashboard.widgets.flags import Qt
from cairn.dashboard.widgets.parts import Card, Text, button
from cairn.game.geometry import TICKS_PER_SECOND

_SLOWEST, _FASTEST = 0.125, 32.0


class Header(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self._listed: list[str] = []
        self.bots = QComboBox()
        self.bots.setMinimumWidth(130)
        self.bots.setSizeAdjustPolicy(QComboBox.AdjustToContents)
        self.bots.activated.connect(self._choose)
        self.team = button("Team")
        self.team.setCheckable(True)
        self.team.setChecked("/" not in feed.chosen)
        self.connection, self.whereabouts = Text("badge"), Text(lines=1)
        # Two buttons, so that a double click on the stop does not release it.
        self.release, self.stop = button("Release"), button("EMERGENCY STOP", "stop")
        self.release.clicked.connect(lambda: self._set_stopped(False))
        self.stop.clicked.connect(lambda: self._set_stopped(True))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(14)
        readouts = self.connection, self.whereabouts
        for widget in (self.team, self.bots, *readouts, self.release, self.stop):
            row.addWidget(widget, widget is self.whereabouts)

    @property
    def shown_team(self) -> TeamLink | None:
        return self._feed.team if self.team.isChecked() else None

    def _choose(self, index: int) -> None:
        self._feed.choose(self._listed[index])
        self.team.setChecked(False)

    def _set_stopped(self, stopped: bool) -> None:
        if (link := self.shown_team or self._feed.link) is not None:
            link.set_stopped(stopped)

    def refresh(self) -> None:
        feed, state = self._feed, self._feed.state
        listed = sorted({*feed.bots, feed.chosen} - {""})
        if listed != self._listed:
            self._listed = listed
            self.bots.hidePopup()
            self.bots.clear()
            self.bots.addItems([f"/{name}" for name in listed])
        if feed.chosen:
            self.bots.setCurrentIndex(listed.index(feed.chosen))
        word, tone = readings.connection(state)
        self.connection.put(f"● {word}", tone)
        self.whereabouts.put(readings.whereabouts(state))
        team = self.shown_team
        self.team.setVisible(feed.team is not None)
        self.stop.setText("EMERGENCY STOP, ALL BOTS" if team else "EMERGENCY STOP")
        self.stop.setEnabled(team.can_stop if team else state.can_stop)
        self.release.setText("Release all" if team else "Release")
        is_stopped = state.can_stop and state.safety.stopped
        self.release.setVisible(is_stopped or bool(team and team.is_stopped))


class GoalBox(Card):
    def __init__(self, feed: Feed) -> None:
        self.words, self.answer = QLineEdit(), Text(lines=3)
        super().__init__("New goal", self.words, self.answer)
        self._feed = feed
        self.words.setPlaceholderText("gather 10 oak logs")
        self.words.returnPressed.connect(self._send)

    def _send(self) -> None:
        link, words = self._feed.link, self.words.text().strip()
        if words and link is not None and link.state.takes_goals:
            link.send_goal(words)
            self.words.clear()

    def refresh(self) -> None:
        state = self._feed.state
        self.setVisible(state.playback is None)
        self.words.setEnabled(state.takes_goals)
        self.answer.put(*state.answer)


class Transport(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.pause, self.time = button("Pause"), Text()
        self.pause.setFixedWidth(70)
        self.pause.clicked.connect(self._toggle)
        self.position = QSlider(Qt.Horizontal)
        self.position.setTracking(False)
        self.position.setSingleStep(TICKS_PER_SECOND)
        self.position.setPageStep(10 * TICKS_PER_SECOND)
        self.position.valueChanged.connect(
            lambda at: self._steer("position", at / TICKS_PER_SECOND)
        )
        self.slower, self.rate, self.faster = button("Slower"), Text(), button("Faster")
        self.slower.clicked.connect(lambda: self._change_rate(0.5))
        self.faster.clicked.connect(lambda: self._change_rate(2.0))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(10)
        for widget in (self.pause, self.position, self.time, self.slower, self.rate, self.faster):
            row.addWidget(widget, widget is self.position)

    def _steer(self, name: str, value: float | bool) -> None:
        if self._feed.link is not None:
            self._feed.link.steer(name, value)

    def _toggle(self) -> None:
        if playback := self._feed.state.playback:
            self._steer("paused", not playback.paused)

    def _change_rate(self, factor: float) -> None:
        if playback := self._feed.state.playback:
            self._steer("rate", min(max(playback.rate * factor, _SLOWEST), _FASTEST))

    def refresh(self) -> None:
        playback = self._feed.state.playback
        self.setVisible(playback is not None)
        if playback is None:
            return
        self.pause.setText("Play" if playback.paused else "Pause")
        self.rate.put(f"{playback.rate:g}\N{MULTIPLICATION SIGN}")
        end = round(playback.duration * TICKS_PER_SECOND)
        if not self.position.isSliderDown():
            self.position.blockSignals(True)
            self.position.setMaximum(end)
            self.position.setValue(round(playback.position * TICKS_PER_SECOND))
            self.position.blockSignals(False)
        self.time.put(f"{clock(self.position.sliderPosition())} / {clock(end)}", Tone.DIM)

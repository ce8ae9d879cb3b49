from itertools import product
from types import SimpleNamespace
from unittest.mock import Mock, call

import pytest
from PyQt5.QtCore import Qt
from PyQt5.QtGui import QTextDocumentFragment
from PyQt5.QtTest import QTest
from PyQt5.QtWidgets import QLabel

from cairn.dashboard.scene import Kind
from cairn.dashboard.state import BotState, Playback
from cairn.dashboard.widgets.map_view import PATH, TARGET, Layer
from cairn.dashboard.widgets.parts import Table
from cairn.dashboard.widgets.window import Dashboard
from cairn.vocabulary.events import Event, EventKind
from cairn.vocabulary.missions import Status
from cairn.vocabulary.plans import Exchange
from cairn.world.control import Journey, SafetyStatus
from cairn.world.percept import ChatLine
from support.glimpses import flat_chunks, mobs, percept, placing

MARKUP = '<h1>Big</h1> <img src="x.png"> &amp;'


@pytest.fixture
def window(application):
    state = BotState()
    state.is_silent, state.takes_goals, state.can_stop = False, True, True
    feed = Mock(
        bots=["cairn", "cairn_2"], chosen="cairn", state=state, link=Mock(state=state), team=None
    )
    dashboard = Dashboard(feed)
    dashboard.resize(1280, 800)
    dashboard.show()

    def hear(*news):
        for each in news:
            state.hear(each)
        dashboard.refresh()
        application.processEvents()

    yield SimpleNamespace(**vars(dashboard), widget=dashboard, state=state, hear=hear)
    dashboard.shut_down()
    dashboard.close()


def colour_at(window, x, z):
    view = window.map.view
    return view.grab().toImage().pixelColor(view.place((x, z)).toPoint())


def test_the_panels_show_the_bot(window):
    status = Status(goal="get wood", step="collect", done=3, total=4, waiting=("sleep",))
    window.hear(percept(1), status, SafetyStatus(True, "flee", "a creeper"))
    assert window.vitals.health.reading == ("Health", 1, "20 / 20")
    assert (window.reflex.headline.text(), window.reflex.detail.text()) == ("Flee", "a creeper")
    assert window.goal.progress.reading == ("", 0.75, "3 / 4")
    assert [row.cells for row in window.goal.queue.rows] == [("1", "sleep")]
    window.hear(Status(plan=("a", "b", "c"), plan_done=1))
    assert [row.cells for row in window.goal.plan.rows] == [("✓", "a"), ("▶", "b"), ("·", "c")]


def test_the_map_puts_blocks_path_target_and_threat_in_their_places(window):
    route = Journey(1, (0.5, -60, 0.5, 0.5, -60, -9.5), (0, -60, -12))
    lava = percept(2, map=placing("lava", (-7, -61, 5)), entities=mobs(zombie=(8, 6)))
    window.hear(percept(1, map=flat_chunks()), lava, route)
    grass, molten = colour_at(window, -5.5, 5.5), colour_at(window, -6.5, 5.5)
    assert grass.green() > grass.red() and molten.red() > 2 * molten.green()
    assert colour_at(window, 0.5, -6).name() == PATH
    assert colour_at(window, -0.3, -11.5).name() == TARGET
    assert colour_at(window, 8, 6).name() == Kind.THREAT.value


def test_under_a_roof_of_rock_the_map_is_a_slice(window):
    roof = placing("stone", *product(range(-8, 9), range(-58, -53), range(-8, 9)))
    window.hear(percept(1, map=flat_chunks()), percept(2, map=roof))
    floor = colour_at(window, 4.5, 4.5)
    assert window.map.aside.text() == "slice at y = -60" and floor.green() > floor.red()
    window.map.layers[Layer.SURFACE].click()
    window.hear()
    rock = colour_at(window, 4.5, 4.5)
    assert window.map.view.level is None and rock.green() == rock.red()


@pytest.mark.parametrize(
    "text", [MARKUP, "W" * 5000, "line\n" * 500 + "\N{RIGHT-TO-LEFT OVERRIDE}"]
)
def test_others_words_stay_text_and_leave_the_layout_alone(window, text):
    window.hear(percept(1, map=flat_chunks()))
    size, width = window.widget.size(), window.map.width()
    window.state.answer = text, window.state.answer[1]
    window.hear(
        percept(2, name=text, chat=(ChatLine(text, text),), entities=mobs(text, player=(3, 3))),
        Status(goal=text, step=text, note=text, waiting=(text,), plan=(text,), llm_calls=1),
        SafetyStatus(True, text, text),
        Exchange(model=text, fault=text),
        Event(1, EventKind.SKILL, text, text),
    )
    window.widget.grab()
    assert (window.widget.size(), window.map.width()) == (size, width)
    labels = window.widget.findChildren(QLabel)
    assert {label.textFormat() for label in labels} == {Qt.PlainText}
    shown = [(label.text(), label.toolTip()) for label in labels if label.toolTip()]
    for table in window.widget.findChildren(Table):
        model = table.model()
        cells = product(range(model.rowCount()), range(model.columnCount()))
        indices = [model.index(*cell) for cell in cells]
        shown += [(each.data(), each.data(Qt.ToolTipRole)) for each in indices]
    assert sum(text[:4] in words for words, _ in shown) >= 10
    for words, tip in shown:
        assert words.isprintable()
        assert QTextDocumentFragment.fromHtml(tip).toPlainText().split() == words.split()


def test_a_double_click_on_the_stop_does_not_release_it(window):
    header = window.header
    assert not header.release.isVisible()
    place = header.stop.geometry()
    header.stop.click()
    window.hear(SafetyStatus(stopped=True))
    assert header.stop.geometry() == place and header.release.isVisible()
    header.stop.click()
    header.release.click()
    assert window.feed.link.set_stopped.mock_calls == [call(True), call(True), call(False)]


def test_the_box_sends_goals_but_no_blank(window):
    for words in ("  ", " come here "):
        QTest.keyClicks(window.goal_box.words, words)
        QTest.keyClick(window.goal_box.words, Qt.Key_Return)
    assert window.feed.link.send_goal.mock_calls == [call("come here")]
    assert window.goal_box.words.text() == ""


def test_another_bot_can_be_picked(window):
    QTest.keyClick(window.header.bots, Qt.Key_Down)
    assert window.feed.choose.mock_calls == [call("cairn_2")]


def test_a_replay_is_steered_and_takes_no_orders(window):
    window.state.playback, window.state.can_stop = Playback(30, 90, 2.0), False
    window.hear()
    transport = window.transport
    assert transport.isVisible() and transport.time.text() == "0:30 / 1:30"
    assert not window.goal_box.isVisible() and not window.header.stop.isEnabled()
    transport.pause.click()
    transport.slower.click()
    QTest.keyClick(transport.position, Qt.Key_PageUp)
    steered = [call("paused", True), call("rate", 1.0), call("position", 40.0)]
    assert window.feed.link.steer.mock_calls == steered

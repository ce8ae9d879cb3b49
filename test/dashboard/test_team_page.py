from dataclasses import replace
from unittest.mock import Mock

from PyQt5.QtCore import QPoint, Qt
from PyQt5.QtTest import QTest

from cairn.dashboard.state import BotState
from cairn.dashboard.widgets.window import Dashboard
from cairn.team.overview import overview
from cairn.team.state import TeamState
from support.graphs import graph_of, play, task


def test_the_team_page_shows_blockers_and_timelines_and_stops_everyone(application):
    team = Mock(state=TeamState(), answers={}, is_stopped=False, can_stop=True)
    feed = Mock(bots=["cairn/ann"], chosen="cairn", state=BotState(), team=team)
    window = Dashboard(feed)
    feed.chosen = "cairn/ann"
    window.resize(1280, 800)
    window.show()
    window.grab()
    graph = graph_of(task("a"), task("b", "a"), task("c", "b"), task("d"))
    workers = play(graph, ["Ann", "Bob"], 9, failing=["a"])
    team.state = replace(overview(graph, workers), goal="<b>cake")
    window.refresh()
    page = window.team
    assert page.isVisible() and page.goal.text() == "<b>cake"
    assert sorted(span.outcome for _, span in page.lanes.bars()) == ["done", *["failed"] * 3]

    QTest.mouseClick(page.graph, Qt.LeftButton, pos=page.graph.box(2).center().toPoint())
    window.refresh()
    assert "through 'B', waits for 'A', which has failed" in " ".join(
        row.cells[0] for row in page.held.rows
    )
    picture = page.graph.grab().toImage()
    failed = picture.pixelColor(page.graph.box(0).topRight().toPoint() + QPoint(-4, 4))
    assert failed.red() > failed.green()

    QTest.mouseClick(window.header.stop, Qt.LeftButton)
    team.set_stopped.assert_called_once_with(True)
    feed.link.set_stopped.assert_not_called()
    QTest.mouseClick(window.header.team, Qt.LeftButton)
    window.refresh()
    assert window.map.isVisible() and not page.isVisible()
    window.shut_down()
    window.close()

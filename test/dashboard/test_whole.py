"""The window on a real bot, and then on the replay of what it did."""

import subprocess
import time
from pathlib import Path

import pytest
from PyQt5.QtCore import QCoreApplication, Qt
from PyQt5.QtTest import QTest

from cairn.client.listener import own_context
from cairn.dashboard.feed import Feed
from cairn.dashboard.widgets.window import Dashboard
from cairn.recording.bag import Bag
from cairn.world.percept import Percept
from support.stack import CAIRN, stack

pytestmark = pytest.mark.xdist_group("stack")


@pytest.fixture
def window(application):
    context = own_context()
    made = Dashboard(Feed(context, "nobody"))
    yield made
    made.shut_down()
    context.shutdown()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
        QCoreApplication.processEvents()


def test_a_bot_is_commanded_and_stopped_and_its_replay_is_wound(window, tmp_path):
    feed, header, box = window.feed, window.header, window.goal_box
    bag, config = str(tmp_path / "bag"), tmp_path / "near.yaml"
    config.write_text("link: {view_distance: 2}")
    with stack("--world", "flat", "--config", str(config), "--record", bag) as live:
        feed.choose(live.bot.namespace)
        until(lambda: box.words.isEnabled() and header.stop.isEnabled())
        until(lambda: feed.state.sketch.voxels.is_loaded(0, 0))
        QTest.keyClicks(box.words, "!goto 6 -60 0\r")
        until(lambda: "arrived" in box.answer.text())
        header.stop.click()
        live.until(lambda: live.bot.status.paused)
        until(lambda: not header.release.isHidden())
        header.release.click()
        until(lambda: window.reflex.headline.text() == "All clear")
        assert header.connection.text() == "● LIVE"
        assert "goal met" in [row.cells[1] for row in window.history.table.rows]

    with Bag(Path(bag)) as recorded:
        joined = next(each.seconds for each in recorded.read(Percept) if each.value.in_world)
    command = [*CAIRN, "replay", bag, "--paused", "--stay", "--seek", str(joined + 0.01)]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as replay:
        try:
            until(lambda: not window.transport.isHidden() and feed.state.percept.tick)
            until(lambda: feed.state.percept.in_world and feed.state.percept.body.position[0] < 4)
            assert not header.stop.isEnabled() and box.isHidden()
            QTest.keyClick(window.transport.position, Qt.Key_End)
            until(lambda: feed.state.percept.body.position[0] > 4)
            until(lambda: feed.state.sketch.wanted() is None)
            assert feed.state.sketch.voxels.is_loaded(0, 0)
        finally:
            replay.terminate()

"""`cairn status`, `cairn stop` and the standard topics, on a running bot."""

import json

import pytest
from nav_msgs.msg import OccupancyGrid, Odometry

from cairn.cli import attaching
from cairn.cli.main import main
from cairn.config.sim import SimConfig
from cairn.sim.simulator import Simulator
from cairn.vocabulary.codes import Code
from support.stack import stack

pytestmark = pytest.mark.xdist_group("stack")


@pytest.fixture(scope="module")
def rig():
    config = SimConfig(world="flat", start=(3.5, -60, 7.5), spawning=False, view_distance=2)
    with Simulator(config) as server, stack("--server", f"127.0.0.1:{server.port}") as running:
        yield running


@pytest.fixture
def cairn(rig, capsys):
    def call(*arguments):
        assert main([*arguments, "--namespace", rig.bot.namespace]) == 0
        return capsys.readouterr().out

    return call


def test_the_standard_topics_show_the_bot(rig):
    poses, grids, node = [], [], rig.bot.node
    listeners = [
        node.create_subscription(Odometry, "odom", poses.append, 1),
        node.create_subscription(OccupancyGrid, "map", grids.append, 1),
    ]
    rig.until(lambda: poses and grids)
    position = poses[-1].pose.pose.position
    assert (position.x, position.y, position.z) == (3.5, -7.5, -60)
    assert grids[-1].data[len(grids[-1].data) // 2] == 0
    for listener in listeners:
        node.destroy_subscription(listener)


def test_status_shows_the_goal_and_stop_drops_it(rig, cairn):
    sent = rig.bot.send("!goto 500 -60 7")
    rig.until(lambda: rig.bot.status.step)
    assert "Goal      !goto 500 -60 7\n" in cairn("status")
    cairn("stop")
    assert rig.until(lambda: sent.result).code == Code.CANCELLED
    rig.until(lambda: not rig.bot.status.goal)
    status = json.loads(cairn("status", "--json"))
    assert (status["goal"], status["health"], status["inventory"]) == ("", 20, {})


def test_the_emergency_stop_is_held_and_released(rig, cairn):
    assert "--release" in cairn("stop", "--emergency")
    rig.until(lambda: "emergency stop" in rig.bot.status.paused)
    cairn("stop", "--release")
    rig.until(lambda: not rig.bot.status.paused)


def test_a_wrong_namespace_is_told_the_right_one(rig, capsys, monkeypatch):
    monkeypatch.setattr(attaching, "_GLANCE_SECONDS", 0)
    assert main(["status", "--namespace", "nobody_here"]) == 2
    assert rig.bot.namespace in capsys.readouterr().err


def test_stop_can_end_the_run(rig, cairn):
    cairn("stop", "--logout")
    assert rig.process.wait(30) == 0

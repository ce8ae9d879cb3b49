"""The standard topics, from a host that is given its Percepts by the test."""

import math
import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from nav_msgs.msg import OccupancyGrid, Odometry, Path
from std_msgs.msg import Float32, Header

from cairn import msg
from cairn.client.bot import Bot
from cairn.game.geometry import view_direction
from cairn.nodes import names
from cairn.nodes.views import diagnostics, frames, host, scenery
from cairn.nodes.wire import to_message
from cairn.vocabulary.missions import Status
from cairn.world.control import Journey, SafetyStatus
from cairn.world.percept import BodyState, Entities, Percept, Realm
from cairn.world.view import View
from support.arena import VERSION, Arena
from support.stack import fresh_namespace

HEADER = Header()
ACTIVE = SafetyStatus(active=True)


def percept(tick=1, position=(0.5, -60, 0.5), **body):
    body = BodyState(position=position, **body)
    return Percept(1, tick, in_world=True, realm=Realm(VERSION), body=body, name="Cairn")


def xyz(point):
    return point.x, point.y, point.z


def heading(pose):
    return 2 * math.atan2(pose.orientation.z, pose.orientation.w)


@pytest.fixture
def view():
    arena = Arena(chunks=1)
    for y in (-60, -59):
        arena.map.set_block(3, y, -5, arena.game.blocks.state("red_wool"))
    return View(arena.game, percept(), arena.map)


@pytest.mark.parametrize("yaw", [0, 90, -135, 400])
def test_walking_where_it_looks_is_forward_in_ros_terms(yaw):
    east, _, south = view_direction(yaw, 0)
    here = (10 + 0.2 * east, 64.1, 20 + 0.2 * south)
    before = percept(1, (10, 64, 20), yaw=yaw + 1)
    odometry = frames.odometry(HEADER, "base", before, percept(2, here, yaw=yaw))
    assert xyz(odometry.pose.pose.position) == (here[0], -here[2], 64.1)
    facing = heading(odometry.pose.pose)
    assert (math.cos(facing), math.sin(facing)) == pytest.approx((east, -south))
    assert xyz(odometry.twist.twist.linear) == pytest.approx((4, 0, 2))
    assert odometry.twist.twist.angular.z == pytest.approx(math.radians(20))


def test_a_teleport_is_no_speed():
    odometry = frames.odometry(HEADER, "base", percept(), percept(2, (900, 9, 9), teleports=1))
    assert xyz(odometry.twist.twist.linear) == (0, 0, 0)


def test_a_block_is_in_the_same_place_in_the_grid_and_the_cloud(view):
    grid = scenery.grid(HEADER, view)
    cells = np.reshape(grid.data, (grid.info.height, grid.info.width))
    ((row, column),) = np.argwhere(cells == 100)
    origin = grid.info.origin.position
    assert (origin.x + column + 0.5, origin.y + row + 0.5) == (3.5, 4.5)
    cloud = scenery.blocks(HEADER, view)
    points = np.frombuffer(cloud.data, "<f4").reshape(cloud.width, 4)
    red = points[points.view("<u4")[:, 3] == 0x993333, :3]
    assert red.tolist() == [[3.5, 4.5, -59.5], [3.5, 4.5, -58.5]]


def test_entities_are_boxes_of_their_size_and_hostile_ones_are_red():
    positions = np.array([4.0, -60, 2, 1, -60, 1])
    mobs = Entities((7, 8), ("zombie", "modded"), positions, np.zeros(6), (0, 0), ("", ""), (0, 0))
    markers = scenery.entities(HEADER, replace(percept(), entities=mobs)).markers
    box, name = (each for each in markers if each.id == 7)
    assert xyz(box.pose.position) == pytest.approx((4, -2, -60 + 1.95 / 2))
    assert (box.scale.z, name.text) == (pytest.approx(1.95), "zombie")
    assert box.color.r > 2 * box.color.g


@pytest.mark.parametrize(
    ("last", "is_stale", "safety", "unwell"),
    [
        (percept(), False, ACTIVE, {}),
        (percept(health=3), False, ACTIVE, {"body": DiagnosticStatus.ERROR}),
        (percept(), True, ACTIVE, {"link": DiagnosticStatus.STALE}),
        (percept(), False, replace(ACTIVE, reflex="flee"), {"safety": DiagnosticStatus.WARN}),
        (replace(percept(), answered_in=math.inf), False, ACTIVE, {"tick": DiagnosticStatus.WARN}),
    ],
)
def test_diagnostics_name_the_part_that_is_unwell(last, is_stale, safety, unwell):
    parts = diagnostics.diagnose([last], is_stale, safety, Status())
    assert {each.name: each.level for each in parts if each.level != DiagnosticStatus.OK} == unwell


def test_topics_are_computed_only_while_someone_listens(view, monkeypatch):
    monkeypatch.setattr(host, "_HANDOVER_SECONDS", 0.05)
    drawn = []
    monkeypatch.setattr(scenery, "blocks", lambda *given: drawn.append(given))
    heard = {}

    def until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, list(heard)
            bot.spin()

    def listen(kind, name):
        return bot.node.create_subscription(kind, name, lambda m: heard.update({name: m}), 1)

    with Bot(fresh_namespace()) as bot:
        journeys = bot.node.create_publisher(msg.Journey, names.JOURNEY, names.LATCHED)
        journeys.publish(to_message(Journey(1, (0.5, -60, 0.5, 0.5, -60, -0.5))))
        views = host.Views(bot.node, SimpleNamespace(view=view, current=True))
        views.see(percept(health=13))
        until(lambda: bot.node.count_publishers(f"/{bot.namespace}/blocks"))
        assert views.view is None and not journeys.get_subscription_count()

        kinds = {"odom": Odometry, "vitals/health": Float32, "map": OccupancyGrid, "path": Path}
        listeners = [listen(kind, name) for name, kind in kinds.items()]
        until(lambda: len(heard) == len(kinds) and heard["path"].poses)
        assert heard["vitals/health"].data == 13
        assert heard["odom"].header.frame_id == "map"
        assert heard["odom"].child_frame_id == f"{bot.namespace}/base_link"
        north = pytest.approx(math.pi / 2)
        assert [heading(each.pose) for each in heard["path"].poses] == [north, north]
        assert not drawn

        for listener in listeners:
            bot.node.destroy_subscription(listener)
        listen(DiagnosticArray, tree := "/diagnostics_agg")
        ours = f"/{bot.namespace}"
        until(lambda: tree in heard and heard[tree].status[0].name == ours)
        assert f"{ours}/body" in [each.name for each in heard[tree].status]
        until(lambda: views.view is None and not journeys.get_subscription_count())

"""The feed against stand-ins for bots, in this process."""

import time

import cairn.msg as msg
import cairn.srv as srv
import pytest
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import ReliabilityPolicy
from std_srvs.srv import SetBool

from cairn.client.listener import own_context
from cairn.dashboard import caller, link
from cairn.dashboard.feed import Feed
from cairn.nodes import names
from cairn.nodes.wire import to_message
from cairn.team.state import TeamState
from cairn.vocabulary.missions import Status
from cairn.world.mirror import SnapshotPage
from support.glimpses import flat_chunks, percept
from support.stack import fresh_namespace


class StandIn:
    def __init__(self, context, namespace, goal):
        self.node = node = rclpy.create_node("stand_in", namespace=namespace, context=context)
        self.namespace, self.tick, self.snapshots, self.stops = namespace, 0, 0, []
        self.percepts = node.create_publisher(msg.Percept, names.PERCEPT, names.EVERY_TICK)
        statuses = node.create_publisher(msg.Status, names.STATUS, names.LATCHED)
        statuses.publish(to_message(Status(goal=goal)))
        node.create_service(srv.Snapshot, names.SNAPSHOT, self._on_snapshot)
        node.create_service(SetBool, names.EMERGENCY_STOP, self._on_stop)
        self.executor = SingleThreadedExecutor(context=context)
        self.executor.add_node(node)

    def _on_snapshot(self, *_):
        self.snapshots += 1
        return to_message(SnapshotPage(1, self.tick, 1, flat_chunks()), srv.Snapshot.Response)

    def _on_stop(self, request, _):
        self.stops.append(request.data)
        return SetBool.Response(success=True, message="Stopped.")

    def skip_a_tick(self):
        self.tick += 2
        self.percepts.publish(to_message(percept(self.tick)))
        self.executor.spin_once(0)


@pytest.fixture
def context():
    made = own_context()
    yield made
    made.shutdown()


@pytest.fixture
def bot(context):
    return StandIn(context, fresh_namespace(), "first")


@pytest.fixture
def feed(context, bot):
    made = Feed(context, bot.namespace)
    until(made, lambda: made.state.status.goal == "first" and made.state.can_stop)
    yield made
    made.close()


def until(feed, condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        meanwhile()
        time.sleep(0.02)
        feed.pump()


def test_a_window_that_loses_percepts_costs_the_bot_no_resending_and_one_snapshot(
    feed, bot, monkeypatch
):
    monkeypatch.setattr(link, "SNAPSHOT_SECONDS", 600)
    (listener,) = bot.node.get_subscriptions_info_by_topic(f"/{bot.namespace}/percept")
    assert listener.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT
    until(feed, lambda: feed.state.sketch.voxels.columns, bot.skip_a_tick)
    later = bot.tick + 60
    until(feed, lambda: feed.state.percept.tick > later, bot.skip_a_tick)
    assert bot.snapshots == 1


def test_only_the_chosen_bot_is_shown_and_stopped(context, feed, bot):
    other = StandIn(context, fresh_namespace(), "second")
    until(feed, lambda: {bot.namespace, other.namespace} <= set(feed.bots))
    assert feed.state.status.goal == "first"
    feed.choose(other.namespace)
    until(feed, lambda: feed.state.status.goal == "second" and feed.state.can_stop)
    feed.link.set_stopped(True)
    until(feed, lambda: feed.state.answer[0] == "Stopped.", other.skip_a_tick)
    bot.skip_a_tick()
    assert (bot.stops, other.stops) == ([], [True])


def test_a_stop_that_is_not_confirmed_is_shown_and_sent_again(feed, bot, monkeypatch):
    monkeypatch.setattr(caller, "_PATIENCE_SECONDS", 0.2)
    feed.link.set_stopped(True)
    until(feed, lambda: "not confirmed" in feed.state.answer[0])
    until(feed, lambda: feed.state.answer[0] == "Stopped.", bot.skip_a_tick)
    assert len(bot.stops) > 1 and all(bot.stops)


def test_it_waits_for_a_bot_that_has_gone_and_starts_afresh_with_its_next_run(context, feed, bot):
    StandIn(context, fresh_namespace(), "second").skip_a_tick()
    until(feed, lambda: feed.state.percept.tick, bot.skip_a_tick)
    bot.node.destroy_node()
    until(feed, lambda: bot.namespace not in feed.bots)
    assert feed.chosen == bot.namespace and not feed.state.can_stop
    StandIn(context, bot.namespace, "again")
    until(feed, lambda: (feed.state.status.goal, feed.state.percept.tick) == ("again", 0))


def test_a_team_is_found_and_all_its_bots_stop_even_without_its_coordinator(context, bot):
    team = fresh_namespace()
    members = [StandIn(context, f"{team}/{name}", name) for name in ("ann", "bob")]
    coordinator = rclpy.create_node("coordinator", namespace=team, context=context)
    states = coordinator.create_publisher(msg.TeamState, names.TEAM_STATE, names.LATCHED)
    states.publish(to_message(TeamState("bake a cake")))
    feed = Feed(context, team)
    until(feed, lambda: feed.team and feed.team.state.goal == "bake a cake")
    until(feed, lambda: {each.namespace for each in members} <= set(feed.bots))
    assert feed.chosen.startswith(f"{team}/")
    coordinator.destroy_node()
    until(feed, lambda: not feed.team.has_coordinator)
    feed.team.set_stopped(True)
    until(
        feed,
        lambda: all(each.stops for each in members),
        lambda: [each.skip_a_tick() for each in (*members, bot)],
    )
    assert not bot.stops
    feed.choose(bot.namespace)
    assert feed.team is None
    feed.close()

"""Carries one bot's topics into its state, and the user's wishes back.

Nothing here can hold the bot up. What comes every tick is heard best-effort, so the bot neither
waits nor sends again for a slow or frozen window, and the map is mended a page at a time.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from itertools import count
from typing import Any

import rclpy
from rcl_interfaces.srv import GetParameters, SetParameters
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor, TimeoutException
from rclpy.node import Node
from rclpy.parameter import Parameter, parameter_value_to_python
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

import cairn.action as action
import cairn.srv as srv
from cairn.dashboard.caller import Caller
from cairn.dashboard.rows import Tone
from cairn.dashboard.state import BotState, News, Playback
from cairn.dashboard.stopper import Stopper
from cairn.nodes import names
from cairn.nodes.sending import SentGoal
from cairn.nodes.wire import from_message, message_type, to_message
from cairn.vocabulary.events import Event
from cairn.vocabulary.missions import MissionRequest, Status
from cairn.vocabulary.plans import Exchange
from cairn.world.control import Journey, SafetyStatus
from cairn.world.mirror import SnapshotPage
from cairn.world.percept import Percept

REPLAY_NODE = "replay"
SNAPSHOT_SECONDS = 10.0
"""Between two snapshots of a live bot."""

_PAGE_SECONDS = 0.1
# A server that has yet to discover a client waits for it, and perception's tick would wait too.
_DISCOVERY_SECONDS = 1.0
_SILENCE_SECONDS = 2.0
_PLAYBACK_SECONDS = 0.2
_MOST_CALLBACKS = 30
_LOSSY = QoSProfile(depth=40, reliability=ReliabilityPolicy.BEST_EFFORT)
_EACH_CHANGE = QoSProfile(depth=20, durability=DurabilityPolicy.TRANSIENT_LOCAL)
_TOPICS: dict[Any, tuple[str, QoSProfile]] = {
    Percept: (names.PERCEPT, _LOSSY),
    Exchange: (names.EXCHANGE, _LOSSY),
    Status: (names.STATUS, names.LATCHED),
    SafetyStatus: (names.SAFETY_STATUS, _EACH_CHANGE),
    Journey: (names.JOURNEY, names.LATCHED),
    Event: (names.EVENTS, names.HISTORY),
}
_serials = count()


class Link:
    def __init__(self, context: rclpy.Context, namespace: str) -> None:
        self.state = BotState()
        self._node = node = quiet_node(context, namespace)
        self._heard_at = -_SILENCE_SECONDS
        self._subscriptions = {
            kind: node.create_subscription(message_type(kind), topic, self._hearing(kind), qos)
            for kind, (topic, qos) in _TOPICS.items()
        }
        self._snapshots = Caller(node.create_client(srv.Snapshot, names.SNAPSHOT))
        self._next_snapshot = time.monotonic() + _DISCOVERY_SECONDS
        self._stopper = Stopper(node, names.EMERGENCY_STOP, self._answer)
        self._missions = ActionClient(
            node, action.Mission, names.MISSION, feedback_sub_qos_profile=_LOSSY
        )
        self._sent: list[tuple[str, SentGoal]] = []
        self._getter = Caller(node.create_client(GetParameters, f"{REPLAY_NODE}/get_parameters"))
        self._setter = node.create_client(SetParameters, f"{REPLAY_NODE}/set_parameters")
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(node)

    def close(self) -> None:
        self._executor.shutdown()
        self._missions.destroy()
        self._node.destroy_node()

    def _hearing(self, kind: type[News]) -> Callable[[Any], None]:
        def hear(message: Any) -> None:
            if kind is Percept:
                self._heard_at = time.monotonic()
            self.state.hear(from_message(kind, message))
            if kind is Status:
                for _, goal in self._sent:
                    goal.mind(self.state.status)

        return hear

    def pump(self) -> None:
        self._take_percepts()
        run_callbacks(self._executor)
        self._attend()

    def _take_percepts(self) -> None:
        """All that wait, so that the window never lags. The executor is too slow for that."""
        subscription = self._subscriptions[Percept]
        for _ in range(_LOSSY.depth):
            if not (taken := subscription.handle.take_message(subscription.msg_type, False)):
                return
            subscription.callback(taken[0])

    def _attend(self) -> None:
        state = self.state
        state.is_silent = time.monotonic() - self._heard_at > _SILENCE_SECONDS
        state.takes_goals = bool(self._missions.server_is_ready())
        state.can_stop = self._stopper.is_ready()
        self._mend_map()
        self._follow_goals()
        self._stopper.chase()
        if self._getter.is_free(_PLAYBACK_SECONDS if state.percept.tick else _SILENCE_SECONDS):
            request = GetParameters.Request(names=[each.name for each in fields(Playback)])
            self._getter.call(request, self._on_playback)
        elif not self._getter.is_ready():
            state.playback = None

    def _mend_map(self) -> None:
        sketch, now = self.state.sketch, time.monotonic()
        request, is_live = sketch.wanted(), self.state.playback is None
        if request is None or not self._snapshots.is_free(_PAGE_SECONDS * is_live):
            return
        if not request.tick:
            if now < self._next_snapshot:
                return
            self._next_snapshot = now + (SNAPSHOT_SECONDS if is_live else _PLAYBACK_SECONDS)
        self._snapshots.call(
            to_message(request, srv.Snapshot.Request),
            lambda page: sketch.restore(request, from_message(SnapshotPage, page)),
        )

    def send_goal(self, words: str) -> None:
        self._sent.append((words, SentGoal(self._missions, MissionRequest(words))))
        self.state.answer = f"Sent: {words}", Tone.DIM

    def _follow_goals(self) -> None:
        for words, goal in list(self._sent):
            if result := goal.result:
                self.state.answer = result.reason, Tone.GOOD if result.ok else Tone.WARNING
            elif goal.is_lost():
                self.state.answer = f"The bot has not answered: {words}", Tone.BAD
            else:
                continue
            self._sent.remove((words, goal))

    def set_stopped(self, stopped: bool) -> None:
        self._stopper.set_stopped(stopped)

    def _answer(self, text: str, tone: Tone) -> None:
        self.state.answer = text, tone

    def _on_playback(self, response: Any) -> None:
        values = [parameter_value_to_python(each) for each in response.values]
        if values and None not in values:
            self.state.playback = playback = Playback(*values)
            if playback.paused and playback.position and not self.state.percept.tick:
                # A paused replay sends a Percept only when it is wound, if only to where it is.
                self.steer("position", playback.position)

    def steer(self, name: str, value: float | bool) -> None:
        """Sets one field of a replay's `Playback`."""
        parameter = Parameter(name, value=value).to_parameter_msg()
        self._setter.call_async(SetParameters.Request(parameters=[parameter]))


def run_callbacks(executor: SingleThreadedExecutor) -> None:
    with suppress(TimeoutException):
        for _ in range(_MOST_CALLBACKS):
            handler, _, _ = executor.wait_for_ready_callbacks(timeout_sec=0)
            handler()
            handler.result()


def quiet_node(context: rclpy.Context, namespace: str) -> Node:
    return rclpy.create_node(
        f"dashboard_{os.getpid()}_{next(_serials)}",
        namespace=namespace,
        context=context,
        use_global_arguments=False,
        enable_rosout=False,
        start_parameter_services=False,
    )

"""Publishes a recorded run as the bot did, with a clock that can be paused and wound."""

import math
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.duration import Duration
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.time import Time
from rosgraph_msgs.msg import Clock

import cairn.srv as srv
from cairn.nodes import names
from cairn.nodes.lanes import Lanes
from cairn.nodes.signals import Interruption
from cairn.nodes.views.host import Views
from cairn.nodes.wire import from_message, message_type, to_message
from cairn.recording.bag import NANOSECONDS
from cairn.recording.playback import Playback
from cairn.recording.topics import TOPICS, Entry, Topic
from cairn.vocabulary.codes import InputError
from cairn.world.feed import pages_of
from cairn.world.mirror import Mirror, SnapshotPage, SnapshotRequest, Snapshots
from cairn.world.percept import Percept

LOWEST_RATE, HIGHEST_RATE = 0.01, 100.0
_TURN_SECONDS = 0.02
_DISCOVERY_SECONDS = 1.5
_SHOW_SECONDS = 0.5
_GREETINGS = 4
"""A listener is counted a little before it can hear."""


class ReplayNode(Node):
    """Its parameters `rate`, `paused` and `position` are its controls."""

    def __init__(
        self, playback: Playback, namespace: str, controls: dict[str, Any], stays: bool
    ) -> None:
        super().__init__("replay", namespace=namespace, use_global_arguments=False)
        self._playback, self._stays = playback, stays
        self._time = playback.bag.start
        self._wanted: float | None = controls["position"] or None
        self._is_showing = False
        self._still: Entry | None = None
        self._listeners = deque([0], _GREETINGS + 1)
        self._clock_topic = self.create_publisher(Clock, "/clock", names.RECENT)
        self._topics = {
            kind: self.create_publisher(message_type(kind), _name_of(topic), _qos(topic))
            for kind, topic in TOPICS.items()
            if kind is not SnapshotPage
        }
        self._snapshots = Snapshots(lambda: pages_of(playback.replica.map))
        self.create_service(srv.Snapshot, names.SNAPSHOT, self._on_snapshot)
        self._mirror = Mirror()
        self._views = Views(self, self._mirror, lambda: Time(nanoseconds=self._time))
        facts = {"duration": playback.bag.duration, "start": playback.bag.start / NANOSECONDS}
        for name, value in (controls | facts).items():
            described = ParameterDescriptor(read_only=name in facts, dynamic_typing=True)
            self.declare_parameter(name, value, described)
        self.add_on_set_parameters_callback(self._on_parameters)

    @property
    def position(self) -> float:
        return (self._time - self._playback.bag.start) / NANOSECONDS

    def control(self, name: str) -> Any:
        return self.get_parameter(name).value

    def set_control(self, name: str, value: float) -> None:
        self.set_parameters([Parameter(name, value=value)])

    def play(self, lanes: Lanes, stopping: Interruption, each_turn: Callable[[], None]) -> int:
        time.sleep(_DISCOVERY_SECONDS)
        last = shown_at = time.monotonic()
        while not stopping and (self._stays or not self._playback.has_ended):
            self._require_no_live_bot()
            with lanes.turn:
                each_turn()
                now = time.monotonic()
                if self._wanted is not None:
                    self._seek(self._wanted)
                    now = time.monotonic()
                elif not self.control("paused"):
                    self._advance((now - last) * self.control("rate"))
                self._clock_topic.publish(Clock(clock=Time(nanoseconds=self._time).to_msg()))
                if now - shown_at >= _SHOW_SECONDS:
                    shown_at = now
                    self._show_position()
                    self._greet_newcomers()
            last = now
            time.sleep(_TURN_SECONDS)
        self._await_delivery()
        return 0

    def _require_no_live_bot(self) -> None:
        """The namespace's lock keeps out all but a bot whose nodes were started by hand."""
        if self.count_publishers(self.resolve_topic_name(names.PERCEPT)) > 1:
            raise InputError(f"A bot is running in {self.get_namespace()}: use --namespace.")

    def _seek(self, seconds: float) -> None:
        bag, self._wanted = self._playback.bag, None
        self._time = min(bag.time_at(min(seconds, bag.duration)), bag.end)
        for entry in self._playback.seek(self._time):
            self._publish(entry)

    def _advance(self, seconds: float) -> None:
        """Where the machine cannot keep up with the rate, the clock is slowed."""
        deadline = time.monotonic() + 2 * _TURN_SECONDS
        goal = min(self._time + round(seconds * NANOSECONDS), self._playback.bag.end)
        for entry in self._playback.until(goal):
            self._publish(entry)
            if time.monotonic() > deadline:
                goal = entry.time
                break
        self._time = goal

    def _publish(self, entry: Entry) -> None:
        if publisher := self._topics.get(entry.kind):
            publisher.publish(entry.data)
        if entry.kind is Percept and (view := self._playback.view()):
            self._still = entry
            self._mirror.view, self._mirror.latest, self._mirror.current = view, view.percept, True
            self._views.see(view.percept)

    def _greet_newcomers(self) -> None:
        """Whoever begins to listen while the clock stands would otherwise see nothing."""
        publisher = self._topics[Percept]
        self._listeners.append(publisher.get_subscription_count())
        stands = self.control("paused") or self._playback.has_ended
        if self._still and stands and self._listeners[-1] > min(self._listeners):
            publisher.publish(self._still.data)

    def _await_delivery(self) -> None:
        for publisher in self._topics.values():
            publisher.wait_for_all_acked(Duration(seconds=1))

    def _show_position(self) -> None:
        if self.control("position") != self.position:
            self._is_showing = True
            self.set_control("position", self.position)
            self._is_showing = False

    def _on_parameters(self, parameters: list[Parameter]) -> SetParametersResult:
        given = {each.name: each.value for each in parameters}
        try:
            require_controls(given)
        except InputError as error:
            return SetParametersResult(successful=False, reason=str(error))
        if "position" in given and not self._is_showing:
            self._wanted = given["position"]
        return SetParametersResult(successful=True)

    def _on_snapshot(self, message: Any, _: Any) -> Any:
        request, latest = from_message(SnapshotRequest, message), self._mirror.latest
        page = self._snapshots.answer(request, latest) if latest else SnapshotPage()
        return to_message(page, srv.Snapshot.Response)


def require_controls(controls: dict[str, Any]) -> None:
    rate, position = controls.get("rate", 1), controls.get("position", 0)
    if not (type(rate) in (int, float) and LOWEST_RATE <= rate <= HIGHEST_RATE):
        raise InputError(f"The rate must be from {LOWEST_RATE} to {HIGHEST_RATE:g}, not {rate}.")
    if not (type(position) in (int, float) and 0 <= position < math.inf):
        raise InputError(f"The position must be 0 seconds or more, not {position}.")
    if not isinstance(controls.get("paused", False), bool):
        raise InputError("paused must be true or false.")


def _name_of(topic: Topic) -> str:
    """No node of a bot listens under `recorded`."""
    return f"recorded/{topic.name}" if topic.commands else topic.name


def _qos(topic: Topic) -> QoSProfile:
    if not topic.kept:
        return names.EVERY_TICK
    return QoSProfile(depth=topic.kept, durability=DurabilityPolicy.TRANSIENT_LOCAL)

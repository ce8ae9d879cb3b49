"""Writes the run to a rosbag. It takes its messages raw, and a few times a second."""

import time
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.serialization import serialize_message
from std_msgs.msg import String

from cairn.nodes import names
from cairn.nodes.bringup import RECORD_PARAMETER
from cairn.nodes.cdr import is_blank
from cairn.nodes.keepsake import own_keepsake
from cairn.nodes.lanes import Lanes
from cairn.nodes.mirroring import SnapshotFetcher
from cairn.nodes.process import give_way, run_node
from cairn.nodes.signals import Interruption
from cairn.nodes.wire import message_type, to_message
from cairn.recording.coding import typestore_for
from cairn.recording.room import make_room
from cairn.recording.spooling import Spool
from cairn.recording.topics import TOPICS, Entry, MapChange
from cairn.vocabulary.codes import InputError
from cairn.world.mirror import SnapshotPage

_POLL_SECONDS = 0.6
_LAST_POLL_SECONDS = 0.1
_FLUSH_SECONDS = 1.1
_FAREWELL_SECONDS = 2.0
_QUEUE = 1000


class _Polled(MutuallyExclusiveCallbackGroup):
    """No executor waits for these subscriptions: waking for each message is most of its cost."""

    def can_execute(self, entity: object) -> bool:
        return False


def encode(value: object) -> bytes:
    return bytes(serialize_message(to_message(value)))


class RecorderNode(Node):
    def __init__(self) -> None:
        super().__init__("recorder", automatically_declare_parameters_from_overrides=True)
        if not (given := self.get_parameter_or(RECORD_PARAMETER).value):
            raise InputError(f"The recorder needs a folder, in its parameter {RECORD_PARAMETER}.")
        self._folder = Path(str(given)).absolute()
        keepsake = own_keepsake(self.get_namespace())
        if not keepsake.is_recording:
            make_room(self._folder)
            keepsake.is_recording = True
        typestore_for(MapChange)
        self._spool = Spool(self._folder, self.get_namespace().rstrip("/"), encode)
        self._fetcher = SnapshotFetcher(self, self._spool.mirror)
        self._sources = {
            kind: self.create_subscription(
                message_type(kind), topic.name, print, _qos(topic.kept), callback_group=_Polled()
            )
            for kind, topic in TOPICS.items()
            if kind is not SnapshotPage
        }

    def record(self, lanes: Lanes, stopping: Interruption) -> int:
        # Perception waits for this publisher, and by then has heard of the subscriptions too.
        announcer = self.create_publisher(String, names.RECORDING, names.LATCHED)
        announcer.publish(String(data=str(self._folder)))
        flushed_at = time.monotonic()
        for _ in self._polls(stopping):
            lanes.spin_once(0)
            with lanes.turn:
                self._take_all()
                self._fetcher.watch()
                self._fetcher.fetch()
            if time.monotonic() - flushed_at >= _FLUSH_SECONDS:
                flushed_at = time.monotonic()
                self._spool.flush()
        return 0 if self._spool.close() else 1

    def _polls(self, stopping: Interruption) -> Iterator[None]:
        """A launch signals all nodes at once, and the bot has yet to log out then."""
        while not stopping:
            time.sleep(_POLL_SECONDS)
            yield
        deadline = time.monotonic() + _FAREWELL_SECONDS
        percepts = self.resolve_topic_name(names.PERCEPT)
        while self.count_publishers(percepts) and time.monotonic() < deadline:
            time.sleep(_LAST_POLL_SECONDS)
            yield
        time.sleep(_LAST_POLL_SECONDS)
        yield

    def _take_all(self) -> None:
        entries = []
        for kind, source in self._sources.items():
            take, message = source.handle.take_message, source.msg_type
            while taken := take(message, True):
                if not is_blank(taken[0]):
                    entries.append(Entry(taken[1]["source_timestamp"], kind, taken[0]))
        self._spool.add(sorted(entries, key=attrgetter("time")))


def _qos(kept: int) -> QoSProfile:
    durability = DurabilityPolicy.TRANSIENT_LOCAL if kept else DurabilityPolicy.VOLATILE
    return QoSProfile(depth=_QUEUE, durability=durability)


def main() -> None:
    give_way()
    run_node(RecorderNode, RecorderNode.record)


if __name__ == "__main__":
    main()

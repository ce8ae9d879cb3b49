"""A team's game time as a ROS clock."""

from socket import socket

from rclpy.node import Node
from rclpy.publisher import Publisher
from rclpy.time import Time
from rosgraph_msgs.msg import Clock

from cairn.nodes import names
from cairn.nodes.namespace import domain_id
from cairn.protocol.locks import try_lock

_GLOBAL = f"/{names.CLOCK}"


class TeamClock:
    """Always under the team's namespace, and on /clock while nothing else publishes that."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._own = node.create_publisher(Clock, names.CLOCK, names.RECENT)
        self._global: Publisher | None = None
        self._lock: socket | None = None
        self._seconds = 0.0

    def publish(self, seconds: float) -> None:
        if seconds <= self._seconds:
            return
        self._seconds = seconds
        message = Clock(clock=Time(nanoseconds=round(seconds * 1e9)).to_msg())
        self._own.publish(message)
        # Of two teams that start together, neither has discovered the other's publisher yet.
        self._lock = self._lock or try_lock(f"cairn-clock/{domain_id()}")
        if self._lock is None:
            return
        if self._node.count_publishers(_GLOBAL) == (self._global is not None):
            self._global = self._global or self._node.create_publisher(Clock, _GLOBAL, names.RECENT)
            self._global.publish(message)

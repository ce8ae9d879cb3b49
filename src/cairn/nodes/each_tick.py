"""Topics that carry a dataclass in each tick, which `cdr` does more cheaply than rclpy."""

from collections.abc import Callable
from typing import Any, TypeVar

from rclpy.node import Node
from rclpy.qos import QoSProfile
from rclpy.subscription import Subscription

from cairn.nodes.cdr import Stream, is_blank
from cairn.nodes.lanes import EACH_TICK
from cairn.nodes.wire import message_type

T = TypeVar("T")


def tick_publisher(node: Node, kind: type[T], name: str, qos: QoSProfile) -> Callable[[T], None]:
    stream = Stream(kind)
    publisher = node.create_publisher(message_type(kind), name, qos)  # type: ignore[arg-type]
    return lambda value: publisher.publish(stream.write(value))


def tick_subscription(
    node: Node, kind: type[T], name: str, qos: QoSProfile, hear: Callable[[T], None]
) -> Subscription:
    """It is in the tick's lane."""
    stream = Stream(kind)

    def read(data: Any) -> None:
        """rclpy's types do not say that a raw subscription gives bytes."""
        if not is_blank(data):
            hear(stream.read(data))

    return node.create_subscription(
        message_type(kind),  # type: ignore[arg-type]
        name,
        read,
        qos,
        callback_group=EACH_TICK,
        raw=True,
    )

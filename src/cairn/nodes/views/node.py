"""Publishes each standard topic, and computes it only while it has a listener."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import OccupancyGrid, Odometry, Path
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import QoSProfile
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import Float32, Header
from visualization_msgs.msg import MarkerArray

from cairn.game.geometry import TICK_SECONDS
from cairn.nodes import names
from cairn.nodes.views import diagnostics, frames, scenery
from cairn.nodes.views.host import Views
from cairn.nodes.wire import from_message, message_type
from cairn.vocabulary.missions import Status
from cairn.world.control import Journey, SafetyStatus
from cairn.world.percept import Percept
from cairn.world.view import View

_NAME = "views"
_TREE = "/diagnostics_agg"
_STALE_SECONDS = 2.0
_ENTITY_SECONDS = 0.2
_VITALS: dict[str, Callable[[Percept], float]] = {
    "health": lambda percept: percept.body.health,
    "food": lambda percept: percept.body.food,
    "air": lambda percept: percept.body.air,
    "latency": lambda percept: percept.answered_in,
}


class _Group:
    """Topics that share a timer and what they are made from. Both rest while nobody listens."""

    def __init__(self, node: Node, seconds: float, sources: dict[str, type] | None = None) -> None:
        self.heard: dict[type, Any] = {kind: kind() for kind in (sources or {}).values()}
        self._node, self._sources = node, sources or {}
        self._topics: list[tuple[Any, Callable[[], Any]]] = []
        self._subscriptions: list[Any] = []
        self._timer = node.create_timer(seconds, self._publish, autostart=False)

    def add(self, name: str, kind: Any, make: Callable[[], Any], qos: QoSProfile) -> None:
        """`make` gives None if there is nothing to say."""
        self._topics.append((self._node.create_publisher(kind, name, qos), make))

    def mind_listeners(self) -> bool:
        is_wanted = any(publisher.get_subscription_count() for publisher, _ in self._topics)
        if is_wanted and self._timer.is_canceled():
            self._timer.reset()
            subscribe = self._node.create_subscription
            self._subscriptions = [
                subscribe(message_type(kind), name, partial(self._hear, kind), names.LATCHED)
                for name, kind in self._sources.items()
            ]
        elif not is_wanted:
            self._timer.cancel()
            while self._subscriptions:
                self._node.destroy_subscription(self._subscriptions.pop())
        return is_wanted

    def _hear(self, kind: type, message: Any) -> None:
        self.heard[kind] = from_message(kind, message)

    def _publish(self) -> None:
        for publisher, make in self._topics:
            if publisher.get_subscription_count() and (message := make()) is not None:
                publisher.publish(message)


class ViewsNode(Node):
    def __init__(self, views: Views) -> None:
        super().__init__(
            _NAME,
            context=views.context,
            namespace=views.namespace,
            use_global_arguments=False,
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._views = views
        self._body_frame = f"{views.namespace}/base_link".lstrip("/")
        self._last_tick, self._ticked_at = 0, time.monotonic()

        self._motion = _Group(self, TICK_SECONDS)
        self._motion.add("odom", Odometry, self._odometry, names.RECENT)
        with suppress(ImportError):  # The wheels of ROS lack it.
            from tf2_msgs.msg import TFMessage

            self._motion.add("/tf", TFMessage, partial(self._transforms, TFMessage), names.RECENT)
        for name, read in _VITALS.items():
            self._motion.add(f"vitals/{name}", Float32, partial(self._vital, read), names.RECENT)

        self._figures = _Group(self, _ENTITY_SECONDS, {names.JOURNEY: Journey})
        self._figures.add("entities", MarkerArray, self._entities, names.RECENT)
        self._figures.add("path", Path, self._path, names.RECENT)

        # Map tools ask for the last message, and hear nothing from a publisher that keeps none.
        self._terrain = _Group(self, 1.0)
        self._terrain.add("map", OccupancyGrid, partial(self._drawn, scenery.grid), names.LATCHED)
        self._terrain.add(
            "blocks", PointCloud2, partial(self._drawn, scenery.blocks), names.LATCHED
        )

        self._health = _Group(self, 1.0, {names.SAFETY_STATUS: SafetyStatus, names.STATUS: Status})
        flat = partial(self._diagnostics, diagnostics.named_flat)
        self._health.add("/diagnostics", DiagnosticArray, flat, names.RECENT)
        self._health.add(_TREE, DiagnosticArray, self._diagnostic_tree, names.RECENT)

        self.create_timer(1.0, self._mind_listeners)
        self._mind_listeners()

    @property
    def _percept(self) -> Percept:
        return self._views.percepts[-1]

    def _mind_listeners(self) -> None:
        self._views.wants_view = self._terrain.mind_listeners()
        for group in (self._motion, self._figures, self._health):
            group.mind_listeners()
        if self._percept.tick != self._last_tick:
            self._last_tick, self._ticked_at = self._percept.tick, time.monotonic()

    def _header(self) -> Any:
        return Header(stamp=self._views.now().to_msg(), frame_id=frames.WORLD_FRAME)

    def _odometry(self) -> Any:
        last_two = list(self._views.percepts)[-2:]
        if not last_two[-1].in_world:
            return None
        return frames.odometry(self._header(), self._body_frame, last_two[0], last_two[-1])

    def _transforms(self, kind: Any) -> Any:
        odometry = self._odometry()
        return odometry and kind(transforms=[frames.transform_of(odometry)])

    def _vital(self, read: Callable[[Percept], float]) -> Any:
        value = float(read(self._percept))
        return Float32(data=value) if math.isfinite(value) else None

    def _entities(self) -> Any:
        percept = self._percept
        return scenery.entities(self._header(), percept) if percept.in_world else None

    def _path(self) -> Any:
        return frames.path(self._header(), self._figures.heard[Journey])

    def _drawn(self, draw: Callable[[Any, View], Any]) -> Any:
        view = self._views.view
        return view and draw(self._header(), view)

    def _diagnostics(self, named: Callable[[str, list[Any]], list[Any]]) -> Any:
        is_stale = time.monotonic() - self._ticked_at > _STALE_SECONDS
        safety, status = self._health.heard[SafetyStatus], self._health.heard[Status]
        parts = diagnostics.diagnose(list(self._views.percepts), is_stale, safety, status)
        return DiagnosticArray(header=self._header(), status=named(self.get_namespace(), parts))

    def _diagnostic_tree(self) -> Any:
        """rqt_robot_monitor reads only what an aggregator gives, so without one we stand in."""
        if any(each.node_name != _NAME for each in self.get_publishers_info_by_topic(_TREE)):
            return None
        return self._diagnostics(diagnostics.named_as_tree)


def serve(views: Views) -> None:
    """Until the host shuts ROS down, which may happen in the middle of any call."""
    try:
        executor = SingleThreadedExecutor(context=views.context)
        executor.add_node(node := ViewsNode(views))
        try:
            executor.spin()
        finally:
            node.destroy_node()
    except Exception:
        if views.context.ok():
            raise

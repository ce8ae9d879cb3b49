"""Finds the bots, and keeps a link to the chosen one. It runs only when its owner pumps it."""

import time

import rclpy

from cairn.dashboard.link import Link, quiet_node
from cairn.dashboard.state import BotState
from cairn.nodes import names

_LOOK_SECONDS = 0.5
_PERCEPT_TYPE = "cairn/msg/Percept"


class Feed:
    def __init__(self, context: rclpy.Context, namespace: str = "") -> None:
        """Without a `namespace`, it takes the first bot that it finds."""
        self.bots: list[str] = []
        self.chosen = namespace
        self.link: Link | None = None
        self._nobody = BotState()
        self._context = context
        self._scout = quiet_node(context, "/")
        self._publishers: set[bytes] = set()
        self._looked_at = -_LOOK_SECONDS

    @property
    def state(self) -> BotState:
        return self.link.state if self.link else self._nobody

    def choose(self, namespace: str) -> None:
        if namespace != self.chosen:
            self._hang_up()
            self.chosen = namespace
            self._look()

    def pump(self) -> None:
        """Takes in what has arrived, up to a limit. It never waits."""
        # In rqt, a signal shuts ROS down before the window closes.
        if not self._context.ok():
            return
        if time.monotonic() - self._looked_at >= _LOOK_SECONDS:
            self._look()
        if self.link is not None:
            self.link.pump()

    def close(self) -> None:
        self._hang_up()
        self._scout.destroy_node()

    def _look(self) -> None:
        self._looked_at = time.monotonic()
        found = {
            topic.removesuffix(names.PERCEPT).strip("/"): {
                bytes(each.endpoint_gid) for each in self._scout.get_publishers_info_by_topic(topic)
            }
            for topic, types in self._scout.get_topic_names_and_types()
            if _PERCEPT_TYPE in types and topic.endswith(f"/{names.PERCEPT}")
        }
        self.bots = sorted(name for name, publishers in found.items() if name and publishers)
        # It never moves on from a bot that has gone, or a stop might reach the wrong one.
        self.chosen = self.chosen or next(iter(self.bots), "")
        publishers = found.get(self.chosen, set()) if self.chosen else set()
        if publishers - self._publishers:
            # A new run under the old name starts with a clean slate.
            self._hang_up()
            self._publishers = publishers
            self.link = Link(self._context, self.chosen)

    def _hang_up(self) -> None:
        if self.link is not None:
            self.link.close()
        self.link, self._publishers = None, set()

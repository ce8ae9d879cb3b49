"""Lets a node that keeps a mirror publish the standard topics, from a thread of their own."""

import atexit
from collections import deque
from collections.abc import Callable
from threading import Thread

from rclpy.node import Node
from rclpy.time import Time

from cairn.nodes.lanes import EACH_TICK
from cairn.world.mirror import Mirror
from cairn.world.percept import Percept
from cairn.world.view import View

_KEPT_TICKS = 100
_HANDOVER_SECONDS = 1.0


class Views:
    """All that the host pays is `see`, and a frozen map each second while that has listeners."""

    def __init__(self, host: Node, mirror: Mirror, now: Callable[[], Time] | None = None) -> None:
        self.namespace: str = host.get_namespace()
        self.context = host.context
        self.now = now or host.get_clock().now
        self.percepts: deque[Percept] = deque(maxlen=_KEPT_TICKS)
        self.wants_view = False
        self.view: View | None = None
        self._mirror = mirror
        self._thread = Thread(target=self._serve, name="views", daemon=True)
        host.create_timer(_HANDOVER_SECONDS, self._hand_over, EACH_TICK)

    def see(self, percept: Percept) -> None:
        self.percepts.append(percept)

    def _hand_over(self) -> None:
        # Not before the bot has joined, which the imports would delay.
        if self.percepts and self._thread.ident is None:
            self._thread.start()
            # It ends with ROS. A thread that is still inside rclpy as Python exits would abort it.
            atexit.register(self._thread.join, 1.0)
        view = self._mirror.view
        if not self.wants_view:
            self.view = None
        elif view is not None and self._mirror.current:
            self.view = view.frozen()

    def _serve(self) -> None:
        from cairn.nodes.views.node import serve

        serve(self)

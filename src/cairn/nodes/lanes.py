"""Runs a node's callbacks one at a time, from two waits: the tick's, and everything else's.

rclpy's executor builds a wait set and a task for each message, twice, over all of a node's actions
and services. That is half of the time from a Percept to its command, so the tick has its own wait.
"""

from threading import Lock, Thread
from typing import Any

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.executors import SingleThreadedExecutor
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node
from rclpy.task import Future

EACH_TICK = MutuallyExclusiveCallbackGroup()
"""The callback group of the subscriptions and timers in the tick's lane.

They are to be destroyed only from that lane, which may be waiting for them at any other time.
"""
_ROOM = 8


class Awaited(Future):
    """What an async callback waits for. Any thread may set it."""

    def __init__(self, node: Node) -> None:
        super().__init__()
        self._node = node

    def set_result(self, result: object) -> None:
        super().set_result(result)
        if self._node.executor is not None:
            self._node.executor.wake()


class _OtherLane(SingleThreadedExecutor):
    def can_execute(self, entity: Any) -> bool:
        return entity.callback_group is not EACH_TICK and super().can_execute(entity)


class Lanes:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.turn = Lock()
        """Held while any callback runs."""
        self._is_closed = False
        self._wait_set = rclpy_implementation.WaitSet(_ROOM, 0, _ROOM, 0, 0, 0, node.context.handle)
        self._rest = _OtherLane()
        self._rest.add_node(node)
        self._thread = Thread(target=self._serve_the_rest, daemon=True)
        self._thread.start()

    def spin_once(self, seconds: float) -> None:
        """Run the tick's callbacks that are due, waiting at most `seconds` for one."""
        if not self._thread.is_alive():
            raise RuntimeError("a callback of this node has failed")
        subscriptions = [each for each in self._node.subscriptions if _is_each_tick(each)]
        timers = [each for each in self._node.timers if _is_each_tick(each)]
        self._wait_set.clear_entities()
        for subscription in subscriptions:
            self._wait_set.add_subscription(subscription.handle)
        for timer in timers:
            self._wait_set.add_timer(timer.handle)
        self._wait_set.wait(int(seconds * 1e9))
        with self.turn:
            for subscription in subscriptions:
                if taken := subscription.handle.take_message(
                    subscription.msg_type, subscription.raw
                ):
                    subscription.callback(taken[0])
            for timer in timers:
                if timer.is_ready():
                    timer.handle.call_timer()
                    timer.callback()

    def close(self) -> None:
        with self.turn:
            self._is_closed = True
        self._rest.shutdown(0)
        self._thread.join(1)

    def _serve_the_rest(self) -> None:
        try:
            while True:
                handler, _, _ = self._rest.wait_for_ready_callbacks()
                with self.turn:
                    if self._is_closed:
                        return
                    handler()
                handler.result()
        except Exception:
            # Once closed, the node is being destroyed under this thread's wait.
            if not self._is_closed:
                raise


def _is_each_tick(entity: Any) -> bool:
    return entity.callback_group is EACH_TICK

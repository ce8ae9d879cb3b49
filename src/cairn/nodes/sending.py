"""Sends a mission, and gets its result even if its server is restarted meanwhile."""

import time
from dataclasses import replace
from typing import Any
from uuid import uuid4

from rclpy.action import ActionClient
from rclpy.task import Future

import cairn.action as action
from cairn.nodes.wire import from_message, to_message
from cairn.vocabulary.missions import MissionRequest, MissionResult, Status

_PATIENCE_SECONDS = 3.0
"""ROS drops a request or an answer between two nodes that have yet to discover each other."""
_MOST_UNANSWERED = 7


class SentGoal:
    """Give `mind` each Status that arrives. The request's key makes it safe to send again."""

    def __init__(self, client: ActionClient, request: MissionRequest) -> None:
        self.result: MissionResult | None = None
        self._client = client
        self._request = replace(request, key=request.key or uuid4().hex)
        self._is_cancelled = self._is_forgotten = False
        self._in_hand_at = 0.0
        self._executive: int | None = None
        self._unanswered = 0
        self._send()

    def mind(self, status: Status) -> None:
        if self.result is not None:
            return
        is_restarted = self._executive not in (None, status.executive)
        self._executive = status.executive
        if self._accepted.done() and self._request.key in status.keys and not self._is_forgotten:
            self._in_hand_at = time.monotonic()
        if is_restarted or time.monotonic() - self._in_hand_at > _PATIENCE_SECONDS:
            self._send()

    def is_lost(self) -> bool:
        """Its server gives news, but takes no requests."""
        return self._unanswered > _MOST_UNANSWERED

    def cancel(self) -> None:
        self._is_cancelled = True
        if self._accepted.done():
            self._handle.cancel_goal_async()

    @property
    def _handle(self) -> Any:
        return self._accepted.result()

    def _send(self) -> None:
        self._unanswered += 1
        self._in_hand_at, self._is_forgotten = time.monotonic(), False
        goal = to_message(self._request, action.Mission.Goal)
        self._accepted: Future = self._client.send_goal_async(goal)
        self._accepted.add_done_callback(self._follow)

    def _follow(self, accepted: Any) -> None:
        self._unanswered = 0
        accepted.result().get_result_async().add_done_callback(self._finish)
        if self._is_cancelled:
            accepted.result().cancel_goal_async()

    def _finish(self, answer: Any) -> None:
        result = from_message(MissionResult, answer.result().result)
        # A restarted server answers for a goal that it never saw with an empty result.
        if result.ok or result.code:
            self.result = self.result or result
        else:
            self._is_forgotten = True

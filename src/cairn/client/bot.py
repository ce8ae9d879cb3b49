"""A handle on a running bot."""

import os
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, Self

import rclpy
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from rclpy.task import Future

import cairn.action as action
import cairn.msg as msg
from cairn.nodes import names
from cairn.nodes.namespace import DEFAULT_NAMESPACE, checked, domain_id
from cairn.nodes.network import confine_to_loopback
from cairn.nodes.wire import from_message, to_message
from cairn.vocabulary.missions import MissionRequest, MissionResult, Status
from cairn.vocabulary.skills import Skill

_SILENCE_SECONDS = 10.0
_ACCEPT_SECONDS = 20.0


def own_context() -> rclpy.Context:
    """On this machine only, and with no claim on the process's signals."""
    confine_to_loopback()
    context = rclpy.Context()
    rclpy.init(
        args=["--ros-args", "--disable-external-lib-logs"],
        context=context,
        domain_id=domain_id(),
        signal_handler_options=SignalHandlerOptions.NO,
    )
    return context


class SentGoal:
    def __init__(self, accepted: Future) -> None:
        self.result: MissionResult | None = None
        self._accepted = accepted
        self._sent_at = time.monotonic()
        accepted.add_done_callback(
            lambda _: self._handle.get_result_async().add_done_callback(self._finish)
        )

    @property
    def _handle(self) -> Any:
        return self._accepted.result()

    def _finish(self, answer: Any) -> None:
        self.result = from_message(MissionResult, answer.result().result)

    def is_lost(self) -> bool:
        """ROS drops the answer to a client that the bot has yet to discover."""
        return not self._accepted.done() and time.monotonic() - self._sent_at > _ACCEPT_SECONDS

    def cancel(self) -> None:
        self._accepted.add_done_callback(lambda _: self._handle.cancel_goal_async())


class Bot:
    """Sends goals to a running bot and reads its state. It hears only while a method waits."""

    def __init__(self, namespace: str = DEFAULT_NAMESPACE) -> None:
        self.namespace = checked(namespace)
        self.status = Status()
        self.heard_at = time.monotonic()
        self._context = own_context()
        self.node = rclpy.create_node(
            f"client_{os.getpid()}",
            namespace=self.namespace,
            context=self._context,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._missions = ActionClient(self.node, action.Mission, names.MISSION)
        self.node.create_subscription(msg.Status, names.STATUS, self._on_status, names.LATCHED)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown()
        self._missions.destroy()
        self.node.destroy_node()
        self._context.shutdown()

    def _on_status(self, message: Any) -> None:
        self.status, self.heard_at = from_message(Status, message), time.monotonic()

    def is_listening(self) -> bool:
        """A goal that is sent now will arrive."""
        return bool(self._missions.server_is_ready())

    def send(self, goal: str | Skill, timeout: float = 0.0) -> SentGoal:
        """Anything that an owner could say in chat, or a skill. `timeout` is in game seconds."""
        for _ in self._news(self.is_listening):
            pass
        words = f"!{goal}" if isinstance(goal, Skill) else goal
        request = to_message(MissionRequest(words, timeout), action.Mission.Goal)
        return SentGoal(self._missions.send_goal_async(request))

    def watch(self, goal: SentGoal) -> Iterator[Status]:
        """The bot's status, about four times a second, until `goal` has its result."""
        return self._news(lambda: goal.result is not None, goal)

    def wait(self, goal: SentGoal) -> MissionResult:
        for _ in self.watch(goal):
            pass
        assert goal.result is not None
        return goal.result

    def do(self, goal: str | Skill, timeout: float = 0.0) -> MissionResult:
        return self.wait(self.send(goal, timeout))

    def state(self) -> Status:
        """As it is now, once the bot is in the world."""
        # The first to arrive may have been waiting since the last call.
        statuses = (each for each in self._news(lambda: False) if each.in_world or each.ended)
        return next(islice(statuses, 1, None))

    def _news(self, is_over: Callable[[], bool], goal: SentGoal | None = None) -> Iterator[Status]:
        """Raises ConnectionError if there is no bot, or no longer."""
        last = self.status
        began = self.heard_at = time.monotonic()
        while not is_over():
            if self.is_silent() or (
                goal and goal.is_lost() and time.monotonic() - began > _SILENCE_SECONDS
            ):
                raise ConnectionError(f"No bot answers in /{self.namespace}.")
            self.spin()
            if self.status is not last:
                yield (last := self.status)
                # However long the caller took, the bot has not been silent for that long.
                self.heard_at = time.monotonic()

    def is_silent(self) -> bool:
        return time.monotonic() - self.heard_at > _SILENCE_SECONDS

    def spin(self, seconds: float = 0.05) -> None:
        """Handle one piece of news, waiting at most `seconds` for it."""
        self._executor.spin_once(timeout_sec=seconds)

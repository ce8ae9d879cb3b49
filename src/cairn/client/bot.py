"""A handle on a running bot."""

import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from rclpy.action import ActionClient

import cairn.action as action
from cairn.client.listener import Listener
from cairn.nodes import names
from cairn.nodes.namespace import DEFAULT_NAMESPACE
from cairn.nodes.sending import SentGoal
from cairn.vocabulary.missions import MissionRequest, MissionResult, Status
from cairn.vocabulary.skills import Skill


class Bot(Listener):
    """Sends goals to a running bot and reads its state. It hears only while a method waits."""

    def __init__(self, namespace: str = DEFAULT_NAMESPACE) -> None:
        super().__init__(namespace)
        self._missions = ActionClient(self.node, action.Mission, names.MISSION)
        self._sent: list[SentGoal] = []

    def _on_status(self, message: Any) -> None:
        super()._on_status(message)
        self._sent = [each for each in self._sent if each.result is None]
        for each in self._sent:
            each.mind(self.status)

    def __exit__(self, *_: object) -> None:
        self._missions.destroy()
        super().__exit__()

    def is_listening(self) -> bool:
        """A goal that is sent now will arrive."""
        return bool(self._missions.server_is_ready())

    def send(self, goal: str | Skill, timeout: float = 0.0) -> SentGoal:
        """Anything that an owner could say in chat, or a skill. `timeout` is in game seconds."""
        for _ in self._news(self.is_listening):
            pass
        words = f"!{goal}" if isinstance(goal, Skill) else goal
        self._sent.append(SentGoal(self._missions, MissionRequest(words, timeout)))
        return self._sent[-1]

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
        self.heard_at = time.monotonic()
        while not is_over():
            if self.is_silent() or (goal and goal.is_lost()):
                raise ConnectionError(f"No bot answers in /{self.namespace}.")
            self.spin()
            if self.status is not last:
                yield (last := self.status)
                # However long the caller took, the bot has not been silent for that long.
                self.heard_at = time.monotonic()

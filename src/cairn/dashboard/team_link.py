"""Hears a team's coordinator, and stops all of its bots at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor

from cairn.dashboard.link import quiet_node, run_callbacks
from cairn.dashboard.rows import Tone
from cairn.dashboard.stopper import Stopper
from cairn.nodes import names
from cairn.nodes.wire import from_message, message_type
from cairn.team.state import TeamState


class TeamLink:
    def __init__(self, context: rclpy.Context, namespace: str) -> None:
        self.namespace = namespace
        self.state = TeamState()
        self.has_coordinator = False
        self.is_stopped = False
        """From this window."""
        self.answers: dict[str, tuple[str, Tone]] = {}
        """What each bot's safety said to the last stop or release."""
        self._node = node = quiet_node(context, namespace)
        node.create_subscription(
            message_type(TeamState), names.TEAM_STATE, self._hear, names.LATCHED
        )
        self._stoppers: dict[str, Stopper] = {}
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(node)

    @property
    def can_stop(self) -> bool:
        return any(stopper.is_ready() for stopper in self._stoppers.values())

    def meet(self, bots: Sequence[str]) -> None:
        """Of all the namespaces with a bot. The stop must not depend on the coordinator."""
        for bot in bots:
            team, _, name = bot.rpartition("/")
            if team == self.namespace and name not in self._stoppers:
                service = f"{name}/{names.EMERGENCY_STOP}"
                self._stoppers[name] = Stopper(self._node, service, partial(self._answer, name))

    def set_stopped(self, stopped: bool) -> None:
        self.is_stopped = stopped
        self.answers.clear()
        for stopper in self._stoppers.values():
            stopper.set_stopped(stopped)

    def pump(self) -> None:
        run_callbacks(self._executor)
        for stopper in self._stoppers.values():
            stopper.chase()

    def close(self) -> None:
        self._executor.shutdown()
        self._node.destroy_node()

    def _hear(self, message: Any) -> None:
        self.state = from_message(TeamState, message)

    def _answer(self, bot: str, text: str, tone: Tone) -> None:
        self.answers[bot] = text, tone

"""The last filter on the command path: passes each request on, or overrides it with a reflex."""

from typing import Any

import numpy as np
from action_msgs.srv import CancelGoal
from rcl_interfaces.msg import SetParametersResult
from rclpy.lifecycle import LifecycleNode, LifecycleState, TransitionCallbackReturn
from rclpy.parameter import Parameter
from std_srvs.srv import SetBool

import cairn.msg as msg
from cairn.config.loading import overridden
from cairn.nodes import names
from cairn.nodes.each_tick import tick_publisher, tick_subscription
from cairn.nodes.keepsake import own_keepsake
from cairn.nodes.lanes import EACH_TICK
from cairn.nodes.mirroring import MirrorLink
from cairn.nodes.parameters import declare_config
from cairn.nodes.process import run_node
from cairn.nodes.wire import to_message
from cairn.reflexes.journal import JournalledSafety
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.skills import SKILLS
from cairn.world.command import Command
from cairn.world.control import EMERGENCY_LOGOUT, CommandRequest, SafetyStatus
from cairn.world.mirror import Mirror
from cairn.world.percept import Percept

REQUEST_DEADLINE_SECONDS = 0.025
_SHUT_DOWN = "Logged out, because safety was shut down."


class SafetyNode(LifecycleNode):
    def __init__(self) -> None:
        super().__init__("safety", automatically_declare_parameters_from_overrides=True)
        config = declare_config(self, _is_adjustable)
        mirror = Mirror()
        journal = self.create_publisher(msg.SafetyJournal, names.SAFETY_JOURNAL, names.HISTORY)
        self._safety = JournalledSafety(
            mirror, config, lambda page: journal.publish(to_message(page))
        )
        self._unanswered = self._is_shut_down = False
        self._status: SafetyStatus | None = None
        self._cancellers = {
            name: self.create_client(CancelGoal, f"{name}/_action/cancel_goal")
            for name, skill in SKILLS.items()
            if skill.primitive and skill.moves_body
        }
        # Not lifecycle publishers: while inactive it still says "stand still", and why.
        self._send_command = tick_publisher(self, Command, names.COMMAND, names.RECENT)
        self._statuses = self.create_publisher(msg.SafetyStatus, names.SAFETY_STATUS, names.LATCHED)
        tick_subscription(
            self, CommandRequest, names.COMMAND_REQUEST, names.RECENT, self._on_request
        )
        self._deadline = self.create_timer(
            REQUEST_DEADLINE_SECONDS, self._answer, EACH_TICK, autostart=False
        )
        MirrorLink(self, mirror, self._on_percept)
        self.add_on_set_parameters_callback(self._on_parameters)
        self.create_service(SetBool, names.EMERGENCY_STOP, self._on_emergency_stop)
        self._keepsake = own_keepsake(self.get_namespace())
        self._safety.set_stopped(self._keepsake.is_stopped)
        self._set_active(False)
        if config.safety.autostart:
            self.trigger_configure()
            self.trigger_activate()

    def on_activate(self, state: LifecycleState) -> TransitionCallbackReturn:
        return self._set_active(True)

    def on_deactivate(self, state: LifecycleState) -> TransitionCallbackReturn:
        return self._set_active(False)

    def on_cleanup(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._safety.forget()
        return self._set_active(False)

    def on_error(self, state: LifecycleState) -> TransitionCallbackReturn:
        return self.on_cleanup(state)

    def on_shutdown(self, state: LifecycleState) -> TransitionCallbackReturn:
        """It will never guard the bot again, so the bot logs out for good."""
        self._is_shut_down = True
        return self.on_cleanup(state)

    def _on_parameters(self, parameters: list[Parameter]) -> SetParametersResult:
        settings = {each.name: each.value for each in parameters if _is_adjustable(each.name)}
        try:
            self._safety.configure(overridden(self._safety.config, settings))
        except InputError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def _on_emergency_stop(self, request: Any, response: Any) -> Any:
        self._keepsake.is_stopped = request.data
        self._safety.set_stopped(request.data)
        self._publish_status()
        response.success, response.message = True, "Stopped." if request.data else "Released."
        return response

    def _set_active(self, active: bool) -> TransitionCallbackReturn:
        self._safety.set_active(active)
        self._publish_status()
        return TransitionCallbackReturn.SUCCESS

    def _on_percept(self, percept: Percept) -> None:
        if self._is_shut_down:
            self._send_command(Command(percept.session, percept.tick, logout=_SHUT_DOWN))
            return
        self._safety.perceive()
        self._unanswered = True
        if self._safety.can_answer():
            self._answer()
        else:
            self._deadline.reset()

    def _on_request(self, request: CommandRequest) -> None:
        self._safety.request(request)
        if self._safety.can_answer():
            self._answer()

    def _answer(self) -> None:
        self._deadline.cancel()
        if not self._unanswered:
            return
        self._unanswered = False
        command, preempted = self._safety.answer()
        self._send_command(command)
        self._publish_status()
        if command.logout.startswith(EMERGENCY_LOGOUT):
            self.get_logger().warning(command.logout, once=True)
        if preempted is not None and (canceller := self._cancellers.get(preempted.skill)):
            request = CancelGoal.Request()
            request.goal_info.goal_id.uuid = np.frombuffer(preempted.goal_id, np.uint8)
            canceller.call_async(request)
        self._safety.turn_page_if_due()

    def _publish_status(self) -> None:
        if self._status != self._safety.status:
            self._status = self._safety.status
            self._statuses.publish(to_message(self._status))


def _is_adjustable(key: str) -> bool:
    return key.startswith(("safety.", "combat.")) and key != "safety.autostart"


def main() -> None:
    run_node(SafetyNode)


if __name__ == "__main__":
    main()

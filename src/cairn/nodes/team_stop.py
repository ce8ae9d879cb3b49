"""A team's emergency stop, which is that of each of its bots."""

import time
from collections.abc import Sequence
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future
from std_srvs.srv import SetBool

from cairn.nodes import names
from cairn.nodes.lanes import Awaited
from cairn.nodes.members import RosMember

_PATIENCE_SECONDS = 2.0


class TeamStop:
    def __init__(self, node: Node, members: Sequence[RosMember]) -> None:
        self._node, self._members = node, members
        self._open: dict[Awaited, tuple[float, list[Future]]] = {}
        group = ReentrantCallbackGroup()
        node.create_service(SetBool, names.EMERGENCY_STOP, self._pass_on, callback_group=group)

    def watch(self) -> None:
        """Call it a few times a second."""
        for over, (due, answers) in list(self._open.items()):
            if time.monotonic() > due or all(answer.done() for answer in answers):
                del self._open[over]
                over.set_result(None)

    async def _pass_on(self, request: Any, response: Any) -> Any:
        playing = (each for each in self._members if not (each.status and each.status.ended))
        answers = {each: each.emergency_stop.call_async(request) for each in playing}
        over = Awaited(self._node)
        self._open[over] = time.monotonic() + _PATIENCE_SECONDS, list(answers.values())
        await over
        silent = [member for member, answer in answers.items() if not answer.done()]
        for member in silent:
            member.emergency_stop.remove_pending_request(answers[member])
        response.success = not silent
        response.message = "Stopped." if request.data else "Released."
        if silent:
            response.message += f" No answer came from {', '.join(each.name for each in silent)}."
        return response

"""One bot's emergency stop."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node
from std_srvs.srv import SetBool

from cairn.dashboard.caller import Caller
from cairn.dashboard.rows import Tone


class Stopper:
    def __init__(self, node: Node, service: str, tell: Callable[[str, Tone], None]) -> None:
        self._caller = Caller(node.create_client(SetBool, service))
        self._tell = tell
        self._is_wanted = False

    def is_ready(self) -> bool:
        return self._caller.is_ready()

    def set_stopped(self, stopped: bool) -> None:
        def answered(response: Any) -> None:
            self._tell(response.message, Tone.DIM if response.success else Tone.BAD)

        self._is_wanted = stopped
        self._caller.call(SetBool.Request(data=stopped), answered)

    def chase(self) -> None:
        """A stop is sent until safety confirms it. A release is never sent unasked."""
        if not self._caller.is_overdue():
            return
        if self._is_wanted:
            self.set_stopped(True)
            self._tell("Safety has not confirmed the stop. Trying again.", Tone.BAD)
        else:
            self._caller.forget()
            self._tell("Safety has not confirmed the release.", Tone.BAD)

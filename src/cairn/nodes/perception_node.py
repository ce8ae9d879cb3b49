"""Owns the socket: publishes a Percept each tick and acts on the command that answers it."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node

import cairn.msg as msg
import cairn.srv as srv
from cairn.body.presence import Presence
from cairn.nodes import names
from cairn.nodes.bringup import RECORD_PARAMETER, SENT_AWAY_STATUS
from cairn.nodes.each_tick import tick_publisher, tick_subscription
from cairn.nodes.keepsake import own_keepsake
from cairn.nodes.lanes import Awaited, Lanes
from cairn.nodes.parameters import declare_config
from cairn.nodes.process import run_node
from cairn.nodes.signals import Interruption
from cairn.nodes.wire import from_message, to_message
from cairn.world.command import Command, Speech
from cairn.world.mirror import SnapshotPage, SnapshotRequest, Snapshots
from cairn.world.percept import Percept
from cairn.world.protection import Protection

_FAREWELL_TICKS = 10
_RECORDER_SECONDS = 20.0


class PerceptionNode(Node):
    def __init__(self) -> None:
        super().__init__("perception", automatically_declare_parameters_from_overrides=True)
        self._keepsake = own_keepsake(self.get_namespace())
        self._presence = Presence(declare_config(self), self._keepsake.tally)
        self._percept = Percept()
        self._patience = time.monotonic() + _RECORDER_SECONDS
        self._command: Command | None = None
        self._snapshots = Snapshots(self._presence.snapshot)
        self._send_percept = tick_publisher(self, Percept, names.PERCEPT, names.EVERY_TICK)
        tick_subscription(self, Command, names.COMMAND, names.RECENT, self._on_command)
        self._unsaid: SimpleQueue[Speech] = SimpleQueue()
        self._protection: Protection | None = None
        self.create_subscription(msg.Speech, names.SPEECH, self._on_speech, names.EVERY_TICK)
        self.create_subscription(
            msg.Protection, names.PROTECTION, self._on_protection, names.LATCHED
        )
        self._wanting_snapshots: list[Awaited] = []
        self.create_service(
            srv.Snapshot, names.SNAPSHOT, self._on_snapshot, callback_group=ReentrantCallbackGroup()
        )

    def play(self, lanes: Lanes, stopping: Interruption) -> int:
        presence = self._presence
        while not (stopping or self._keepsake.tally.logins or self._has_company()):
            lanes.spin_once(0.01)
        if stopping:
            return 0
        # A login can take minutes, and the node must not look frozen.
        begun = ThreadPoolExecutor(1).submit(presence.begin)
        while not begun.done():
            if stopping:
                return 0
            lanes.spin_once(0.01)
        begun.result()
        self._pass_on_requests()
        while not self._publish(presence.sense()).ended:
            self._await_command(lanes)
            command, self._command = self._command, None
            self._pass_on_requests()
            if stopping:
                presence.leave("Stopped.")
            else:
                presence.act(command)
        if not presence.asked_to_leave:
            print(self._percept.ended, file=sys.stderr)
        self._linger(lanes, stopping)
        # Whoever starts this node again by hand begins with a first login.
        self._keepsake.tally.logins = 0
        return 0 if presence.asked_to_leave else SENT_AWAY_STATUS

    def _has_company(self) -> bool:
        """It does not enter the world before safety is there to guard it, and skills to move it."""
        topics = [names.COMMAND, names.COMMAND_REQUEST]
        if self.has_parameter(RECORD_PARAMETER) and time.monotonic() < self._patience:
            topics.append(names.RECORDING)
        return all(self.count_publishers(self.resolve_topic_name(each)) for each in topics)

    def _publish(self, percept: Percept) -> Percept:
        self._percept = percept
        self._send_percept(percept)
        if self._wanting_snapshots:
            page = self._snapshots.take(percept) if percept.realm.version else SnapshotPage()
            while self._wanting_snapshots:
                self._wanting_snapshots.pop().set_result(page)
        return percept

    def _await_command(self, lanes: Lanes) -> None:
        deadline = self._presence.command_deadline()
        while self._command is None or self._command.tick != self._percept.tick:
            lanes.spin_once(max(deadline - time.monotonic(), 0))
            if time.monotonic() >= deadline:
                return

    def _pass_on_requests(self) -> None:
        """They arrive on another thread than the tick's, and perhaps before the bot has joined."""
        if self._protection is not None:
            self._keepsake.has_protection = bool(self._protection.corners)
            self._presence.protect(self._protection)
        self._presence.may_join = self._protection is not None or not self._keepsake.has_protection
        while not self._unsaid.empty():
            self._presence.say(self._unsaid.get().text)

    def _linger(self, lanes: Lanes, stopping: Interruption) -> None:
        """Gives the other nodes a few ticks to report the end before the stack is stopped."""
        for _ in range(_FAREWELL_TICKS):
            if stopping:
                return
            self._publish(self._presence.sense())
            lanes.spin_once(0)

    def _on_command(self, command: Command) -> None:
        self._command = command

    def _on_speech(self, message: Any) -> None:
        self._unsaid.put(from_message(Speech, message))

    def _on_protection(self, message: Any) -> None:
        self._protection = from_message(Protection, message)

    async def _on_snapshot(self, message: Any, _: Any) -> Any:
        request = from_message(SnapshotRequest, message)
        if request.tick:
            page = self._snapshots.page(request)
        else:
            # Only the tick's thread can catch the map just as a Percept has left it.
            self._wanting_snapshots.append(taken := Awaited(self))
            page = await taken
        return to_message(page, srv.Snapshot.Response)


def main() -> None:
    run_node(PerceptionNode, PerceptionNode.play)


if __name__ == "__main__":
    main()

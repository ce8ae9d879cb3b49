"""Owns the socket: publishes a Percept each tick and acts on the command that answers it."""

import sys
import time
from dataclasses import replace
from queue import SimpleQueue
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node

import cairn.msg as msg
import cairn.srv as srv
from cairn.body.perception import Perception
from cairn.body.watch import Watch
from cairn.game.geometry import TICK_SECONDS
from cairn.nodes import names
from cairn.nodes.bringup import RECORD_PARAMETER
from cairn.nodes.lanes import EACH_TICK, Awaited, Lanes
from cairn.nodes.parameters import declare_config
from cairn.nodes.process import run_node
from cairn.nodes.signals import Interruption
from cairn.nodes.wire import from_message, to_message
from cairn.world.command import Command, Speech
from cairn.world.mirror import SnapshotRequest, Snapshots
from cairn.world.percept import MapUpdate, Percept
from cairn.world.protection import Protection

_FAREWELL_TICKS = 10
_RECORDER_SECONDS = 20.0


class PerceptionNode(Node):
    def __init__(self) -> None:
        super().__init__("perception", automatically_declare_parameters_from_overrides=True)
        self._perception = Perception(declare_config(self))
        self._percept = Percept()
        self._command: Command | None = None
        self._snapshots = Snapshots(self._perception.snapshot)
        self._percepts = self.create_publisher(msg.Percept, names.PERCEPT, names.EVERY_TICK)
        self.create_subscription(
            msg.Command, names.COMMAND, self._on_command, names.RECENT, callback_group=EACH_TICK
        )
        self._unsaid: SimpleQueue[Speech] = SimpleQueue()
        self._protection = Protection()
        self.create_subscription(msg.Speech, names.SPEECH, self._on_speech, names.EVERY_TICK)
        self.create_subscription(
            msg.Protection, names.PROTECTION, self._on_protection, names.LATCHED
        )
        self._wanting_snapshots: list[Awaited] = []
        self.create_service(
            srv.Snapshot, names.SNAPSHOT, self._on_snapshot, callback_group=ReentrantCallbackGroup()
        )

    def play(self, lanes: Lanes, stopping: Interruption) -> int:
        # It does not enter the world before safety is there to guard it, and skills to move it.
        topics = [self.resolve_topic_name(each) for each in (names.COMMAND, names.COMMAND_REQUEST)]
        recorder = [self.resolve_topic_name(names.RECORDING)] * self.has_parameter(RECORD_PARAMETER)
        patience = time.monotonic() + _RECORDER_SECONDS
        while not all(
            map(self.count_publishers, topics + recorder * (time.monotonic() < patience))
        ):
            if stopping:
                return 0
            lanes.spin_once(0.01)
        self._perception.connect()
        watch = Watch(self._perception)
        while not self._publish(watch.sense()).ended:
            self._await_command(lanes)
            command, self._command = self._command, None
            self._pass_on_requests()
            if stopping:
                watch.leave("Stopped.")
            else:
                watch.act(command)
        if not watch.asked_to_leave:
            print(self._percept.ended, file=sys.stderr)
        self._linger(lanes, stopping)
        return 0 if watch.asked_to_leave else 1

    def _publish(self, percept: Percept) -> Percept:
        self._percept = percept
        self._percepts.publish(to_message(percept))
        if self._wanting_snapshots:
            page = self._snapshots.take(percept)
            while self._wanting_snapshots:
                self._wanting_snapshots.pop().set_result(page)
        return percept

    def _await_command(self, lanes: Lanes) -> None:
        deadline = self._perception.command_deadline()
        while self._command is None or self._command.tick != self._percept.tick:
            lanes.spin_once(max(deadline - time.monotonic(), 0))
            if time.monotonic() >= deadline:
                return

    def _pass_on_requests(self) -> None:
        """They arrive on another thread than the tick's, and perhaps before the bot has joined."""
        self._perception.protect(self._protection)
        while not self._unsaid.empty():
            self._perception.say(self._unsaid.get().text)

    def _linger(self, lanes: Lanes, stopping: Interruption) -> None:
        """Gives the other nodes a few ticks to report the end before the stack is stopped."""
        for _ in range(_FAREWELL_TICKS):
            if stopping:
                return
            time.sleep(TICK_SECONDS)
            last = self._percept
            self._publish(
                replace(last, tick=last.tick + 1, map=MapUpdate(), chat=(), hurts=(), pickups=())
            )
            lanes.spin_once(0)

    def _on_command(self, message: Any) -> None:
        self._command = from_message(Command, message)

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

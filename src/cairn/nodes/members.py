"""The coordinator's clients: for each bot its missions and its status, and the team's planner."""

import time
from collections.abc import Callable
from typing import Any

from rclpy.action import ActionClient
from rclpy.node import Node
from std_srvs.srv import SetBool

import cairn.action as action
import cairn.msg as msg
from cairn.nodes import names
from cairn.nodes.namespace import member_of
from cairn.nodes.sending import SentGoal
from cairn.nodes.wire import from_message, to_message
from cairn.vocabulary.events import Event, EventKind
from cairn.vocabulary.missions import MissionRequest, Status
from cairn.world.command import Speech

_SILENCE_SECONDS = 3.0


class RosMember:
    def __init__(
        self, node: Node, team: str, name: str, on_event: Callable[["RosMember", Event], None]
    ) -> None:
        self.name = name
        self.namespace = member_of(team, name)
        self._latest: Status | None = None
        self._heard_at = 0.0
        self._sent: list[SentGoal] = []
        self._on_event = on_event
        self._missions = ActionClient(node, action.Mission, self._own(names.MISSION))
        self._speech = node.create_publisher(msg.Speech, self._own(names.SPEECH), names.RECENT)
        self.emergency_stop = node.create_client(SetBool, self._own(names.EMERGENCY_STOP))
        node.create_subscription(msg.Status, self._own(names.STATUS), self._hear, names.LATCHED)
        # Not the history: a restarted coordinator would be given old orders again.
        node.create_subscription(msg.Event, self._own(names.EVENTS), self._note, names.EVERY_TICK)

    @property
    def status(self) -> Status | None:
        if self._latest is not None and self._latest.ended:
            return self._latest
        is_fresh = time.monotonic() - self._heard_at < _SILENCE_SECONDS
        return self._latest if is_fresh and self._missions.server_is_ready() else None

    def send(self, request: MissionRequest) -> SentGoal:
        self._sent.append(SentGoal(self._missions, request))
        return self._sent[-1]

    def say(self, text: str) -> None:
        self._speech.publish(to_message(Speech(text)))

    def _own(self, name: str) -> str:
        return f"/{self.namespace}/{name}"

    def _hear(self, message: Any) -> None:
        self._latest, self._heard_at = from_message(Status, message), time.monotonic()
        self._sent = [sent for sent in self._sent if sent.result is None]
        for sent in self._sent:
            sent.mind(self._latest)

    def _note(self, message: Any) -> None:
        if message.kind in (EventKind.ORDER, EventKind.NOTICE):
            self._on_event(self, from_message(Event, message))

"""The executive's side of the skills' actions, which outlasts the death of either node."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import numpy as np
from rclpy.action import ActionClient
from rclpy.action.client import ClientGoalHandle
from rclpy.node import Node
from unique_identifier_msgs.msg import UUID

from cairn.goals.crew import Errand
from cairn.nodes.actions import action_type, goal_message
from cairn.nodes.keepsake import Keepsake
from cairn.nodes.wire import from_message
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint, Outcome, Progress
from cairn.vocabulary.skills import SKILLS, Skill

SKILL_SILENCE_SECONDS = 3.0


@dataclass(slots=True)
class _Sent:
    handle: Any
    heard_at: float = field(default_factory=time.monotonic)
    is_in_doubt: bool = False
    """It is cancelled again and again, until a skills node says what became of it."""


class Errands:
    def __init__(self, node: Node, keepsake: Keepsake, on_news: Callable[[], None]) -> None:
        self._keepsake = keepsake
        self._on_news = on_news
        self._clients = {
            name: ActionClient(node, action_type(skill), name)
            for name, skill in SKILLS.items()
            if skill.primitive
        }
        self._are_served = False
        """Asking is too slow to do in each tick."""
        self._unsent: list[tuple[Errand, Skill]] = []
        self._sent: dict[Errand, _Sent] = {}

    def is_ready(self) -> bool:
        # A dead node's servers count as ready for many seconds.
        clients = self._clients.values()
        self._are_served = self._are_served or all(each.server_is_ready() for each in clients)
        return self._are_served and not any(each.is_in_doubt for each in self._sent.values())

    def recall(self) -> Errand | None:
        """The skill that an earlier executive of this run may have left running."""
        name, errand = self._keepsake.errand_skill.decode(), Errand(Checkpoint())
        if name not in self._clients:
            return None
        errand.id = self._keepsake.errand_id.decode()
        self._sent[errand] = _Sent(self._handle(name, errand), is_in_doubt=True)
        return errand

    def start(self, skill: Skill, resume: Checkpoint) -> Errand:
        """It leaves with the next `send`."""
        errand = Errand(resume)
        errand.id = uuid4().hex
        self._unsent.append((errand, skill))
        return errand

    def send(self) -> None:
        """Call it once the goals are saved, so that no skill runs of which they know nothing."""
        while self._unsent:
            errand, skill = self._unsent.pop(0)
            if errand.called_back:
                errand.finish(Outcome(False, Code.CANCELLED, "cancelled", errand.progress.state))
            else:
                self._send(errand, skill)

    def watch(self) -> None:
        """Call it twice a second. A node that has died sends no result."""
        self._are_served = False
        for errand, sent in self._sent.items():
            sent.is_in_doubt |= time.monotonic() - sent.heard_at > SKILL_SILENCE_SECONDS
            if sent.is_in_doubt:
                self._inquire(errand, sent)

    def _handle(self, name: str, errand: Errand) -> Any:
        goal_id = UUID(uuid=np.frombuffer(bytes.fromhex(errand.id), np.uint8))
        return ClientGoalHandle(self._clients[name], goal_id, None)

    def _send(self, errand: Errand, skill: Skill) -> None:
        name = skill.name()
        sent = self._sent[errand] = _Sent(self._handle(name, errand))
        if skill.moves_body:
            self._keepsake.errand_skill, self._keepsake.errand_id = (
                name.encode(),
                errand.id.encode(),
            )

        def on_feedback(message: Any) -> None:
            if errand.outcome is None:
                sent.heard_at = time.monotonic()
                errand.report(from_message(Progress, message.feedback))

        goal = goal_message(skill, errand.progress.state)
        accepted = self._clients[name].send_goal_async(goal, on_feedback, sent.handle.goal_id)
        accepted.add_done_callback(lambda _: self._ask_for_result(errand, sent))
        errand.cancel = lambda: accepted.add_done_callback(
            lambda _: sent.handle.cancel_goal_async()
        )

    def _inquire(self, errand: Errand, sent: _Sent) -> None:
        cancelled = sent.handle.cancel_goal_async()
        cancelled.add_done_callback(lambda _: self._ask_for_result(errand, sent))

    def _ask_for_result(self, errand: Errand, sent: _Sent) -> None:
        if errand.outcome is None:
            answer = sent.handle.get_result_async()
            answer.add_done_callback(lambda _: self._finish(errand, answer.result().result))

    def _finish(self, errand: Errand, message: Any) -> None:
        if (sent := self._sent.pop(errand, None)) is None:
            return
        outcome = from_message(Outcome, message)
        if not outcome.ok and outcome.code == Code.NONE:
            # A restarted node answers for a goal that it never saw with an empty result.
            lost = "the skills node lost it"
            outcome = Outcome(False, Code.NOT_READY, lost, errand.progress.state)
        elif outcome.code == Code.CANCELLED and sent.is_in_doubt:
            outcome = replace(outcome, code=Code.NOT_READY, reason="the skills node fell silent")
        errand.finish(outcome)
        self._on_news()

"""The executive's clients: the skills' actions, the planner's service and perception's topics."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import rclpy.task
from rclpy.action import ActionClient
from rclpy.node import Node

import cairn.msg as msg
import cairn.srv as srv
from cairn.goals.crew import Errand
from cairn.nodes import names
from cairn.nodes.actions import action_type, goal_message
from cairn.nodes.wire import from_message, to_message
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint, Outcome, Progress
from cairn.vocabulary.plans import PlanReply, PlanRequest
from cairn.vocabulary.skills import SKILLS, Skill
from cairn.world.command import Speech
from cairn.world.protection import Protection

SKILL_SILENCE_SECONDS = 3.0
_PLANNER_GRACE_SECONDS = 10.0


class RosCrew:
    def __init__(self, node: Node, model_timeout: float, on_news: Callable[[], None]) -> None:
        self._on_news = on_news
        # A request may wait for another, and be tried in two formats and then repaired.
        self._plan_seconds = 4 * model_timeout + _PLANNER_GRACE_SECONDS
        self._planner = node.create_client(srv.Plan, names.PLAN)
        self._skills = {
            skill: ActionClient(node, action_type(skill), name)
            for name, skill in SKILLS.items()
            if skill.primitive
        }
        self._speech = node.create_publisher(msg.Speech, names.SPEECH, names.EVERY_TICK)
        self._protection = node.create_publisher(msg.Protection, names.PROTECTION, names.LATCHED)
        self._heard_at: dict[Errand, float] = {}
        self._plans_due: dict[Future[PlanReply], float] = {}
        node.create_timer(0.5, self._watch)

    def is_ready(self) -> bool:
        servers = (client.server_is_ready() for client in self._skills.values())
        return bool(self._planner.service_is_ready() and all(servers))

    def start(self, skill: Skill, resume: Checkpoint) -> Errand:
        errand = Errand(resume)
        self._heard_at[errand] = time.monotonic()

        def on_feedback(message: Any) -> None:
            if errand.outcome is None:
                self._heard_at[errand] = time.monotonic()
                errand.report(from_message(Progress, message.feedback))

        def on_result(result: rclpy.task.Future) -> None:
            self._finish(errand, from_message(Outcome, _answer(result).result))

        def when_accepted(then: Callable[[Any], object]) -> None:
            sent.add_done_callback(lambda _: then(_answer(sent)))

        sent = self._skills[type(skill)].send_goal_async(goal_message(skill, resume), on_feedback)
        when_accepted(lambda handle: handle.get_result_async().add_done_callback(on_result))
        errand.cancel = lambda: when_accepted(lambda handle: handle.cancel_goal_async())
        return errand

    def plan(self, request: PlanRequest) -> Future[PlanReply]:
        reply: Future[PlanReply] = Future()
        self._plans_due[reply] = time.monotonic() + self._plan_seconds
        self._planner.call_async(to_message(request, srv.Plan.Request)).add_done_callback(
            lambda answer: self._reply(reply, from_message(PlanReply, answer.result()))
        )
        return reply

    def say(self, text: str) -> None:
        self._speech.publish(to_message(Speech(text)))

    def protect(self, protection: Protection) -> None:
        self._protection.publish(to_message(protection))

    def _finish(self, errand: Errand, outcome: Outcome) -> None:
        self._heard_at.pop(errand, None)
        errand.finish(outcome)
        self._on_news()

    def _reply(self, reply: Future[PlanReply], answer: PlanReply) -> None:
        if self._plans_due.pop(reply, None) is not None and not reply.cancelled():
            reply.set_result(answer)
            self._on_news()

    def _watch(self) -> None:
        """A node that has died sends no result."""
        now = time.monotonic()
        for errand, heard_at in list(self._heard_at.items()):
            if now - heard_at > SKILL_SILENCE_SECONDS:
                errand.cancel()
                reason = "the skills node fell silent"
                self._finish(errand, Outcome(False, Code.NOT_READY, reason, errand.progress.state))
        for reply, due in list(self._plans_due.items()):
            if now > due or not self._planner.service_is_ready():
                self._reply(reply, PlanReply(False, Code.NOT_READY, "the planner fell silent"))


def _answer(future: rclpy.task.Future) -> Any:
    return future.result()

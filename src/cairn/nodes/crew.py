"""The executive's clients: the skills' actions, the planner's service and perception's topics."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from rclpy.node import Node

import cairn.msg as msg
import cairn.srv as srv
from cairn.goals.crew import Errand
from cairn.nodes import names
from cairn.nodes.errands import Errands
from cairn.nodes.keepsake import own_keepsake
from cairn.nodes.lanes import EACH_TICK
from cairn.nodes.wire import from_message, to_message
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.plans import PlanReply, PlanRequest
from cairn.vocabulary.skills import Skill
from cairn.world.command import Speech
from cairn.world.protection import Protection

_WATCH_SECONDS = 0.5
_PLANNER_GRACE_SECONDS = 60.0
"""Enough for it to be replaced."""


class PlanClient:
    """Asks again what a planner that was restarted had yet to answer."""

    def __init__(self, node: Node, model_timeout: float, on_news: Callable[[], None]) -> None:
        self._on_news = on_news
        # A request may wait for another, and be tried in two formats and then repaired.
        self._seconds = 4 * model_timeout + _PLANNER_GRACE_SECONDS
        self._client = node.create_client(srv.Plan, names.PLAN)
        self._pulse = own_keepsake(node.get_namespace()).pulse("planner")
        self._planner_pid = self._pulse.pid
        self._open: dict[Future[PlanReply], tuple[PlanRequest, float]] = {}

    def is_ready(self) -> bool:
        return bool(self._client.service_is_ready())

    def plan(self, request: PlanRequest) -> Future[PlanReply]:
        reply: Future[PlanReply] = Future()
        self._open[reply] = request, time.monotonic() + self._seconds
        if self._is_acquainted():
            self._ask(reply)
        return reply

    def _is_acquainted(self) -> bool:
        self._planner_pid = self._planner_pid or self._pulse.pid
        return self._planner_pid == self._pulse.pid

    def _ask(self, reply: Future[PlanReply]) -> None:
        self._call(self._open[reply][0], lambda answer: self._reply(reply, answer))

    def _call(self, request: PlanRequest, then: Callable[[PlanReply], None]) -> None:
        asked = self._client.call_async(to_message(request, srv.Plan.Request))
        asked.add_done_callback(lambda answer: then(from_message(PlanReply, answer.result())))

    def _reply(self, reply: Future[PlanReply], answer: PlanReply) -> None:
        if self._open.pop(reply, None) is not None and not reply.cancelled():
            reply.set_result(answer)
            self._on_news()

    def watch(self) -> None:
        """Call it twice a second."""
        for reply, (_, due) in list(self._open.items()):
            if reply.cancelled() or time.monotonic() > due:
                self._reply(reply, PlanReply(False, Code.NOT_READY, "the planner fell silent"))
        if not self._is_acquainted() and self._open:
            # ROS drops a request to a node that it has yet to discover, so a free one goes first.
            pid, (request, _) = self._pulse.pid, next(iter(self._open.values()))
            self._call(replace(request, goal="!observe"), lambda _: self._meet(pid))

    def _meet(self, pid: int) -> None:
        if pid != self._planner_pid:
            self._planner_pid = pid
            for reply in self._open:
                self._ask(reply)


class RosCrew:
    def __init__(self, node: Node, model_timeout: float, on_news: Callable[[], None]) -> None:
        self.errands = Errands(node, own_keepsake(node.get_namespace()), on_news)
        self._planner = PlanClient(node, model_timeout, on_news)
        self._speech = node.create_publisher(msg.Speech, names.SPEECH, names.EVERY_TICK)
        self._protection = node.create_publisher(msg.Protection, names.PROTECTION, names.LATCHED)
        node.create_timer(_WATCH_SECONDS, self._watch, EACH_TICK)

    def is_ready(self) -> bool:
        return self._planner.is_ready() and self.errands.is_ready()

    def start(self, skill: Skill, resume: Checkpoint) -> Errand:
        return self.errands.start(skill, resume)

    def plan(self, request: PlanRequest) -> Future[PlanReply]:
        return self._planner.plan(request)

    def say(self, text: str) -> None:
        self._speech.publish(to_message(Speech(text)))

    def protect(self, protection: Protection) -> None:
        self._protection.publish(to_message(protection))

    def _watch(self) -> None:
        self.errands.watch()
        self._planner.watch()

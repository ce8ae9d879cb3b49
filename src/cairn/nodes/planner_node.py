"""Serves plans. The model is called on another thread, so the node stays responsive."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node

import cairn.msg as msg
import cairn.srv as srv
from cairn.advisor.planner import Planner
from cairn.memory.memory import open_memory
from cairn.nodes import names
from cairn.nodes.lanes import Awaited
from cairn.nodes.parameters import declare_config
from cairn.nodes.process import run_node
from cairn.nodes.wire import from_message, to_message
from cairn.vocabulary.codes import Code
from cairn.vocabulary.plans import Counsel, PlanRequest, Question

_LOOK_SECONDS = 0.5
_DISCOVERY_SECONDS = 5.0


class PlannerNode(Node):
    def __init__(self) -> None:
        super().__init__("planner", automatically_declare_parameters_from_overrides=True)
        config = declare_config(self)
        exchanges = self.create_publisher(msg.Exchange, names.EXCHANGE, names.RECENT)
        team = config.team.namespace
        is_the_teams = self.get_namespace() == f"/{team}" and bool(team)
        is_a_members = bool(team) and not is_the_teams
        if is_a_members:
            self._team = self.create_client(srv.Ask, names.in_team(team, names.ASK))
            # Each member's question may be ahead of this one, and be tried in two formats.
            self._patience = 2 * config.planner.timeout * (len(config.team.roster) + 2)
        self._planner = Planner(
            config.planner,
            ThreadPoolExecutor(1),
            open_memory(config),
            lambda exchange: exchanges.publish(to_message(exchange)),
            self._ask_team if is_a_members else None,
        )
        group = ReentrantCallbackGroup()
        self.create_service(srv.Plan, names.PLAN, self._plan, callback_group=group)
        if is_the_teams:
            self.create_service(srv.Ask, names.ASK, self._counsel, callback_group=group)

    async def _plan(self, request: Any, _: Any) -> Any:
        reply = self._planner.plan(from_message(PlanRequest, request))
        return to_message(await self._result_of(reply), srv.Plan.Response)

    async def _counsel(self, request: Any, _: Any) -> Any:
        counsel = self._planner.counsel(from_message(Question, request))
        return to_message(await self._result_of(counsel), srv.Ask.Response)

    async def _result_of(self, future: Future[Any]) -> Any:
        answered = Awaited(self)
        future.add_done_callback(answered.set_result)
        await answered
        return future.result()

    def _ask_team(self, question: Question) -> Counsel:
        """On the model's thread."""
        if self._team.wait_for_service(_DISCOVERY_SECONDS):
            answered, deadline = Event(), time.monotonic() + self._patience
            answer = self._team.call_async(to_message(question, srv.Ask.Request))
            answer.add_done_callback(lambda _: answered.set())
            while self._team.service_is_ready() and time.monotonic() < deadline:
                if answered.wait(_LOOK_SECONDS):
                    return from_message(Counsel, answer.result())
            self._team.remove_pending_request(answer)
        return Counsel(Code.NOT_READY, "The team's planner does not answer.", is_outage=True)


def main() -> None:
    run_node(PlannerNode)


if __name__ == "__main__":
    main()

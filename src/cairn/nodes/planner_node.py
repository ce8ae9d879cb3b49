"""Serves plans. The model is called on another thread, so the node stays responsive."""

from concurrent.futures import ThreadPoolExecutor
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
from cairn.vocabulary.plans import PlanRequest


class PlannerNode(Node):
    def __init__(self) -> None:
        super().__init__("planner", automatically_declare_parameters_from_overrides=True)
        config = declare_config(self)
        exchanges = self.create_publisher(msg.Exchange, names.EXCHANGE, names.RECENT)
        self._planner = Planner(
            config.planner,
            ThreadPoolExecutor(1),
            open_memory(config),
            lambda exchange: exchanges.publish(to_message(exchange)),
        )
        self.create_service(
            srv.Plan, names.PLAN, self._plan, callback_group=ReentrantCallbackGroup()
        )

    async def _plan(self, request: Any, _: Any) -> Any:
        answered = Awaited(self)
        reply = self._planner.plan(from_message(PlanRequest, request))
        reply.add_done_callback(answered.set_result)
        await answered
        return to_message(reply.result(), srv.Plan.Response)


def main() -> None:
    run_node(PlannerNode)


if __name__ == "__main__":
    main()

"""The team's board, as one topic that every bot writes to and reads."""

from collections import deque

from rclpy.node import Node

from cairn.nodes import names
from cairn.nodes.each_tick import tick_publisher, tick_subscription
from cairn.world.board import BACKLOG, Bulletin


class RosBoard:
    def __init__(self, node: Node, team: str) -> None:
        topic = names.in_team(team, names.BOARD)
        self._inbox: deque[Bulletin] = deque(maxlen=BACKLOG)
        self._publish = tick_publisher(node, Bulletin, topic, names.EVERY_TICK)
        tick_subscription(node, Bulletin, topic, names.EVERY_TICK, self._inbox.append)

    def post(self, bulletin: Bulletin) -> None:
        self._publish(bulletin)

    def read(self) -> list[Bulletin]:
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

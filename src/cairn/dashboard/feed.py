"""Finds the bots, and keeps a link to the chosen one. It runs only when its owner pumps it."""

import time
from collections.abc import Collection

import rclpy

from cairn.dashboard.link import Link, quiet_node
from cairn.dashboard.state import BotState
from cairn.dashboard.team_link import TeamLink
from cairn.nodes import names

_LOOK_SECONDS = 0.5


class Feed:
    def __init__(self, context: rclpy.Context, namespace: str = "") -> None:
        """Without a `namespace`, it takes the first bot that it finds. A team's gives its first."""
        self.bots: list[str] = []
        self.chosen = namespace
        self.link: Link | None = None
        self.team: TeamLink | None = None
        """That of the chosen bot, once its coordinator has been seen."""
        self._nobody = BotState()
        self._context = context
        self._scout = quiet_node(context, "/")
        self._publishers: set[bytes] = set()
        self._looked_at = -_LOOK_SECONDS

    @property
    def state(self) -> BotState:
        return self.link.state if self.link else self._nobody

    def choose(self, namespace: str) -> None:
        if namespace != self.chosen:
            self._hang_up()
            self.chosen = namespace
            self._look()

    def pump(self) -> None:
        """Takes in what has arrived, up to a limit. It never waits."""
        # In rqt, a signal shuts ROS down before the window closes.
        if not self._context.ok():
            return
        if time.monotonic() - self._looked_at >= _LOOK_SECONDS:
            self._look()
        if self.link is not None:
            self.link.pump()
        if self.team is not None:
            self.team.pump()

    def close(self) -> None:
        self._hang_up()
        self._leave_team()
        self._scout.destroy_node()

    def _look(self) -> None:
        self._looked_at = time.monotonic()
        found = self._namespaces_with(names.PERCEPT, "cairn/msg/Percept")
        teams = self._namespaces_with(names.TEAM_STATE, "cairn/msg/TeamState")
        self.bots = sorted(found)
        # It never moves on from a bot that has gone, or a stop might reach the wrong one.
        self.chosen = self.chosen or next(iter(self.bots or sorted(teams)), "")
        if self.link is None and self.chosen not in found:
            members = (bot for bot in self.bots if bot.startswith(f"{self.chosen}/"))
            self.chosen = next(members, self.chosen)
        self._follow_team(self.chosen.partition("/")[0], teams)
        publishers = found.get(self.chosen, set())
        if publishers - self._publishers:
            # A new run under the old name starts with a clean slate.
            self._hang_up()
            self._publishers = publishers
            self.link = Link(self._context, self.chosen)

    def _namespaces_with(self, name: str, kind: str) -> dict[str, set[bytes]]:
        """With the publishers in each."""
        scout = self._scout
        return {
            namespace: {bytes(each.endpoint_gid) for each in publishers}
            for topic, types in scout.get_topic_names_and_types()
            if kind in types and topic.endswith(f"/{name}")
            if (namespace := topic.removesuffix(name).strip("/"))
            if (publishers := scout.get_publishers_info_by_topic(topic))
        }

    def _follow_team(self, namespace: str, teams: Collection[str]) -> None:
        if self.team is not None and self.team.namespace != namespace:
            self._leave_team()
        if self.team is None and namespace in teams:
            self.team = TeamLink(self._context, namespace)
        if self.team is not None:
            self.team.has_coordinator = namespace in teams
            self.team.meet(self.bots)

    def _leave_team(self) -> None:
        if self.team is not None:
            self.team.close()
        self.team = None

    def _hang_up(self) -> None:
        if self.link is not None:
            self.link.close()
        self.link, self._publishers = None, set()

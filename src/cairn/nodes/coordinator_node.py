"""Serves a team's missions as an executive does a bot's, and hands their tasks to its bots."""

import os
import sys
import time
from collections import deque
from dataclasses import replace
from functools import partial
from pathlib import Path

from rclpy.node import Node

import cairn.action as action
import cairn.msg as msg
from cairn.game.geometry import TICK_SECONDS
from cairn.nodes import names
from cairn.nodes.actions import ServedGoal, serve
from cairn.nodes.bringup import RECORD_PARAMETER
from cairn.nodes.crew import PlanClient
from cairn.nodes.lanes import EACH_TICK, Lanes
from cairn.nodes.members import RosMember
from cairn.nodes.parameters import declare_config
from cairn.nodes.process import give_way, run_node, spin
from cairn.nodes.signals import Interruption
from cairn.nodes.team_clock import TeamClock
from cairn.nodes.team_stop import TeamStop
from cairn.nodes.wire import to_message
from cairn.team.coordinator import Coordinator
from cairn.team.goal import TeamGoal
from cairn.team.orders import Orders
from cairn.team.store import GraphStore, graph_file
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.events import Event, EventKind
from cairn.vocabulary.missions import Status

_STATUS_SECONDS = 0.25
_STATE_SECONDS = 1.0
_KEPT_NOTICES = 8


class CoordinatorNode(Node):
    def __init__(self) -> None:
        super().__init__("coordinator", automatically_declare_parameters_from_overrides=True)
        config = declare_config(self)
        team = config.team
        if not team.roster or self.get_namespace() != f"/{team.namespace}":
            raise InputError("A coordinator needs team.roster, and runs in team.namespace.")
        self._members = {
            name: RosMember(self, team.namespace, name, self._on_event) for name in team.roster
        }
        self._planner = PlanClient(self, config.planner.timeout, lambda: None)
        members, store = list(self._members.values()), GraphStore(graph_file(config))
        self._coordinator = Coordinator(config, members, self._planner.plan, store)
        self._orders = Orders(team.roster, self._coordinator.submit, self._say)
        self._emergency_stop = TeamStop(self, members)
        self._team_clock = TeamClock(self)
        self._goals: dict[TeamGoal, ServedGoal] = {}
        self._notices: deque[str] = deque(maxlen=_KEPT_NOTICES)
        self._noticed = 0
        self._is_unrecorded = False
        self._shown_at = 0.0
        self._stopping: Interruption | None = None
        self._states = self.create_publisher(msg.TeamState, names.TEAM_STATE, names.LATCHED)
        self._statuses = self.create_publisher(msg.Status, names.STATUS, names.LATCHED)
        self.create_timer(TICK_SECONDS, self._hurry, EACH_TICK)
        self.create_timer(_STATUS_SECONDS, self._report, EACH_TICK)
        serve(self, action.Mission, names.MISSION, self._begin)

    def work(self, lanes: Lanes, stopping: Interruption) -> int:
        self._stopping = stopping
        with lanes.turn:
            # ROS would drop a request to a planner that it has yet to discover.
            while not (self._planner.is_ready() or stopping):
                time.sleep(TICK_SECONDS)
        status = spin(self, lanes, stopping)
        with lanes.turn:
            self._record()
        return status

    def _hurry(self) -> None:
        """A result is acted on within a tick. An idle team is stepped only for its reports."""
        if self._goals or self._coordinator.goals:
            self._step()

    def _step(self) -> None:
        self._is_unrecorded |= bool(self._coordinator.goals)
        # When the whole team is stopped, the bots' leaving must not end the stored goal.
        if not self._stopping:
            self._coordinator.step()

    def _report(self) -> None:
        self._planner.watch()
        self._emergency_stop.watch()
        self._step()
        status = replace(
            self._coordinator.status(),
            name=names.THE_TEAM,
            executive=os.getpid(),
            notices=tuple(self._notices),
            noticed=self._noticed,
        )
        # What is relayed to the bots has no place in the queue, but is in hand all the same.
        status = replace(status, keys=tuple({*status.keys, *(each.key for each in self._goals)}))
        self._statuses.publish(to_message(status))
        self._team_clock.publish(status.uptime)
        foremost = [each.id for each in self._coordinator.goals[:1]]
        for goal, served in self._goals.items():
            queued = Status(status.in_world, status.ready, goal.words, "queued")
            served.report(status if goal.id in foremost else queued)
        self._show()
        if not foremost:
            self._record()

    def _show(self) -> None:
        """Once a second while it has a listener, which a new one need not wait for."""
        if not self._states.get_subscription_count():
            self._shown_at = 0.0
        elif time.monotonic() - self._shown_at >= _STATE_SECONDS:
            self._shown_at, state = time.monotonic(), self._coordinator.state()
            bots = (
                replace(it, ros_namespace=self._members[it.name].namespace) for it in state.bots
            )
            self._states.publish(to_message(replace(state, bots=tuple(bots))))

    def _record(self) -> None:
        if self._is_unrecorded and (folder := self.get_parameter_or(RECORD_PARAMETER).value):
            self._is_unrecorded = False
            try:
                self._coordinator.write_records(Path(str(folder)))
            except OSError as error:
                print(f"The team's records cannot be written: {error.strerror}.", file=sys.stderr)

    def _begin(self, served: ServedGoal) -> None:
        request = served.request
        goal = TeamGoal(request.goal, request.timeout, request.key, self._end)
        self._goals[goal] = served
        served.on_cancel = partial(self._coordinator.cancel, goal)
        self._coordinator.submit(goal)

    def _end(self, goal: TeamGoal) -> None:
        assert goal.result is not None
        self._goals.pop(goal).finish(goal.result)

    def _on_event(self, member: RosMember, event: Event) -> None:
        if event.kind == EventKind.NOTICE:
            self._notices.append(f"{member.name}: {event.text}")
            self._noticed += 1
        else:
            bot = replace(member.status or Status(), name=member.name)
            self._orders.hear(bot, event.subject, event.text, time.monotonic())

    def _say(self, text: str) -> None:
        for name in list(self._coordinator.roster.present)[:1]:
            self._members[name].say(text)


def main() -> None:
    give_way()
    run_node(CoordinatorNode, CoordinatorNode.work)


if __name__ == "__main__":
    main()

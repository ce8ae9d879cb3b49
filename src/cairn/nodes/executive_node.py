"""Serves missions, and the skills that it expands into primitive ones."""

import os
import secrets
from dataclasses import replace
from functools import partial
from typing import Any

from rclpy.node import Node

import cairn.action as action
import cairn.msg as msg
from cairn.goals.chronicle import Chronicle
from cairn.goals.dispatch import Surroundings
from cairn.goals.executive import Executive
from cairn.goals.mission import Mission
from cairn.memory.memory import open_memory
from cairn.nodes import names
from cairn.nodes.actions import ServedGoal, serve, serve_skill
from cairn.nodes.crew import RosCrew
from cairn.nodes.keepsake import Keepsake, own_keepsake
from cairn.nodes.lanes import EACH_TICK
from cairn.nodes.mirroring import MirrorLink
from cairn.nodes.parameters import declare_config
from cairn.nodes.process import give_way, run_node
from cairn.nodes.views.host import Views
from cairn.nodes.wire import from_message, to_message
from cairn.vocabulary.missions import Status
from cairn.vocabulary.outcome import Checkpoint, Outcome
from cairn.vocabulary.skills import SKILLS, Skill
from cairn.world.control import SafetyStatus
from cairn.world.mirror import Mirror
from cairn.world.percept import Percept

_STATUS_SECONDS = 0.25


class ExecutiveNode(Node):
    def __init__(self) -> None:
        super().__init__("executive", automatically_declare_parameters_from_overrides=True)
        config = declare_config(self)
        self._crew = crew = RosCrew(self, config.planner.timeout, self._step)
        self._surroundings = Surroundings(Mirror(), config, crew, open_memory(config))
        events = self.create_publisher(msg.Event, names.EVENTS, names.HISTORY)
        self._surroundings.chronicle.listener = lambda event: events.publish(to_message(event))
        self._keepsake = kept = own_keepsake(self.get_namespace())
        kept.run = kept.run or secrets.randbits(63)
        _copy_usage(kept, self._surroundings.chronicle)
        self._executive = Executive(self._surroundings, kept.run, crew.errands.recall())
        self._goals: dict[Mission, ServedGoal] = {}
        self._headline: tuple[object, ...] = ()
        self._statuses = self.create_publisher(msg.Status, names.STATUS, names.LATCHED)
        self.create_subscription(
            msg.SafetyStatus, names.SAFETY_STATUS, self._on_safety, names.LATCHED
        )
        self._views = Views(self, self._surroundings.mirror)
        MirrorLink(self, self._surroundings.mirror, self._on_percept)
        self.create_timer(_STATUS_SECONDS, self._report, EACH_TICK)
        serve(self, action.Mission, names.MISSION, self._begin_mission)
        for skill in SKILLS.values():
            if not skill.primitive:
                serve_skill(self, skill, self._begin_skill)

    def _on_percept(self, percept: Percept) -> None:
        self._views.see(percept)
        self._step()

    def _on_safety(self, message: Any) -> None:
        self._surroundings.safety = from_message(SafetyStatus, message)
        self._step()

    def _step(self) -> None:
        self._executive.step()
        self._crew.errands.send()
        mission, percept = self._executive.current, self._surroundings.percept
        news = (
            self._surroundings.safety,
            self._surroundings.voice.noticed,
            percept.ended,
            percept.away,
        )
        headline = (mission, mission and mission.step, percept.in_world, news)
        if headline != self._headline:
            self._headline = headline
            self._report()

    def _report(self) -> None:
        _copy_usage(self._surroundings.chronicle, self._keepsake)
        status = replace(self._executive.status(), executive=os.getpid())
        self._statuses.publish(to_message(status))
        for mission, goal in self._goals.items():
            if isinstance(mission.goal, Skill):
                goal.report(replace(mission.progress, note=mission.step, state=mission.resume))
            elif self._executive.original(mission) is self._executive.foremost:
                goal.report(status)
            else:
                goal.report(Status(status.in_world, status.ready, mission.goal, "queued"))

    def _begin_mission(self, goal: ServedGoal) -> None:
        self._submit(Mission(goal.request.goal, goal.request.timeout, key=goal.request.key), goal)

    def _begin_skill(self, goal: ServedGoal, skill: Skill, resume: Checkpoint) -> None:
        self._submit(Mission(skill, resume=resume), goal)

    def _submit(self, mission: Mission, goal: ServedGoal) -> None:
        self._goals[mission] = goal
        mission.on_end = self._end
        goal.on_cancel = partial(self._executive.cancel, mission)
        self._executive.submit(mission)
        self._step()

    def _end(self, mission: Mission) -> None:
        goal, result = self._goals.pop(mission), mission.result
        assert result is not None
        if isinstance(mission.goal, Skill):
            tick = self._surroundings.tick
            goal.finish(Outcome(result.ok, result.code, result.reason, mission.resume, tick))
        else:
            goal.finish(result)


def _copy_usage(source: Chronicle | Keepsake, target: Chronicle | Keepsake) -> None:
    target.llm_calls, target.cost_usd = source.llm_calls, source.cost_usd
    target.has_heard_the_model = source.has_heard_the_model


def main() -> None:
    give_way()
    run_node(ExecutiveNode)


if __name__ == "__main__":
    main()

"""Serves each primitive skill as an action, and asks safety for one command a tick."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Timer
from typing import Any

from rclpy.node import Node

import cairn.msg as msg
from cairn.memory.memory import open_memory
from cairn.nodes import names
from cairn.nodes.actions import ServedGoal, serve_skill
from cairn.nodes.board import RosBoard
from cairn.nodes.each_tick import tick_publisher
from cairn.nodes.keepsake import own_keepsake
from cairn.nodes.mirroring import MirrorLink
from cairn.nodes.parameters import declare_config
from cairn.nodes.process import give_way, run_node
from cairn.nodes.wire import from_message, to_message
from cairn.skills.runner import SkillRunner
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import SKILLS, Skill
from cairn.world.command import Speech
from cairn.world.control import CommandRequest, Journey, SafetyStatus
from cairn.world.mirror import Mirror
from cairn.world.percept import Percept

_SLOW_START_SECONDS = 8.0
_STALE_TICKS = 4
"""Safety drops a request this late, and a skill that goes on without the body thinks it stuck."""


def _explain_the_wait(cpu_before: float) -> None:
    """A crowded machine is slow too, but gives the node little CPU."""
    if time.process_time() - cpu_before > _SLOW_START_SECONDS / 2:
        print("Compiling the path search, only this once...")


class SkillsNode(Node):
    def __init__(self) -> None:
        super().__init__("skills", automatically_declare_parameters_from_overrides=True)
        mirror = Mirror()
        notice = Timer(_SLOW_START_SECONDS, _explain_the_wait, [time.process_time()])
        notice.start()
        config, thinker = declare_config(self), ThreadPoolExecutor(1, initializer=give_way)
        self._speech = self.create_publisher(msg.Speech, names.SPEECH, names.RECENT)
        board = RosBoard(self, config.team.namespace) if config.team.namespace else None
        self._runner = SkillRunner(mirror, config, thinker, open_memory(config), self._say, board)
        notice.cancel()
        self._request = tick_publisher(self, CommandRequest, names.COMMAND_REQUEST, names.RECENT)
        self.create_subscription(
            msg.SafetyStatus, names.SAFETY_STATUS, self._on_safety, names.LATCHED
        )
        self._journeys = self.create_publisher(msg.Journey, names.JOURNEY, names.LATCHED)
        self._journey: Journey | None = None
        self._tally = own_keepsake(self.get_namespace()).tally
        MirrorLink(self, mirror, self._on_percept)
        for skill in SKILLS.values():
            if skill.primitive:
                serve_skill(self, skill, self._begin)

    def _say(self, text: str) -> None:
        self._speech.publish(to_message(Speech(text)))

    def _on_safety(self, message: Any) -> None:
        self._runner.safety = from_message(SafetyStatus, message)

    def _on_percept(self, percept: Percept) -> None:
        is_stale = self._tally.tick - percept.tick >= _STALE_TICKS
        if is_stale and not (percept.pickups or percept.hurts):
            return
        self._request(self._runner.tick())
        if self._runner.journey is not self._journey:
            self._journey = self._runner.journey
            self._journeys.publish(to_message(self._journey))

    def _begin(self, goal: ServedGoal, skill: Skill, resume: Checkpoint) -> None:
        goal.on_cancel = partial(self._runner.cancel, goal.id)
        self._runner.start(goal.id, skill, resume, goal)


def main() -> None:
    run_node(SkillsNode)


if __name__ == "__main__":
    main()

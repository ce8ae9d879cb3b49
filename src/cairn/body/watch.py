"""One tick of a session, and the rule that the bot never stays in the world unguarded."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from cairn.body.perception import Perception
from cairn.world.command import Command
from cairn.world.percept import Percept

SAFETY_SILENCE_SECONDS = 3.0
_DISCOVERY_SECONDS = 7.0
"""More for the first command: ROS repeats a lost announcement only every 3 seconds."""


class Watch:
    def __init__(self, perception: Perception, now: Callable[[], float] = time.monotonic) -> None:
        self.perception = perception
        self.asked_to_leave = False
        self._now = now
        self._sensed_at = now()
        self._commanded_at = now() + _DISCOVERY_SECONDS
        self._tick = 0
        self._answered_in = 0.0

    def sense(self) -> Percept:
        percept = self.perception.sense()
        self._tick, self._sensed_at = percept.tick, self._now()
        ended = self.perception.ended or ""
        in_world = percept.in_world and not ended
        return replace(percept, in_world=in_world, ended=ended, answered_in=self._answered_in)

    def act(self, command: Command | None) -> None:
        if command is not None:
            self._commanded_at = self._now()
        in_time = command is not None and command.tick == self._tick
        self._answered_in = self._commanded_at - self._sensed_at if in_time else math.inf
        if command is not None and command.logout:
            self.leave(command.logout, aloud=True)
        elif self._now() - self._commanded_at > SAFETY_SILENCE_SECONDS:
            self.perception.logout(
                f"Logged out, because safety was silent for {SAFETY_SILENCE_SECONDS:.0f} seconds.",
                aloud=True,
            )
        else:
            self.perception.act(command)

    def leave(self, reason: str, *, aloud: bool = False) -> None:
        self.asked_to_leave = True
        self.perception.logout(reason, aloud=aloud)

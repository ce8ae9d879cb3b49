"""Behaviour shaping: at leisure, the body turns and clicks as unhurriedly as a person."""

import math
import random

from cairn.game.geometry import wrap_degrees
from cairn.protocol.play import Play
from cairn.world.command import Look
from cairn.world.percept import EntityFlag

_SLOWEST_TURN, _FASTEST_TURN, _SPEEDING_UP, _SHARE_A_TICK = 2.0, 25.0, 6.0, 0.4
_EXTRA_CLICK_TICKS = 1, 3
_GLANCE_EVERY = 60, 200
_GLANCE_YAW, _GLANCE_PITCH = 25.0, 10.0
_WARY_RADIUS = 24.0
_WARY_TICKS = 100


class Shaping:
    def __init__(self, play: Play) -> None:
        self.at_leisure = False
        self._play = play
        self._random = random.Random(play.session)
        self._health = play.player.health
        self._wary_for = 0
        self._rate = 0.0
        self._resting_yaw = 0.0
        self._glance: Look | None = None
        self._glance_in = _GLANCE_EVERY[0]

    def review(self, *, urgent: bool, moving: bool) -> None:
        """Once a tick. A walk is steered by the full turn rate, so it is never slowed."""
        player, motion = self._play.player, self._play.player.motion
        alarmed = urgent or player.health < self._health or self._sees_danger()
        self._health = player.health
        self._wary_for = _WARY_TICKS if alarmed else max(0, self._wary_for - 1)
        steady = motion.on_ground and not (moving or motion.in_water)
        self.at_leisure = steady and not self._wary_for

    def turn_rate(self, look: Look) -> float:
        """The head gathers speed, and slows down as it arrives."""
        if not self.at_leisure:
            return math.inf
        motion = self._play.player.motion
        left = math.hypot(wrap_degrees(look.yaw - motion.yaw), look.pitch - motion.pitch)
        eased = min(self._rate + _SPEEDING_UP, left * _SHARE_A_TICK, _FASTEST_TURN)
        self._rate = max(_SLOWEST_TURN, eased)
        return self._rate

    def click_delay(self) -> int:
        return self._random.randint(*_EXTRA_CLICK_TICKS) if self.at_leisure else 0

    def glance(self, *, idle: bool) -> Look | None:
        """Once a tick: where an idle head wanders to."""
        if not (idle and self.at_leisure):
            self._glance, self._glance_in = None, _GLANCE_EVERY[0]
            return None
        if self._glance is None:
            self._resting_yaw = self._play.player.motion.yaw
        self._glance_in -= 1
        if self._glance_in <= 0:
            self._glance_in = self._random.randint(*_GLANCE_EVERY)
            self._glance = Look(
                self._resting_yaw + self._random.uniform(-_GLANCE_YAW, _GLANCE_YAW),
                self._random.uniform(-_GLANCE_PITCH, _GLANCE_PITCH),
            )
        return self._glance

    def _sees_danger(self) -> bool:
        here = self._play.player.motion.position
        return any(
            # A glance provokes an enderman from as far as it can be seen.
            each.type.name == "enderman"
            or (
                (each.type.category == "hostile" or each.flags & EntityFlag.ANGRY.value)
                and math.dist(each.position, here) < _WARY_RADIUS
            )
            for each in self._play.entities.by_id.values()
        )

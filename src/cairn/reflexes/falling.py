"""A fall that would hurt: it steers for a better landing, or pours water where it lands."""

import math
from itertools import product

from cairn.game.geometry import Vec3, block_of
from cairn.game.physics import Keys
from cairn.manoeuvres.pilot import Ticks
from cairn.manoeuvres.steering import motion_of, move_to_rest_at, while_moving
from cairn.navigation.goals import REACH
from cairn.reflexes.foresight import Policy, brake, harm_ahead, harm_below, heading_for, keys_of
from cairn.reflexes.harms import Landing, has_effect, landing
from cairn.reflexes.reflex import Reflex
from cairn.reflexes.splashing import can_splash, mop_up, splash
from cairn.world.command import Command

_LEAP_DROP = 1.3
"""A skill's jump across a gap has not missed until it has come down this far."""
_DRIFT = 4
_TRIALS = 4
_WORTH_A_BUCKET = 2
_POURS_BESIDE_SINCE = (1, 21, 9)
"""From then on, a player who sneaks pours water on leaves and not into them."""
_GRAVITY = 0.075
"""With the drag of a long fall taken off."""


class Falling(Reflex):
    name = "break_fall"

    def cause(self) -> str:
        pilot, body = self.pilot, self.pilot.percept.body
        if not self._is_falling() or has_effect(body, "slow_falling", "levitation"):
            return ""
        if body.velocity[1] >= 0 or (pilot.request.skill and body.fall_distance < _LEAP_DROP):
            return ""
        if not self._below().damage:
            return ""
        motion, keys = motion_of(pilot), keys_of(pilot.issued.move)
        harm = harm_below(pilot, motion) and harm_ahead(pilot, motion, lambda *_: keys)
        # A skill that dives into water steers for itself, for as long as it has the choice.
        own_ways: tuple[Policy, ...] = (brake, lambda *_: Keys()) if pilot.request.skill else ()
        if harm and not all(harm_ahead(pilot, motion, way) for way in own_ways):
            return ""
        return harm and (harm if harm.startswith("a fall") else f"falling into {harm}")

    def respond(self) -> Ticks[None]:
        pilot = self.pilot
        point, spot = self._best_landing()
        work = self._pour() if self._needs_water(spot) else self._drop()
        sneak = self._soaks(point)
        yield from while_moving(
            work, lambda command: move_to_rest_at(pilot, point, command, sneak=sneak)
        )

    def _is_falling(self) -> bool:
        body = self.pilot.percept.body
        return not (body.on_ground or body.in_water or body.in_lava)

    def _below(self) -> Landing:
        body = self.pilot.percept.body
        x, _, z = body.block
        return landing(self.pilot.view, x, body.position[1], z, body.fall_distance)

    def _needs_water(self, spot: Landing) -> bool:
        dry_land = spot.name not in ("lava", "the void")
        return spot.damage >= _WORTH_A_BUCKET and dry_land and can_splash(self.pilot)

    def _best_landing(self) -> tuple[Vec3, Landing]:
        """The nearest harmless place that it can drift to; or else where it is bound anyway."""
        pilot, motion = self.pilot, motion_of(self.pilot)
        bound = motion.x + 3 * motion.vx, motion.z + 3 * motion.vz
        spots = []
        for dx, dz in product(range(-_DRIFT, _DRIFT + 1), repeat=2):
            x, z = math.floor(bound[0]) + dx, math.floor(bound[1]) + dz
            spot = landing(pilot.view, x, motion.y, z, motion.fall_distance)
            spots.append((math.dist(bound, (x + 0.5, z + 0.5)), (x + 0.5, spot.y, z + 0.5), spot))
        spots.sort()
        harmless = [each for each in spots if not each[2].damage and each[2].y < motion.y]
        for _, point, spot in harmless[:_TRIALS]:
            ticks = math.ceil(math.sqrt(2 * (motion.y - spot.y) / _GRAVITY)) + 8
            if not harm_ahead(pilot, motion, heading_for(pilot, point), ticks):
                return point, spot
        firm = [each for each in spots if each[2].name != "lava" and each[2].y < motion.y] or spots
        if self._needs_water(firm[0][2]) and pilot.game.release < _POURS_BESIDE_SINCE:
            firm = [each for each in firm if each[0] < 2 and not self._soaks(each[1])] or firm
        return firm[0][1:]

    def _soaks(self, point: Vec3) -> bool:
        """The block under `point` would take the water in, and leave none to land in."""
        x, y, z = block_of(point)
        under = self.pilot.map.block_at(x, y - 1, z)
        return point[1] == y and "waterlogged" in self.pilot.game.blocks.properties(under)

    def _drop(self) -> Ticks[None]:
        while self._is_falling() and self.pilot.percept.body.fall_distance:
            yield Command()

    def _pour(self) -> Ticks[None]:
        def is_in_reach() -> bool:
            eye = self.pilot.percept.body.eye[1]
            return not self._is_falling() or eye - self._below().y < REACH

        yield from splash(self.pilot, is_in_reach)
        yield from mop_up(self.pilot)

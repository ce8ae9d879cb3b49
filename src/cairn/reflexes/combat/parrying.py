"""Answering a shot: with the shield, or by stepping out of its line."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cairn.game.geometry import Vec3, wrap_degrees
from cairn.manoeuvres.evade import Footing
from cairn.manoeuvres.footwork import head_towards, may_leap, room_towards
from cairn.manoeuvres.hands import facing
from cairn.manoeuvres.pilot import Pilot
from cairn.manoeuvres.steering import bearing
from cairn.reflexes.combat.foes import LONG_AGO, Foe, Foes
from cairn.reflexes.combat.missiles import Missiles
from cairn.reflexes.combat.odds import has_shield
from cairn.world.command import Command, HandAction, Hands, Look
from cairn.world.percept import ActStatus

DODGE_WARNING, SHIELD_WARNING = 5, 9
"""Ticks. A shield blocks only once it has been up for 5."""

_LEAST_ROOM, _AMPLE_ROOM = 1.19, 3.2
_FACING = 30.0

Side = tuple[float, float]


class Parrying:
    def __init__(self, pilot: Pilot, foes: Foes, missiles: Missiles) -> None:
        self._pilot, self._foes, self._missiles = pilot, foes, missiles
        self._shield = Hands()
        self._dodge: tuple[int, Side] = LONG_AGO, (0.0, 0.0)

    def parry(self, foes: Sequence[Foe]) -> Command | None:
        """Raise the shield, if there is one, against a shot that is due."""
        shot = self._missiles.next_shot(foes, SHIELD_WARNING)
        if shot is None or not shot.blockable or not has_shield(self._pilot):
            return None
        return self.block(shot.origin)

    def block(self, origin: Vec3) -> Command:
        pilot = self._pilot
        report = pilot.percept.report(self._shield.act_id)
        if report is None or report.status != ActStatus.WORKING:
            self._shield = Hands(HandAction.USE_ITEM, pilot.new_act_id(), offhand=True)
        look = facing(pilot, origin)
        move = head_towards(pilot, Footing(pilot), 0, 0, look)
        return Command(move=move, look=look, hands=self._shield)

    def dodge(self, foes: Sequence[Foe], footing: Footing) -> Command | None:
        """Mobs aim at where the bot is, so it keeps to one side until the shot has passed."""
        pilot, tick = self._pilot, self._pilot.percept.tick
        if (shot := self._missiles.next_shot(foes, DODGE_WARNING)) is None:
            return None
        last, kept = self._dodge
        if (side := kept if tick - last <= 1 else self.side_step(footing, shot.origin)) is None:
            return None
        self._dodge, look = (tick, side), Look(bearing(*side), 0)
        move = head_towards(pilot, footing, *side, look, sprint=True)
        # The push of a sprinting jump, just after the mob has aimed.
        has_turned = abs(wrap_degrees(look.yaw - pilot.percept.body.yaw)) < _FACING
        leaps = shot.loosed and has_turned and may_leap(pilot, footing, *side)
        return Command(move=replace(move, jump=move.jump or leaps), look=look)

    def side_step(self, footing: Footing, origin: Vec3) -> Side | None:
        """The better way across the line from `origin`, if there is room to leave that line."""
        body = self._pilot.percept.body
        x, y, z = body.position
        length = math.hypot(x - origin[0], z - origin[2]) or 1.0
        dx, dz = (x - origin[0]) / length, (z - origin[2]) / length
        biters = [foe for foe in self._foes.near if foe.in_sight and not foe.is_ranged]

        def merit(side: Side) -> float:
            room = room_towards(footing, body.position, *side, _AMPLE_ROOM)
            if room < _LEAST_ROOM:
                return -math.inf
            spots = [(x + side[0] * out, y, z + side[1] * out) for out in (room / 2, room + 1)]
            bites = sum(
                max(0.0, foe.reach + 1.5 - min(math.dist(at, foe.position) for at in spots))
                for foe in biters
            )
            return room + 4 * (body.velocity[0] * side[0] + body.velocity[2] * side[1]) - 3 * bites

        best, side = max((merit(side), side) for side in ((-dz, dx), (dz, -dx)))
        return side if best > -1 else None

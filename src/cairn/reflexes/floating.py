"""Keeps the head above water."""

from cairn.manoeuvres.pilot import Ticks
from cairn.reflexes.reflex import Claim, Reflex
from cairn.world.command import Command, Move

_LOW_AIR = 120


class Surface(Reflex):
    name = "surface"
    claim = Claim.SHARE

    def cause(self) -> str:
        body = self.pilot.percept.body
        return "running out of air" if body.head_in_water and body.air < _LOW_AIR else ""

    def respond(self) -> Ticks[None]:
        while (body := self.pilot.percept.body).head_in_water or (
            body.in_water and body.air < 2 * _LOW_AIR
        ):
            yield Command(move=Move(jump=True))

"""Keeps the bot from looking an enderman in the eye."""

import math
from dataclasses import replace

from cairn.game.geometry import angles_towards, view_direction
from cairn.manoeuvres.pilot import Pilot
from cairn.world.command import Command, Look
from cairn.world.percept import EntityFlag
from cairn.world.threats import eye_of, sees

_RANGE = 64.0
_STARE = 0.025
"""Vanilla's test: the cosine of the angle is within this, divided by the distance, of 1."""
_MARGIN = 4.0


def averted(pilot: Pilot, command: Command) -> Command:
    percept = pilot.percept
    if "enderman" not in percept.entities.kinds:
        return command
    body = percept.body
    look = wanted = command.look or Look(body.yaw, body.pitch)
    calm = [
        mob
        for mob in percept.entities.within(_RANGE, body.position)
        if mob.kind == "enderman" and EntityFlag.ANGRY not in mob.flags
    ]
    sightings = [(angles_towards(body.eye, eye_of(pilot.game, mob)), mob) for mob in calm]
    for (yaw, pitch), mob in sorted(sightings, key=lambda sighting: sighting[0][1]):
        distance = max(math.dist(body.eye, eye_of(pilot.game, mob)), 1.0)
        cone = math.degrees(math.acos(1 - _STARE / distance)) + _MARGIN
        pairs = zip(view_direction(look.yaw, look.pitch), view_direction(yaw, pitch), strict=True)
        staring = sum(a * b for a, b in pairs) > math.cos(math.radians(cone))
        if staring and sees(pilot.view, mob, body.eye):
            look = Look(look.yaw, pitch + cone + 0.5 if pitch < 70 else pitch - cone - 0.5)
    return command if look is wanted else replace(command, look=look)

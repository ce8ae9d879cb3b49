"""Animals and players who stand where the bot wants to work."""

import math
from contextlib import suppress

from cairn.game.geometry import Vec3
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.travel import travel
from cairn.navigation.goals import Away
from cairn.vocabulary.outcome import Failure

_WITHIN_REACH = 6.0
_ELBOW_ROOM = 3.0
_WAIT_TICKS = 30


def bodies_near(pilot: Pilot) -> list[Vec3]:
    near = pilot.percept.entities.within(_WITHIN_REACH, pilot.percept.body.position)
    return [each.position for each in near if each.health > 0]


def give_way(pilot: Pilot) -> Ticks[None]:
    """They may wander off meanwhile, or not be in the way from elsewhere."""
    here, claims = pilot.percept.body.position, pilot.claims
    # Mates that all stepped aside at once would take the same step.
    near = (it for it in claims.mates.values() if math.dist(it.position, here) < _ELBOW_ROOM)
    for _ in range(sum(mate.name < claims.name for mate in near) * _WAIT_TICKS // 2):
        yield STAND
    with suppress(Failure):
        elsewhere = Away([pilot.percept.body.position, *bodies_near(pilot)[:1]], _ELBOW_ROOM)
        yield from travel(pilot, elsewhere)
    for _ in range(_WAIT_TICKS):
        yield STAND

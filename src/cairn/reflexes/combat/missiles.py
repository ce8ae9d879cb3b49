"""Shots that are on their way to the bot, or about to be."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cairn.game.geometry import Vec3
from cairn.manoeuvres.pilot import Pilot
from cairn.reflexes.combat.foes import Foe
from cairn.world.percept import Entity, EntityFlag

DRAW_TICKS = 19
"""A mob shoots after drawing its bow for 20, of which the bot hears a tick late."""

_BLOCKABLE = frozenset(
    {"arrow", "spectral_arrow", "trident", "small_fireball", "fireball", "wither_skull"}
)
_POTIONS = frozenset(("potion", "splash_potion"))
_MISSILES = _BLOCKABLE | _POTIONS
_NEAR_MISS, _SPLASH = 2.0, 4.0
_SLOWEST = 0.1
_LONGEST_FLIGHT = 25
_RANGE = 32.0


class Shot(NamedTuple):
    origin: Vec3
    due: int
    """The tick by which it will have passed."""
    blockable: bool = True
    loosed: bool = False


class Missiles:
    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._seen: set[int] = set()
        self._flying: list[Shot] = []

    def notice(self, foes: Sequence[Foe]) -> None:
        """The server seldom tells of a missile again, so each is judged when it appears."""
        percept = self._pilot.percept
        if self._flying:
            self._flying = [shot for shot in self._flying if shot.due >= percept.tick]
        if not foes or _MISSILES.isdisjoint(percept.entities.kinds):
            return
        entities = percept.entities
        ids = {
            key for key, kind in zip(entities.ids, entities.kinds, strict=True) if kind in _MISSILES
        }
        for key in sorted(ids - self._seen):
            if (missile := entities.find(key)) and (shot := self._judge(missile)):
                self._flying.append(shot)
        self._seen = ids

    def next_shot(self, foes: Sequence[Foe], warning: int) -> Shot | None:
        """One in the air, or else one that will be within `warning` ticks."""
        if self._flying:
            return min(self._flying, key=lambda shot: shot.due)
        ready = (foe for foe in foes if is_about_to_shoot(foe, warning))
        archer = max(ready, key=lambda foe: foe.drawn, default=None)
        return Shot(archer.mob.position, self._pilot.percept.tick + warning) if archer else None

    def _judge(self, missile: Entity) -> Shot | None:
        percept = self._pilot.percept
        (x, y, z), (vx, _, vz) = missile.position, missile.velocity
        here, speed = percept.body.position, math.hypot(vx, vz)
        resting = EntityFlag.IN_GROUND in missile.flags or speed < _SLOWEST
        if resting or math.dist(here, missile.position) > _RANGE:
            return None
        dx, dz = here[0] - x, here[2] - z
        ahead, aside = (dx * vx + dz * vz) / speed, abs(dx * vz - dz * vx) / speed
        blockable = missile.kind in _BLOCKABLE
        if ahead < 0 or aside > (_NEAR_MISS if blockable else _SPLASH):
            return None
        flight = min(math.ceil(1.1 * ahead / speed) + 1, _LONGEST_FLIGHT)
        return Shot((x - vx, y, z - vz), percept.tick + flight, blockable, loosed=True)


def is_about_to_shoot(foe: Foe, warning: int) -> bool:
    """A drowned holds up its trident all the time, and a witch uses her hands only to drink."""
    return foe.mob.label == "bow" and foe.in_sight and foe.drawn >= DRAW_TICKS - warning

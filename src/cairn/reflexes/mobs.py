"""Answers a hostile mob that has come near: it fends off a lone brawler, and runs from the rest."""

import math

from cairn.manoeuvres.evade import evade
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.strike import fend_off
from cairn.reflexes.reflex import Reflex
from cairn.world.percept import Entity
from cairn.world.threats import threats

_BRAWLERS = frozenset(("zombie", "husk", "drowned", "zombie_villager", "spider", "silverfish"))


def _near(pilot: Pilot) -> list[Entity]:
    return threats(pilot.view, pilot.config.safety.threat_distance)


def _around(pilot: Pilot) -> list[Entity]:
    safety = pilot.config.safety
    return threats(pilot.view, max(safety.clear_distance, safety.threat_distance))


def _can_win(pilot: Pilot, mobs: list[Entity]) -> bool:
    healthy = pilot.percept.body.health > pilot.config.safety.flee_health
    return healthy and all(mob.kind in _BRAWLERS for mob in mobs)


def _named(pilot: Pilot, mob: Entity) -> str:
    return f"{mob.kind} {math.dist(mob.position, pilot.percept.body.position):.0f} blocks away"


def _flee_cause(pilot: Pilot) -> str:
    mobs = _near(pilot)
    return _named(pilot, mobs[0]) if mobs and not _can_win(pilot, mobs) else ""


def _flee(pilot: Pilot) -> Ticks[None]:
    while mobs := _around(pilot):
        if not (yield from evade(pilot, [mob.position for mob in mobs])):
            yield from fend_off(pilot, mobs[0])


def _fight_cause(pilot: Pilot) -> str:
    mobs = _near(pilot)
    return _named(pilot, mobs[0]) if mobs else ""


def _fight(pilot: Pilot) -> Ticks[None]:
    while mobs := _around(pilot):
        yield from fend_off(pilot, mobs[0])


class Flee(Reflex):
    name = "flee"

    def cause(self) -> str:
        return _flee_cause(self.pilot)

    def respond(self) -> Ticks[None]:
        return _flee(self.pilot)


class Fight(Reflex):
    name = "fight"

    def cause(self) -> str:
        return _fight_cause(self.pilot)

    def respond(self) -> Ticks[None]:
        return _fight(self.pilot)


REFLEXES: tuple[type[Reflex], ...] = (Flee, Fight)

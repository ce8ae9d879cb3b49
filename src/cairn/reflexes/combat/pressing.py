"""Which foes call for the controls now, and which keep a fight going once it has begun."""

import math

from cairn.manoeuvres.pilot import Pilot
from cairn.reflexes.combat.foes import Foe, Foes
from cairn.reflexes.combat.missiles import is_about_to_shoot
from cairn.reflexes.combat.parrying import SHIELD_WARNING
from cairn.reflexes.combat.retreat import BLAST
from cairn.world.menaces import Style

_ARM_AND_BODY = 3.3
_OWN_SPEED = 0.3
"""How much of the bot's own speed counts, since it may stop or turn at any time."""
_POINT_BLANK, _CORNER = 7.0, 4.5
_CROSSING = 0.2
"""Blocks a tick, across an arrow's line, at which the arrow misses by itself."""
_HIT_TICKS = 60
_OUT_OF_MIND_TICKS = 25
_HYSTERESIS, _HEAD_START = 3.0, 7.0


def is_pressing(pilot: Pilot, foes: Foes, foe: Foe) -> bool:
    tick = pilot.percept.tick
    if foe.is_lit and foe.distance < BLAST:
        return True
    if foe.seen_at < tick:
        return _is_round_the_corner(pilot, foes, foe)
    if tick < foe.ignored_until:
        wary = foe.menace.style is Style.EXPLODES and foe.distance < _CORNER
        return wary or foes.is_touching(foe) or is_about_to_shoot(foe, SHIELD_WARNING)
    towards, across = _own_speeds(pilot, foe)
    if foe.menace.style is Style.THROWS:
        return foe.distance < foe.menace.range + 2 + 8 * towards
    if foe.is_ranged:
        aimed = is_about_to_shoot(foe, SHIELD_WARNING) or (foe.drawn > 0 and foe.mob.label != "bow")
        hit = tick - foe.struck_at < _HIT_TICKS
        return hit or foe.distance < _POINT_BLANK or (aimed and across < _CROSSING)
    if foe.menace.style is Style.FLIES and foe.closing_on(pilot.percept.body.position) < 0.1:
        return False
    return foe.distance < _alarm(pilot, foe, towards) and foes.can_get_here(foe)


def is_still_on(pilot: Pilot, foes: Foes, foe: Foe, fleeing: bool) -> bool:
    """It stays part of a fight from further off, and for a moment behind a tree."""
    tick = pilot.percept.tick
    if tick < foe.ignored_until or foe.menace.style is Style.FLIES:
        return is_pressing(pilot, foes, foe)
    if foe.fuse and foe.distance < BLAST + 1:
        return True
    if tick - foe.seen_at > _OUT_OF_MIND_TICKS:
        return False
    if foe.is_ranged:
        return foe.distance < foe.menace.range + (6 if foe.menace.style is Style.THROWS else 1)
    clear = _alarm(pilot, foe, 0.0) + (_HEAD_START if fleeing else _HYSTERESIS)
    return foe.distance < clear and foes.can_get_here(foe)


def _is_round_the_corner(pilot: Pilot, foes: Foes, foe: Foe) -> bool:
    tick = pilot.percept.tick
    if foe.distance > _CORNER or foe.is_ranged or tick < foe.ignored_until:
        return False
    coming = (
        tick - foe.seen_at < _HIT_TICKS
        or foe.closing_on(pilot.percept.body.position) > foe.menace.speed / 2
    )
    return coming and foes.can_get_here(foe)


def _alarm(pilot: Pilot, foe: Foe, towards: float) -> float:
    speed = max(0.0, foe.menace.speed + _OWN_SPEED * towards)
    return max(_ARM_AND_BODY, foe.reach + 1) + speed * pilot.config.combat.warning_ticks


def _own_speeds(pilot: Pilot, foe: Foe) -> tuple[float, float]:
    """Towards the foe, and across the line to it. The body's velocity is after friction."""
    body = pilot.percept.body
    dx, dz = foe.mob.position[0] - body.position[0], foe.mob.position[2] - body.position[2]
    scale = (1.83 if body.on_ground else 1.1) / (math.hypot(dx, dz) or 1.0)
    vx, _, vz = body.velocity
    return (vx * dx + vz * dz) * scale, abs(vx * dz - vz * dx) * scale

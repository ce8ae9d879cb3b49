"""When blocks are the answer, and when to take them back."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing

from cairn.manoeuvres.evade import Footing
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.sheltering import Shelter, come_out, plan_shelter
from cairn.reflexes.combat import refuge
from cairn.reflexes.combat.fighting import Fighter
from cairn.reflexes.combat.foes import LONG_AGO, Foe, Foes, ticks_to_spare
from cairn.reflexes.combat.odds import has_shield, is_outpaced
from cairn.reflexes.combat.retreat import BLAST
from cairn.vocabulary.outcome import Failure
from cairn.world.menaces import Style

_RETHINK_TICKS, _SETBACK_TICKS = 10, 60
_TICKS_TO_PILLAR = 10
_QUICK_SHELTER = 25
"""Ticks: a few blocks, of which the first go on the side of the nearest foe."""
_SITES, _MOST_SCREENS = 9, 2
_SCREEN_FROM = 2.7
_OUT_OF_THE_WAY = 8.0


class Entrenching:
    def __init__(self, pilot: Pilot, foes: Foes, fighter: Fighter) -> None:
        self.doing = ""
        self._pilot, self._foes, self._fighter = pilot, foes, fighter
        self._built = self._shut_in = False
        self._next_plan = self._next_building = LONG_AGO

    def take_refuge(self, foes: Sequence[Foe], *, fights: bool, cornered: bool) -> Ticks[None]:
        """Returns at once if blocks are of no use."""
        pilot = self._pilot
        if not pilot.config.combat.build or pilot.percept.tick < self._next_building:
            return
        if (work := self._choose(foes, fights, cornered)) is None:
            return
        self._built, rest = True, _SETBACK_TICKS
        try:
            yield from work
            rest = 0 if self.doing == "fight" else _RETHINK_TICKS
        except Failure:
            pass
        finally:
            self.doing, self._next_building = "", pilot.percept.tick + rest

    def is_untidy(self) -> bool:
        """What was built stays while it keeps something out, unless it keeps the bot in."""
        if not self._built:
            return False
        gone = (foe.distance > max(_OUT_OF_THE_WAY, foe.menace.range) for foe in self._foes.near)
        return self._shut_in or all(gone)

    def tidy_up(self, disturbed: Callable[[], object]) -> Ticks[None]:
        try:
            for work in (refuge.climb_down(self._pilot), come_out(self._pilot)):
                with closing(work):
                    for command in work:
                        yield command
                        if disturbed():
                            return
        except Failure:
            pass
        self._built = self._shut_in = False

    def _choose(self, foes: Sequence[Foe], fights: bool, cornered: bool) -> Ticks[None] | None:
        pilot = self._pilot
        if sum(not foe.is_ranged for foe in foes) > 1 and not cornered:
            cornered = self._fighter.retreat.way(self._foes.near, far=False).hemmed_in
        foe = self._to_screen_off(foes, cornered)
        tiresome = foe and fights and foe.is_ranged and foe.flights >= _MOST_SCREENS
        if foe and not tiresome and (screen := refuge.screen_from(pilot, foe)):
            self.doing = "fight"
            foe.flights += 1
            return refuge.besiege(pilot, self._foes, self._fighter.striker, screen)
        if fights and not cornered:
            return None
        dogged = cornered or any(foe.flights or is_outpaced(pilot, foe) for foe in foes)
        worth_a_pillar = (dogged or len(foes) > 1) and ticks_to_spare(foes) > _TICKS_TO_PILLAR
        if worth_a_pillar and (height := refuge.pillar_height(pilot, foes)):
            self.doing = "pillar"
            return refuge.perch(pilot, self._foes, self._fighter, height)
        weak = pilot.percept.body.health <= pilot.config.safety.flee_health
        wanted = not fights and (dogged or (weak and refuge.can_heal(pilot)))
        if wanted and (shelter := self._shelter_in_time(foes, cornered)):
            self.doing, self._shut_in = "shelter", True
            return refuge.hole_up(pilot, self._foes, shelter)
        return None

    def _shelter_in_time(self, foes: Sequence[Foe], cornered: bool) -> Shelter | None:
        tick, spare = self._pilot.percept.tick, ticks_to_spare(foes)
        shot_at = any(foe.is_ranged and foe.in_sight for foe in foes) and not cornered
        if tick < self._next_plan or spare <= 0 or shot_at or any(foe.is_lit for foe in foes):
            return None
        self._next_plan = tick + _RETHINK_TICKS
        shelter = plan_shelter(self._pilot, _SITES if spare > 2 * _QUICK_SHELTER else 1)
        if shelter is None:
            return None
        quick = not shelter.digs and shelter.ticks <= _QUICK_SHELTER
        return shelter if shelter.ticks < spare * (2 if quick else 1) else None

    def _to_screen_off(self, foes: Sequence[Foe], cornered: bool) -> Foe | None:
        """One that there is no room to get away from."""
        pilot, fighter = self._pilot, self._fighter
        for foe in foes:
            if not foe.in_sight or any(self._foes.is_touching(f) for f in foes if f is not foe):
                continue
            if foe.menace.style is Style.EXPLODES and foe.distance < BLAST:
                route = fighter.retreat.way(self._foes.near, far=False).route
                if (math.dist(route[-1], foe.position) if route else foe.distance) < BLAST - 1:
                    return foe
            tall = cornered and foe.menace.style is Style.WALKS and foe.height > 1
            exposed = tall or (foe.is_ranged and not has_shield(pilot))
            in_time = exposed and foe.distance > _SCREEN_FROM
            if in_time and fighter.parrying.side_step(Footing(pilot), foe.position) is None:
                return foe
        return None

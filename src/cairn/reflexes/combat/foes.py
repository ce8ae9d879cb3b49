"""What is known of each mob nearby, gathered tick by tick from what any client is told."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from cairn.game.geometry import Vec3
from cairn.manoeuvres.evade import Footing, cell_of, stance_of
from cairn.manoeuvres.footwork import middle_of, way_between
from cairn.manoeuvres.pilot import Pilot
from cairn.reflexes.combat.plunging import Plunge, plunge_of
from cairn.world.menaces import MENACES, Menace, Style
from cairn.world.percept import Entity, EntityFlag
from cairn.world.threats import box_of, is_hostile, menace_of, sees

FUSE_TICKS = 29
"""Vanilla's is 30, of which the bot hears a tick late."""
LONG_AGO = -(10**6)

_STRIKE = 1.13
"""A mob hits a player whose middle is this near to its side, along both axes."""
_NEWS_AGE = 3
"""Ticks. The server tells of a walking mob in every third, and a tick late."""
_GLANCE_TICKS = 4
_CLOSE, _COMING = 8.0, 3.0
_SEARCH_TICKS = 10
_SEARCH_CELLS, _HIDDEN_CELLS = 40, 16
_WITHIN_A_BLOW = 1.7
_MOB_DROP = 8
_STRUCK_TICKS = 40
_GRUDGE_TICKS = 200
_FORGET_TICKS = 2400


@dataclass(slots=True, eq=False)
class Foe:
    mob: Entity
    menace: Menace
    distance: float = math.inf
    width: float = 0.6
    height: float = 2.0
    in_sight: bool = False
    seen_at: int = LONG_AGO
    noticed_at: int = LONG_AGO
    angry_at: int = LONG_AGO
    struck_at: int = LONG_AGO
    """When it last hurt the bot."""
    fuse: int = 0
    plunge: Plunge | None = None
    drawn: int = 0
    """For how many ticks it has been drawing its bow."""
    flights: int = 0
    """How often the bot has run or hidden from it."""
    ignored_until: int = 0
    walked: tuple[int, bool] = (LONG_AGO, True)
    """When its way to the bot was last looked for, and whether there was one."""

    @property
    def is_ranged(self) -> bool:
        return self.menace.range > 0

    @property
    def is_lit(self) -> bool:
        return EntityFlag.SWELLING in self.mob.flags or self.plunge is not None

    @property
    def reach(self) -> float:
        """From middle to middle, cornerwise. A creeper's is where it lights its fuse."""
        return 3.0 if self.menace.style is Style.EXPLODES else 1.3 * (self.width / 2 + _STRIKE)

    @property
    def position(self) -> Vec3:
        """Where it has probably got to, or where it will land."""
        if self.plunge:
            return self.plunge.landing
        (x, y, z), (vx, _, vz) = self.mob.position, self.mob.velocity
        return x + vx * _NEWS_AGE, y, z + vz * _NEWS_AGE

    def closing_on(self, point: Vec3) -> float:
        """Its speed towards `point`."""
        parts = zip(self.mob.velocity, point, self.mob.position, strict=True)
        return sum(speed * (to - at) for speed, to, at in parts) / max(self.distance, 0.1)


def ticks_to_spare(foes: Iterable[Foe]) -> float:
    """Until the first of those that fight hand to hand is upon the bot."""
    times = ((foe.distance - foe.reach) / foe.menace.speed for foe in foes if not foe.is_ranged)
    return min(times, default=math.inf)


class Foes:
    def __init__(self, pilot: Pilot) -> None:
        self.near: list[Foe] = []
        """Those that would do harm if they could, seen or not. Nearest first."""
        self.blow_at = LONG_AGO
        """When the bot last hurt one, or was hurt by one."""
        self._pilot = pilot
        self._known: dict[int, Foe] = {}

    def notice(self) -> None:
        pilot, percept = self._pilot, self._pilot.percept
        self.near = []
        if MENACES.keys().isdisjoint(percept.entities.kinds):
            self._known.clear()
            return
        own_id, radius = percept.body.entity_id, pilot.config.combat.notice_distance
        attackers = {hurt.attacker for hurt in percept.hurts if hurt.victim == own_id}
        for mob in percept.entities.within(radius, percept.body.position):
            if mob.kind in MENACES and EntityFlag.DYING not in mob.flags:
                foe = self._update(mob, mob.id in attackers)
                if self._means_harm(foe):
                    self._look_at(foe)
                    self.near.append(foe)
        if any(hurt.attacker == own_id for hurt in percept.hurts):
            self.blow_at = percept.tick
        if percept.tick % _FORGET_TICKS == 0:
            self._known = {key: f for key, f in self._known.items() if key in percept.entities.ids}

    def can_get_here(self, foe: Foe) -> bool:
        pilot, percept = self._pilot, self._pilot.percept
        afloat = foe.mob.kind == "drowned" and percept.body.in_water
        if foe.menace.style in (Style.CLIMBS, Style.FLIES) or afloat:
            return percept.tick - foe.seen_at < _STRUCK_TICKS
        if percept.tick - foe.struck_at < _STRUCK_TICKS or self.is_touching(foe):
            return True
        if percept.tick - foe.walked[0] >= _SEARCH_TICKS:
            footing = Footing(pilot, _MOB_DROP)
            start, here = cell_of(foe.mob.position), percept.body.position
            start = (footing.is_open(*start) and footing.landing(start)) or start
            within = foe.reach if foe.menace.style is Style.EXPLODES else _WITHIN_A_BLOW
            if foe.in_sight:
                way = way_between(footing, start, here, within, _SEARCH_CELLS)
            else:
                way = way_between(
                    footing, start, middle_of(stance_of(pilot, footing)), 0, _HIDDEN_CELLS
                )
            foe.walked = percept.tick, way is not None
        return foe.walked[1]

    def is_touching(self, foe: Foe) -> bool:
        """It could strike, or light its fuse, from about where it is."""
        if foe.menace.style is Style.EXPLODES:
            return foe.in_sight and foe.distance < foe.reach + 0.3
        (x, y, z), (mx, my, mz) = self._pilot.percept.body.position, foe.mob.position
        level = my - 1.8 < y < my + foe.height
        return foe.in_sight and level and math.hypot(mx - x, mz - z) < foe.reach + 0.3

    def _update(self, mob: Entity, struck: bool) -> Foe:
        pilot, tick = self._pilot, self._pilot.percept.tick
        foe = self._known.get(mob.id)
        if foe is None or _looks(foe.mob) != _looks(mob):
            menace, box = menace_of(pilot.game, mob), box_of(pilot.game, mob)
            foe = self._known[mob.id] = foe or Foe(mob, menace)
            foe.menace, foe.width, foe.height = menace, box[3] - box[0], box[4] - box[1]
        here = pilot.percept.body.position
        foe.mob, foe.distance = mob, math.dist(mob.position, here)
        foe.fuse = foe.fuse + 1 if foe.is_lit else max(foe.fuse - 1, 0)
        if foe.menace.style is Style.EXPLODES:
            self._mind_its_fall(foe)
        foe.drawn = foe.drawn + 1 if EntityFlag.USING in mob.flags else 0
        if struck:
            foe.struck_at = foe.angry_at = self.blow_at = tick
        coming = foe.distance < foe.reach + _COMING and foe.closing_on(here) > foe.menace.speed / 2
        if struck or foe.is_lit or coming:
            foe.ignored_until = 0
        return foe

    def _mind_its_fall(self, creeper: Foe) -> None:
        """One that falls towards the bot is taken for one that is lit where it will land."""
        pilot = self._pilot
        creeper.plunge = plunge = plunge_of(pilot.view, creeper.mob, creeper.plunge)
        if plunge:
            creeper.distance = math.dist(plunge.landing, pilot.percept.body.position)
            creeper.fuse = max(creeper.fuse, FUSE_TICKS - plunge.ticks_to_blast(pilot.percept.tick))

    def _means_harm(self, foe: Foe) -> bool:
        """Of the neutral mobs only an enderman shows at whom it is angry, by coming."""
        mob, tick = foe.mob, self._pilot.percept.tick
        if not foe.menace.patient:
            return foe.menace.damage > 0
        shown = EntityFlag.ANGRY if mob.kind == "enderman" else EntityFlag.AGGRESSIVE
        if shown in mob.flags and (
            mob.kind == "enderman" or is_hostile(self._pilot.game, mob.kind)
        ):
            foe.angry_at = tick
        return tick - foe.angry_at < _GRUDGE_TICKS

    def _look_at(self, foe: Foe) -> None:
        percept = self._pilot.percept
        new = percept.tick - foe.noticed_at > 1
        if new or foe.distance < _CLOSE or (percept.tick + foe.mob.id) % _GLANCE_TICKS == 0:
            foe.in_sight = sees(self._pilot.view, foe.mob, percept.body.eye)
        foe.noticed_at = percept.tick
        if foe.in_sight or foe.struck_at == percept.tick:
            foe.seen_at = percept.tick


def _looks(mob: Entity) -> tuple[EntityFlag, str, int]:
    """All that its menace and its size depend on."""
    return mob.flags, mob.label, mob.count

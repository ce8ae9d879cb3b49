"""The way out: over safe ground, past no mob, to where there is most room or cover."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cairn.game.geometry import BlockPos
from cairn.game.motion import Pose
from cairn.manoeuvres.evade import Footing, stance_of
from cairn.manoeuvres.footwork import Search, middle_of, next_on
from cairn.manoeuvres.pilot import Pilot
from cairn.reflexes.combat.foes import LONG_AGO, Foe
from cairn.world.menaces import Style
from cairn.world.threats import sees

BLAST = 7.0
"""From this far a creeper's fuse goes out, and its blast does no harm."""

_BACKING_CELLS, _FLIGHT_CELLS = 40, 80
_BACKING_ROOM, _FLIGHT_ROOM = 7.0, 18.0
_FRESH_TICKS = 7
_COVER = 6.0
"""Being out of an archer's or a creeper's sight is worth this many blocks."""
_WORTH_OF_A_STEP = 0.2
_WATER_TOLL, _BRINK_TOLL, _MOB_TOLL = 4.0, 2.0, 12.0
_MOST_FOES = 8
_ELBOW_ROOM, _LONG_WAY = 4.5, 20.0


class Way(NamedTuple):
    route: list[BlockPos]
    gain: float
    """How many blocks further from harm it ends."""
    hemmed_in: bool = False
    """There is nowhere with room to fight that can be reached without passing a mob."""


class Retreat:
    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._found: dict[bool, tuple[Way, int, set[tuple[int, bool]]]] = {}

    def way(self, foes: Sequence[Foe], *, far: bool) -> Way:
        """Searched for again every few ticks, and whenever the foes change."""
        tick, foes = self._pilot.percept.tick, foes[:_MOST_FOES]
        basis = {(foe.mob.id, foe.is_lit) for foe in foes if foe.in_sight or foe.distance < BLAST}
        way, found_at, found_for = self._found.get(far, (Way([], 0.0), LONG_AGO, basis))
        ended = bool(way.route) and next_on(self._pilot, way.route) is None
        if ended or not basis <= found_for or tick - found_at >= _FRESH_TICKS:
            way = self._search(foes, far)
            self._found[far] = way, tick, basis
        return way

    def _search(self, foes: Sequence[Foe], far: bool) -> Way:
        pilot, footing = self._pilot, Footing(self._pilot)
        start, here = stance_of(pilot, footing), pilot.percept.body.position
        enough = _FLIGHT_ROOM if far else _BACKING_ROOM
        dangers = [(foe.position, _berth(foe)) for foe in foes]
        bites = [(f.position, min(f.reach + 0.7, math.dist(here, f.position) + 0.2)) for f in foes]
        watchers = [f for f in foes if f.in_sight and (f.is_lit or (far and f.is_ranged))][:2]
        unblinded = [each for each, foe in zip(dangers, foes, strict=True) if foe not in watchers]

        def room(cell: BlockPos, among: Sequence[tuple[tuple[float, ...], float]]) -> float:
            point = middle_of(cell)
            return min([enough, *(math.dist(point, at) - berth for at, berth in among)])

        def toll(cell: BlockPos) -> float:
            point = middle_of(cell)
            closeness = sum(max(0.0, bite - math.dist(point, at)) for at, bite in bites)
            wet, brink = footing.is_wet(cell), footing.is_brink(cell)
            return _MOB_TOLL * closeness + _WATER_TOLL * wet + _BRINK_TOLL * brink

        def worth(cell: BlockPos) -> float:
            x, y, z = middle_of(cell)
            value, eye = room(cell, dangers), (x, y + Pose.STANDING.eye_height, z)
            poor = footing.is_wet(cell) or footing.is_brink(cell)
            if watchers and not any(sees(pilot.view, foe.mob, eye) for foe in watchers):
                value = min(value + _COVER, room(cell, unblinded))
            return value - _WORTH_OF_A_STEP * search.costs[cell] - 2 * poor

        search = Search(footing, start, lambda cell: -2.5 * room(cell, dangers), toll)
        cells = list(search.cells(_FLIGHT_CELLS if far else _BACKING_CELLS))
        best = max(cells, key=worth)
        roomy = any(room(c, dangers) > _ELBOW_ROOM and search.costs[c] < _LONG_WAY for c in cells)
        return Way(search.route_to(best), worth(best) - worth(start), not roomy)


def _berth(foe: Foe) -> float:
    if foe.is_lit:
        return BLAST
    berth = foe.reach + 2 * (foe.is_ranged or foe.menace.style is Style.EXPLODES)
    return berth if foe.in_sight else berth - 2

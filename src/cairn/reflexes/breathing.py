"""Keeping the head above water, and finding air where up is blocked."""

import math

from cairn.game.geometry import BlockPos, Face, beside
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.navigation.cells import TOP, WATER, cell_table
from cairn.reflexes.escape import Escape, Terrain
from cairn.reflexes.harms import has_effect
from cairn.reflexes.reflex import Claim, Reflex
from cairn.reflexes.scramble import scramble, tread
from cairn.world.command import Command, Move

_FULL_AIR = 300
_TICKS_TO_RISE = 8
_LOW_AIR, _LAST_AIR = 100, 40
"""What should be left at the surface: the skill is first helped up, and then cancelled."""
_DIVING_AIR = 200
"""With more than this a skill is left alone, however far off air may be."""
_MARGIN = 1.25
_LOOK_AGAIN_TICKS = 20
_SEARCH_BELOW_AIR = 280


def _holds_breath(pilot: Pilot) -> bool:
    body = pilot.percept.body
    return body.head_in_water and not has_effect(body, "water_breathing", "conduit_power")


def _ticks_straight_up(pilot: Pilot) -> float:
    """Infinite under a ceiling."""
    cells, (x, y, z) = cell_table(pilot.game, False), pilot.percept.body.eye
    east, level, south = math.floor(x), math.floor(y), math.floor(z)
    while (cell := cells.item(pilot.map.block_at(east, level, south))) & WATER:
        level += 1
    return math.inf if cell & TOP else _TICKS_TO_RISE * (level - y)


def _has_air(terrain: Terrain, feet: BlockPos) -> bool:
    """A hole that is yet to be dug stays dry only if no water lies beside it or above."""
    head = beside(feet, Face.UP)
    if terrain.at(*head).water or not terrain.is_harmless(feet):
        return False
    around = (beside(head, face) for face in Face if face != Face.DOWN)
    return not (terrain.at(*head).solid and any(terrain.at(*cell).water for cell in around))


class Drowning(Reflex):
    name = "find_air"
    _search: Escape | None = None
    _next_search = 0
    _ticks_to_air = 0.0
    _trapped = False

    def cause(self) -> str:
        pilot = self.pilot
        if not _holds_breath(pilot):
            self._search, self._next_search, self._ticks_to_air = None, 0, 0.0
            return ""
        air, ticks = pilot.percept.body.air, _ticks_straight_up(pilot)
        if math.isinf(ticks):
            if not pilot.request.skill:
                return "under water, below a ceiling"
            ticks = _MARGIN * self._reckon() if air < _SEARCH_BELOW_AIR else 0
        return "running out of air" if air < min(ticks + _LAST_AIR, _DIVING_AIR) else ""

    def respond(self) -> Ticks[None]:
        pilot, self._trapped = self.pilot, False
        while pilot.percept.body.head_in_water:
            self._trapped = not (yield from scramble(pilot, _has_air))
            for _ in range(_LOOK_AGAIN_TICKS):
                if not pilot.percept.body.head_in_water:
                    break
                yield tread(pilot)
        # Without a full breath the skill would only bring it back here.
        for _ in range(_FULL_AIR // 2):
            if pilot.percept.body.air >= _FULL_AIR:
                break
            yield Command(move=Move(jump=pilot.percept.body.in_water))

    def doom(self) -> str:
        body = self.pilot.percept.body
        drowning = self._trapped and body.head_in_water and body.air <= 0
        return "drowning, with no air in reach" if drowning else ""

    def _reckon(self) -> float:
        """How far off air is, by the last search. The skill swims on meanwhile."""
        tick = self.pilot.percept.tick
        if self._search is None and tick >= self._next_search:
            self._search = Escape(self.pilot, _has_air, digs=False, most_ticks=_FULL_AIR)
        if self._search is not None and self._search.advance():
            self._ticks_to_air, self._next_search = self._search.ticks, tick + _LOOK_AGAIN_TICKS
            self._search = None
        return self._ticks_to_air


class Surfacing(Reflex):
    name = "surface"
    claim = Claim.SHARE

    def cause(self) -> str:
        pilot = self.pilot
        if not _holds_breath(pilot) or math.isinf(ticks := _ticks_straight_up(pilot)):
            return ""
        short = pilot.percept.body.air < ticks + _LOW_AIR
        return "under water" if short or not pilot.request.skill else ""

    def respond(self) -> Ticks[None]:
        pilot = self.pilot
        short = bool(pilot.request.skill) or pilot.percept.body.air < _DIVING_AIR
        while (body := pilot.percept.body).in_water:
            breathless = short and (body.head_in_water or body.air < _FULL_AIR - _LAST_AIR)
            if not breathless and (
                pilot.request.skill or (body.on_ground and not body.head_in_water)
            ):
                break
            yield Command(move=Move(jump=True))

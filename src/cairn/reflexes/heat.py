"""Lava, and being on fire."""

from contextlib import suppress

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.evade import feet_of
from cairn.manoeuvres.pilot import Ticks
from cairn.manoeuvres.placing import scaffold, support_for, throwaway
from cairn.navigation.cells import SIDES
from cairn.reflexes.escape import Escape, Terrain
from cairn.reflexes.harms import has_effect
from cairn.reflexes.reflex import Reflex, SafetyPilot
from cairn.reflexes.scramble import scramble, tread
from cairn.reflexes.splashing import can_splash, mop_up, splash
from cairn.vocabulary.outcome import Failure

_FLOW_NEAR, _FLOW_CLEAR = 2, 4
_FLOW_ABOVE = 4
_FLOW_MEMORY_TICKS = 40
"""Lava takes a step every 30 ticks."""
_WATER_TICKS = 110
"""Water that is further than this comes too late to be worth the run."""
_LOOK_AGAIN_TICKS = 30


class InLava(Reflex):
    name = "escape_lava"
    _trapped = False

    def cause(self) -> str:
        return "in lava" if self.pilot.percept.body.in_lava else ""

    def respond(self) -> Ticks[None]:
        pilot, self._trapped = self.pilot, False

        def is_out() -> bool:
            return pilot.percept.body.on_ground and not pilot.percept.body.in_lava

        x, y, z = pilot.percept.body.block
        # Water in place of the lava round the feet ends it at once. Deeper lava has no floor.
        shallow = pilot.game.blocks.full_cube[pilot.map.block_at(x, y - 1, z)]
        if shallow and can_splash(pilot):
            with suppress(Failure):
                yield from splash(pilot)
                yield from mop_up(pilot)
        while pilot.percept.body.in_lava:
            self._trapped = not (yield from scramble(pilot, Terrain.is_harmless, is_over=is_out))
            if pilot.percept.body.in_lava:
                yield tread(pilot)

    def doom(self) -> str:
        body = self.pilot.percept.body
        if has_effect(body, "fire_resistance") or not body.in_lava:
            return ""
        return "in lava, with no way out" if self._trapped or not can_splash(self.pilot) else ""


class LavaFlow(Reflex):
    """It heeds only lava that moves, so a way along a still pool stays open."""

    name = "avoid_lava"

    def __init__(self, pilot: SafetyPilot) -> None:
        super().__init__(pilot)
        self._flows: dict[BlockPos, int] = {}

    def notice(self) -> None:
        percept = self.pilot.percept
        if not (percept.map.blocks or self._flows):
            return
        changes, lava, feet = percept.map.blocks, self.pilot.game.blocks.lava, percept.body.block
        for at in range(0, len(changes), 4):
            x, y, z, state = changes[at : at + 4]
            if lava[state] and _reaches((x, y, z), feet, 2 * _FLOW_CLEAR):
                self._flows[x, y, z] = percept.tick
        self._flows = {
            cell: tick
            for cell, tick in self._flows.items()
            if percept.tick - tick < _FLOW_MEMORY_TICKS and lava[self.pilot.map.block_at(*cell)]
        }

    def cause(self) -> str:
        return "lava is flowing near" if self._flows and self._pressing() else ""

    def respond(self) -> Ticks[None]:
        pilot = self.pilot
        if not (yield from scramble(pilot, self._is_clear, digs=False, most_ticks=100)):
            with suppress(Failure):
                yield from self._dam()
            if self._pressing():
                yield from scramble(pilot, self._is_clear)
        self._flows.clear()

    def _pressing(self) -> list[BlockPos]:
        feet = feet_of(self.pilot)
        return [
            cell for cell in self._flows if _reaches(cell, feet, _FLOW_NEAR) and self._runs(cell)
        ]

    def _runs(self, cell: BlockPos) -> bool:
        """It has somewhere to go."""
        x, y, z = cell
        blocks, block_at = self.pilot.game.blocks, self.pilot.map.block_at
        beyond = (
            block_at(*at) for at in ((x, y - 1, z), *((x + dx, y, z + dz) for dx, dz in SIDES))
        )
        return any(blocks.no_collision[state] and not blocks.lava[state] for state in beyond)

    def _is_clear(self, terrain: Terrain, feet: BlockPos) -> bool:
        threatened = any(_reaches(cell, feet, _FLOW_CLEAR) for cell in self._flows)
        return not threatened and terrain.is_harmless(feet)

    def _dam(self) -> Ticks[None]:
        for cell in self._pressing():
            if support_for(self.pilot, cell):
                yield from scaffold(self.pilot, throwaway(self.pilot), cell)


def _reaches(lava: BlockPos, feet: BlockPos, distance: int) -> bool:
    near = abs(lava[0] - feet[0]) + abs(lava[2] - feet[2]) <= distance
    return near and 0 <= lava[1] - feet[1] <= _FLOW_ABOVE


class Burning(Reflex):
    """With no water to be had it leaves the skill alone, which eating may then pause."""

    name = "douse"
    _next_try = 0
    _search: Escape | None = None

    def cause(self) -> str:
        pilot, body = self.pilot, self.pilot.percept.body
        if not body.on_fire or body.in_water or has_effect(body, "fire_resistance"):
            self._search = None
            return ""
        if self._search is None:
            if pilot.percept.tick < self._next_try or not body.on_ground:
                return ""
            self._next_try = pilot.percept.tick + _LOOK_AGAIN_TICKS
            if can_splash(pilot):
                return "on fire"
            self._search = Escape(pilot, _is_wet, digs=False, most_ticks=_WATER_TICKS)
        if not self._search.advance():
            return ""
        search, self._search = self._search, None
        return "on fire" if search.route else ""

    def respond(self) -> Ticks[None]:
        pilot = self.pilot
        if can_splash(pilot):
            with suppress(Failure):
                yield from splash(pilot)
                return (yield from mop_up(pilot))
        yield from scramble(
            pilot,
            _is_wet,
            digs=False,
            most_ticks=_WATER_TICKS,
            is_over=lambda: not pilot.percept.body.on_fire,
        )


def _is_wet(terrain: Terrain, feet: BlockPos) -> bool:
    return terrain.at(*feet).water and terrain.is_harmless(feet)

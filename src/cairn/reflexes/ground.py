"""Blocks that bury the bot, sting it, hold it fast or carry it off."""

import math
from contextlib import suppress

from cairn.game.collision import box_around, cells_in
from cairn.game.geometry import BlockPos, Box
from cairn.game.motion import WIDTH, Pose
from cairn.manoeuvres.digging import may_dig
from cairn.manoeuvres.evade import feet_of
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.steering import motion_of
from cairn.navigation.cells import CURRENT, cell_table
from cairn.navigation.tools import kit_of
from cairn.reflexes.escape import Terrain
from cairn.reflexes.foresight import harm_ahead, keys_of
from cairn.reflexes.harms import Sting, has_effect, spoken, touched
from cairn.reflexes.reflex import Reflex
from cairn.reflexes.scramble import dig_through, scramble, tread
from cairn.vocabulary.outcome import Failure

_SHORT_WAY_TICKS = 40
_QUICK_DIG_TICKS = 20
_REST_TICKS = 20
"""After a search that found no way."""
_PINNED_TICKS = 10
_STRAINING_TICKS = 120
_DRIFT_TICKS = 30
_GIVE_UP_TICKS = 200


def _box_of(pilot: Pilot) -> Box:
    body = pilot.percept.body
    return box_around(body.position, WIDTH, body.eye_height + 0.18)


def _is_roomy(terrain: Terrain, feet: BlockPos) -> bool:
    x, y, z = feet
    buried = feet == feet_of(terrain.pilot) and any(terrain.at(x, y + up, z).solid for up in (0, 1))
    return not buried and terrain.is_harmless(feet)


def _rest(pilot: Pilot) -> Ticks[None]:
    for _ in range(_REST_TICKS):
        yield tread(pilot)


class Smothered(Reflex):
    name = "dig_out"
    _trapped = False

    def cause(self) -> str:
        block = None if self.pilot.is_in_the_open else self._round_head()
        name = self.pilot.game.blocks.name(self.pilot.map.block_at(*block)) if block else ""
        return name and f"buried in {spoken(name)}"

    def respond(self) -> Ticks[None]:
        pilot, self._trapped = self.pilot, False
        while block := self._round_head():
            if (yield from scramble(pilot, _is_roomy, digs=False, most_ticks=_SHORT_WAY_TICKS)):
                yield STAND
                continue
            try:
                yield from dig_through(pilot, block)
                yield STAND
            except Failure:
                self._trapped = not (yield from scramble(pilot, _is_roomy))
                yield from _rest(pilot)

    def doom(self) -> str:
        return "suffocating, with no way out" if self._trapped else ""

    def _round_head(self) -> BlockPos | None:
        (x, y, z), reach = self.pilot.percept.body.eye, 0.4 * WIDTH
        cube, block_at = self.pilot.game.blocks.full_cube, self.pilot.map.block_at
        eyes = cells_in((x - reach, y, z - reach, x + reach, y, z + reach))
        return next((cell for cell in eyes if cube[block_at(*cell)]), None)


class Stung(Reflex):
    name = "step_clear"
    _trapped = False

    def cause(self) -> str:
        for sting in () if self.pilot.is_in_the_open else self._stings().values():
            return f"touching {spoken(sting.name)}"
        return ""

    def respond(self) -> Ticks[None]:
        pilot, self._trapped = self.pilot, False
        while stings := self._stings():
            began = pilot.percept.tick
            with suppress(Failure):
                for cell, sting in sorted(stings.items(), key=lambda each: -each[0][1]):
                    if self._is_best_cut(cell, sting):
                        yield from dig_through(pilot, cell)
            if self._stings():
                self._trapped = not (yield from scramble(pilot, _is_firm))
            if self._trapped or pilot.percept.tick == began:
                yield from _rest(pilot)

    def doom(self) -> str:
        harmful = any(each.inside >= 1 for each in self._stings().values())
        return f"{self.cause()}, with no way out" if self._trapped and harmful else ""

    def _stings(self) -> dict[BlockPos, Sting]:
        body = self.pilot.percept.body
        stings = touched(self.pilot.view, _box_of(self.pilot), body.on_ground)
        if stings and has_effect(body, "fire_resistance"):
            return {cell: sting for cell, sting in stings.items() if not sting.hot}
        return stings

    def _is_best_cut(self, cell: BlockPos, sting: Sting) -> bool:
        game, state = self.pilot.game, self.pilot.map.block_at(*cell)
        if sting.name not in ("cobweb", "powder_snow"):
            return False
        kit = kit_of(game, self.pilot.percept)
        return kit.ticks(game, state, kit.best_for(game, state)) <= _QUICK_DIG_TICKS


def _is_firm(terrain: Terrain, feet: BlockPos) -> bool:
    x, y, z = feet
    held = terrain.at(x, y - 1, z).floor or terrain.at(x, y, z).afloat
    return held and _is_roomy(terrain, feet)


class Swept(Reflex):
    """A current carries a bot that is not swimming toward a drop or into harm."""

    name = "leave_current"
    _next_look = 0

    def cause(self) -> str:
        pilot, body = self.pilot, self.pilot.percept.body
        if not body.in_water or pilot.percept.tick < self._next_look:
            return ""
        keys = keys_of(pilot.request.command.move)
        if keys.forward or keys.left or not self._flows(body.block):
            return ""
        self._next_look = pilot.percept.tick + _DRIFT_TICKS // 6
        harm = harm_ahead(pilot, motion_of(pilot), lambda *_: keys, _DRIFT_TICKS, to_rest=False)
        return harm and f"drifting toward {harm}"

    def respond(self) -> Ticks[None]:
        def is_still(terrain: Terrain, feet: BlockPos) -> bool:
            return _is_firm(terrain, feet) and not self._flows(feet)

        if not (yield from scramble(self.pilot, is_still, digs=False)):
            self._next_look = self.pilot.percept.tick + _GIVE_UP_TICKS

    def _flows(self, cell: BlockPos) -> bool:
        state = self.pilot.map.block_at(*cell)
        return bool(cell_table(self.pilot.game, False).item(state) & CURRENT)


class Stuck(Reflex):
    """Pinned under a block or in one, or pressing on for long without getting anywhere."""

    name = "get_unstuck"
    _pinned = _straining = _next_try = 0
    _anchor = (0.0, 0.0, 0.0)

    def notice(self) -> None:
        body, wish = self.pilot.percept.body, self.pilot.request.command
        self._pinned = self._pinned + 1 if body.on_ground and self._pinning() else 0
        if wish.hands or wish.window or math.dist(body.position, self._anchor) > 0.5:
            self._anchor, self._straining = body.position, 0
        elif wish.move and (wish.move.forward or wish.move.left):
            self._straining += 1

    def cause(self) -> str:
        if self.pilot.percept.tick < self._next_try:
            return ""
        if self._pinned > _PINNED_TICKS:
            return "pinned by a block"
        return "getting nowhere" if self._straining > _STRAINING_TICKS else ""

    def respond(self) -> Ticks[None]:
        pilot, start = self.pilot, feet_of(self.pilot)
        self._next_try, self._straining = pilot.percept.tick + _GIVE_UP_TICKS, 0

        def is_elsewhere(terrain: Terrain, feet: BlockPos) -> bool:
            return feet != start and _is_firm(terrain, feet)

        if not (yield from scramble(pilot, is_elsewhere, digs=False, most_ticks=_SHORT_WAY_TICKS)):
            for block in self._pinning():
                if may_dig(pilot, block):
                    yield from dig_through(pilot, block)

    def _pinning(self) -> list[BlockPos]:
        """The whole blocks where a standing body would be, from the top down."""
        body, cube = self.pilot.percept.body, self.pilot.game.blocks.full_cube
        if self.pilot.is_in_the_open or body.sleeping or body.in_water:
            return []
        x, y, z = body.position
        east, south, crawling = math.floor(x), math.floor(z), body.eye_height < 1
        levels = (math.floor(y + Pose.CROUCHING.height - 0.01),) * crawling + (
            math.floor(y + 0.01),
        )
        return [
            (east, up, south) for up in levels if cube[self.pilot.map.block_at(east, up, south)]
        ]

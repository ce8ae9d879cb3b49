"""The quickest way out of harm, by walking, swimming and digging. It is bounded by a node count."""

import heapq
import math
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from cairn.game.digging import NEVER
from cairn.game.geometry import BlockPos, Face, beside
from cairn.manoeuvres.digging import may_change
from cairn.manoeuvres.evade import LOW_COVER, feet_of
from cairn.manoeuvres.pilot import Pilot
from cairn.navigation.cells import CLIMB, DOOR, EDGES, SIDES, TOP, WATER, cell_table
from cairn.navigation.rules import natural_states
from cairn.navigation.tools import kit_of
from cairn.reflexes.harms import Sting, stings_by_state
from cairn.reflexes.veto import holds_back_lava

NODES_PER_TICK = 120
MOST_NODES = 4800

_TICKS_PER_BLOCK = {"lava": 25, "cobweb": 40, "powder_snow": 10, "sweet_berry_bush": 12}
_WALK, _SWIM, _RISE, _JUMP = 5, 10, 7, 7
_TICKS_PER_WOUND = 25
"""How much longer a way may take for each health point that it spares."""
_BETWEEN_DIGS = 8
_BUILT = 40
"""More ticks for digging a block that somebody may have placed."""
_DEEPEST_DROP = 3
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


class Cell(NamedTuple):
    solid: bool
    floor: bool
    water: bool
    afloat: bool
    """A body can go up and down in it."""
    sting: Sting | None


class Stride(NamedTuple):
    feet: BlockPos
    digs: tuple[BlockPos, ...] = ()


class Terrain:
    """The map as an escape sees it. It holds for one search."""

    def __init__(self, pilot: Pilot) -> None:
        self.pilot = pilot
        self._bits, self._stings = cell_table(pilot.game, False), stings_by_state(pilot.game)
        self._cells: dict[BlockPos, Cell] = {}
        self._kinds: dict[int, Cell] = {}

    def at(self, x: int, y: int, z: int) -> Cell:
        cell = self._cells.get((x, y, z))
        if cell is None:
            state = self.pilot.map.block_at(x, y, z)
            cell = self._cells[x, y, z] = self._kinds.get(state) or self._describe(state)
        return cell

    def is_harmless(self, feet: BlockPos) -> bool:
        x, y, z = feet
        under = self.at(x, y - 1, z).sting
        return not (under or self.at(x, y, z).sting or self.at(x, y + 1, z).sting)

    def _describe(self, state: int) -> Cell:
        bits, sting = self._bits.item(state), self._stings[state]
        top, lava = bits & TOP, sting is not None and sting.name == "lava"
        solid = top > LOW_COVER or bool(bits & DOOR) or bool(bits & EDGES and not bits & CLIMB)
        afloat = lava or bool(bits & (WATER | CLIMB))
        self._kinds[state] = Cell(solid, LOW_COVER < top <= 16, bool(bits & WATER), afloat, sting)
        return self._kinds[state]


Refuge = Callable[[Terrain, BlockPos], bool]
"""Whether the danger is past for feet in this cell."""


class Escape:
    """Dijkstra's search from the bot's feet, with costs in ticks. It may span several ticks."""

    def __init__(
        self,
        pilot: Pilot,
        refuge: Refuge,
        *,
        digs: bool = True,
        most_ticks: float = math.inf,
        shunned: Collection[BlockPos] = (),
    ) -> None:
        self.route: list[Stride] = []
        """From the start to a refuge, once one is found."""
        self.ticks = math.inf
        self._pilot, self._refuge, self._digs, self._most_ticks = pilot, refuge, digs, most_ticks
        self._terrain, self._start = Terrain(pilot), feet_of(pilot)
        self._kit = kit_of(pilot.game, pilot.percept)
        self._dig_ticks: dict[int, float] = {}
        self._dig_costs: dict[BlockPos, float] = {}
        self._queue = [(0.0, self._start, self._start, tuple[BlockPos, ...]())]
        self._best = {self._start: 0.0} | dict.fromkeys(set(shunned) - {self._start}, -1.0)
        self._reached: dict[BlockPos, tuple[BlockPos, tuple[BlockPos, ...]]] = {}

    def advance(self) -> bool:
        """Search for one tick's share. True once it is over, with a route or without."""
        enough = min(len(self._reached) + NODES_PER_TICK, MOST_NODES)
        while self._queue and len(self._reached) < enough:
            cost, feet, before, digs = heapq.heappop(self._queue)
            if feet in self._reached:
                continue
            self._reached[feet] = before, digs
            if self._refuge(self._terrain, feet):
                self.route, self.ticks = self._way_to(feet), cost
                return True
            for after, ticks, room in self._moves(feet):
                self._offer(feet, after, cost + ticks, room)
        return not self._queue or enough == MOST_NODES

    def _way_to(self, feet: BlockPos) -> list[Stride]:
        route = []
        while feet != self._start:
            before, digs = self._reached[feet]
            route.append(Stride(feet, digs))
            feet = before
        return [Stride(self._start), *reversed(route)]

    def _offer(self, feet: BlockPos, after: BlockPos, cost: float, room: list[BlockPos]) -> None:
        known = self._best.get(after, self._most_ticks)
        if cost >= known or not self._pilot.map.is_loaded(*after[::2]):
            return
        at = self._terrain.at
        digs = tuple(cell for cell in room if at(*cell).solid or self._is_snow(cell))
        if digs:
            x, y, z = feet
            drowned, adrift = at(x, y + 1, z).water, not at(x, y - 1, z).floor
            slowdown = (5 if drowned else 1) * (5 if adrift and at(*feet).afloat else 1)
            cost += sum(_BETWEEN_DIGS + slowdown * self._dig_cost(cell) for cell in digs)
        if cost < known:
            self._best[after] = cost
            heapq.heappush(self._queue, (cost, after, feet, digs))

    def _moves(self, feet: BlockPos) -> Iterator[tuple[BlockPos, float, list[BlockPos]]]:
        """Where to, at what cost, and through which cells, from the top down."""
        at, (x, y, z) = self._terrain.at, feet
        here = at(*feet)
        if here.water and self._is_open_water(feet):
            yield (x, y + 1, z), _RISE, []
            return
        for dx, dz in SIDES:
            east, south = x + dx, z + dz
            length = self._length(feet, east, south)
            if (rest := self._settled(east, y, south)) is not None:
                after = east, rest, south
                room = [(east, y + 1, south), (east, y, south)]
                yield after, self._toll(feet, after, length) + 2 * (y - rest), room
            if at(east, y, south).floor:
                after = east, y + 1, south
                room = [(x, y + 2, z), (east, y + 2, south), after]
                yield after, self._toll(feet, after, length) + _JUMP, room
        if not here.afloat:
            return
        if at(x, y + 1, z).afloat:
            after = x, y + 1, z
            yield after, self._toll(feet, after, _RISE / _SWIM), [(x, y + 2, z)]
        if at(x, y - 1, z).water and self._is_by_a_wall(feet):
            yield (x, y - 1, z), _SWIM, []
        for dx, dz in _CORNERS if here.water else ():
            columns = (x + dx, z), (x, z + dz), (x + dx, z + dz)
            if all(at(e, y, s).water and not at(e, y + 1, s).solid for e, s in columns):
                after = x + dx, y, z + dz
                yield after, self._toll(feet, after, math.sqrt(2)), []

    def _is_open_water(self, feet: BlockPos) -> bool:
        """There the only way is up, so that the search covers a lake's sides and not its bulk."""
        at, (x, y, z) = self._terrain.at, feet
        return all(at(x, y + up, z).water for up in (2, 1, -1)) and not self._is_by_a_wall(feet)

    def _is_by_a_wall(self, feet: BlockPos) -> bool:
        at, (x, y, z) = self._terrain.at, feet
        low = at(x, y + 2, z).water
        return any(at(x + dx, y + up, z + dz).solid for dx, dz in SIDES for up in range(2 + low))

    def _length(self, feet: BlockPos, east: int, south: int) -> float:
        """The body may start anywhere in its cell, and in lava every inch counts."""
        if feet != self._start:
            return 1.0
        return math.dist(self._pilot.percept.body.position[::2], (east + 0.5, south + 0.5))

    def _settled(self, x: int, y: int, z: int) -> int | None:
        at = self._terrain.at
        for level in range(y, y - _DEEPEST_DROP - 1, -1):
            below = at(x, level - 1, z)
            if below.floor or at(x, level, z).afloat:
                return level
            if below.solid:
                break
        return None

    def _toll(self, feet: BlockPos, after: BlockPos, length: float) -> float:
        """Half of the way lies in each of the two cells."""
        at, toll = self._terrain.at, 0.0
        for x, y, z in (feet, after):
            cell, under = at(x, y, z), at(x, y - 1, z).sting
            sting = cell.sting or at(x, y + 1, z).sting
            ticks = _SWIM if cell.water else _WALK
            ticks = _TICKS_PER_BLOCK.get(sting.name, ticks) if sting else ticks
            wounds = max(sting.inside if sting else 0, under.underfoot if under else 0)
            toll += ticks * (1 + _TICKS_PER_WOUND * wounds / 10) / 2
        return toll * length

    def _is_snow(self, cell: BlockPos) -> bool:
        """Powder snow is quicker to dig than to wade through, and no jump leads out of it."""
        sting = self._terrain.at(*cell).sting
        return self._digs and sting is not None and sting.name == "powder_snow"

    def _dig_cost(self, cell: BlockPos) -> float:
        if cell not in self._dig_costs:
            self._dig_costs[cell] = self._price(cell) if self._digs else math.inf
        return self._dig_costs[cell]

    def _price(self, cell: BlockPos) -> float:
        pilot, game, kit = self._pilot, self._pilot.game, self._kit
        state = pilot.map.block_at(*cell)
        if state not in self._dig_ticks:
            ticks = min(kit.ticks(game, state, tool) for tool in kit.tools)
            self._dig_ticks[state] = math.inf if ticks == NEVER else ticks
        if math.isinf(self._dig_ticks[state]) or holds_back_lava(pilot, cell):
            return math.inf
        if not may_change(pilot, cell):
            return math.inf
        loose = game.blocks.falls[pilot.map.block_at(*beside(cell, Face.UP))]
        built = not (natural_states(game)[state] or self._is_snow(cell))
        return self._dig_ticks[state] * (4 if loose else 1) + _BUILT * built

"""Getting about on a building site: on foot, up a new tower, and down through scaffolding.

Navigation's search would also dig and bridge. These ways leave nothing but towers, which the bot
can take down from the top, and they can be tried on blocks that are yet to be placed.
"""

import heapq
from collections.abc import Container, Iterator, Sequence, Set
from typing import NamedTuple

from cairn.game.game import Game
from cairn.game.geometry import BlockPos, Vec3
from cairn.navigation.cells import (
    BODY_HEIGHT,
    CURRENT,
    DOOR,
    EDGE_SHIFT,
    EDGES,
    FLOOR,
    HARM,
    SIDES,
    TOP,
    UNKNOWN,
    WATER,
    cell_table,
    obstructs,
)
from cairn.navigation.route import Movement
from cairn.navigation.rules import ground_states
from cairn.schematics.blueprint import Blueprint
from cairn.world.voxels import AIR, VoxelMap

_JUMP_HEIGHT = 19
_WALK_TICKS, _JUMP_TICKS, _DOOR_TICKS, _WADE_TICKS = 4.5, 5.0, 16.0, 8.0
_SINK_TICKS = 3.0
"""Far less than it takes, for the scaffolding has to go in the end anyway."""
_DESERTION_TICKS = 20.0
"""For jumping off a tower, which would be left in the way and cost a second visit."""
_MOST_PLACES = 4000
_TRESPASS = 6
"""How much further from the edge a place seems that a mate has yet to fill."""


class Sketch(dict[BlockPos, int]):
    """The map, with changes that have only been thought of."""

    def __init__(self, world: VoxelMap) -> None:
        super().__init__()
        self.world = world

    def __missing__(self, block: BlockPos) -> int:
        state = self[block] = self.world.block_at(*block)
        return state

    def block_at(self, x: int, y: int, z: int) -> int:
        return self[x, y, z]


class Foothold(NamedTuple):
    x: int
    feet: int
    """In sixteenths of a block."""
    z: int

    @property
    def block(self) -> BlockPos:
        return self.x, self.feet >> 4, self.z

    @property
    def floor(self) -> BlockPos:
        return self.x, (self.feet - 1) >> 4, self.z

    @property
    def point(self) -> Vec3:
        return self.x + 0.5, self.feet / 16, self.z + 0.5

    def column(self, top: int = 0) -> Iterator[BlockPos]:
        """The cells of the body, and of the way down to here from feet at `top`."""
        head = (max(top, self.feet) + BODY_HEIGHT - 1) >> 4
        return ((self.x, y, self.z) for y in range(self.feet >> 4, head + 1))


Leg = tuple[Foothold, Movement]


class Ways:
    """They never lead through or over what is `barred`, and seldom through what is `promised`."""

    def __init__(
        self,
        blueprint: Blueprint,
        sketch: Sketch,
        scaffold: Container[BlockPos],
        max_drop: int,
        barred: Container[BlockPos] = (),
        promised: Set[BlockPos] = frozenset(),
    ) -> None:
        self._barred, self._promised = barred, promised
        self._game: Game = blueprint.game
        self._blueprint, self._sketch, self._scaffold = blueprint, sketch, scaffold
        self._max_drop = 16 * max_drop
        self._table = cell_table(self._game, False)

    def cell(self, x: int, y: int, z: int) -> int:
        if (block := (x, y, z)) in self._barred:
            return UNKNOWN
        state = self._sketch[block]
        if state == AIR:
            return 0 if self._sketch.world.is_loaded(x, z) else UNKNOWN
        return self._table.item(state)

    def onward(self, here: Foothold) -> Iterator[tuple[Foothold, Movement, float]]:
        """Every move but building, with its ticks."""
        x, feet, z = here
        on_a_tower = here.floor in self._scaffold
        if on_a_tower and (below := self._landing(x, feet, z, feet - 17)):
            yield below, Movement.SINK, _SINK_TICKS
        for side, (dx, dz) in enumerate(SIDES):
            there = self._landing(x + dx, feet, z + dz, feet + _JUMP_HEIGHT - 1)
            if there and (ticks := self._fits(here, there, side)) is not None:
                ticks += _DESERTION_TICKS * (on_a_tower and there.feet < feet)
                yield there, Movement.DROP if there.feet < feet - 16 else Movement.WALK, ticks

    def can_pillar(self, here: Foothold) -> bool:
        x, y, z = here.block
        free = (
            not self._game.blocks.outline(self._sketch[x, y, z])
            or (self._game.blocks.replaceable[self._sketch[x, y, z]])
        )
        cells = self.cell(x, y, z) | self.cell(x, y + 1, z) | self.cell(x, y + 2, z)
        return bool(free) and not here.feet & 15 and not cells & (TOP | EDGES | DOOR | HARM | WATER)

    def is_in_a_doorway(self, here: Foothold) -> bool:
        return any(self.cell(*block) & DOOR for block in here.column())

    def trespasses(self, here: Foothold) -> bool:
        return bool(self._promised) and not self._promised.isdisjoint(here.column())

    def way_out(self, start: Foothold) -> list[Leg] | None:
        """Off the site without building, or to natural ground that can be dug through."""
        came: dict[Foothold, Leg | None] = {start: None}
        queue = [(0.0, start)]
        while queue and len(came) < _MOST_PLACES:
            here = heapq.heappop(queue)[1]
            if self._is_out(here):
                return legs_to(here, came)
            for there, movement, _ in self.onward(here):
                if there not in came:
                    came[there] = here, movement
                    far = there.feet / 8 + self._depth(there) + _TRESPASS * self.trespasses(there)
                    heapq.heappush(queue, (far, there))
        return None

    def _depth(self, here: Foothold) -> int:
        (left, _, top), (width, _, length) = self._blueprint.anchor, self._blueprint.size
        x, z = here.x - left, here.z - top
        return abs(min(x + 1, z + 1, width - x, length - z))

    def _is_out(self, here: Foothold) -> bool:
        covers, (x, y, z) = self._blueprint.covers, here.block
        if here.floor in self._scaffold:
            return False
        ground = ground_states(self._game)
        banks = ((x + dx, y + 1, z + dz) for dx, dz in SIDES if not covers(x + dx, z + dz))
        return not covers(x, z) or any(
            ground[self._sketch[bank]] and bank not in self._scaffold for bank in banks
        )

    def _landing(self, x: int, feet: int, z: int, highest: int) -> Foothold | None:
        """On the first thing in a column, from the sixteenth `highest` down."""
        for y in range(highest >> 4, (feet - self._max_drop - 17) >> 4, -1):
            cell = self.cell(x, y, z)
            if top := cell & TOP:
                floor = 16 * y + top
                if floor > highest + 1 and top <= 16:
                    continue
                safe = cell & FLOOR and not cell & HARM and feet - floor <= self._max_drop
                return Foothold(x, floor, z) if safe else None
        return None

    def _fits(self, here: Foothold, there: Foothold, side: int) -> float | None:
        """The ticks that it takes, or None if the body cannot get through."""
        high = max(here.feet, there.feet) + BODY_HEIGHT
        met = 0
        # It stands in scaffolding only where it has come down through it.
        dug = self._scaffold if here.block in self._scaffold else ()
        for place, edge in ((here, side), (there, side ^ 2)):
            for y in range(place.feet >> 4, ((high - 1) >> 4) + 1):
                cell = self.cell(place.x, y, place.z)
                if not cell or (place is here and (here.x, y, here.z) in dug):
                    continue
                blocked = obstructs(cell, y, place.feet, high) or cell >> EDGE_SHIFT + edge & 1
                drowning = cell & WATER and 16 * y > place.feet
                if blocked or drowning or cell & (HARM | CURRENT):
                    return None
                met |= cell
        rise = there.feet - here.feet
        if met & (DOOR | EDGES) and rise < -16:
            return None
        ticks = _WALK_TICKS + (_JUMP_TICKS if rise > 9 else max(0, -rise) / 8)
        return ticks + _DOOR_TICKS * bool(met & DOOR) + _WADE_TICKS * bool(met & WATER)


def room_for_walking(places: Sequence[Foothold]) -> set[BlockPos]:
    """The cells that a body passes through, from one place to the next."""
    cells: set[BlockPos] = set()
    for index, place in enumerate(places):
        cells.update(place.column(max(each.feet for each in places[max(0, index - 1) : index + 2])))
    return cells


def legs_to(end: Foothold, came: dict[Foothold, Leg | None]) -> list[Leg]:
    """`came` holds the place before each, and the movement from there."""
    legs = []
    while (before := came[end]) is not None:
        legs.append((end, before[1]))
        end = before[0]
    return legs[::-1]

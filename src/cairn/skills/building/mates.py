"""The other bots on a site, and what they have claimed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from cairn.game.geometry import BlockPos, Box, Vec3, block_of
from cairn.game.sight import enter_box
from cairn.manoeuvres.pilot import Pilot
from cairn.world.board import Hold

WORK, WAY, FLOOR, TOWERS = "building", "way", "floor", "towers"
"""The topics of a builder's claims."""
_HALF_WIDTH, _HEIGHT = 0.35, 1.85
"""Of a player, and a little more."""
_ABOUT = 48.0


@dataclass(frozen=True)
class Mates:
    """As of one moment, for planning aside."""

    scaffold: frozenset[BlockPos] = frozenset()
    """Theirs, and so neither to be stood on nor dug."""
    busy: frozenset[BlockPos] = frozenset()
    """They are about to change these cells, or to stand in them."""
    needed: frozenset[BlockPos] = frozenset()
    """Their ways, with the floors."""
    bodies: tuple[Box, ...] = ()

    @cached_property
    def taken(self) -> frozenset[BlockPos]:
        """The cells that are not to be changed now."""
        return self.scaffold.union(self.busy, self.needed, *map(_cells_of, self.bodies))

    @property
    def are_about(self) -> bool:
        return bool(self.busy or self.needed or self.bodies)

    def gone(self) -> "Mates":
        """What would be left of them."""
        return Mates(self.scaffold)

    def hide(self, point: Vec3, eye: Vec3) -> bool:
        ray = point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]
        return any((met := enter_box(eye, ray, body)) and met[0] < 1 for body in self.bodies)


def mates_of(pilot: Pilot, scaffold: frozenset[BlockPos]) -> Mates:
    claims, percept = pilot.claims, pilot.percept
    if not claims.mates:
        return Mates(scaffold)
    near = percept.entities.within(_ABOUT, percept.body.position)
    places = (it.position for it in near if it.kind == "player" and it.label in claims.mates)
    bodies = tuple(
        (x - _HALF_WIDTH, y, z - _HALF_WIDTH, x + _HALF_WIDTH, y + _HEIGHT, z + _HALF_WIDTH)
        for x, y, z in places
    )
    # Work gives way to a way out, so a mate will drop whatever it has planned on this bot's.
    busy = claims.their_cells(Hold.WORK, WORK).difference(claims.mine(WAY))
    needed = claims.their_cells(Hold.CLEAR) | claims.their_cells(Hold.KEEP, FLOOR)
    return Mates(scaffold, busy, needed, bodies)


def _cells_of(body: Box) -> Iterator[BlockPos]:
    low, high = block_of(body[:3]), block_of(body[3:])
    spans = (range(first, last + 1) for first, last in zip(low, high, strict=True))
    return ((x, y, z) for x, y, z in product(*spans))

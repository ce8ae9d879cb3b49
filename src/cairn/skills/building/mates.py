"""The other bots on a site, and what they have claimed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from cairn.game.geometry import BlockPos, Box, block_of
from cairn.manoeuvres.pilot import Pilot
from cairn.skills.crowding import bodies_of_mates
from cairn.world.board import Hold

WORK, WAY, FLOOR, TOWERS = "building", "way", "floor", "towers"
"""The topics of a builder's claims."""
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


def mates_of(pilot: Pilot, scaffold: frozenset[BlockPos]) -> Mates:
    claims = pilot.claims
    if not claims.mates:
        return Mates(scaffold)
    # Work gives way to a way out, so a mate will drop whatever it has planned on this bot's.
    busy = claims.their_cells(Hold.WORK, WORK).difference(claims.mine(WAY))
    needed = claims.their_cells(Hold.CLEAR) | claims.their_cells(Hold.KEEP, FLOOR)
    return Mates(scaffold, busy, needed, bodies_of_mates(pilot, _ABOUT))


def _cells_of(body: Box) -> Iterator[BlockPos]:
    low, high = block_of(body[:3]), block_of(body[3:])
    spans = (range(first, last + 1) for first, last in zip(low, high, strict=True))
    return ((x, y, z) for x, y, z in product(*spans))

"""What mates have found, and where they have looked, as an explorer uses it."""

import math
from collections.abc import Container

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.pilot import Pilot
from cairn.navigation.deposits import wild_blocks
from cairn.navigation.frontier import ground_round
from cairn.navigation.herds import quarries_of
from cairn.world.board import Discovery, Find

HEADING = "explore"
"""The topic of an explorer's claim on the chunks that it is about to see."""
_NO_HEIGHT = -4096
"""A chunk is claimed as a cell outside any world, which keeps nobody from a block."""
_CELL = 16


def tell_of_source(pilot: Pilot, name: str, block: BlockPos) -> None:
    """There is `name` near `block`. The team keeps one such place for each 16-block cube."""
    if pilot.claims.in_a_team:
        x, y, z = (at // _CELL * _CELL + _CELL // 2 for at in block)
        found = Discovery(Find.SOURCE, name, pilot.percept.realm.dimension, (x, y, z))
        pilot.claims.discoveries.tell(found)


def tell_of_ground(pilot: Pilot, name: str, sight: int) -> None:
    """It has looked for `name` in so many chunks round about."""
    if pilot.claims.in_a_team:
        x, _, z = pilot.percept.body.block
        where = pilot.percept.realm.dimension, (x & -_CELL, 0, z & -_CELL)
        pilot.claims.discoveries.tell(Discovery(Find.GROUND, name, *where, sight))


def nearest_lead(
    pilot: Pilot, name: str, tried: Container[BlockPos], within: float
) -> Discovery | None:
    """Where a mate has found `name`, or something that would do for it."""
    here, claims = pilot.percept.body.position, pilot.claims
    leads = (
        each
        for each in claims.discoveries.of(Find.SOURCE, pilot.percept.realm.dimension)
        if each.finder != claims.name and each.block not in tried
        if math.dist(each.block, here) <= within and _would_do(pilot, each.what, name)
    )
    return min(leads, key=lambda each: math.dist(each.block, here), default=None)


def ground_of_mates(pilot: Pilot, name: str) -> list[tuple[BlockPos, int]]:
    """From where, and how many chunks far, they have looked for `name` or are about to."""
    claims = pilot.claims
    return [(cell, 0) for cell in claims.their_cells(topic=HEADING)] + [
        (each.block, each.amount)
        for each in claims.discoveries.of(Find.GROUND, pilot.percept.realm.dimension)
        if each.finder != claims.name and name in ("", each.what)
    ]


def outlook_from(spot: BlockPos, sight: int) -> list[BlockPos]:
    return [(x * _CELL, _NO_HEIGHT, z * _CELL) for x, z in ground_round(spot, sight)]


def _would_do(pilot: Pilot, found: str, sought: str) -> bool:
    if not sought or found == sought:
        return found == sought
    if quarries := quarries_of(pilot.game, found):
        return quarries <= quarries_of(pilot.game, sought)
    blocks = wild_blocks(pilot.game, found)
    return bool(blocks) and blocks <= wild_blocks(pilot.game, sought)

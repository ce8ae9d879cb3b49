"""What is left alone for others' sake: any player's floor and way out, and what mates rely on."""

import math
from collections.abc import Iterator

from cairn.game.geometry import BlockPos, Vec3, block_of
from cairn.manoeuvres.evade import columns_under
from cairn.manoeuvres.hands import describe, marks_of
from cairn.manoeuvres.pilot import Pilot
from cairn.navigation.enclosure import would_shut_in
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.board import Hold

_JUMP = 3
"""So many blocks down is still the floor of a player in mid-jump."""
_CLOSE = 4.0
_PLANNED_FOR = 32.0
_SCAFFOLD_RADIUS = 8.0


def relied_on(pilot: Pilot) -> frozenset[BlockPos]:
    """The blocks that no plan should count on digging."""
    players = _players(pilot, pilot.percept.body.block, _PLANNED_FOR)
    return pilot.claims.their_cells(Hold.KEEP).union(*(_floor_of(pilot, at) for at in players))


def who_relies_on(pilot: Pilot, block: BlockPos) -> str:
    """A mate's name, "a player" or ""."""
    if mate := pilot.claims.holder(block, Hold.KEEP):
        return mate
    stands = any(block in _floor_of(pilot, at) for at in _players(pilot, block, _CLOSE + 1))
    return "a player" if stands else ""


def require_spare(pilot: Pilot, block: BlockPos) -> None:
    """Nobody else needs `block` to stay."""
    if who := who_relies_on(pilot, block):
        raise Failure(Code.CROWDED, f"{who} relies on {describe(pilot, block)}")


def who_needs_open(pilot: Pilot, cell: BlockPos) -> str:
    """Whom a solid block in `cell` would hinder: a mate's name, "a player" or ""."""
    if mate := pilot.claims.holder(cell, Hold.CLEAR):
        return mate
    feet = (block_of((x, y + 0.5, z)) for x, y, z in _players(pilot, cell, _CLOSE))
    return "a player" if any(would_shut_in(pilot.game, pilot.map, at, cell) for at in feet) else ""


def require_welcome(pilot: Pilot, item: str, cell: BlockPos) -> None:
    """`item`, placed in `cell`, would be in nobody's way."""
    blocks = pilot.game.blocks
    is_solid = item in blocks and not blocks.no_collision[blocks[item].default_state]
    if is_solid and (who := who_needs_open(pilot, cell)):
        raise Failure(Code.CROWDED, "{} needs the way through {} {} {}".format(who, *cell))


def keep_scaffolding(pilot: Pilot) -> None:
    """Claim the pillars and bridges that the bot is on or near, at any depth below it."""
    here = pilot.percept.body.position[::2]
    near = (at for at in marks_of(pilot).scaffolding if math.dist(at[::2], here) < _SCAFFOLD_RADIUS)
    pilot.claims.take("pillars", near, Hold.KEEP)


def _players(pilot: Pilot, block: BlockPos, radius: float) -> list[Vec3]:
    """Survival comes before manners, so a reflex sees none."""
    entities = pilot.percept.entities
    if pilot.is_safety or "player" not in entities.kinds:
        return []
    places = (
        entities.positions[3 * index : 3 * index + 3].tolist()
        for index, kind in enumerate(entities.kinds)
        if kind == "player"
    )
    return [(x, y, z) for x, y, z in places if math.dist((x, y, z), block) <= radius]


def _floor_of(pilot: Pilot, feet: Vec3) -> list[BlockPos]:
    x, y, z = feet
    columns = columns_under(x, z)
    passable, top = pilot.game.blocks.no_collision, math.floor(y - 0.01)

    def solid_at(level: int) -> Iterator[BlockPos]:
        cells = ((cx, level, cz) for cx, cz in columns)
        return (cell for cell in cells if not passable[pilot.map.block_at(*cell)])

    return next(filter(None, (list(solid_at(top - down)) for down in range(_JUMP))), [])

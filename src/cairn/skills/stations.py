"""Crafting tables and the like: finding one, putting one down, and taking it along."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import product

from cairn.game.geometry import BlockPos, Face, beside, centre_of
from cairn.manoeuvres.courtesy import who_needs_open, who_relies_on
from cairn.manoeuvres.digging import clear_away, dig, may_dig
from cairn.manoeuvres.hands import describe, marks_of, sight_of
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.placing import place, support_for
from cairn.manoeuvres.travel import travel
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.goals import Away, Reach
from cairn.navigation.rules import is_safe_to_dig
from cairn.navigation.tools import kit_of
from cairn.skills.crowding import bodies_near, get_a_clear_view
from cairn.skills.job import Job
from cairn.skills.pickup import Pickup
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure, triples
from cairn.world.board import Discovery, Find, Hold
from cairn.world.view import View

TABLE = "crafting_table"
IN_USE = "station"
"""The topic of the claim that keeps its owner from packing it up."""
SEARCH_RADIUS = 24.0
"""Further than this, a new one is quicker than the walk."""
_MOVES, _STEPS_ON = 2, 3.0
_CROWDED = 1.8
_HANDY_RADIUS = 6.0
"""Further than this, a carried one is quicker."""
_INGREDIENTS = ("cobblestone", "cobbled_deepslate", "stone")
"""Not to be built with on the way."""
BODY_REACH = 0.3 + 0.5 + 0.05
"""Half the body and half a block, with a margin."""


def find_station(view: View, kind: str, radius: float = SEARCH_RADIUS) -> BlockPos | None:
    wanted = view.game.blocks.mask([kind])
    found = nearest_blocks(view.game, view.map, wanted, view.percept.body.eye, 1, radius)
    return found[0] if found else None


def reach_station(pilot: Pilot, job: Job, kind: str) -> Ticks[BlockPos]:
    """End up in reach of a `kind`, placing a carried one if none is at hand."""
    carried = pilot.percept.inventory.totals()[kind] > 0
    block = find_station(pilot.view, kind, _HANDY_RADIUS if carried else SEARCH_RADIUS)
    pilot.claims.take(IN_USE, [block] if block else (), Hold.KEEP)
    if carried and not (block and sight_of(pilot, block)):
        return (yield from set_down(pilot, job, kind))
    if block is None:
        raise Failure(Code.NO_TABLE, f"there is no {kind} here")
    yield from approach(pilot, block, Code.NO_TABLE)
    return block


def approach(pilot: Pilot, block: BlockPos, code: Code) -> Ticks[None]:
    """Get within reach of a station, or fail with `code`."""
    try:
        if not sight_of(pilot, block):
            yield from travel(pilot, Reach([block]), keep=_INGREDIENTS)
    except Failure as failure:
        raise Failure(code, f"cannot reach {describe(pilot, block)}: {failure.reason}") from None
    yield from get_a_clear_view(pilot, block)


def set_down(pilot: Pilot, job: Job, kind: str) -> Ticks[BlockPos]:
    block = yield from _make_room(pilot)
    for _ in range(_MOVES):
        if block is None:
            # Other stations, or water, may hem it in here and not a few steps on.
            with suppress(Failure):
                elsewhere = Away([pilot.percept.body.position], _STEPS_ON)
                yield from travel(pilot, elsewhere, keep=_INGREDIENTS)
            block = yield from _make_room(pilot)
    if block is None:
        raise Failure(Code.OBSTRUCTED, f"there is no room for the {kind}")
    job.state = replace(job.state, placed=(*job.state.placed, *block))
    yield from place(pilot, kind, block)
    marks_of(pilot).stations.add(block)
    _tell_of(pilot, block, gone=False)
    return block


def pack_up(pilot: Pilot, job: Job, kind: str) -> Ticks[None]:
    """Take back the nearest `kind`, if the bot put it there and no mate is using it."""
    block = find_station(pilot.view, kind, _HANDY_RADIUS)
    placed = triples(job.state.placed)
    if block is None or not (block in marks_of(pilot).stations or block in placed):
        return
    pickup = Pickup(pilot, frozenset((kind,)))
    try:
        yield from approach(pilot, block, Code.NO_PATH)
        yield from dig(pilot, block)
    except Failure:
        if who_relies_on(pilot, block):
            return
        raise
    marks_of(pilot).stations.discard(block)
    _tell_of(pilot, block, gone=True)
    pickup.expect(block)
    yield from pickup.gather()


def _tell_of(pilot: Pilot, station: BlockPos, *, gone: bool) -> None:
    dimension = pilot.percept.realm.dimension
    pilot.claims.discoveries.tell(Discovery(Find.STATION, "", dimension, station, gone=gone))


def _make_room(pilot: Pilot) -> Ticks[BlockPos | None]:
    """A free cell within reach, dug out if need be."""
    blocks, bodies, refused = pilot.game.blocks, bodies_near(pilot), marks_of(pilot).refused
    cells = [cell for cell in _cells_around(pilot) if cell not in refused]
    cells.sort(key=lambda cell: any(math.dist(centre_of(cell), at) < _CROWDED for at in bodies))
    empty = (cell for cell in cells if blocks.replaceable[pilot.map.block_at(*cell)])
    free = (cell for cell in empty if not who_needs_open(pilot, cell))
    if block := next((at for at in free if _is_dry(pilot, at) and support_for(pilot, at)), None):
        return block
    kit = kit_of(pilot.game, pilot.percept)

    def ticks(cell: BlockPos) -> int:
        state = pilot.map.block_at(*cell)
        return kit.ticks(pilot.game, state, kit.best_for(pilot.game, state))

    if block := next((at for at in sorted(cells, key=ticks) if _can_be_cleared(pilot, at)), None):
        yield from clear_away(pilot, block)
    return block


def _cells_around(pilot: Pilot) -> list[BlockPos]:
    """Those beside the bot that its body does not reach into, the nearest to its feet first."""
    feet = pilot.percept.body.position
    x, y, z = pilot.percept.body.block
    cells = [
        (x + dx, y + dy, z + dz)
        for dx, dy, dz in product(range(-2, 3), (0, 1, -1, 2), range(-2, 3))
        if max(abs(x + dx + 0.5 - feet[0]), abs(z + dz + 0.5 - feet[2])) > BODY_REACH
    ]
    waist = (feet[0], feet[1] + 0.7, feet[2])
    return sorted(cells, key=lambda cell: math.dist(centre_of(cell), waist))


def _is_dry(pilot: Pilot, cell: BlockPos) -> bool:
    """With ground below, so that it can be picked up again."""
    blocks, state = pilot.game.blocks, pilot.map.block_at(*cell)
    below = pilot.map.block_at(*beside(cell, Face.DOWN))
    return not (blocks.water[state] or blocks.lava[state] or blocks.no_collision[below])


def _can_be_cleared(pilot: Pilot, cell: BlockPos) -> bool:
    safe = may_dig(pilot, cell) and is_safe_to_dig(pilot.game, pilot.map, cell)
    safe = safe and not who_relies_on(pilot, cell)
    return safe and _is_dry(pilot, cell) and sight_of(pilot, cell) is not None

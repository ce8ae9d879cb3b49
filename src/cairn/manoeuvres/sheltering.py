"""Shutting mobs out: walls and a roof of carried blocks, or a hole with a lid."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cairn.game.geometry import BlockPos, Face, Vec3, beside, centre_of
from cairn.game.loot import expected_drops
from cairn.manoeuvres.digging import clear_away, dig, may_change, may_dig
from cairn.manoeuvres.evade import Footing, stance_of
from cairn.manoeuvres.footwork import Search, along, middle_of, next_on
from cairn.manoeuvres.hands import facing, look_at, marks_of, sight_of, slot_of, to_hotbar
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.placing import scaffold, support_for
from cairn.manoeuvres.steering import move_to_rest_at, while_moving
from cairn.navigation.cells import FLOOR, HARM, SIDES, VACANT, WATER, cell_table
from cairn.navigation.rules import THROWAWAYS, is_safe_to_dig, natural_states, throwaways
from cairn.navigation.tools import kit_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, Move

_PLACE_TICKS, _PROP_TICKS, _DROP_TICKS, _STEP_TICKS = 5, 12, 8, 5
_DEEPEST = 3
_SITES = 20
_PATIENCE = 40
_CENTRED = 0.19


class Shelter(NamedTuple):
    ticks: float
    """About how long it takes to make."""
    route: list[BlockPos]
    digs: list[BlockPos]
    """From the top down."""
    cell: BlockPos
    """Of the feet, inside."""


def building_blocks(pilot: Pilot) -> dict[str, int]:
    """What may be spent to stay alive, the least valuable first."""
    inventory, items = pilot.percept.inventory, pilot.game.items
    carried = inventory.totals()
    wood = (item for tag in ("planks", "logs") for item in carried if item in items.tag(tag))
    return throwaways(inventory) | {item: carried[item] for item in wood}


def plan_shelter(pilot: Pilot, sites: int = _SITES) -> Shelter | None:
    """The quickest to be had in one of the nearest `sites` cells."""
    footing = Footing(pilot)
    search = Search(footing, stance_of(pilot, footing), lambda _: 0.0)
    stock = sum(building_blocks(pilot).values())
    shelters = (
        Shelter(ticks + _STEP_TICKS * search.costs[site], search.route_to(site), digs, cell)
        for site in search.cells(sites)
        for ticks, digs, cell in _shelters_at(pilot, site, stock)
    )
    return min(shelters, default=None)


def wall_in(pilot: Pilot, shelter: Shelter | None = None, foe: Vec3 | None = None) -> Ticks[None]:
    """Shut the bot in, on the side of `foe` first. `come_out` undoes it."""
    shelter = shelter or plan_shelter(pilot)
    if shelter is None:
        reason = "there is no ground to dig into here, and too few blocks to build a shelter"
        raise Failure(Code.MISSING_ITEM, reason)
    route, cell = list(shelter.route), shelter.cell
    for _ in range(_PATIENCE + _STEP_TICKS * len(route)):
        if (ahead := next_on(pilot, route)) is None:
            break
        look = facing(pilot, centre_of(ahead), 30)
        yield Command(move=along(pilot, Footing(pilot), route, look), look=look)
    for block in shelter.digs:
        yield from _settle(pilot, beside(block, Face.UP))
        if not pilot.game.blocks.air[pilot.map.block_at(*beside(block, Face.UP))]:
            yield from clear_away(pilot, beside(block, Face.UP))
        yield from clear_away(pilot, block)
    yield from _settle(pilot, cell)
    while gaps := _gaps(pilot, cell):
        if foe is not None:
            gaps.sort(key=lambda gap: (gap[1] > cell[1] + 1, math.dist(gap[::2], foe[::2])))
        yield from while_moving(_close_one(pilot, cell, gaps), lambda c: _stay(pilot, cell, c))
        yield from _settle(pilot, cell)


def is_walled_in(pilot: Pilot) -> bool:
    return not _gaps(pilot, stance_of(pilot, Footing(pilot)))


def come_out(pilot: Pilot) -> Ticks[None]:
    """Take back the blocks round the bot that it put there and that no journey would dig."""
    natural, x, y, z = natural_states(pilot.game), *pilot.percept.body.block
    near = [b for b in marks_of(pilot).scaffolding if math.dist(b, (x, y + 1, z)) < 3 and b[1] >= y]
    left = sorted(b for b in near if not natural[pilot.map.block_at(*b)])
    while block := next((each for each in left if sight_of(pilot, each)), None):
        left.remove(block)
        marks_of(pilot).scaffolding.discard(block)
        with suppress(Failure):
            yield from dig(pilot, block)


def put_block(pilot: Pilot, block: BlockPos) -> Ticks[None]:
    """One of `building_blocks`. One that has just been dug gets time to be picked up."""
    yield from scaffold(pilot, (yield from _take_block(pilot)), block)


def _take_block(pilot: Pilot) -> Ticks[str]:
    for _ in range(_PATIENCE):
        if item := next(iter(building_blocks(pilot)), ""):
            yield from to_hotbar(pilot, slot_of(pilot, item))
            return item
        yield STAND
    raise Failure(Code.MISSING_ITEM, "there is no block left to build with")


def _cell(pilot: Pilot, block: BlockPos) -> int:
    return cell_table(pilot.game, False).item(pilot.map.block_at(*block))


def _gaps(pilot: Pilot, cell: BlockPos) -> list[BlockPos]:
    x, y, z = cell
    shell = [(x + dx, y + up, z + dz) for up in (0, 1) for dx, dz in SIDES] + [(x, y + 2, z)]
    return [block for block in shell if not _is_solid(pilot, block)]


def _is_solid(pilot: Pilot, block: BlockPos) -> bool:
    return bool(pilot.game.blocks.full_cube[pilot.map.block_at(*block)])


def _shelters_at(
    pilot: Pilot, site: BlockPos, stock: float
) -> Iterator[tuple[float, list[BlockPos], BlockPos]]:
    game, (x, y, z) = pilot.game, site
    kit, ticks, digs = kit_of(game, pilot.percept), 0.0, list[BlockPos]()
    for feet in range(y, y - _DEEPEST - 1, -1):
        cell, under = (x, feet, z), (x, feet - 1, z)
        if not _is_solid(pilot, under) or _cell(pilot, under) & HARM or _cell(pilot, cell) & WATER:
            return
        gaps = _gaps(pilot, cell) + [(x, feet + 2, z)] * (len(digs) == _DEEPEST)
        gaps = [*dict.fromkeys(gaps)]
        propped = (x, feet + 2, z) in gaps and _needs_prop(pilot, cell)
        if len(gaps) + propped <= stock and all(_can_fill(pilot, g, cell, digs) for g in gaps):
            yield ticks + _PLACE_TICKS * len(gaps) + _PROP_TICKS * propped, list(digs), cell
        if not (may_dig(pilot, under) and is_safe_to_dig(game, pilot.map, under)):
            return
        state = pilot.map.block_at(*under)
        tool = kit.best_for(game, state)
        drops = expected_drops(game, game.blocks.name(state), tool.item)
        stock += sum(count for item, count in drops.items() if item in THROWAWAYS)
        ticks += kit.ticks(game, state, tool) + _DROP_TICKS
        digs.append(under)


def _needs_prop(pilot: Pilot, cell: BlockPos) -> bool:
    """The roof has nothing to be placed against."""
    roof = cell[0], cell[1] + 2, cell[2]
    return not any(_is_solid(pilot, beside(roof, face)) for face in Face if face != Face.DOWN)


def _can_fill(pilot: Pilot, gap: BlockPos, cell: BlockPos, digs: Sequence[BlockPos]) -> bool:
    if not may_change(pilot, gap):
        return False
    footed = gap[1] > cell[1] or _cell(pilot, beside(gap, Face.DOWN)) & FLOOR
    return gap in digs or bool(footed and _cell(pilot, gap) & VACANT)


def _stay(pilot: Pilot, cell: BlockPos, command: Command) -> Move:
    asked = command.move or Move()
    move = move_to_rest_at(pilot, middle_of(cell), command)
    return Move(move.forward, move.left, asked.jump, sneak=asked.sneak)


def _settle(pilot: Pilot, cell: BlockPos) -> Ticks[None]:
    """Come to the middle of the cell, clear of all four sides."""
    for _ in range(_PATIENCE):
        body = pilot.percept.body
        off = max(abs(body.position[axis] - cell[axis] - 0.5) for axis in (0, 2))
        if off < _CENTRED and body.on_ground and abs(body.position[1] - cell[1]) < 0.5:
            return
        yield Command(move=_stay(pilot, cell, STAND))
    raise Failure(Code.STUCK, "the bot cannot get into its shelter")


def _close_one(pilot: Pilot, cell: BlockPos, gaps: list[BlockPos]) -> Ticks[None]:
    if gap := next((each for each in gaps if support_for(pilot, each)), None):
        return (yield from put_block(pilot, gap))
    # The top of a wall can be seen only from a jump.
    x, y, z = cell
    props = [(x + dx, y + 2, z + dz) for dx, dz in SIDES]
    prop = next((each for each in props if _can_fill(pilot, each, cell, ())), None)
    if prop is not None and _needs_prop(pilot, cell):
        yield from _take_block(pilot)
        for _ in range(_PATIENCE):
            if pilot.percept.body.velocity[1] > 0.1 and support_for(pilot, prop):
                return (yield from put_block(pilot, prop))
            yield Command(move=Move(jump=True), look=look_at(pilot, middle_of(prop)))
    raise Failure(Code.OBSTRUCTED, "the shelter has a gap that no block will go into")

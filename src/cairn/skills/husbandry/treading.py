"""Walking in a field. Travel keeps off farmland, which a jump or a drop of half a block ruins."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from cairn.game.geometry import BlockPos, Face, Vec3, beside, block_of
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.steering import bearing, move_to_rest_at
from cairn.manoeuvres.travel import travel
from cairn.navigation.cells import HARM, SIDES, WATER, cell_table
from cairn.navigation.goals import Near
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, Look, Move

_MOST_CELLS = 1200
_ARRIVED = 0.3
_TICKS_FOR_A_BLOCK, _SPARE_TICKS = 12, 30
_EYES_DOWN = 50.0


def cell_of(point: Vec3) -> BlockPos:
    """Where a plant would stand at that point: farmland is a little lower than a whole block."""
    return block_of((point[0], point[1] + 0.25, point[2]))


def is_field(pilot: Pilot, cell: BlockPos) -> bool:
    return pilot.game.blocks.name(pilot.map.block_at(*beside(cell, Face.DOWN))) == "farmland"


def stand_in(pilot: Pilot, cell: BlockPos) -> Ticks[None]:
    if (yield from tread(pilot, lambda each: each == cell)):
        return
    yield from leave_field(pilot)
    way_out = _level_path(pilot, cell, lambda each: not is_field(pilot, each))
    yield from travel(pilot, Near(way_out[-1]) if way_out else Near(cell, 3))
    yield from tread(pilot, lambda each: each == cell)


def leave_field(pilot: Pilot) -> Ticks[None]:
    """By a jump, if it is sunken: that is a sixteenth more than travel will climb."""
    if not is_field(pilot, cell_of(pilot.percept.body.position)):
        return
    if (yield from tread(pilot, lambda each: not is_field(pilot, each))):
        return
    yield from tread(pilot, lambda each: _rim_of(pilot, each) is not None)
    if rim := _rim_of(pilot, cell_of(pilot.percept.body.position)):
        yield from _walk_to(pilot, rim)


def has_way_in(pilot: Pilot, cell: BlockPos) -> bool:
    """Whether other firm ground is on its level, so that it can be reached once it is tilled."""
    return bool(_level_path(pilot, cell, lambda each: each != cell and not is_field(pilot, each)))


def _rim_of(pilot: Pilot, cell: BlockPos) -> BlockPos | None:
    x, y, z = cell
    steps = [(x + dx, y + 1, z + dz) for dx, dz in SIDES]
    firm = (each for each in steps if _is_level_ground(pilot, each) and not is_field(pilot, each))
    return next(firm, None) if pilot.game.blocks.air[pilot.map.block_at(x, y + 2, z)] else None


def tread(pilot: Pilot, is_goal: Callable[[BlockPos], bool]) -> Ticks[bool]:
    """Walk to the nearest such cell without leaving the level. False if there is no way."""
    path = _level_path(pilot, cell_of(pilot.percept.body.position), is_goal)
    for before, cell, after in zip([None, *path], path, [*path[1:], None], strict=False):
        turns = before and after and before[0] != after[0] and before[2] != after[2]
        if turns or not after:
            yield from _walk_to(pilot, cell)
    return bool(path)


def _walk_to(pilot: Pilot, cell: BlockPos) -> Ticks[None]:
    point = cell[0] + 0.5, cell[1], cell[2] + 0.5
    length = math.dist(point, pilot.percept.body.position)
    for _ in range(round(length * _TICKS_FOR_A_BLOCK) + _SPARE_TICKS):
        x, y, z = pilot.percept.body.position
        if math.dist((x, z), point[::2]) < _ARRIVED:
            yield Command(move=Move())
            return
        command = Command(look=Look(bearing(point[0] - x, point[2] - z), _EYES_DOWN))
        climbs = cell[1] - y > 0.5 and pilot.percept.body.against_wall
        yield replace(command, move=replace(move_to_rest_at(pilot, point, command), jump=climbs))
    raise Failure(Code.STUCK, "something is in the way in the field")


def _level_path(
    pilot: Pilot, start: BlockPos, is_goal: Callable[[BlockPos], bool]
) -> list[BlockPos]:
    came_from = {start: start}
    queue = deque([start] if _is_level_ground(pilot, start) else [])
    while queue and len(came_from) < _MOST_CELLS:
        x, y, z = cell = queue.popleft()
        if is_goal(cell):
            path = [cell]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        for dx, dz in SIDES:
            if (step := (x + dx, y, z + dz)) not in came_from and _is_level_ground(pilot, step):
                came_from[step] = cell
                queue.append(step)
    return []


def _is_level_ground(pilot: Pilot, cell: BlockPos) -> bool:
    blocks, table, (x, y, z) = pilot.game.blocks, cell_table(pilot.game, True), cell
    floor, *room = (pilot.map.block_at(x, y + up, z) for up in (-1, 0, 1))
    firm = blocks.full_cube[floor] or blocks.name(floor) in ("farmland", "dirt_path")
    clear = all(blocks.no_collision[each] and not table[each] & (HARM | WATER) for each in room)
    return bool(firm and clear and not table[floor] & HARM)

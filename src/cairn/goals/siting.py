"""Where to set the table down, so that one shaft serves for the stone and for the ore below it."""

import math
from itertools import takewhile

from cairn.game.digging import dig_ticks
from cairn.game.geometry import BlockPos, Vec3
from cairn.goals.survey import SHAFT_TICKS, WALK_TICKS, Survey
from cairn.goals.tasks import Task
from cairn.goals.trips import Digging, Trip
from cairn.navigation.deposits import wild_blocks, wild_mask
from cairn.navigation.rules import Mask, is_safe_to_dig, natural_states
from cairn.navigation.veins import veins_of
from cairn.skills.stations import TABLE, find_station
from cairn.world.view import View

_ORES_LOOKED_AT = 96
_DEEPEST_SOIL = 6
_FALL_TICKS = 6
_OTHER_VEIN_TICKS = 260.0
_FREE_DEPTH = 14
"""So much stone is needed for furnaces anyway."""
_CLIMB_TICKS = 4.0
_ELBOW_ROOM = 3.0


def way_to_workplace(view: View, survey: Survey, tasks: list[Task]) -> list[BlockPos]:
    """The top and the bottom of a shaft to the rock, if `tasks[0]` makes the tool to dig it."""
    trips = [(task.source, task.count) for task in tasks if isinstance(task.source, Trip)]
    digs = list(takewhile(lambda each: isinstance(each[0], Digging), trips))
    if not tasks[0].item.endswith("_pickaxe"):
        return []
    if not digs or tasks[0].item not in digs[0][0].tools or find_station(view, TABLE, 6):
        return []
    first = digs[0][0]
    rock = wild_mask(view.game, wild_blocks(view.game, first.item))
    ore, count = next((each for each in digs if each[0] != first), digs[0])
    by_vein: list[list[tuple[float, BlockPos, BlockPos]]] = []
    for vein in veins_of(survey.several(view, ore.item, _ORES_LOOKED_AT)):
        by_vein.append(shafts := [])
        tops = {(x, z): y for x, y, z in sorted(vein, key=lambda block: block[1])}
        for (x, z), top in tops.items():
            ground = _ground(view, x, z, top)
            soil = None if ground is None else _soil(view, rock, (x, ground, z))
            if ground is None or soil is None or not _is_diggable(view, x, z, ground, top + 1):
                continue
            if any(view.percept.entities.within(_ELBOW_ROOM, (x + 0.5, ground, z + 0.5), "player")):
                continue
            ticks = _walk(view.percept.body.position, (x, ground + 1, z)) + sum(soil)
            if ore != first:
                ticks += SHAFT_TICKS * max(ground - len(soil) - top, _FREE_DEPTH)
                ticks += _OTHER_VEIN_TICKS * (len(vein) < count)
            shafts.append((ticks, (x, ground + 1, z), (x, ground + 1 - len(soil), z)))
    best = [min(shafts) for shafts in by_vein if shafts]
    if not best:
        return []
    return list(dict.fromkeys(sorted(best)[survey.turn_among_mates(view) % len(best)][1:]))


def _soil(view: View, rock: Mask, ground: BlockPos) -> list[int] | None:
    """The ticks that each block takes by hand, from `ground` down to the rock."""
    x, top, z = ground
    ticks: list[int] = []
    for y in range(top, top - _DEEPEST_SOIL - 1, -1):
        state = view.map.block_at(x, y, z)
        if rock[state]:
            return ticks
        ticks.append(dig_ticks(view.game, state) + _FALL_TICKS)
    return None


def _walk(start: Vec3, end: BlockPos) -> float:
    level = math.hypot(end[0] - start[0], end[2] - start[2])
    return WALK_TICKS * level + _CLIMB_TICKS * abs(end[1] - start[1])


def _ground(view: View, x: int, z: int, above: int) -> int | None:
    """The height of the highest dry, natural ground over `above`; trees do not count."""
    blocks, world = view.game.blocks, view.map
    canopy = blocks.tag("leaves") | blocks.tag("logs")
    for y in range(min(above + 96, world.realm.min_y + world.realm.height), above - 1, -1):
        state = world.block_at(x, y, z)
        if blocks.water[state] or blocks.lava[state]:
            return None
        if blocks.full_cube[state] and blocks.name(state) not in canopy:
            return y if natural_states(view.game)[state] else None
    return None


def _is_diggable(view: View, x: int, z: int, top: int, bottom: int) -> bool:
    """Straight down, through no cave and beside no water."""
    natural, solid = natural_states(view.game), view.game.blocks.full_cube
    return all(
        natural[state := view.map.block_at(x, y, z)]
        and solid[state]
        and (is_safe_to_dig(view.game, view.map, (x, y, z)) or _under_sand(view, x, y, z))
        for y in range(top, bottom - 1, -1)
    )


def _under_sand(view: View, x: int, y: int, z: int) -> bool:
    """Which is gone by the time that a shaft gets here."""
    return bool(view.game.blocks.falls[view.map.block_at(x, y + 1, z)])

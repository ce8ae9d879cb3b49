"""Which blocks hurt a body, and what a fall would come to."""

import math
from functools import cache
from typing import NamedTuple

from cairn.game.collision import cells_in, grown
from cairn.game.damage import fall_damage
from cairn.game.game import Game
from cairn.game.geometry import BlockPos, Box
from cairn.manoeuvres.evade import columns_under
from cairn.navigation.cells import CLIMB, DOOR, TOP, WATER, cell_table
from cairn.world.percept import BodyState
from cairn.world.view import View

DEADLY = 100.0
_UNDERFOOT = 0.2


class Sting(NamedTuple):
    name: str
    inside: float = 0.0
    """Health points in each half second, to a body that is in its cell."""
    underfoot: float = 0.0
    """Likewise to one that stands on it."""
    hot: bool = False
    """Fire Resistance protects from it."""


_STINGS = (
    Sting("lava", 4, hot=True),
    Sting("lava_cauldron", 4, hot=True),
    Sting("fire", 1, hot=True),
    Sting("soul_fire", 2, hot=True),
    Sting("campfire", 1, 1, hot=True),
    Sting("soul_campfire", 2, 2, hot=True),
    Sting("magma_block", 0, 1, hot=True),
    Sting("cactus", 1, 1),
    Sting("sweet_berry_bush", 1),
    Sting("wither_rose", 1),
    Sting("powder_snow", 0.25),
    # It does no harm itself, but holds the body fast for whatever does.
    Sting("cobweb", 0.1),
)


@cache
def stings_by_state(game: Game) -> list[Sting | None]:
    blocks = game.blocks
    stings: list[Sting | None] = blocks.by_state({each.name: each for each in _STINGS}, None)
    harmless = ("campfire", "lit", "false"), ("soul_campfire", "lit", "false")
    for name, key, value in (*harmless, ("sweet_berry_bush", "age", "0")):
        for state in blocks[name].states:
            if blocks.properties(state)[key] == value:
                stings[state] = None
    return stings


def has_effect(body: BodyState, *names: str) -> bool:
    return any(effect.name in names for effect in body.effects)


def touched(view: View, box: Box, on_ground: bool) -> dict[BlockPos, Sting]:
    """The harmful blocks that a body is in or on."""
    stings, block_at = stings_by_state(view.game), view.map.block_at
    found = {
        cell: sting
        for cell in cells_in(grown(box, -1e-5))
        if (sting := stings[block_at(*cell)]) and sting.inside
    }
    if on_ground:
        x, y, z = (box[0] + box[3]) / 2, box[1] - _UNDERFOOT, (box[2] + box[5]) / 2
        cell = math.floor(x), math.floor(y), math.floor(z)
        if (sting := stings[block_at(*cell)]) and sting.underfoot:
            found[cell] = sting
    return found


class Openness:
    """Whether the body stands clear of whole and harmful blocks. It looks only after a change."""

    def __init__(self) -> None:
        self._cells: tuple[int, ...] = ()
        self._tick = 0
        self._is_open = False

    def __call__(self, view: View) -> bool:
        percept, floor = view.percept, math.floor
        x, y, z = percept.body.position
        low, feet, head = floor(y - _UNDERFOOT), floor(y + 0.01), floor(y + 1.8)
        cells = floor(x - 0.3), feet, floor(z - 0.3), floor(x + 0.3), head, floor(z + 0.3)
        changed = percept.map.blocks or percept.map.chunks or percept.tick != self._tick + 1
        if changed or (*cells, low) != self._cells:
            stings, cube, block_at = (
                stings_by_state(view.game),
                view.game.blocks.full_cube,
                view.map.block_at,
            )
            states = {block_at(*cell) for cell in cells_in(cells)}
            under = {block_at(east, low, south) for east, south in columns_under(x, z)}
            stung = any(stings[state] for state in states | under)
            self._cells, self._is_open = (
                (*cells, low),
                not (stung or any(cube[at] for at in states)),
            )
        self._tick = percept.tick
        return self._is_open


class Landing(NamedTuple):
    y: float
    """Where the feet stop."""
    damage: float
    name: str
    """Of the harmful block there, if there is one."""


def landing(view: View, x: int, y: float, z: int, fallen: float = 0.0) -> Landing:
    """Of a body that drops from `y` down one column, having `fallen` some way already."""
    game, block_at = view.game, view.map.block_at
    cells, stings = cell_table(game, False), stings_by_state(game)
    for level in range(math.floor(y), view.map.realm.min_y - 1, -1):
        if not (state := block_at(x, level, z)):
            continue
        cell, sting = cells.item(state), stings[state]
        if sting and sting.name == "lava":
            return Landing(level, DEADLY, sting.name)
        if cell & (WATER | CLIMB):
            return Landing(level, 0, "")
        top = level + (16 if cell & DOOR else cell & TOP) / 16
        if sting or top > level:
            drop = fallen + y - top
            cushioned = drop <= 1 or (sting is not None and sting.name == "cobweb")
            damage = 0 if cushioned else fall_damage(game, drop, state)
            if sting:
                return Landing(top, damage + max(sting.inside, sting.underfoot), sting.name)
            return Landing(top, damage, "")
    return Landing(view.map.realm.min_y, DEADLY, "the void")


def spoken(name: str) -> str:
    return name.replace("_", " ")

"""What it takes to make the block that is in a cell into the one that should be."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from cairn.game.block_items import HEAPS
from cairn.game.game import Game
from cairn.game.support import CLINGING
from cairn.game.using import toggled

_CHOSEN = ("facing", "axis", "half", "type", "hinge", "face", "rotation", "part", "hanging")
"""By the click. Neighbours, time and redstone set the rest."""
_CHOSEN_TOO = ("attachment", "vertical_direction", "orientation")
_SOIL = ("dirt", "grass_block")
"""Each turns into the other by itself."""
_ORIGIN = (0, 0, 0)


class Need(IntEnum):
    NOTHING = 0
    DIG = 1
    WORK = 2
    """Open or shut it."""
    PLACE = 3


@cache
def need_of(game: Game, there: int, wanted: int) -> Need:
    blocks = game.blocks
    name, wanted_name = blocks.name(there), blocks.name(wanted)
    if there == wanted or (name in _SOIL and wanted_name in _SOIL):
        return Need.NOTHING
    if name == wanted_name:
        return _adjustment(game, there, wanted)
    if blocks.outline(there):
        return Need.DIG
    return Need.NOTHING if blocks.air[wanted] else Need.PLACE


def is_on_the_way(game: Game, state: int, wanted: int) -> bool:
    """Such as the one slab of two, or the door that is yet to be opened."""
    same = game.blocks.name(state) == game.blocks.name(wanted)
    return same and need_of(game, state, wanted) != Need.DIG


@cache
def is_oriented(game: Game, state: int) -> bool:
    """Whether it matters where the click lands, or which way the bot looks."""
    kind = game.blocks.type_of(state)
    clings = kind.name in game.blocks.select(CLINGING)
    return clings or not kind.properties.keys().isdisjoint((*_CHOSEN, *_CHOSEN_TOO, "shape"))


def _adjustment(game: Game, there: int, wanted: int) -> Need:
    blocks = game.blocks
    has, wants = blocks.properties(there), blocks.properties(wanted)
    wrong = {key for key in has if has[key] != wants[key]}
    if blocks.name(there) in blocks.select(CLINGING):
        sides = wrong - {"waterlogged"}
        return Need.DIG if any(has[side] == "true" for side in sides) else Need.NOTHING
    # A single chest becomes a half when the other half comes.
    growing = has.get("type") == "single" or wants.get("type") == "double"
    if not (wrong - {"type"} if growing else wrong).isdisjoint((*_CHOSEN, *_CHOSEN_TOO)):
        return Need.DIG
    for heap in wrong.intersection(HEAPS):
        return Need.PLACE if int(has[heap]) < int(wants[heap]) else Need.DIG
    if "type" in wrong and wants["type"] == "double":
        return Need.PLACE
    worked = blocks.properties(toggled(game, _Only(there), _ORIGIN, 0).get(_ORIGIN, there))
    return Need.WORK if any(worked[key] == wants[key] for key in wrong) else Need.NOTHING


class _Only(NamedTuple):
    state: int

    def block_at(self, x: int, y: int, z: int) -> int:
        return self.state

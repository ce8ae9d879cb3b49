"""The furnaces that a smelt has loaded, and those that it could."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from cairn.game.geometry import BlockPos
from cairn.navigation.finding import nearest_blocks
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Checkpoint
from cairn.world.view import View

FURNACE = "furnace"
MOST_FURNACES = 8
_RADIUS = 12.0
_WORTH_WALKING = 48.0
"""With no pickaxe, a new furnace is a long job."""


class Cooking(NamedTuple):
    block: BlockPos
    items: int
    done_at: int
    """The tick."""


def cooking_in(state: Checkpoint) -> list[Cooking]:
    rows = zip(*[iter(state.loaded)] * 5, strict=False)
    return [Cooking((x, y, z), items, done_at) for x, y, z, items, done_at in rows]


def with_cooking(state: Checkpoint, cooking: Iterable[Cooking]) -> Checkpoint:
    rows = ((*each.block, each.items, each.done_at) for each in cooking)
    return replace(state, loaded=tuple(chain.from_iterable(rows)))


def idle_furnaces(view: View, state: Checkpoint) -> list[BlockPos]:
    """Nearest first. What they hold shows only when they are opened."""
    blocks, loaded = view.game.blocks, {each.block for each in cooking_in(state)}
    eye, count = view.percept.body.eye, 2 * MOST_FURNACES
    within = partial(nearest_blocks, view.game, view.map, blocks.mask([FURNACE]), eye, count)
    found = within(_RADIUS)
    if not found and not count_of(view, {FURNACE, *members(view.game, "pickaxes")}):
        found = within(_WORTH_WALKING)
    return [block for block in found if block not in loaded and not is_lit(view, block)]


def is_lit(view: View, block: BlockPos) -> bool:
    return view.game.blocks.properties(view.map.block_at(*block)).get("lit") == "true"

"""Getting to a site, by navigation's own means."""

import math
from collections.abc import Collection

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.hands import wait_for
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.travel import travel
from cairn.navigation.goals import Column, Near
from cairn.schematics.blueprint import Blueprint
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure

_ON_SITE = 4
_CHUNK_TICKS = 100


def nearest_edge(blueprint: Blueprint, block: BlockPos) -> BlockPos:
    """The place just outside the site that is nearest to `block`, level with its bottom."""
    (x, y, z), (width, _, length) = blueprint.anchor, blueprint.size
    across, along = min(max(block[0], x), x + width - 1), min(max(block[2], z), z + length - 1)
    edges = ((x - 1, y, along), (x + width, y, along), (across, y, z - 1), (across, y, z + length))
    return min(edges, key=lambda edge: math.dist(edge, block))


def come_to(pilot: Pilot, blueprint: Blueprint, keep: Collection[str]) -> Ticks[None]:
    block = pilot.percept.body.block
    x, y, z = nearest_edge(blueprint, block)
    away = max(abs(block[0] - x), abs(block[2] - z)) > _ON_SITE
    if (away and not blueprint.covers(*block[::2])) or block[1] < y - _ON_SITE:
        yield from go_to_the_edge(pilot, blueprint, keep)
    yield from wait_for(lambda: not pilot.percept.chunks_pending, _CHUNK_TICKS)


def go_to_the_edge(pilot: Pilot, blueprint: Blueprint, keep: Collection[str]) -> Ticks[None]:
    """Or under it, if the site is in the air."""
    edge = nearest_edge(blueprint, pilot.percept.body.block)
    try:
        yield from travel(pilot, Near(edge, _ON_SITE - 1), keep=keep)
    except Failure as failure:
        if failure.code != Code.NO_PATH:
            raise
        yield from travel(pilot, Column(edge[0], edge[2], _ON_SITE - 1), keep=keep)

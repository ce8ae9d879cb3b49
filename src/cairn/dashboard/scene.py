"""What the map shows on top of the blocks, in the game's own x and z."""

import math
from enum import Enum
from typing import NamedTuple

from cairn.dashboard.rows import spoken
from cairn.dashboard.state import BotState
from cairn.game.game import Game
from cairn.vocabulary.outcome import triples
from cairn.world.percept import Entity, EntityFlag
from cairn.world.threats import is_hostile
from cairn.world.view import View
from cairn.world.voxels import AIR

Point = tuple[float, float]

_LEVELS_OUTSIDE, _LEVELS_IN_A_SLICE = 12, 5
"""Mobs further above or below than this are in other caves, and are left out."""
_NAMED_WITHIN = 32
_MOST_NAMED = 6
_TRAIL_TICKS = 4


class Kind(Enum):
    THREAT = "#ff4d4d"
    PLAYER = "#ffffff"
    ANIMAL = "#f5e6c8"
    DROP = "#7ff0e0"


class Marker(NamedTuple):
    at: Point
    kind: Kind
    label: str = ""


def markers(view: View, radius: float, is_slice: bool) -> list[Marker]:
    """Furthest first, so that the nearest are drawn on top."""
    here = view.percept.body.position
    levels = _LEVELS_IN_A_SLICE if is_slice else _LEVELS_OUTSIDE
    found: list[Marker] = []
    named = 0
    for entity in view.percept.entities.within(radius, here):
        x, y, z = entity.position
        kind = _kind_of(view.game, entity)
        if kind is Kind.PLAYER:
            found.append(Marker((x, z), kind, entity.label))
        elif kind and abs(y - here[1]) <= levels:
            is_near = math.dist(entity.position, here) <= _NAMED_WITHIN
            is_named = kind is Kind.THREAT and is_near and named < _MOST_NAMED
            named += is_named
            found.append(Marker((x, z), kind, spoken(entity.kind) * is_named))
    return found[::-1]


def _kind_of(game: Game, entity: Entity) -> Kind | None:
    if entity.kind not in game.entities or EntityFlag.DYING in entity.flags:
        return None
    if is_hostile(game, entity.kind) or EntityFlag.ANGRY in entity.flags:
        return Kind.THREAT
    if game.entities[entity.kind].category in ("passive", "neutral"):
        return Kind.ANIMAL
    return {"player": Kind.PLAYER, "item": Kind.DROP}.get(entity.kind)


def trails(state: BotState) -> list[list[Point]]:
    """Where the bot has lately been, as unbroken lines."""
    return [
        [each.position[::2] for each in stretch if each.tick % _TRAIL_TICKS == 0]
        for stretch in state.stretches()
    ]


def path(state: BotState) -> list[Point]:
    """What is left of the route."""
    flat, here = state.journey.points, state.percept.body.position
    points = list(zip(flat[::3], flat[1::3], flat[2::3], strict=True))
    if not points:
        return []
    nearest = min(range(len(points)), key=lambda index: math.dist(points[index], here))
    return [each[::2] for each in (here, *points[nearest + 1 :])]


def targets(state: BotState) -> set[Point]:
    return {block[::2] for block in triples(state.journey.targets)}


def digs(state: BotState) -> set[Point]:
    """Those that are yet to be dug."""
    voxels = state.sketch.voxels
    return {each[::2] for each in triples(state.journey.digs) if voxels.block_at(*each) != AIR}

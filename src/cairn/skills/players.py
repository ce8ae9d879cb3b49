"""Finding a player, and getting to one who may be on the move."""

import math

from cairn.game.geometry import block_of
from cairn.manoeuvres.ending import until
from cairn.manoeuvres.hands import wait_for
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.travel import travel
from cairn.navigation.goals import Near
from cairn.skills.job import Job
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.percept import Entity, Percept

_SLACK = 1.0
"""Blocks are what travel aims at, and a player may stand anywhere in one."""
_APPEAR_TICKS = 20


def is_online(percept: Percept, name: str) -> bool:
    return name.lower() in map(str.lower, percept.players)


def player_named(percept: Percept, name: str) -> Entity | None:
    """None if they are out of view."""
    entities = percept.entities
    for entity_id, kind, label in zip(entities.ids, entities.kinds, entities.labels, strict=True):
        if kind == "player" and label.lower() == name.lower():
            return entities.find(entity_id)
    return None


def require_player(percept: Percept, name: str) -> Entity:
    if player := player_named(percept, name):
        return player
    why = "too far away to see" if is_online(percept, name) else "not on the server"
    raise Failure(Code.NO_PLAYER, f"{name} is {why}")


def reach_player(pilot: Pilot, job: Job, name: str, within: float) -> Ticks[Entity]:
    """Whoever leaves the view is looked for where they were last seen."""

    def has_moved() -> bool:
        now = player_named(pilot.percept, name) or player
        gap = math.dist(now.position, pilot.percept.body.position)
        job.report(total - round(gap), total, f"{gap:.0f} blocks to go")
        return math.dist(now.position, player.position) > max(within, gap / 3)

    yield from wait_for(lambda: player_named(pilot.percept, name), _APPEAR_TICKS)
    total = 0
    while True:
        player = require_player(pilot.percept, name)
        gap = math.dist(player.position, pilot.percept.body.position)
        if gap <= within + _SLACK:
            return player
        total = max(total, round(gap))
        way = travel(pilot, Near(block_of(player.position), within))
        if not (yield from until(has_moved, way)):
            now = require_player(pilot.percept, name)
            if math.dist(now.position, player.position) <= _SLACK:
                return now

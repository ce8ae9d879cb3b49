"""Made-up Percepts of a bot that stands on flat ground."""

import numpy as np

from cairn.game.game import load_game
from cairn.world.percept import BodyState, Entities, MapUpdate, Percept, Realm
from support.arena import VERSION, Arena

GAME = load_game(VERSION)


def percept(tick, **fields):
    body = BodyState(position=(0.5, -60, 0.5))
    usual = {"session": 1, "in_world": True, "realm": Realm(VERSION), "body": body}
    return Percept(tick=tick, **usual | fields)


def flat_chunks():
    columns = Arena(chunks=2).map.columns.values()
    return MapUpdate(chunks=tuple(column.received.chunk for column in columns))


def placing(block, *cells):
    state = GAME.blocks.state(block)
    return MapUpdate(blocks=tuple(each for cell in cells for each in (*cell, state)))


def mobs(label="", **places):
    """Each kind's place is x, z and perhaps y."""
    positions = np.array([(x, (*y, -60)[0], z) for x, z, *y in places.values()], float).ravel()
    ids, nothing = tuple(range(1, len(places) + 1)), (0,) * len(places)
    labels = (label,) * len(places)
    return Entities(ids, tuple(places), positions, 0 * positions, nothing, labels, nothing)

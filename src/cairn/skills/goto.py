"""Travelling to a position, or to whatever a name stands for."""

import math

from cairn.game.geometry import BlockPos, block_of
from cairn.manoeuvres.pilot import Pilot, Ticks, adapted
from cairn.manoeuvres.travel import travel
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.goals import Goal, Near, Reach, distance_left
from cairn.skills.job import Job
from cairn.skills.players import is_online, reach_player
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import UnknownName, block_name, harvest_of, members
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Goto
from cairn.world.command import Command

_CANDIDATES = 16
_BESIDE = 2
"""Nobody wants the bot to stand in them."""


def goto(pilot: Pilot, call: Goto, job: Job) -> Ticks[str]:
    if call.position is not None:
        yield from journey(pilot, Near(call.position, call.within), job)
    elif is_online(pilot.percept, call.to):
        player = yield from reach_player(pilot, job, call.to, max(call.within, _BESIDE))
        return "arrived beside {} at {} {} {}".format(player.label, *block_of(player.position))
    elif place := pilot.memory.places.get(call.to):
        if place.dimension != pilot.percept.realm.dimension:
            raise Failure(Code.BAD_INPUT, f"{place.name} is in another dimension")
        yield from journey(pilot, Near(place.block, call.within), job)
    else:
        blocks = yield from _blocks_called(pilot, call.to)
        yield from journey(pilot, Reach(blocks, max(call.within, _BESIDE + 0.5)), job)
    return "arrived at {} {} {}".format(*pilot.percept.body.block)


def journey(pilot: Pilot, goal: Goal, job: Job) -> Ticks[None]:
    """Travel, and report the blocks covered."""
    total = round(distance_left(goal, pilot.percept.body.position))

    def report(command: Command) -> Command:
        left = round(distance_left(goal, pilot.percept.body.position))
        job.report(total - left, total, f"{left} blocks to go")
        return command

    yield from adapted(travel(pilot, goal), report)


def _blocks_called(pilot: Pilot, text: str) -> Ticks[list[BlockPos]]:
    game, view = pilot.game, pilot.view.frozen()
    try:
        name = block_name(game, text)
    except UnknownName:
        raise Failure(Code.BAD_INPUT, f"no player, place or block is called {text!r}") from None
    kinds = [each for each in members(game, name) if each in game.blocks]
    if not kinds or name.endswith("_ore"):
        kinds += harvest_of(game, name).blocks
    wanted, eye = game.blocks.mask(kinds), view.percept.body.eye
    found = yield from pilot.think(
        lambda: nearest_blocks(game, view.map, wanted, eye, _CANDIDATES, math.inf)
    )
    if not found:
        raise Failure(Code.NOT_FOUND, f"there is no {name} in view")
    return found

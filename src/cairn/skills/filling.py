"""Filling buckets, and casting obsidian with one."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from cairn.game.geometry import BlockPos, Face, beside
from cairn.manoeuvres.buckets import pour, scoop, source_at
from cairn.manoeuvres.digging import clear_away
from cairn.manoeuvres.hands import wait_for
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.steps import staying_at
from cairn.manoeuvres.travel import travel
from cairn.navigation.banks import banks_of
from cairn.navigation.goals import Near
from cairn.navigation.route import Step
from cairn.skills.job import Job
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure, triples

_BANKS_TRIED = 4
_SPREADING_TICKS = 45
"""Water flows a block in 5 ticks, for 7 blocks."""
_DRAINING_TICKS = 100
_FLOW = 7


def fill_bucket(pilot: Pilot, sources: list[BlockPos]) -> Ticks[None]:
    source, _ = yield from _go_to_bank(pilot, sources)
    yield from scoop(pilot, source)


def is_shallow(pilot: Pilot, lava: BlockPos) -> bool:
    """Obsidian that is dug there has ground to fall on."""
    return bool(pilot.game.blocks.full_cube[pilot.map.block_at(*beside(lava, Face.DOWN))])


def cast_obsidian(pilot: Pilot, job: Job, lavas: list[BlockPos]) -> Ticks[None]:
    """Pour water from the bank, so that it runs over the lava, and take it up again.

    The bot keeps a block of ground between itself and the lava.
    """
    lava, (x, y, z) = yield from _go_to_bank(pilot, lavas)
    spring = (x + lava[0]) // 2, y, (z + lava[2]) // 2
    yield from clear_away(pilot, spring)
    job.state = replace(job.state, anchor=spring)
    yield from pour(pilot, spring)
    stand = Step((x, y, z), (x + 0.5, y, z + 0.5))
    yield from staying_at(pilot, stand, _spread_and_take_back(pilot, spring))
    job.state = replace(job.state, anchor=())
    if source_at(pilot, lava):
        raise Failure(Code.SERVER_REFUSED, "the water did not harden the lava")


def take_water_back(pilot: Pilot, job: Job) -> Ticks[None]:
    """If a casting was cut short. The checkpoint's anchor is where the water was poured."""
    for spring in triples(job.state.anchor):
        if source_at(pilot, spring) == "water":
            yield from travel(pilot, Near(spring, 2))
            yield from _spread_and_take_back(pilot, spring)
    job.state = replace(job.state, anchor=())


def _spread_and_take_back(pilot: Pilot, spring: BlockPos) -> Ticks[None]:
    for _ in range(_SPREADING_TICKS):
        yield STAND
    yield from scoop(pilot, spring)
    yield from wait_for(lambda: not any(_wet_cells(pilot, spring)), _DRAINING_TICKS)


def _wet_cells(pilot: Pilot, spring: BlockPos) -> Iterator[BlockPos]:
    x, y, z = spring
    for dx in range(-_FLOW, _FLOW + 1):
        for dz in range(abs(dx) - _FLOW, _FLOW + 1 - abs(dx)):
            if pilot.game.blocks.water[pilot.map.block_at(x + dx, y, z + dz)]:
                yield x + dx, y, z + dz


def _go_to_bank(pilot: Pilot, sources: list[BlockPos]) -> Ticks[tuple[BlockPos, BlockPos]]:
    """Returns the source that it has come to, and where it stands."""
    here = pilot.percept.body.block
    banks = {bank: at for at in reversed(sources) for bank in banks_of(pilot.game, pilot.map, at)}
    trouble = Failure(Code.NO_PATH, "it has no dry bank")
    for bank in islice(sorted(banks, key=lambda each: math.dist(here, each)), _BANKS_TRIED):
        try:
            yield from travel(pilot, Near(bank))
        except Failure as failure:
            trouble = failure
        else:
            return banks[bank], bank
    raise trouble

"""Staircases down and up."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, product

from cairn.game.digging import can_harvest
from cairn.game.geometry import BlockPos
from cairn.manoeuvres.pilot import Pilot, Ticks, adapted
from cairn.manoeuvres.travel import travel
from cairn.manoeuvres.tunnelling import Tunneller
from cairn.navigation.cells import SIDES
from cairn.navigation.geology import depth_of, surface_at
from cairn.navigation.goals import Level
from cairn.navigation.passages import Heading
from cairn.skills.job import Job
from cairn.skills.wear import pickaxe_uses, prefer_pickaxe, require_pickaxe
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure, triples
from cairn.vocabulary.skills import DigDown, DigUp
from cairn.world.command import Command, HandAction

_FLIGHT = 12
"""How many blocks of height are planned at one go."""
_CLIMB = 4
_FLOORS_NOTED = 16


def dig_down(pilot: Pilot, call: DigDown, job: Job) -> Ticks[str]:
    bottom = job.fix_anchor(pilot.percept.body.block)[1] - call.blocks
    tunneller = resumed_tunneller(pilot, job)

    def watch(command: Command) -> Command:
        note_floors(job, tunneller)
        if _digs_rock(pilot, command):
            require_pickaxe(pilot.view)
        job.report(call.blocks + bottom - pilot.percept.body.block[1], call.blocks, "digging down")
        return command

    yield from adapted(stairs_to(pilot, tunneller, bottom), watch)
    return f"dug down to y={bottom}"


def _digs_rock(pilot: Pilot, command: Command) -> bool:
    if command.hands is None or command.hands.action != HandAction.DIG:
        return False
    state = pilot.map.block_at(*command.hands.block)
    return bool(pilot.game.blocks.full_cube[state]) and not can_harvest(pilot.game, state, "")


def dig_up(pilot: Pilot, call: DigUp, job: Job) -> Ticks[str]:
    start = job.fix_anchor(pilot.percept.body.block)[1]
    top = start + call.blocks if call.blocks else None
    tunneller = resumed_tunneller(pilot, job)

    def watch(command: Command) -> Command:
        note_floors(job, tunneller)
        if _digs_rock(pilot, command):
            prefer_pickaxe(pilot.view)
        done = pilot.percept.body.block[1] - start
        job.report(done, call.blocks or max(job.progress.total, done + 1), "digging up")
        return command

    yield from adapted(_climb(pilot, tunneller, top), watch)
    height = pilot.percept.body.block[1]
    if top is not None and height < top:
        raise Failure(Code.NO_PATH, f"came out on the surface at y={height}, short of y={top}")
    return f"dug up to y={height}"


def resumed_tunneller(pilot: Pilot, job: Job) -> Tunneller:
    return Tunneller(pilot, triples(job.state.placed))


def note_floors(job: Job, tunneller: Tunneller) -> None:
    """So that after an interruption it does not dig away its last steps."""
    job.state = replace(job.state, placed=tuple(chain(*tunneller.floors[-_FLOORS_NOTED:])))


def stairs_to(pilot: Pilot, tunneller: Tunneller, height: int) -> Ticks[None]:
    while (now := pilot.percept.body.block[1]) != height or not pilot.percept.body.on_ground:
        landing = max(now - _FLIGHT, min(now + _FLIGHT, height))
        advanced = yield from tunneller.advance(_height_from(landing))
        if not advanced and pilot.percept.body.block[1] != height:
            raise _dead_end(pilot)


def _height_from(height: int) -> Callable[[BlockPos], float]:
    return lambda block: abs(block[1] - height)


def _climb(pilot: Pilot, tunneller: Tunneller, top: int | None) -> Ticks[None]:
    tunneller.heading = _downhill(pilot)
    while True:
        x, y, z = pilot.percept.body.block
        depth = max(depth_of(pilot.view), surface_at(pilot.game, pilot.map, x, z) - y)
        rise = min(depth if top is None else top - y, _FLIGHT)
        if rise <= 0:
            return
        if top is None and depth > _CLIMB and not pickaxe_uses(pilot.view):
            # A stair through rock takes bare hands 20 s a step: any open way is quicker.
            with suppress(Failure):
                yield from travel(pilot, Level(y + depth))
                continue
        if (yield from tunneller.advance(_height_from(y + rise))):
            continue
        if not depth:
            return
        # Getting out matters more than the stairs: it swims or pillars past what has no floor.
        yield from travel(pilot, Level(y + min(rise, _CLIMB)))


def _downhill(pilot: Pilot) -> Heading:
    """Stairs that lead into a mountain's side would climb all of it."""
    (x, _, z), run = pilot.percept.body.block, depth_of(pilot.view)
    return min(
        SIDES, key=lambda to: surface_at(pilot.game, pilot.map, x + run * to[0], z + run * to[1])
    )


def _dead_end(pilot: Pilot) -> Failure:
    x, y, z = pilot.percept.body.block
    below = (pilot.map.block_at(x + dx, y - 1, z + dz) for dx, dz in product((-1, 0, 1), repeat=2))
    if "bedrock" in map(pilot.game.blocks.name, below):
        return Failure(Code.UNBREAKABLE, f"bedrock ends the staircase at y={y}")
    return Failure(Code.NO_PATH, f"no safe staircase goes on from {x} {y} {z}")

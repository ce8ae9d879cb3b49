"""Carrying out a visit: getting there, and each chore, by the world as it then is."""

import math
from dataclasses import replace
from itertools import groupby, product

from cairn.game.geometry import Face, angles_towards, beside, centre_of, wrap_degrees
from cairn.manoeuvres.courtesy import require_welcome
from cairn.manoeuvres.digging import dig
from cairn.manoeuvres.doors import Doors
from cairn.manoeuvres.following import Follower, OffRoute
from cairn.manoeuvres.hands import (
    PATIENCE,
    look_at,
    marks_of,
    perform,
    require_sight,
    slot_of,
    to_hotbar,
    wait_for,
)
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.placing import pillar
from cairn.manoeuvres.scouting import footing_of
from cairn.manoeuvres.steering import CLOSE_ENOUGH, keys_towards, miss, motion_of
from cairn.manoeuvres.steps import centre_on
from cairn.navigation.cells import HARM, cell_table
from cairn.navigation.goals import REACH
from cairn.navigation.route import Movement, Route, Stance, Step
from cairn.navigation.tracing import Place, steps_through
from cairn.skills.building.clicks import Click, Clicks, eye_over
from cairn.skills.building.needs import Need, is_oriented, need_of
from cairn.skills.building.site import Chore
from cairn.skills.building.ways import Foothold, Leg
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, HandAction, Hands, Look, Move
from cairn.world.percept import ActStatus

_AIMING_TICKS = 24
_HEAD_TICKS = 2
"""Vanilla turns pistons and the like by the head, which it updates a tick after the body."""
_AT_REST = 0.02
_NEAR_ENOUGH = 0.05


def foothold_of(pilot: Pilot) -> Foothold | None:
    step = footing_of(pilot)
    if step is None or step.stance != Stance.STANDING:
        return None
    return Foothold(step.block[0], round(16 * step.point[1]), step.block[2])


def go(pilot: Pilot, start: Foothold, legs: list[Leg], scaffold_item: str) -> Ticks[None]:
    here = start
    for upright, run in groupby(legs, lambda leg: leg[1] in (Movement.PILLAR, Movement.SINK)):
        stretch = list(run)
        if not upright:
            yield from _walk(pilot, here, stretch)
        for there, movement in stretch if upright else ():
            if movement == Movement.SINK:
                yield from _sink(pilot, here)
            else:
                yield from centre_on(pilot, _step(here), Look(pilot.percept.body.yaw, 90))
                yield from pillar(pilot, scaffold_item)
            if foothold_of(pilot) != there:
                raise Failure(Code.STUCK, "the tower did not lead where it should")
            here = there
        here = stretch[-1][0]


def do(pilot: Pilot, here: Foothold, chore: Chore) -> Ticks[None]:
    yield from centre_on(pilot, _step(here), look_at(pilot, centre_of(chore.cell)))
    if need_of(pilot.game, pilot.map.block_at(*chore.cell), chore.wanted) != chore.need:
        return
    act = {Need.DIG: _dig, Need.WORK: _work, Need.PLACE: _place}[chore.need]
    try:
        yield from act(pilot, here, chore)
    except Failure as failure:
        if failure.code not in (Code.OUT_OF_SIGHT, Code.OUT_OF_REACH):
            raise
        yield from _creep_to(pilot, here)
        yield from act(pilot, here, chore)


def await_answers(pilot: Pilot) -> Ticks[bool]:
    """Until the map holds the server's word, and no predictions."""
    return wait_for(lambda: all(a.status != ActStatus.SENT for a in pilot.percept.acts), PATIENCE)


def _step(place: Foothold) -> Step:
    return Step(place.block, place.point)


def _walk(pilot: Pilot, start: Foothold, legs: list[Leg]) -> Ticks[None]:
    places = [
        Place(to.block, to.feet & 15, Stance.STANDING, move, _is_beside_harm(pilot, to))
        for to, move in legs
    ]
    steps = steps_through(pilot.game, pilot.map, _step(start), places)
    try:
        if len(steps) <= len(places) or any(step.digs for step in steps):
            raise OffRoute
        yield from Follower(pilot, Route(steps, 0, 0), Doors(pilot), ()).follow()
    except OffRoute:
        raise Failure(Code.STUCK, "the way across the site has changed") from None


def _is_beside_harm(pilot: Pilot, place: Foothold) -> bool:
    cells, (x, y, z) = cell_table(pilot.game, False), place.block
    around = product((x - 1, x, x + 1), range(y - 1, y + 3), (z - 1, z, z + 1))
    return any(cells.item(pilot.map.block_at(*block)) & HARM for block in around)


def _sink(pilot: Pilot, here: Foothold) -> Ticks[None]:
    yield from centre_on(pilot, _step(here), Look(pilot.percept.body.yaw, 90))
    yield from dig(pilot, here.floor)
    body = pilot.percept.body
    yield from wait_for(
        lambda: pilot.percept.body.on_ground and pilot.percept.body.position[1] < body.position[1]
    )


def _creep_to(pilot: Pilot, here: Foothold) -> Ticks[None]:
    """To the very middle, from where the chore was seen to be possible."""
    for _ in range(_AIMING_TICKS):
        motion = motion_of(pilot)
        dx, dz = (off * CLOSE_ENOUGH / _NEAR_ENOUGH for off in miss(pilot, motion, here.point))
        keys = keys_towards(motion.yaw, dx, dz)
        if keys == (0, 0) and math.hypot(motion.vx, motion.vz) < _AT_REST:
            break
        yield Command(move=Move(*keys, sneak=True))
    yield from wait_for(lambda: _is_in_pose(pilot, sneak=False))


def _is_in_pose(pilot: Pilot, *, sneak: bool) -> bool:
    body = pilot.percept.body
    return math.isclose(body.eye[1], eye_over(body.position, sneak)[1], abs_tol=0.01)


def _dig(pilot: Pilot, here: Foothold, chore: Chore) -> Ticks[None]:
    yield from wait_for(lambda: _is_in_pose(pilot, sneak=False))
    yield from _sink(pilot, here) if chore.cell == here.floor else dig(pilot, chore.cell)
    if pilot.game.blocks.falls[pilot.map.block_at(*beside(chore.cell, Face.UP))]:
        yield from wait_for(lambda: pilot.game.blocks.falls[pilot.map.block_at(*chore.cell)])


def _work(pilot: Pilot, here: Foothold, chore: Chore) -> Ticks[None]:
    yield from wait_for(lambda: _is_in_pose(pilot, sneak=False))
    hit = require_sight(pilot, chore.cell)
    click = Click(hit.block, hit.face, hit.point, False)
    yield from _aim(pilot, click, 1)
    # Until the server has answered, its word on the placing could be taken for this click's.
    yield from await_answers(pilot)
    yield from _click(pilot, click, -1)


def _place(pilot: Pilot, here: Foothold, chore: Chore) -> Ticks[None]:
    game, marks = pilot.game, marks_of(pilot)
    hotbar = yield from to_hotbar(pilot, slot_of(pilot, chore.item))
    clicks = Clicks(game, pilot.map, chore.cell, chore.item, chore.wanted)

    def find() -> Click:
        if found := clicks.find(pilot.map, pilot.percept.body.position, REACH, _AT_REST):
            return found[0]
        raise Failure(Code.OUT_OF_SIGHT, f"no click from here places the {chore.item}")

    click = find()
    if click.sneak or is_oriented(game, chore.wanted):
        # The server goes by the last look that it was told of, and a click precedes its tick's.
        ticks = _HEAD_TICKS if clicks.by_pitch else 0
        yield from _aim(pilot, click, ticks)
        if (again := find()) != click:
            yield from _aim(pilot, click := again, ticks)
    require_welcome(pilot, game.blocks.name(chore.wanted), chore.cell)
    if chore.is_prop:
        marks.scaffolding.add(chore.cell)
    act_id = pilot.new_act_id()
    marks.expect_answer(act_id, chore.cell, pilot.percept.tick)
    yield from _click(pilot, click, hotbar, act_id)


def _look_for(pilot: Pilot, click: Click) -> Look:
    return Look(*angles_towards(eye_over(pilot.percept.body.position, click.sneak), click.point))


def _aim(pilot: Pilot, click: Click, held_for: int) -> Ticks[None]:
    for _ in range(_AIMING_TICKS):
        body, look = pilot.percept.body, _look_for(pilot, click)
        off = math.hypot(wrap_degrees(look.yaw - body.yaw), look.pitch - body.pitch)
        still = math.hypot(body.velocity[0], body.velocity[2]) < _AT_REST
        if off < 1 and still and _is_in_pose(pilot, sneak=click.sneak):
            if held_for <= 0:
                return
            held_for -= 1
        yield Command(move=Move(sneak=click.sneak), look=look)
    raise Failure(Code.CROWDED, "the bot is being pushed about")


def _click(pilot: Pilot, click: Click, hotbar: int, act_id: int = 0) -> Ticks[None]:
    act = Hands(HandAction.USE_BLOCK, act_id, hotbar, click.block, click.face)
    for command in perform(pilot, act, until=ActStatus.SENT, aim=lambda: _look_for(pilot, click)):
        yield replace(command, move=Move(sneak=click.sneak))

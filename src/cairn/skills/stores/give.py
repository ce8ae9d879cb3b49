"""Handing items to a player. It is done once the server says that they have picked them up."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from cairn.game.geometry import Vec3, angles_towards
from cairn.manoeuvres.ending import until
from cairn.manoeuvres.hands import turn_to
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks, adapted
from cairn.manoeuvres.travel import travel
from cairn.navigation.goals import Away
from cairn.skills.job import Job
from cairn.skills.pickup import Pickup
from cairn.skills.players import is_online, reach_player, require_player
from cairn.skills.stores.stock import count_of, fix_remainder, require_carried, throw_down_to
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.vocabulary.skills import Give
from cairn.world.command import Command, Look
from cairn.world.view import View

_TRIES = 3
_THROW = 2.0
"""Nearer than this, the bot would pick them up itself."""
_AROUND = 8.0
_PATIENCE = 160


def give(pilot: Pilot, call: Give, job: Job) -> Ticks[str]:
    items = members(pilot.game, call.item)
    total, remainder = yield from fix_remainder(pilot, job, items, call.count)
    # What left the ground while the skill was interrupted was picked up with nobody watching.
    gone = total - (count_of(pilot.view, items) - remainder) - _lying(pilot, items).total()
    job.state = replace(job.state, done=max(job.state.done, gone))
    known: set[int] = set()

    def note_drops(command: Command) -> Command:
        known.update(_lying(pilot, items))
        return command

    def count_pickups() -> bool:
        for pickup in pilot.percept.pickups:
            taker = pilot.percept.entities.find(pickup.collector)
            if pickup.entity in known and taker and taker.label.lower() == call.player.lower():
                job.state = replace(job.state, done=job.state.done + pickup.count)
        return False

    work = _hand_over(pilot, call, job, remainder, total)
    yield from until(count_pickups, adapted(work, note_drops))
    if job.state.done < total:
        reason = f"{call.player} picked up only {job.state.done} of the {total} {call.item}"
        raise Failure(Code.SERVER_REFUSED, reason)
    return f"gave {total} {call.item} to {call.player}"


def require_givable(view: View, call: Give, resume: Checkpoint) -> None:
    if not is_online(view.percept, call.player):
        raise Failure(Code.NO_PLAYER, f"{call.player} is not on the server")
    require_carried(view, call.item, call.count, resume)


def _hand_over(pilot: Pilot, call: Give, job: Job, remainder: int, total: int) -> Ticks[None]:
    items = members(pilot.game, call.item)
    for _ in range(_TRIES):
        if count_of(pilot.view, items) > remainder:
            player = yield from reach_player(pilot, job, call.player, _THROW)
            with suppress(Failure):
                yield from travel(pilot, Away([player.position], _THROW))
            player = require_player(pilot.percept, call.player)
            yield from turn_to(pilot, _aim(pilot.percept.body.eye, player.position))
            yield from throw_down_to(pilot, items, remainder)
        for _ in range(_PATIENCE):
            if job.state.done >= total:
                return
            job.report(job.state.done, total, f"waiting for {call.player} to pick them up")
            yield STAND
        yield from Pickup(pilot, items).gather()
        if count_of(pilot.view, items) <= remainder:
            return


def _lying(pilot: Pilot, items: frozenset[str]) -> Counter[int]:
    """The size of each stack nearby, by its entity."""
    near = pilot.percept.entities.within(_AROUND, pilot.percept.body.position)
    return Counter({at.id: at.count for at in near if at.kind == "item" and at.label in items})


def _aim(eye: Vec3, feet: Vec3) -> Look:
    gap, fall = math.dist(eye[::2], feet[::2]), eye[1] - 0.3 - feet[1]
    pitch = min(range(-30, 90, 5), key=lambda each: abs(_carry(each, fall) - gap))
    return Look(angles_towards(eye, feet)[0], pitch)


def _carry(pitch: float, fall: float) -> float:
    """How far a throw goes, by vanilla's speeds, before it has come down by `fall`."""
    angle = math.radians(pitch)
    forward, up, far = 0.3 * math.cos(angle), 0.1 - 0.3 * math.sin(angle), 0.0
    while fall > 0 or up > 0:
        up -= 0.04
        far, fall = far + forward, fall + up
        forward, up = forward * 0.98, up * 0.98
    return far + forward

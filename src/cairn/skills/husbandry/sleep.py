"""Passing the night in a bed, or walled in."""

from collections.abc import Callable
from dataclasses import replace

from cairn.manoeuvres.hands import perform, wait_for
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.sheltering import come_out, is_walled_in, wall_in
from cairn.skills.husbandry import beds
from cairn.skills.job import Job
from cairn.skills.stores.stock import settle
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.vocabulary.skills import Sleep
from cairn.world.command import HandAction, Hands
from cairn.world.percept import Realm
from cairn.world.view import View

DUSK, BEDTIME, MORNING = 12000, 12542, 23460
"""Times of day. Beds work from the second until the third, and in a thunderstorm."""
RADIUS = 48.0
_HANDY_RADIUS = 12.0
"""Further than this, a carried bed is quicker."""
_LONGEST_NIGHT = 16_000
_CLOCK_TICKS = 60
"""The server wakes a sleeper first, and tells the new time within a second."""
_MOST_WAKINGS = 3


def sleep(pilot: Pilot, call: Sleep, job: Job) -> Ticks[str]:
    if job.state.anchor and not pilot.percept.body.sleeping:
        yield from settle(pilot)
        if job.state.done:
            yield from wait_for(lambda: not _is_night(pilot.percept.realm), _CLOCK_TICKS)
    job.fix_anchor(pilot.percept.body.block)
    try:
        yield from _sleep_in_a_bed(pilot, job)
    except Failure as failure:
        if pilot.percept.body.sleeping:
            yield from perform(pilot, Hands(HandAction.WAKE))
        yield from beds.take_along(pilot, job)
        if not call.shelter or failure.code == Code.TIMEOUT:
            raise
        if not is_walled_in(pilot):
            yield from wall_in(pilot)
        yield from _pass_time(pilot, job, "sheltering", lambda: _is_night(pilot.percept.realm))
        yield from come_out(pilot)
        return "sheltered until morning"
    yield from beds.take_along(pilot, job)
    if job.state.done:
        return "slept until morning"
    yield from come_out(pilot)
    return "it is morning"


def require_bedtime(view: View, call: Sleep, resume: Checkpoint) -> None:
    realm = view.percept.realm
    if realm.dimension != "overworld":
        raise Failure(Code.NOT_ALLOWED, "a bed explodes outside the overworld, which has no night")
    if resume.anchor:
        return
    if not _is_night(realm):
        raise Failure(Code.NOT_NOW, "the bot can sleep only at night or in a thunderstorm")
    has_bed = view.percept.body.sleeping or beds.carried_bed(view) or beds.free_beds(view, RADIUS)
    if not (call.shelter or has_bed):
        raise _no_bed()


def _no_bed() -> Failure:
    return Failure(Code.NO_BED, f"no bed is carried, and none is free within {RADIUS:.0f} blocks")


def _is_night(realm: Realm) -> bool:
    return realm.thundering or DUSK <= realm.time_of_day < MORNING


def _is_too_early(realm: Realm) -> bool:
    return not realm.thundering and DUSK <= realm.time_of_day <= BEDTIME


def _sleep_in_a_bed(pilot: Pilot, job: Job) -> Ticks[None]:
    for _ in range(_MOST_WAKINGS):
        if not pilot.percept.body.sleeping:
            if not _is_night(pilot.percept.realm):
                return
            yield from _go_to_bed(pilot, job)
        job.state = replace(job.state, done=1)
        yield from _pass_time(pilot, job, "sleeping", lambda: pilot.percept.body.sleeping)
        if (yield from wait_for(lambda: not _is_night(pilot.percept.realm), _CLOCK_TICKS)):
            return
    raise Failure(Code.SERVER_REFUSED, "the bot keeps waking while it is still night")


def _go_to_bed(pilot: Pilot, job: Job) -> Ticks[None]:
    view, trouble = pilot.view, _no_bed()
    item, own = beds.carried_bed(view), beds.own_bed(view, job)
    standing = [own] if own else beds.free_beds(view, _HANDY_RADIUS if item else RADIUS)
    if standing or item:
        yield from _pass_time(pilot, job, "waiting", lambda: _is_too_early(pilot.percept.realm))
    for bed in standing:
        try:
            return (yield from beds.lie_down(pilot, bed))
        except Failure as failure:
            trouble = failure
    if own or not item or trouble.code == Code.UNSAFE:
        raise trouble
    yield from beds.lie_down(pilot, (yield from beds.put_down(pilot, job, item)))


def _pass_time(pilot: Pilot, job: Job, note: str, goes_on: Callable[[], bool]) -> Ticks[None]:
    for _ in range(_LONGEST_NIGHT):
        if not goes_on():
            return
        job.report(pilot.percept.realm.time_of_day - DUSK, MORNING - DUSK, note)
        job.still_going()
        yield STAND
    raise Failure(Code.TIMEOUT, "the night does not end")

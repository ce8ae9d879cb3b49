"""Keeping up with something that moves, and bringing down a mob."""

import math
from collections.abc import Callable
from contextlib import closing

from cairn.game.geometry import TICKS_PER_SECOND, BlockPos, Vec3
from cairn.manoeuvres.ending import until
from cairn.manoeuvres.evade import Footing, cell_of, stance_of
from cairn.manoeuvres.footwork import along, head_towards, middle_of, next_on, way_between
from cairn.manoeuvres.hands import facing, look_at
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks, adapted
from cairn.manoeuvres.running import may_sprint
from cairn.manoeuvres.strike import ARM, Striker, gap_to
from cairn.manoeuvres.travel import travel
from cairn.navigation.goals import Near
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command
from cairn.world.percept import Entity, EntityFlag

_SHORT_WAY = 10.0
_WAY_CELLS, _WAY_TICKS = 60, 6
_STUCK_TICKS = 30
_SPRINT_FROM = 2.5
_HOPELESS_TICKS = 20 * TICKS_PER_SECOND


def approach(pilot: Pilot, locate: Callable[[], Vec3], within: float) -> Ticks[None]:
    """Go on, for at least a tick, until `locate()` is about `within` blocks away.

    A short, open way is taken without a pause. Anything else is a journey.
    """
    while True:
        if (yield from _walk_up(pilot, locate, within)):
            return
        if not (yield from _journey(pilot, locate, within)):
            return (yield STAND)


def _journey(pilot: Pilot, locate: Callable[[], Vec3], within: float) -> Ticks[bool]:
    """Returns whether it was broken off because the goal has moved. A dig is finished first."""
    point, last = locate(), STAND

    def note(command: Command) -> Command:
        nonlocal last
        last = command
        return command

    def has_moved() -> bool:
        gap = math.dist(locate(), pilot.percept.body.position)
        busy = last.hands or last.window
        return not busy and math.dist(locate(), point) > max(within, gap / 2)

    return (yield from until(has_moved, adapted(travel(pilot, Near(cell_of(point), within)), note)))


def _walk_up(pilot: Pilot, locate: Callable[[], Vec3], within: float) -> Ticks[bool]:
    """False where there is no short way."""
    route: list[BlockPos] = []
    mark, marked = pilot.percept.body.position, pilot.percept.tick
    while pilot.percept.tick - marked < _STUCK_TICKS:
        body, point, footing = pilot.percept.body, locate(), Footing(pilot)
        gap = math.dist(body.position, point)
        if math.dist(body.position[::2], mark[::2]) > 1:
            mark, marked = body.position, pilot.percept.tick
        if next_on(pilot, route) is None or pilot.percept.tick % _WAY_TICKS == 0:
            if gap > _SHORT_WAY or body.head_in_water:
                break
            way = way_between(footing, stance_of(pilot, footing), point, within, _WAY_CELLS)
            if way is None:
                break
            route = way
        if not route:
            (x, _, z), look = body.position, look_at(pilot, (point[0], point[1] + 1, point[2]))
            dx, dz = (point[0] - x, point[2] - z) if gap > within else (0, 0)
            yield Command(move=head_towards(pilot, footing, dx, dz, look), look=look)
            return True
        look = facing(pilot, middle_of(route[0]))
        sprint = gap > within + _SPRINT_FROM and may_sprint(pilot)
        yield Command(move=along(pilot, footing, route, look, sprint=sprint), look=look)
    return False


def alive(pilot: Pilot, mob_id: int) -> Entity | None:
    mob = pilot.percept.entities.find(mob_id)
    return mob if mob and EntityFlag.DYING not in mob.flags else None


def bring_down(pilot: Pilot, mob: Entity) -> Ticks[None]:
    """Chase and strike it until it is dead or out of view."""
    striker, nearest, hopeful_at = Striker(pilot), math.inf, pilot.percept.tick
    yield from striker.arm(mob)
    with closing(_dog(pilot, lambda: mob.position)) as legs:
        while now := alive(pilot, mob.id):
            mob, gap, percept = now, gap_to(pilot, now), pilot.percept
            if gap < nearest - 1 or any(hurt.victim == mob.id for hurt in percept.hurts):
                nearest, hopeful_at = gap, percept.tick
            if percept.tick - hopeful_at > _HOPELESS_TICKS:
                raise Failure(Code.STUCK, f"the {mob.kind} keeps out of reach")
            blow = striker.blow(mob) if gap <= ARM else None
            if blow is not None and (blow.in_reach or blow.hands.act_id):
                (x, _, z), (mx, _, mz) = percept.body.position, mob.position
                dx, dz = (mx - x, mz - z) if gap > ARM - 1 else (0, 0)
                move = head_towards(pilot, Footing(pilot), dx, dz, blow.look)
                yield blow.with_move(move)
            else:
                yield next(legs)


def _dog(pilot: Pilot, locate: Callable[[], Vec3]) -> Ticks[None]:
    while True:
        yield from approach(pilot, locate, 1.0)

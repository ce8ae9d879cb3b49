"""Animals and players who stand where the bot wants to work."""

import math
from collections.abc import Iterable
from contextlib import ExitStack, suppress

from cairn.game.geometry import BlockPos, Box, Vec3, block_of
from cairn.game.sight import enter_box
from cairn.manoeuvres.hands import sight_of
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.travel import travel
from cairn.navigation.goals import Away, Near
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure

_WITHIN_REACH = 6.0
_ELBOW_ROOM = 3.0
_WAIT_TICKS = 30
_LONGEST_QUEUE, _TICKS_TO_OBJECT = 1200, 2
_TURN = "turn"
_HALF_WIDTH, _HEIGHT = 0.35, 1.85
"""Of a player, and a little more."""
_ROUND_A_BLOCK = ((1, 0), (0, 1), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


def bodies_near(pilot: Pilot) -> list[Vec3]:
    near = pilot.percept.entities.within(_WITHIN_REACH, pilot.percept.body.position)
    return [each.position for each in near if each.health > 0]


def bodies_of_mates(pilot: Pilot, radius: float) -> tuple[Box, ...]:
    near = pilot.percept.entities.within(radius, pilot.percept.body.position)
    places = (it.position for it in near if it.kind == "player" and it.label in pilot.claims.mates)
    return tuple(
        (x - _HALF_WIDTH, y, z - _HALF_WIDTH, x + _HALF_WIDTH, y + _HEIGHT, z + _HALF_WIDTH)
        for x, y, z in places
    )


def is_hidden(point: Vec3, eye: Vec3, bodies: Iterable[Box]) -> bool:
    ray = point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]
    return any((met := enter_box(eye, ray, body)) and met[0] < 1 for body in bodies)


def get_a_clear_view(pilot: Pilot, block: BlockPos) -> Ticks[None]:
    """If a mate hides `block`, go right up to it. Each bot of a team takes a side of its own."""
    claims, bodies = pilot.claims, bodies_of_mates(pilot, _WITHIN_REACH)
    hit = sight_of(pilot, block) if bodies else None
    if hit is None or not is_hidden(hit.point, pilot.percept.body.eye, bodies):
        return
    passable, (x, y, z) = pilot.game.blocks.no_collision, block
    taken = {block_of(body) for body in bodies_near(pilot)}

    def is_free(cell: BlockPos) -> bool:
        floor, *room = (passable[pilot.map.block_at(cell[0], y + up, cell[2])] for up in (-1, 0, 1))
        return all(room) and not floor and cell not in taken

    turn = sum(name < claims.name for name in claims.mates) % len(_ROUND_A_BLOCK)
    sides = ((x + dx, y, z + dz) for dx, dz in (*_ROUND_A_BLOCK[turn:], *_ROUND_A_BLOCK[:turn]))
    if side := next(filter(is_free, sides), None):
        with suppress(Failure):
            yield from travel(pilot, Near(side))


def turn_at(pilot: Pilot, block: BlockPos) -> Ticks[ExitStack]:
    """Waits until no mate is using `block`. They then wait until what it returns is closed."""
    claims, unopposed = pilot.claims, 0
    with ExitStack() as turn:
        turn.enter_context(claims.holding(_TURN))
        for _ in range(_LONGEST_QUEUE):
            unopposed = unopposed + 1 if claims.take(_TURN, [block]) else 0
            if not claims.mates or unopposed > _TICKS_TO_OBJECT:
                return turn.pop_all()
            yield STAND
    raise Failure(Code.CROWDED, "mates keep using the block at {} {} {}".format(*block))


def give_way(pilot: Pilot) -> Ticks[None]:
    """They may wander off meanwhile, or not be in the way from elsewhere."""
    here, claims = pilot.percept.body.position, pilot.claims
    # Mates that all stepped aside at once would take the same step.
    near = (it for it in claims.mates.values() if math.dist(it.position, here) < _ELBOW_ROOM)
    for _ in range(sum(mate.name < claims.name for mate in near) * _WAIT_TICKS // 2):
        yield STAND
    with suppress(Failure):
        elsewhere = Away([pilot.percept.body.position, *bodies_near(pilot)[:1]], _ELBOW_ROOM)
        yield from travel(pilot, elsewhere)
    for _ in range(_WAIT_TICKS):
        yield STAND

"""Blocks between the bot and its foes: a pillar, a screen, or a shelter to heal in."""

import math
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import product

from cairn.game.collision import overlap
from cairn.game.geometry import TICKS_PER_SECOND, BlockPos, Face, Vec3, beside, block_of
from cairn.manoeuvres.digging import dig
from cairn.manoeuvres.eating import best_food, eat
from cairn.manoeuvres.evade import Footing, cell_of, feet_of
from cairn.manoeuvres.footwork import middle_of
from cairn.manoeuvres.hands import marks_of
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.placing import pillar, support_for
from cairn.manoeuvres.sheltering import Shelter, building_blocks, is_walled_in, put_block, wall_in
from cairn.manoeuvres.steering import move_to_rest_at, while_moving
from cairn.manoeuvres.strike import Striker, gap_to
from cairn.reflexes.combat.fighting import Fighter
from cairn.reflexes.combat.foes import Foe, Foes
from cairn.reflexes.combat.odds import has_shield, may_strike
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, Move
from cairn.world.menaces import Style
from cairn.world.threats import box_of, eye_of

HEALING_FOOD = 18
_HEALED = 18.0
_LOST_TRACK_TICKS = 100
"""A mob gives up a player whom it has not seen for 60."""
_AT_THE_DOOR, _BELOW = 5.0, 10.0
_FROM_A_SCREEN = 1.15
"""This far from a block at head height, a crouching bot reaches the legs of a mob behind it."""
_SIEGE_TICKS = 90
_LEAN = 0.38
_CLEARANCE = 2
"""A blow lifts a mob by a block, and it strikes whatever is level with its head."""


def can_heal(pilot: Pilot) -> bool:
    return pilot.percept.body.food >= HEALING_FOOD or bool(best_food(pilot.view, in_peril=True))


def pillar_height(pilot: Pilot, foes: Sequence[Foe]) -> int:
    """How high a pillar here puts the bot out of their reach; 0 if none can."""
    body, footing = pilot.percept.body, Footing(pilot)
    if not body.on_ground or body.in_water or any(f.menace.style is not Style.WALKS for f in foes):
        return 0
    x, y, z = feet_of(pilot)
    height = math.floor(max(foe.height for foe in foes)) + _CLEARANCE
    around = product(range(x - 2, x + 3), range(y + 1, y + height + 3), range(z - 2, z + 3))
    rise = max((cell[1] - y for cell in around if footing.is_level(cell)), default=0)
    if rise > 1:
        return 0
    height += rise
    roomy = all(footing.is_open(x, y + up, z) for up in range(height + 3))
    return height if roomy and sum(building_blocks(pilot).values()) >= height else 0


def perch(pilot: Pilot, foes: Foes, fighter: Fighter, height: int) -> Ticks[None]:
    """Pillar up, and strike from there for as long as nothing can get at the bot."""
    foot = pilot.percept.body.block
    for _ in range(height):
        climb = pillar(pilot, next(iter(building_blocks(pilot)), None))
        yield from while_moving(climb, lambda command: _over(pilot, foot, command))
        if math.dist(pilot.percept.body.position[::2], middle_of(foot)[::2]) > 1:
            raise Failure(Code.UNSAFE, "the bot was knocked off its pillar")
    top = middle_of((foot[0], pilot.percept.body.block[1], foot[2]))
    patience, began = pilot.config.combat.shelter_seconds * TICKS_PER_SECOND, pilot.percept.tick
    while below := [foe for foe in foes.near if foe.distance < max(_BELOW, foe.menace.range)]:
        unsafe = any(
            foe.is_lit or foe.struck_at > began or (foe.in_sight and not _can_parry(pilot, foe))
            for foe in below
        )
        if pilot.percept.tick - max(foe.seen_at for foe in below) > _LOST_TRACK_TICKS:
            return
        stale = pilot.percept.tick - max(began, foes.blow_at) > patience
        if unsafe or stale or pilot.percept.body.position[1] < top[1] - 0.5:
            return
        targets = [foe for foe in below if may_strike(pilot, foe)]
        target = min(targets, key=lambda foe: gap_to(pilot, foe.mob), default=None)
        command = fighter.parrying.parry(below) or STAND
        if target and command is STAND:
            yield from fighter.striker.arm(target.mob)
            blow = fighter.striker.blow(target.mob)
            command = blow.with_move(None)
        spot = _leaning(top, target) if target else top
        yield replace(command, move=move_to_rest_at(pilot, spot, command, sneak=True))


def _leaning(top: Vec3, foe: Foe) -> Vec3:
    """Crouched at the edge, the bot reaches further and cannot slip off."""
    dx, dz = foe.mob.position[0] - top[0], foe.mob.position[2] - top[2]
    share = _LEAN / max(math.hypot(dx, dz), _LEAN)
    return top[0] + dx * share, top[1], top[2] + dz * share


def _can_parry(pilot: Pilot, foe: Foe) -> bool:
    return not foe.is_ranged or (foe.menace.style is Style.SHOOTS and has_shield(pilot))


def climb_down(pilot: Pilot) -> Ticks[None]:
    """Dig away the pillar underfoot."""
    ours, blocks = marks_of(pilot).scaffolding, pilot.game.blocks
    while (under := beside(pilot.percept.body.block, Face.DOWN)) in ours:
        ours.discard(under)
        if not blocks.full_cube[pilot.map.block_at(*beside(under, Face.DOWN))]:
            return
        yield from while_moving(dig(pilot, under), lambda command: _over(pilot, under, command))
        for _ in range(TICKS_PER_SECOND):
            yield Command(move=_over(pilot, under, STAND))
            if pilot.percept.body.on_ground and pilot.percept.body.block == under:
                break


def _over(pilot: Pilot, block: BlockPos, command: Command) -> Move:
    x, _, z = middle_of(block)
    move = move_to_rest_at(pilot, (x, pilot.percept.body.position[1], z), command)
    return Move(move.forward, move.left, command.move is not None and command.move.jump)


def screen_from(pilot: Pilot, foe: Foe) -> list[BlockPos]:
    """The blocks to place, in order, that take the bot out of its sight; none if none can."""
    body, game, stock = pilot.percept.body, pilot.game, sum(building_blocks(pilot).values())
    (x, y, z), (ex, ey, ez) = body.eye, eye_of(game, foe.mob)
    length = math.dist(body.eye, (ex, ey, ez)) or 1.0
    own = (x - 0.35, body.position[1], z - 0.35, x + 0.35, y + 0.2, z + 0.35)
    for out in (1.6, 0.9, 2.4):
        share = out / length
        block = block_of((x + (ex - x) * share, y + (ey - y) * share, z + (ez - z) * share))
        for blocks in ([block], [beside(block, Face.DOWN), block]):
            free = not any(
                overlap(box, (*each, each[0] + 1, each[1] + 1, each[2] + 1))
                or not game.blocks.replaceable[pilot.map.block_at(*each)]
                for each in blocks
                for box in (own, box_of(game, foe.mob))
            )
            useful = share < 1 and free and (foe.is_lit or _plugs(pilot, block))
            if useful and len(blocks) <= stock and support_for(pilot, blocks[0]):
                return blocks
    return []


def _plugs(pilot: Pilot, block: BlockPos) -> bool:
    """It fills a passage from wall to wall, so that nothing merely steps round it."""
    solid, world = pilot.game.blocks.full_cube, pilot.map
    walls = {face for face in Face if solid[world.block_at(*beside(block, face))]}
    return walls >= {Face.EAST, Face.WEST} or walls >= {Face.NORTH, Face.SOUTH}


def besiege(pilot: Pilot, foes: Foes, striker: Striker, screen: list[BlockPos]) -> Ticks[None]:
    """Put up the screen, and strike under it at whatever comes. They cannot see to strike back."""
    for block in screen:
        yield from put_block(pilot, block)
    began = pilot.percept.tick
    yield STAND
    while foes.near and pilot.percept.tick - max(began, foes.blow_at) < _SIEGE_TICKS:
        exposed = any(foe.in_sight and (foe.distance < 7 or foe.drawn) for foe in foes.near)
        target = foes.near[0]
        struck = any(foe.struck_at > began for foe in foes.near)
        if struck or (exposed and pilot.percept.tick > began + 4) or not may_strike(pilot, target):
            return
        yield from striker.arm(target.mob)
        blow = striker.blow(target.mob)
        command = blow.with_move(None)
        spot = None if blow.in_reach else _loophole(pilot, target)
        move = move_to_rest_at(pilot, spot, command) if spot else Move()
        yield replace(command, move=replace(move, sneak=True))


def _loophole(pilot: Pilot, foe: Foe) -> Vec3 | None:
    """Where to stand to reach under the screen that is nearest to it."""
    x, y, z = pilot.percept.body.position
    screens = [b for b in marks_of(pilot).scaffolding if b[1] == math.floor(y) + 1]
    screen = min(screens, key=lambda b: math.dist(middle_of(b), foe.position), default=None)
    if screen is None or math.dist(middle_of(screen), foe.position) > 2:
        return None
    sx, _, sz = middle_of(screen)
    along_x = abs(x - sx) > abs(z - sz)
    out = math.copysign(_FROM_A_SCREEN, x - sx if along_x else z - sz)
    spot = sx + out * along_x, y, sz + out * (not along_x)
    return spot if Footing(pilot).is_level(cell_of(spot)) else None


def hole_up(pilot: Pilot, foes: Foes, shelter: Shelter) -> Ticks[None]:
    """Wall in, eat and heal, and wait for those outside to lose interest."""
    with closing(wall_in(pilot, shelter, foes.near[0].position if foes.near else None)) as work:
        for command in work:
            yield command
            if any(not foe.is_ranged and foes.is_touching(foe) for foe in foes.near):
                raise Failure(Code.UNSAFE, "a mob has come before the shelter was shut")
    began = gained = pilot.percept.tick
    health = pilot.percept.body.health
    patience = pilot.config.combat.shelter_seconds * TICKS_PER_SECOND
    while is_walled_in(pilot) and pilot.percept.tick - gained < patience:
        body = pilot.percept.body
        if body.health > health:
            gained = pilot.percept.tick
        health = body.health
        if health < _HEALED and (food := best_food(pilot.view, in_peril=health < _HEALED / 2)):
            with suppress(Failure):
                yield from eat(pilot, food)
        healing = health < _HEALED and body.food >= HEALING_FOOD
        beset = any(foe.distance < max(_AT_THE_DOOR, foe.menace.range / 2) for foe in foes.near)
        if not (healing or beset) and pilot.percept.tick - began > _LOST_TRACK_TICKS:
            return
        yield STAND

"""One tick of a fight or a flight: where the legs go, where the eyes look, what the hands do."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cairn.game.geometry import BlockPos, wrap_degrees
from cairn.game.inventory import HOTBAR
from cairn.game.items import BARE_HAND
from cairn.manoeuvres.evade import Footing, stance_of
from cairn.manoeuvres.footwork import (
    along,
    head_towards,
    middle_of,
    next_on,
    room_towards,
    way_between,
)
from cairn.manoeuvres.hands import look_at
from cairn.manoeuvres.pilot import Pilot
from cairn.manoeuvres.steering import bearing
from cairn.manoeuvres.strike import ARM, Blow, Striker, gap_to
from cairn.reflexes.combat.foes import FUSE_TICKS, LONG_AGO, Foe, Foes
from cairn.reflexes.combat.missiles import DRAW_TICKS, Missiles, Shot, is_about_to_shoot
from cairn.reflexes.combat.odds import has_shield, may_strike
from cairn.reflexes.combat.retreat import BLAST, Retreat
from cairn.world.command import Command, HandAction, Hands, Look, Move
from cairn.world.menaces import Style
from cairn.world.percept import ActStatus

DODGE_WARNING, SHIELD_WARNING = 5, 9
"""Ticks. A shield blocks only once it has been up for 5."""
DODGE_ROOM = 1.2

_BACKING_SPEED = 0.19
_DODGEABLE, _POINT_BLANK = 7.0, 5.0
"""From nearer than the first, an arrow may arrive before a body is out of its way."""
_LEAP, _RISE_TICKS = 1.8, 8
_WAY_TICKS, _WAY_CELLS = 8, 70


class Fighter:
    def __init__(self, pilot: Pilot, foes: Foes, missiles: Missiles) -> None:
        self.striker, self.retreat = Striker(pilot), Retreat(pilot)
        self._pilot, self._foes, self._missiles = pilot, foes, missiles
        self._shield = Hands()
        self._dodge = (LONG_AGO, 0.0, 0.0)
        self._ways: dict[int, tuple[int, list[BlockPos] | None]] = {}

    def fight(self, foes: Sequence[Foe]) -> Command:
        pilot, footing = self._pilot, Footing(self._pilot)
        target = self._target(foes)
        if target is None:
            return self.flee(foes)
        body = pilot.percept.body
        rising = not (body.on_ground or body.in_water or body.fall_distance)
        blow = self.striker.blow(target.mob, withheld=target.is_ranged and rising)
        if command := self._survive(foes, footing, blow):
            return command
        if self._is_crowded(foes, footing):
            if route := self.retreat.way(self._foes.near, far=False).route:
                return Command(
                    move=along(pilot, footing, route, blow.look), look=blow.look, hands=blow.hands
                )
            pressed = any(self._foes.is_touching(foe) for foe in foes if not foe.is_ranged)
            if pressed and has_shield(pilot) and not self.striker.is_ready(target.mob, 1):
                return self._block(look_at(pilot, foes[0].mob.position).yaw)
        elif move := self._close_in(target, foes, footing, blow):
            if target.is_ranged:
                move = self._for_a_critical(target, footing, move)
            return Command(move=move, look=blow.look, hands=blow.hands)
        return Command(
            move=head_towards(pilot, footing, 0, 0, blow.look), look=blow.look, hands=blow.hands
        )

    def flee(self, foes: Sequence[Foe]) -> Command:
        pilot, footing = self._pilot, Footing(self._pilot)
        if command := self._survive(foes, footing, None):
            return command
        if route := self.retreat.way(self._foes.near, far=True).route:
            return self._run(footing, route)
        look = Look(pilot.percept.body.yaw, 0)
        return Command(move=head_towards(pilot, footing, 0, 0, look))

    def parry(self, foes: Sequence[Foe]) -> Command | None:
        """Raise the shield, if there is one, against a shot that is due."""
        shot = self._missiles.next_shot(foes, SHIELD_WARNING)
        if shot is None or not shot.blockable or not has_shield(self._pilot):
            return None
        x, _, z = self._pilot.percept.body.position
        return self._block(bearing(shot.origin[0] - x, shot.origin[2] - z))

    def way_to(self, foe: Foe) -> list[BlockPos] | None:
        """To where it can be struck; None if there is no short, safe one."""
        pilot, tick = self._pilot, self._pilot.percept.tick
        found, way = self._ways.get(foe.mob.id, (LONG_AGO, None))
        if tick - found >= _WAY_TICKS:
            footing = Footing(pilot)
            within = 2.2 if foe.in_sight else 1.5
            way = way_between(footing, stance_of(pilot, footing), foe.position, within, _WAY_CELLS)
            self._ways = {key: old for key, old in self._ways.items() if tick - old[0] < _WAY_TICKS}
            self._ways[foe.mob.id] = tick, way
        return way

    def side_step(self, footing: Footing, origin: tuple[float, ...]) -> tuple[float, float] | None:
        """The better way across the line from `origin`, if there is room to leave that line."""
        body = self._pilot.percept.body
        dx, dz = body.position[0] - origin[0], body.position[2] - origin[2]
        length = math.hypot(dx, dz) or 1.0

        def merit(side: tuple[float, float]) -> float:
            room = room_towards(footing, body.position, *side, 3.2)
            if room < DODGE_ROOM - 0.01:
                return -math.inf
            x, y, z = body.position
            end = x + side[0] * 2, y, z + side[1] * 2
            near = (foe for foe in self._foes.near if foe.in_sight and not foe.is_ranged)
            bites = sum(max(0.0, foe.reach + 1.5 - math.dist(end, foe.position)) for foe in near)
            return room + 4 * (body.velocity[0] * side[0] + body.velocity[2] * side[1]) - 2 * bites

        sides = {
            side: merit(side) for side in ((-dz / length, dx / length), (dz / length, -dx / length))
        }
        best = max(sides, key=sides.__getitem__)
        return best if sides[best] > -1 else None

    def _target(self, foes: Sequence[Foe]) -> Foe | None:
        """Whatever is upon the bot; else an archer, who will not come by itself."""

        def urgency(foe: Foe) -> float:
            gap = gap_to(self._pilot, foe.mob) + 2 * (not foe.in_sight)
            if foe.is_ranged:
                return min(gap, 4 + gap / 20) + 20 * (gap > ARM and self.way_to(foe) is None)
            return gap - (foe.menace.style is Style.EXPLODES and gap <= ARM)

        return min((f for f in foes if may_strike(self._pilot, f)), key=urgency, default=None)

    def _survive(self, foes: Sequence[Foe], footing: Footing, blow: Blow | None) -> Command | None:
        """Answer a lit creeper or a shot."""
        lit = [foe for foe in foes if foe.is_lit and foe.distance < BLAST + 1]
        if lit and (command := self._leave_blast(max(lit, key=lambda f: f.fuse), footing, blow)):
            return command
        parry = self.parry(foes) if blow is not None else None
        if parry and not self._is_crowded(foes, footing):
            return parry
        shot = self._missiles.next_shot(foes, DODGE_WARNING)
        return shot and self._dodge_shot(shot, footing)

    def _leave_blast(self, creeper: Foe, footing: Footing, blow: Blow | None) -> Command | None:
        pilot, left = self._pilot, FUSE_TICKS - creeper.fuse
        route = self.retreat.way(self._foes.near, far=False).route
        ends = math.dist(middle_of(route[-1]), creeper.position) if route else creeper.distance
        clear_at = min(ends, creeper.distance + _BACKING_SPEED * (left - 3))
        if has_shield(pilot) and left <= SHIELD_WARNING + 2 and clear_at < BLAST - 1:
            return self._block(look_at(pilot, creeper.mob.position).yaw)
        if not route:
            return None
        striking = blow is not None and blow.hands.action == HandAction.ATTACK
        if blow is not None and (clear_at >= BLAST or (striking and left > FUSE_TICKS / 2)):
            return Command(
                move=along(pilot, footing, route, blow.look), look=blow.look, hands=blow.hands
            )
        return self._run(footing, route)

    def _dodge_shot(self, shot: Shot, footing: Footing) -> Command | None:
        """Mobs aim at where the bot is, so it keeps to one side until the shot has passed."""
        pilot, tick = self._pilot, self._pilot.percept.tick
        last, dx, dz = self._dodge
        if tick - last > 1:
            if (side := self.side_step(footing, shot.origin)) is None:
                return None
            dx, dz = side
        self._dodge = tick, dx, dz
        look = Look(bearing(dx, dz), 0)
        move = head_towards(pilot, footing, dx, dz, look, sprint=True)
        # The push of a sprinting jump, just after the mob has aimed.
        leaps = shot.loosed and abs(wrap_degrees(look.yaw - pilot.percept.body.yaw)) < 30
        leaps = leaps and _may_leap(pilot, footing, dx, dz)
        return Command(move=replace(move, jump=move.jump or leaps), look=look)

    def _is_crowded(self, foes: Sequence[Foe], footing: Footing) -> bool:
        here = self._pilot.percept.body.position
        for foe in foes:
            if foe.is_ranged:
                due = is_about_to_shoot(foe, DRAW_TICKS - 2) and foe.distance < _DODGEABLE
                due = due and not self._dies_first(foe)
                if due and not has_shield(self._pilot) and self.side_step(footing, foe.position):
                    return True
            elif foe.menace.style is not Style.FLIES:
                ready = len(foes) == 1 and self.striker.is_ready(foe.mob, 2)
                comfort = foe.reach + 3 * foe.menace.speed + (0.0 if ready else 1.0)
                if math.dist(here, foe.position) < comfort and self._foes.can_get_here(foe):
                    return True
        return False

    def _dies_first(self, archer: Foe) -> bool:
        """The next blow kills it, and will land before it shoots."""
        pilot = self._pilot
        weapon = pilot.percept.inventory.items[HOTBAR[pilot.percept.held]]
        blow = pilot.game.items[weapon].attack_damage if weapon else BARE_HAND[0]
        spare = DRAW_TICKS - DODGE_WARNING - archer.drawn
        near = gap_to(pilot, archer.mob) < ARM + _BACKING_SPEED * spare
        return archer.mob.health <= blow and near and self.striker.is_ready(archer.mob, spare)

    def _close_in(
        self, target: Foe, foes: Sequence[Foe], footing: Footing, blow: Blow
    ) -> Move | None:
        pilot, gap = self._pilot, gap_to(self._pilot, target.mob)
        drawing = any(
            is_about_to_shoot(f, DRAW_TICKS - 1) and f.distance > _POINT_BLANK for f in foes
        )
        if (
            drawing
            and not self._dies_first(target)
            and not has_shield(pilot)
            and self.side_step(footing, target.position)
        ):
            return None
        if blow.in_reach and (gap < ARM - 0.4 or not target.is_ranged):
            return None
        if not target.is_ranged:
            others = any(foe is not target and foe.distance < foe.reach + 3 for foe in foes)
            early = not self.striker.is_ready(target.mob, round((gap - ARM) / 0.35))
            coming = closing_speed(pilot, target) > 0.05
            rash = target.menace.style is not Style.WALKS or target.menace.speed > 0.15
            if (
                others
                or early
                or (not target.in_sight and gap < ARM + 1)
                or (coming and (rash or len(foes) > 1))
            ):
                return None
        way = self.way_to(target)
        if way is None:
            return None
        if next_on(pilot, way):
            return along(pilot, footing, way, blow.look, sprint=gap > ARM + 1)
        (x, _, z), (tx, _, tz) = pilot.percept.body.position, target.position
        return head_towards(pilot, footing, tx - x, tz - z, blow.look)

    def _for_a_critical(self, target: Foe, footing: Footing, move: Move) -> Move:
        """A blow on the way down from a jump is half as hard again, unless the bot sprints."""
        body, gap = self._pilot.percept.body, gap_to(self._pilot, target.mob)
        if not body.on_ground:
            return move if body.velocity[1] > 0.1 or move.jump or gap > ARM + 1 else Move()
        (x, _, z), (tx, _, tz) = body.position, target.position
        timely = gap < ARM + _LEAP and self.striker.is_ready(target.mob, _RISE_TICKS)
        leaps = timely and _may_leap(self._pilot, footing, tx - x, tz - z)
        return replace(move, jump=move.jump or leaps)

    def _run(self, footing: Footing, route: list[BlockPos]) -> Command:
        look = Look(look_at(self._pilot, middle_of(route[0])).yaw, 0)
        return Command(move=along(self._pilot, footing, route, look, sprint=True), look=look)

    def _block(self, yaw: float) -> Command:
        pilot = self._pilot
        report = pilot.percept.report(self._shield.act_id)
        if report is None or report.status != ActStatus.WORKING:
            self._shield = Hands(HandAction.USE_ITEM, pilot.new_act_id(), offhand=True)
        move = head_towards(pilot, Footing(pilot), 0, 0, Look(yaw, 0))
        return Command(move=move, look=Look(yaw, 0), hands=self._shield)


def _may_leap(pilot: Pilot, footing: Footing, dx: float, dz: float) -> bool:
    """Nothing harmful lies where a jump that way would come down."""
    (x, y, z), length = pilot.percept.body.position, math.hypot(dx, dz) or 1.0
    spots = ((x + dx * out / length, y + 0.8, z + dz * out / length) for out in range(1, 6))
    return not pilot.percept.body.in_water and not any(map(footing.is_perilous, spots))


def closing_speed(pilot: Pilot, foe: Foe) -> float:
    here, there = pilot.percept.body.position, foe.mob.position
    along_line = sum(v * (a - b) for v, a, b in zip(foe.mob.velocity, here, there, strict=True))
    return along_line / max(foe.distance, 0.1)

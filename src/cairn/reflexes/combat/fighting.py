"""One tick of a fight or a flight: where the legs go, where the eyes look, what the hands do."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cairn.game.geometry import BlockPos
from cairn.game.inventory import HOTBAR
from cairn.game.items import BARE_HAND
from cairn.manoeuvres.evade import Footing, stance_of
from cairn.manoeuvres.footwork import (
    along,
    head_towards,
    may_leap,
    middle_of,
    next_on,
    way_between,
)
from cairn.manoeuvres.hands import facing
from cairn.manoeuvres.pilot import Pilot
from cairn.manoeuvres.strike import ARM, Blow, Striker, gap_to
from cairn.reflexes.combat.foes import FUSE_TICKS, LONG_AGO, Foe, Foes
from cairn.reflexes.combat.missiles import DRAW_TICKS, Missiles, is_about_to_shoot
from cairn.reflexes.combat.odds import has_shield, may_strike
from cairn.reflexes.combat.parrying import DODGE_WARNING, SHIELD_WARNING, Parrying
from cairn.reflexes.combat.retreat import BLAST, Retreat
from cairn.world.command import Command, HandAction, Look, Move
from cairn.world.menaces import Style

_BACKING_SPEED = 0.19
_DODGEABLE, _POINT_BLANK = 7.0, 5.0
"""From nearer than the first, an arrow may arrive before a body is out of its way."""
_LEAP, _RISE_TICKS = 1.8, 8
_WAY_TICKS, _WAY_CELLS = 8, 70
_JUST_IN_REACH = ARM - 0.65
_SHORT_FUSE = 8
"""A fuse that has gone out takes as long to recover as it had burnt."""


class Fighter:
    def __init__(self, pilot: Pilot, foes: Foes, missiles: Missiles) -> None:
        self.striker, self.retreat = Striker(pilot), Retreat(pilot)
        self._pilot, self._foes = pilot, foes
        self.parrying = Parrying(pilot, foes, missiles)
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
        crowded = self._is_crowded(foes, footing)
        route = self.retreat.way(self._foes.near, far=False).route if crowded else []
        if self._is_time_to_lunge(target, cornered=crowded and not route):
            lunge = head_towards(pilot, footing, *self._offset_to(target), blow.look, sprint=True)
            return blow.with_move(lunge)
        if crowded:
            if route:
                return blow.with_move(along(pilot, footing, route, blow.look))
            pressed = any(self._foes.is_touching(foe) for foe in foes if not foe.is_ranged)
            if pressed and has_shield(pilot) and not self.striker.is_ready(target.mob, 1):
                return self.parrying.block(foes[0].mob.position)
        elif move := self._close_in(target, foes, footing, blow):
            if target.is_ranged:
                move = self._for_a_critical(target, footing, move)
            return blow.with_move(move)
        return blow.with_move(head_towards(pilot, footing, 0, 0, blow.look))

    def flee(self, foes: Sequence[Foe]) -> Command:
        pilot, footing = self._pilot, Footing(self._pilot)
        if command := self._survive(foes, footing, None):
            return command
        if route := self.retreat.way(self._foes.near, far=True).route:
            return self._run(footing, route)
        look = Look(pilot.percept.body.yaw, 0)
        return Command(move=head_towards(pilot, footing, 0, 0, look))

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
        parry = self.parrying.parry(foes) if blow is not None else None
        if parry and not self._is_crowded(foes, footing):
            return parry
        return self.parrying.dodge(foes, footing)

    def _leave_blast(self, creeper: Foe, footing: Footing, blow: Blow | None) -> Command | None:
        pilot, left = self._pilot, FUSE_TICKS - creeper.fuse
        route = self.retreat.way(self._foes.near, far=False).route
        ends = math.dist(middle_of(route[-1]), creeper.position) if route else creeper.distance
        clear_at = min(ends, creeper.distance + _BACKING_SPEED * (left - 3))
        if has_shield(pilot) and left <= SHIELD_WARNING + 2 and clear_at < BLAST - 1:
            return self.parrying.block(creeper.mob.position)
        if not route:
            return None
        striking = blow is not None and blow.hands.action == HandAction.ATTACK
        if blow is not None and (clear_at >= BLAST or (striking and left > FUSE_TICKS / 2)):
            return blow.with_move(along(pilot, footing, route, blow.look))
        return self._run(footing, route)

    def _is_crowded(self, foes: Sequence[Foe], footing: Footing) -> bool:
        here = self._pilot.percept.body.position
        for foe in foes:
            if foe.is_ranged:
                due = is_about_to_shoot(foe, DRAW_TICKS - 2) and foe.distance < _DODGEABLE
                if due and self._relies_on_dodging(foe, footing):
                    return True
            elif foe.menace.style is Style.FLIES:
                swooping = foe.distance < _POINT_BLANK + 1 and foe.closing_on(here) > 0.1
                if swooping and not self.striker.is_ready(foe.mob, 2):
                    return True
            else:
                comfort = foe.reach + 3 * foe.menace.speed
                if self.striker.is_ready(foe.mob, 2) and foe.fuse < _SHORT_FUSE:
                    comfort = min(comfort, _JUST_IN_REACH + foe.width / 2)
                else:
                    comfort += 1
                if math.dist(here, foe.position) < comfort and self._foes.can_get_here(foe):
                    return True
        return False

    def _is_time_to_lunge(self, target: Foe, *, cornered: bool) -> bool:
        """A sprinting blow throws a mob twice as far, and one tick of sprint is enough."""
        body, menace = self._pilot.percept.body, target.menace
        wanted = cornered or menace.speed > _BACKING_SPEED + 0.02
        if not wanted or menace.style not in (Style.WALKS, Style.CLIMBS) or body.sprinting:
            return False
        due = gap_to(self._pilot, target.mob) < ARM + 2 * target.closing_on(body.position)
        return due and target.in_sight and self.striker.is_ready(target.mob, 1)

    def _relies_on_dodging(self, archer: Foe, footing: Footing) -> bool:
        if has_shield(self._pilot) or self._dies_first(archer):
            return False
        return self.parrying.side_step(footing, archer.position) is not None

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
        if drawing and self._relies_on_dodging(target, footing):
            return None
        if blow.in_reach and (gap < ARM - 0.4 or not target.is_ranged):
            return None
        if not target.is_ranged:
            others = any(foe is not target and foe.distance < foe.reach + 3 for foe in foes)
            early = not self.striker.is_ready(target.mob, round((gap - ARM) / 0.35))
            coming = target.closing_on(pilot.percept.body.position) > 0.05
            rash = target.menace.style is not Style.WALKS or target.menace.speed > 0.15
            lurking = target.fuse > 0 or (not target.in_sight and gap < ARM + 1)
            if others or early or lurking or (coming and (rash or len(foes) > 1)):
                return None
        way = self.way_to(target)
        if way is None:
            return None
        if next_on(pilot, way):
            return along(pilot, footing, way, blow.look, sprint=gap > ARM + 1)
        return head_towards(pilot, footing, *self._offset_to(target), blow.look)

    def _for_a_critical(self, target: Foe, footing: Footing, move: Move) -> Move:
        """A blow on the way down from a jump is half as hard again, unless the bot sprints."""
        body, gap = self._pilot.percept.body, gap_to(self._pilot, target.mob)
        if not body.on_ground:
            return move if body.velocity[1] > 0.1 or move.jump or gap > ARM + 1 else Move()
        timely = gap < ARM + _LEAP and self.striker.is_ready(target.mob, _RISE_TICKS)
        leaps = timely and may_leap(self._pilot, footing, *self._offset_to(target))
        return replace(move, jump=move.jump or leaps)

    def _offset_to(self, foe: Foe) -> tuple[float, float]:
        (x, _, z), (to_x, _, to_z) = self._pilot.percept.body.position, foe.position
        return to_x - x, to_z - z

    def _run(self, footing: Footing, route: list[BlockPos]) -> Command:
        look = facing(self._pilot, middle_of(route[0]))
        return Command(move=along(self._pilot, footing, route, look, sprint=True), look=look)

"""Staying near a player, and guarding them."""

import math
from dataclasses import replace

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.manoeuvres.ending import until
from cairn.manoeuvres.hands import look_at
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.travel import NO_WAY_THERE
from cairn.skills.company.chasing import approach, bring_down
from cairn.skills.job import Job
from cairn.skills.players import is_online, player_named, reach_player, require_player
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Follow
from cairn.world.command import Command, Move
from cairn.world.menaces import MENACES, Style
from cairn.world.percept import Entity, EntityFlag
from cairn.world.threats import eye_of, is_protected, menace_of, sees

_SLACK = 1.5
"""How much further than asked a player may get before the bot sets off."""
_GUARDED, _LEASH = 7.0, 16.0
_LOOK_TICKS = 5
_RETRY_TICKS = TICKS_PER_SECOND
_PATIENCE = 45 * TICKS_PER_SECOND


def follow(pilot: Pilot, call: Follow, job: Job) -> Ticks[str]:
    if call.seconds and not job.state.deadline:
        deadline = pilot.percept.tick + call.seconds * TICKS_PER_SECOND
        job.state = replace(job.state, deadline=deadline)
    leader = yield from reach_player(pilot, job, call.player, math.inf)
    escort = _Escort(pilot, call, leader)

    def is_over() -> bool:
        escort.watch()
        left = job.state.deadline - pilot.percept.tick
        done = call.seconds - math.ceil(left / TICKS_PER_SECOND)
        job.report(done, call.seconds, f"{escort.gap:.0f} blocks behind")
        job.still_going()
        return bool(job.state.deadline) and left <= 0

    yield from until(is_over, escort.run())
    require_player(pilot.percept, call.player)
    return f"followed {leader.label} for {call.seconds} seconds"


class _Escort:
    def __init__(self, pilot: Pilot, call: Follow, leader: Entity) -> None:
        self._pilot, self._call = pilot, call
        self._leader = leader
        """As last seen."""
        self._in_view = True
        self._assailant = 0
        self._given_up: set[int] = set()
        self._hopeful_at = pilot.percept.tick

    @property
    def gap(self) -> float:
        return math.dist(self._leader.position, self._pilot.percept.body.position)

    def watch(self) -> None:
        percept = self._pilot.percept
        leader = player_named(percept, self._call.player)
        self._leader, self._in_view = leader or self._leader, leader is not None
        if leader is None and not is_online(percept, self._call.player):
            require_player(percept, self._call.player)
        for hurt in percept.hurts:
            if hurt.victim == self._leader.id and hurt.attacker:
                self._assailant = hurt.attacker

    def run(self) -> Ticks[None]:
        pilot = self._pilot
        while True:
            if mob := self._menace():
                yield from self._guard(mob)
            elif self.gap > self._call.distance + _SLACK:
                yield from self._catch_up()
            else:
                if self._in_view:
                    self._hopeful_at = pilot.percept.tick
                elif pilot.percept.tick - self._hopeful_at > _PATIENCE:
                    require_player(pilot.percept, self._call.player)
                look = look_at(pilot, eye_of(pilot.game, self._leader))
                yield Command(move=Move(jump=pilot.percept.body.in_water), look=look)

    def _catch_up(self) -> Ticks[None]:
        pilot, start = self._pilot, self._pilot.percept.body.position

        def is_needed() -> bool:
            nonlocal start
            if math.dist(start, pilot.percept.body.position) > _GUARDED:
                start, self._hopeful_at = pilot.percept.body.position, pilot.percept.tick
            return self._menace() is not None

        try:
            way = approach(pilot, lambda: self._leader.position, self._call.distance)
            yield from until(is_needed, way)
        except Failure as failure:
            # They may be in mid-air, or about to come down from somewhere.
            if (
                failure.code not in NO_WAY_THERE
                or pilot.percept.tick - self._hopeful_at > _PATIENCE
            ):
                raise
            for _ in range(_RETRY_TICKS):
                yield Command(move=Move(jump=pilot.percept.body.in_water))

    def _menace(self) -> Entity | None:
        """A creeper is left alone, since a fight would set it off beside the player."""
        pilot, leader = self._pilot, self._leader
        if not self._in_view or self.gap > _LEASH or pilot.percept.tick % _LOOK_TICKS:
            return None
        for mob in pilot.percept.entities.within(_LEASH, leader.position):
            if mob.kind not in MENACES or EntityFlag.DYING in mob.flags or mob.id in self._given_up:
                continue
            menace = menace_of(pilot.game, mob)
            if menace.shunned or menace.style is Style.EXPLODES or is_protected(pilot.game, mob):
                continue
            near = menace.damage and math.dist(mob.position, leader.position) < _GUARDED
            seen = near and not menace.patient and sees(pilot.view, mob, eye_of(pilot.game, leader))
            if seen or mob.id == self._assailant:
                return mob
        return None

    def _guard(self, mob: Entity) -> Ticks[None]:
        yield STAND
        try:
            yield from until(lambda: self.gap > _LEASH, bring_down(self._pilot, mob))
        except Failure as failure:
            if failure.code not in NO_WAY_THERE:
                raise
            self._given_up.add(mob.id)

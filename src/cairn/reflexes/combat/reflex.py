"""The combat reflex: chooses anew in every tick whether to fight, to run or to take refuge."""

from collections.abc import Sequence
from contextlib import closing, suppress

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.manoeuvres.pilot import Ticks
from cairn.reflexes.combat.entrenching import Entrenching
from cairn.reflexes.combat.fighting import Fighter
from cairn.reflexes.combat.foes import Foe, Foes, ticks_to_spare
from cairn.reflexes.combat.gaze import averted
from cairn.reflexes.combat.missiles import Missiles, is_about_to_shoot
from cairn.reflexes.combat.odds import can_afford, has_shield, is_outpaced, may_strike
from cairn.reflexes.combat.pressing import is_pressing, is_still_on
from cairn.reflexes.reflex import Reflex, SafetyPilot
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command
from cairn.world.menaces import Style

_IGNORE_TICKS = 400
_WORTH_RUNNING = 3.0
_TO_TURN_ROUND, _TO_FIGHT_ON = 0.6, 1.2
"""Of the usual stake, so that it does not waver."""
_JOINS_FROM, _JOINS_TICKS = 14.0, 40
_TOO_NEAR_TO_OUTRUN = 8.0
_TO_ARM, _LAST_MOMENT = 4, 3
"""Ticks."""


class Combat(Reflex):
    name = "fight"
    spares = frozenset(("attack", "follow", "flee"))

    def __init__(self, pilot: SafetyPilot) -> None:
        super().__init__(pilot)
        self._foes, self._missiles = Foes(pilot), Missiles(pilot)
        self._fighter = Fighter(pilot, self._foes, self._missiles)
        self._entrenching = Entrenching(pilot, self._foes, self._fighter)
        self._fled: set[Foe] = set()
        self._cornered = self._fleeing = False

    def notice(self) -> None:
        self._foes.notice()
        self._missiles.notice(self._foes.near)

    def cause(self) -> str:
        if foe := self._pressing():
            self._fleeing = not can_afford(self.pilot, self._company([foe]))
            return f"{foe.mob.kind} {foe.distance:.0f} blocks away"
        return "blocks to take back" if self._entrenching.is_untidy() else ""

    def respond(self) -> Ticks[None]:
        with closing(self._engage()) as engagement:
            try:
                for command in engagement:
                    self.name = self._entrenching.doing or ("flee" if self._fleeing else "fight")
                    yield command
            finally:
                self._count_flight()
                self._cornered = False

    def amend(self, command: Command) -> Command:
        return averted(self.pilot, command)

    def doom(self) -> str:
        shielded = has_shield(self.pilot)
        for foe in self._foes.near if self._cornered else ():
            shot = is_about_to_shoot(foe, _LAST_MOMENT) and not shielded
            if shot or (not foe.is_ranged and self._foes.is_touching(foe)):
                return f"cornered by a {foe.mob.kind}"
        return ""

    def _engage(self) -> Ticks[None]:
        pilot, since = self.pilot, self.pilot.percept.tick
        patience = pilot.config.combat.stand_off_seconds * TICKS_PER_SECOND
        while True:
            while foes := self._engaged():
                tick = pilot.percept.tick
                if self._fleeing and tick - since > patience:
                    since = tick
                    self._count_flight()
                elif tick - max(since, self._foes.blow_at) > patience:
                    since = tick
                    for foe in foes:
                        foe.ignored_until = tick + _IGNORE_TICKS
                yield from self._take_turn(foes)
            if not self._entrenching.is_untidy():
                return
            yield from self._entrenching.tidy_up(self._pressing)

    def _count_flight(self) -> None:
        for foe in self._fled:
            foe.flights += 1
        self._fled.clear()

    def _pressing(self) -> Foe | None:
        return next((f for f in self._foes.near if is_pressing(self.pilot, self._foes, f)), None)

    def _engaged(self) -> list[Foe]:
        """An archer that cannot be got at counts only while it shoots."""
        pilot, foes, fleeing = self.pilot, self._foes, self._fleeing
        engaged = [
            f
            for f in foes.near
            if is_still_on(pilot, foes, f, fleeing) or is_pressing(pilot, foes, f)
        ]
        if self._missiles.next_shot([], 0):
            return engaged or foes.near[:1]
        remote = not fleeing and all(
            foe.menace.style is Style.SHOOTS
            and not is_pressing(pilot, foes, foe)
            and not is_about_to_shoot(foe, 10)
            and self._fighter.way_to(foe) is None
            for foe in engaged
        )
        return [] if remote else engaged

    def _company(self, foes: Sequence[Foe]) -> list[Foe]:
        """With those that would join in before a fight was over."""
        tick = self.pilot.percept.tick
        return [
            foe
            for foe in self._foes.near
            if foe in foes or (tick - foe.seen_at < _JOINS_TICKS and foe.distance < _JOINS_FROM)
        ] or list(foes)

    def _take_turn(self, foes: Sequence[Foe]) -> Ticks[None]:
        """At least one tick."""
        pilot, fighter, tick = self.pilot, self._fighter, self.pilot.percept.tick
        company, leeway = self._company(foes), _TO_TURN_ROUND if self._fleeing else _TO_FIGHT_ON
        fights = can_afford(pilot, company, leeway) and not self._is_outranged(foes)
        cornered = not fights and not self._can_run(foes)
        self._cornered, self._fleeing = False, not (fights or cornered)
        yield from self._entrenching.take_refuge(company, fights=fights, cornered=cornered)
        if pilot.percept.tick == tick and not self._fleeing and ticks_to_spare(foes) > _TO_ARM:
            with suppress(Failure):
                yield from fighter.striker.arm(foes[0].mob)
        if pilot.percept.tick == tick:
            self._cornered = cornered
            if self._fleeing:
                self._fled.update(foes)
            yield fighter.flee(foes) if self._fleeing else fighter.fight(foes)

    def _is_outranged(self, foes: Sequence[Foe]) -> bool:
        """One that cannot be got at keeps hitting, or throws what cannot be dodged for long."""
        tick = self.pilot.percept.tick
        return any(
            (foe.menace.style is Style.THROWS or tick - foe.struck_at < 100)
            and foe.is_ranged
            and foe.distance > 4
            and self._fighter.way_to(foe) is None
            for foe in foes
        )

    def _can_run(self, foes: Sequence[Foe]) -> bool:
        faster = [f for f in foes if is_outpaced(self.pilot, f) and may_strike(self.pilot, f)]
        if any(foe.distance < _TOO_NEAR_TO_OUTRUN for foe in faster):
            return False
        way = self._fighter.retreat.way(self._foes.near, far=True)
        return way.gain > (1.0 if self._fleeing else _WORTH_RUNNING)

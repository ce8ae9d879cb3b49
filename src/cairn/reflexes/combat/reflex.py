"""The combat reflex: chooses anew in every tick whether to fight, to run or to take refuge."""

from collections.abc import Sequence
from contextlib import closing

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.manoeuvres.evade import Footing
from cairn.manoeuvres.pilot import Ticks
from cairn.manoeuvres.running import SPRINT_FOOD
from cairn.manoeuvres.sheltering import come_out, plan_shelter
from cairn.reflexes.combat import refuge
from cairn.reflexes.combat.fighting import Fighter
from cairn.reflexes.combat.foes import LONG_AGO, Foe, Foes
from cairn.reflexes.combat.gaze import averted
from cairn.reflexes.combat.missiles import Missiles, is_about_to_shoot
from cairn.reflexes.combat.odds import can_afford, has_shield, may_strike
from cairn.reflexes.combat.pressing import is_pressing, is_still_on
from cairn.reflexes.combat.retreat import BLAST
from cairn.reflexes.reflex import Reflex, SafetyPilot
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command
from cairn.world.menaces import Style

_RETHINK_TICKS = 10
_IGNORE_TICKS = 400
_WORTH_RUNNING = 3.0
_TO_TURN_ROUND, _TO_FIGHT_ON = 0.6, 1.2
"""Of the usual stake, so that it does not waver."""
_JOINS_FROM, _JOINS_TICKS = 14.0, 40
_SPRINT, _WALK = 0.24, 0.18
"""The speeds that the bot keeps up over rough ground."""
_TICKS_TO_PILLAR = 8
_TICKS_TO_ARM = 8
_QUICK_SHELTER = 30
_OUT_OF_THE_WAY = 8.0


class Combat(Reflex):
    name = "fight"
    spares = frozenset(("attack", "follow", "flee"))

    def __init__(self, pilot: SafetyPilot) -> None:
        super().__init__(pilot)
        self._foes, self._missiles = Foes(pilot), Missiles(pilot)
        self._fighter = Fighter(pilot, self._foes, self._missiles)
        self._fled: dict[int, Foe] = {}
        self._cornered = self._built = False
        self._next_thought = self._next_building = LONG_AGO

    def notice(self) -> None:
        self._foes.notice()
        self._missiles.notice(self._foes.near)

    def cause(self) -> str:
        foe = self._pressing()
        if foe is None:
            return ""
        self.name = "fight" if can_afford(self.pilot, self._company([foe])) else "flee"
        return f"{foe.mob.kind} {foe.distance:.0f} blocks away"

    def amend(self, command: Command) -> Command:
        return averted(self.pilot, command)

    def doom(self) -> str:
        foes = self._engaged() if self._cornered else []
        upon = [f for f in foes if self._foes.is_touching(f) or is_about_to_shoot(f, 3)]
        if upon and not has_shield(self.pilot):
            return f"cornered by a {upon[0].mob.kind}"
        return ""

    def respond(self) -> Ticks[None]:
        pilot, began = self.pilot, self.pilot.percept.tick
        patience = pilot.config.combat.stand_off_seconds * TICKS_PER_SECOND
        try:
            while foes := self._engaged():
                tick = pilot.percept.tick
                if self.name == "fight" and tick - max(began, self._foes.blow_at) > patience:
                    began = tick
                    for foe in foes:
                        foe.ignored_until = tick + _IGNORE_TICKS
                yield from self._take_turn(foes)
            yield from self._tidy_up()
        finally:
            for foe in self._fled.values():
                foe.flights += 1
            self._fled, self._cornered = {}, False

    def _pressing(self) -> Foe | None:
        return next((f for f in self._foes.near if is_pressing(self.pilot, self._foes, f)), None)

    def _engaged(self) -> list[Foe]:
        """An archer that cannot be got at counts only while it shoots."""
        pilot, foes, fleeing = self.pilot, self._foes, self.name == "flee"
        engaged = [
            f
            for f in foes.near
            if is_still_on(pilot, foes, f, fleeing) or is_pressing(pilot, foes, f)
        ]
        if self._missiles.next_shot([], 0):
            return engaged or foes.near[:1]
        remote = self.name == "fight" and all(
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
        leeway = _TO_TURN_ROUND if self.name == "flee" else _TO_FIGHT_ON
        fights = can_afford(pilot, self._company(foes), leeway) and not self._is_outranged(foes)
        self._cornered = not fights and not self._can_run(foes)
        try:
            if pilot.config.combat.build and tick >= self._next_building:
                yield from self._take_refuge(foes, fights)
            if (fights or self._cornered) and _ticks_to_spare(foes) > _TICKS_TO_ARM:
                yield from fighter.striker.arm(foes[0].mob)
        except Failure:
            self._next_building = pilot.percept.tick + 2 * _RETHINK_TICKS
        if pilot.percept.tick != tick:
            return
        self.name = "fight" if fights or self._cornered else "flee"
        if self.name == "flee":
            self._fled.update((foe.mob.id, foe) for foe in foes)
        yield fighter.fight(foes) if self.name == "fight" else fighter.flee(foes)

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
        body = self.pilot.percept.body
        speed = _SPRINT if body.food >= SPRINT_FOOD else _WALK
        faster = [f for f in foes if f.menace.speed > speed and may_strike(self.pilot, f)]
        if any(not foe.is_ranged and foe.distance < _OUT_OF_THE_WAY for foe in faster):
            return False
        way = self._fighter.retreat.way(self._foes.near, far=True)
        return way.gain > (1.0 if self.name == "flee" else _WORTH_RUNNING)

    def _take_refuge(self, foes: Sequence[Foe], fights: bool) -> Ticks[None]:
        """Returns at once if blocks are of no use."""
        pilot, striker, tick = self.pilot, self._fighter.striker, self.pilot.percept.tick
        if (foe := self._to_screen_off(foes)) and (screen := refuge.screen_from(pilot, foe)):
            self.name, self._built = "fight", True
            yield from refuge.besiege(pilot, self._foes, striker, screen)
            self._next_building = pilot.percept.tick + _RETHINK_TICKS
        if fights or tick < self._next_thought or pilot.percept.tick != tick:
            return
        spare = _ticks_to_spare(foes)
        dogged = self._cornered or any(foe.flights for foe in foes)
        height = refuge.pillar_height(pilot, self._company(foes)) if spare > _TICKS_TO_PILLAR else 0
        if height and (dogged or len(self._company(foes)) > 1):
            self.name, self._built, self._cornered = "pillar", True, False
            return (yield from refuge.perch(pilot, self._foes, striker, height))
        weak = pilot.percept.body.health <= pilot.config.safety.flee_health
        if not (dogged or (weak and refuge.can_heal(pilot))) or any(f.is_lit for f in foes):
            return
        self._next_thought = tick + _RETHINK_TICKS
        shelter = plan_shelter(pilot, 1 if spare < _QUICK_SHELTER else 9)
        shot_at = any(foe.is_ranged and foe.in_sight for foe in foes)
        if shelter is None or (shot_at and not self._cornered):
            return
        if shelter.ticks < spare + (_QUICK_SHELTER / 2 if self._cornered and spare > 0 else 0):
            self.name, self._built, self._cornered = "shelter", True, False
            yield from refuge.hole_up(pilot, self._foes, shelter)
            yield from come_out(pilot)

    def _to_screen_off(self, foes: Sequence[Foe]) -> Foe | None:
        """One that there is no room to get away from."""
        pilot, fighter = self.pilot, self._fighter
        for foe in foes:
            if not foe.in_sight or any(self._foes.is_touching(f) for f in foes if f is not foe):
                continue
            if foe.menace.style is Style.EXPLODES and foe.distance < BLAST:
                room = fighter.retreat.way(self._foes.near, far=False).gain
                if foe.distance + room < BLAST:
                    return foe
            tall = self._cornered and foe.menace.style is Style.WALKS and foe.height > 1
            exposed = (tall or (foe.is_ranged and not has_shield(pilot))) and foe.distance > 3.5
            if exposed and fighter.side_step(Footing(pilot), foe.position) is None:
                return foe
        return None

    def _tidy_up(self) -> Ticks[None]:
        """Take back what was built, unless it still keeps something out."""
        if not self._built or any(foe.distance < _OUT_OF_THE_WAY for foe in self._foes.near):
            return
        self._built = False
        for work in (refuge.climb_down(self.pilot), come_out(self.pilot)):
            with closing(work):
                for command in work:
                    yield command
                    if self._pressing():
                        self._built = True
                        return


def _ticks_to_spare(foes: Sequence[Foe]) -> float:
    """Until the first of them is upon the bot."""
    walkers = (foe for foe in foes if not foe.is_ranged)
    return min(((f.distance - f.reach) / f.menace.speed for f in walkers), default=float("inf"))

"""Moving along a track as fast as is safe."""

import math
from collections.abc import Iterator

from cairn.game.geometry import Vec3
from cairn.game.physics import Motion
from cairn.manoeuvres.gaits import CAREFUL, Gait, Legs, Trial
from cairn.manoeuvres.pilot import Pilot
from cairn.manoeuvres.steering import levelled, move_to_rest_at
from cairn.navigation.route import Movement
from cairn.navigation.track import Track
from cairn.world.command import Command, Look, Move

SPRINT_FOOD = 7
HOP_FOOD = 15
"""Sprint-jumping burns food about twice as fast as sprinting."""
SPRINT_SPEED = 0.28

_HOPS = (Gait(4.0, hop=True), Gait(2.2, hop=True))
_RUNS = (Gait(3.0), Gait(1.3), Gait(0), Gait(1.0, sprint=False))
_TRUSTED_TICKS = 3
_ASTRAY = 0.01


def may_sprint(pilot: Pilot) -> bool:
    return pilot.config.navigation.sprint and pilot.percept.body.food >= SPRINT_FOOD


class Runner:
    def __init__(self, pilot: Pilot, track: Track) -> None:
        self._pilot = pilot
        self._track = track
        self._legs = Legs(pilot, track)
        self.gait: Gait | None = CAREFUL
        self._trusted = self._trusted_to = 0
        self._course: Iterator[Vec3] = iter(())

    def switch_to(self, track: Track) -> None:
        self._track, self._legs = track, Legs(self._pilot, track)

    def command(self, cursor: int, motion: Motion) -> Command:
        """A gait is chosen while there is footing, and kept to in the air."""
        choosing = motion.on_ground or motion.in_water
        self._trusted -= 1
        # A late command or a blow leaves the body where no trial has been.
        astray = math.dist(next(self._course, motion.position), motion.position) > _ASTRAY
        if astray:
            self._trusted, self._course = 0, iter(())
        if choosing:
            self._choose(cursor, motion)
        elif astray and self.gait is not None:
            self._save_landing(self.gait, cursor, motion)
        if self.gait is None:
            return Command(move=move_to_rest_at(self._pilot, self._track.points[cursor], Command()))
        keys, yaw = self._legs.drive(self.gait, cursor, motion, choosing)
        move = Move(keys.forward, keys.left, keys.jump, keys.sprint, keys.sneak)
        # Between two bits of work the eyes stay where they were.
        brief = self._track.stops[cursor] - cursor < 3 and not motion.in_water
        look = Look(yaw, motion.pitch) if brief else levelled(self._pilot, motion, yaw)
        return Command(move=move, look=look)

    def _save_landing(self, gait: Gait, cursor: int, motion: Motion) -> None:
        self.gait = CAREFUL
        for each in (gait._replace(hop=False), *_RUNS):
            if trial := self._legs.try_out(each, cursor, motion):
                self._adopt(each, trial)
                return

    def _adopt(self, gait: Gait, trial: Trial) -> None:
        self.gait, self._course = gait, iter(trial.course)
        self._trusted = 0 if gait.hop else _TRUSTED_TICKS

    def _choose(self, cursor: int, motion: Motion) -> None:
        track, legs = self._track, self._legs
        step = track.steps[min(cursor + 1, track.last)]
        ashore = motion.in_water and not all(each.wet for each in track.steps[cursor + 1 :][:2])
        fiddly = ashore or step.is_fiddly or track.steps[cursor].is_fiddly
        if cursor == track.last or (fiddly and step.movement != Movement.LEAP):
            self.gait, self._course = CAREFUL, iter(())
            return
        legs.forget_ground()
        if self._hops(cursor, motion):
            return
        if self._trusted <= 0 or track.stops[cursor] != self._trusted_to:
            self._run(cursor, motion)

    def _hops(self, cursor: int, motion: Motion) -> bool:
        percept, track = self._pilot.percept, self._track
        fed = percept.body.food >= HOP_FOOD or percept.realm.difficulty == "peaceful"
        room = track.marks[track.stops[cursor]] - track.mark_of(cursor, motion)
        if motion.in_water or room < 2.5 or not (fed and may_sprint(self._pilot)):
            return False
        farmland, world = self._pilot.game.blocks["farmland"].states, self._pilot.map
        if any(
            world.block_at(*step.block) in farmland for step in track.steps[cursor : cursor + 8]
        ):
            return False  # A landing tramples it.
        for gait in _HOPS:
            trial = self._legs.try_out(gait, cursor, motion)
            if trial is not None:
                climbs = track.points[trial.cursor][1] - motion.y > 0.6
                if trial.speed >= SPRINT_SPEED * (0.75 if climbs else 1):
                    self._adopt(gait, trial)
                    return True
        return False

    def _run(self, cursor: int, motion: Motion) -> None:
        """A gap is leapt only by a gait that was seen to clear it; until then it backs off."""
        leaps = self._track.steps[cursor + 1].movement == Movement.LEAP
        self._trusted, self._trusted_to = 0, self._track.stops[cursor]
        best, self.gait, self._course = 0.0, None if leaps else CAREFUL, iter(())
        for run in _RUNS:
            gait = run._replace(sprint=run.sprint and may_sprint(self._pilot))
            trial = self._legs.try_out(gait, cursor, motion)
            if trial is not None and trial.speed > best + 0.01:
                best = trial.speed
                self._adopt(gait, trial)
                if best > (0.01 if motion.in_water else 0.17):
                    break

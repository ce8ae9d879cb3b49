"""The skills node's core: starts, ticks and ends skills."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial

from cairn.config.root import Config
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.manoeuvres.courtesy import keep_scaffolding
from cairn.manoeuvres.pilot import NO_JOURNEY, WAIT, Pilot, Ticks
from cairn.memory.memory import Memory
from cairn.navigation.planning import warm_up
from cairn.skills.building import routines as building
from cairn.skills.collect import collect
from cairn.skills.company import routines as company
from cairn.skills.craft import craft
from cairn.skills.equip import equip
from cairn.skills.explore import explore
from cairn.skills.flee import flee
from cairn.skills.goto import goto
from cairn.skills.husbandry import routines as husbandry
from cairn.skills.job import Job, Listener, Routines
from cairn.skills.logout import logout
from cairn.skills.observe import observe
from cairn.skills.place import place
from cairn.skills.preconditions import require_possible
from cairn.skills.say import say
from cairn.skills.sharing import Sharing
from cairn.skills.smelt import smelt
from cairn.skills.stairs import dig_down, dig_up
from cairn.skills.stores import routines as stores
from cairn.skills.stores.stock import settle
from cairn.skills.upkeep import with_upkeep
from cairn.vocabulary import skills
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.materials import with_true_names
from cairn.vocabulary.outcome import Checkpoint, Failure, Outcome, Progress
from cairn.vocabulary.skills import Skill
from cairn.world.board import Board
from cairn.world.claims import Claims
from cairn.world.command import Command
from cairn.world.control import CommandRequest, Journey, SafetyStatus
from cairn.world.mirror import Mirror
from cairn.world.percept import Percept

ROUTINES: Routines = {
    skills.Observe: observe,
    skills.Goto: goto,
    skills.Collect: collect,
    skills.Craft: craft,
    skills.Smelt: smelt,
    skills.Equip: equip,
    skills.Place: place,
    skills.DigDown: dig_down,
    skills.DigUp: dig_up,
    skills.Explore: explore,
    skills.Flee: flee,
    skills.Say: say,
    skills.Logout: logout,
    **building.ROUTINES,
    **company.ROUTINES,
    **husbandry.ROUTINES,
    **stores.ROUTINES,
}

HEARTBEAT_TICKS = 10
WATCHDOG_TICKS = 300 * TICKS_PER_SECOND
_CONFERRING_TICKS = 10
_MOST_VETOES = 3
"""With no progress in between."""

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Run:
    skill: Skill
    job: Job
    listener: Listener
    ticks: Ticks[str] | None = None
    deaths: int = 0
    logins: int = 0
    reported: Progress | None = None
    reported_tick: int = 0
    advanced_tick: int = 0
    signs_of_life: int = 0
    vetoed_tick: int = 0
    vetoes: int = 0


class SkillRunner:
    def __init__(
        self,
        mirror: Mirror,
        config: Config,
        thinker: Executor,
        memory: Memory,
        speak: Callable[[str], object],
        board: Board | None = None,
    ) -> None:
        self.safety: SafetyStatus | None = None
        """None until safety has been heard from."""
        self._mirror = mirror
        self.claims = Claims(config.link.name, board)
        self._sharing = Sharing(memory, self.claims.discoveries)
        self._new_pilot = partial(
            Pilot, config=config, thinker=thinker, memory=memory, say=speak, claims=self.claims
        )
        self._pilot: Pilot | None = None
        self._runs: dict[bytes, _Run] = {}
        self._in_a_window = False
        """The last command of the last skill was for work in a window, which it may have left."""
        warm_up()

    @property
    def journey(self) -> Journey:
        return self._pilot.journey if self._pilot else NO_JOURNEY

    def start(self, goal_id: bytes, skill: Skill, resume: Checkpoint, listener: Listener) -> None:
        """The skill takes its first step, which checks its preconditions, at the next tick."""
        mover = self._mover()
        self._runs[goal_id] = _Run(skill, Job(resume), listener)
        if self.safety is not None and self.safety.stopped:
            self._end(goal_id, Code.NOT_READY, "the emergency stop is held")
        elif self.safety is not None and not self.safety.active:
            self._end(goal_id, Code.NOT_READY, "safety is not active, so no skill may run")
        elif skill.moves_body and mover is not None:
            self._end(goal_id, Code.BUSY, f"busy with {self._runs[mover].skill}")

    def cancel(self, goal_id: bytes) -> None:
        if goal_id in self._runs:
            self._end(goal_id, Code.CANCELLED, "cancelled")

    def tick(self) -> CommandRequest:
        percept = self._mirror.latest
        assert percept is not None
        if self._pilot is None and self._mirror.view is not None:
            self._pilot = self._new_pilot(self._mirror.view)
        running = len(self._runs)
        request = CommandRequest(WAIT)
        for goal_id, run in list(self._runs.items()):
            command = self._advance(goal_id, run)
            if goal_id in self._runs:
                self._report(run, percept.tick)
                if run.skill.moves_body:
                    request = CommandRequest(command, run.skill.name(), goal_id)
                    self._in_a_window = bool(command.window) or (
                        command is WAIT and self._in_a_window
                    )
        if self.claims.in_a_team:
            self._confer(percept, has_ended=len(self._runs) < running)
        stamped = replace(request.command, session=percept.session, tick=percept.tick)
        return replace(request, command=stamped)

    def _confer(self, percept: Percept, *, has_ended: bool) -> None:
        """What a skill has learnt goes out as it ends, since a mate's next task may build on it."""
        dimension, is_due = percept.realm.dimension, percept.tick % _CONFERRING_TICKS == 0
        if has_ended or is_due:
            self._sharing.exchange(dimension, ())
        if is_due and self._pilot is not None:
            keep_scaffolding(self._pilot)
        if news := self.claims.tick(percept):
            self._sharing.exchange(dimension, news)

    def _mover(self) -> bytes | None:
        return next((key for key, run in self._runs.items() if run.skill.moves_body), None)

    def _advance(self, goal_id: bytes, run: _Run) -> Command:
        if self._pilot is None or not self._mirror.current or self.safety is None:
            return WAIT
        percept = self._pilot.percept
        if run.ticks is None:
            run.deaths, run.advanced_tick = percept.body.deaths, percept.tick
            run.logins = percept.logins
            unsettled = self._in_a_window and run.skill.moves_body
            run.ticks = _perform(self._pilot, run.skill, run.job, unsettled)
        try:
            # Logging out is the one skill that the end of the session completes.
            if (percept.ended or percept.away) and isinstance(run.skill, skills.Logout):
                return next(run.ticks)
            self._require_fit(run, percept)
            if not percept.in_world or (self.safety.pause and run.skill.moves_body):
                return WAIT
            if self.safety.vetoed_goal == goal_id and self.safety.vetoed_tick > run.vetoed_tick:
                run.vetoed_tick, run.vetoes = self.safety.vetoed_tick, run.vetoes + 1
                if run.vetoes > _MOST_VETOES:
                    raise Failure(Code.UNSAFE, self.safety.veto)
                # The skill may know another way, such as another block to dig.
                return run.ticks.throw(Failure(Code.UNSAFE, self.safety.veto))
            return next(run.ticks)
        except StopIteration as end:
            self._end(goal_id, Code.NONE, end.value)
        except Failure as failure:
            self._end(goal_id, failure.code, failure.reason)
        except InputError as error:
            self._end(goal_id, Code.BAD_INPUT, str(error))
        except Exception as error:
            # One skill's fault must not take the others, and the map, down with it.
            _log.exception("%s failed", run.skill)
            self._end(goal_id, Code.INTERNAL, f"a fault in {run.skill.name()}: {error!r}")
        return WAIT

    def _require_fit(self, run: _Run, percept: Percept) -> None:
        if percept.ended:
            raise Failure(Code.DISCONNECTED, percept.ended)
        if percept.away or percept.logins != run.logins:
            raise Failure(Code.DISCONNECTED, percept.away or "the connection was lost")
        if percept.body.deaths > run.deaths:
            raise Failure(Code.DIED, "the bot died")
        if self.safety is not None and self.safety.stopped:
            raise Failure(Code.NOT_READY, "the emergency stop is held")
        if self.safety is None or not self.safety.active:
            raise Failure(Code.NOT_READY, "safety is no longer active")
        if percept.tick - run.advanced_tick > WATCHDOG_TICKS:
            minutes = WATCHDOG_TICKS // TICKS_PER_SECOND // 60
            raise Failure(Code.TIMEOUT, f"no progress for {minutes} minutes")

    def _report(self, run: _Run, tick: int) -> None:
        progress, last = run.job.progress, run.reported
        if last is None or progress.done != last.done:
            run.advanced_tick, run.vetoes = tick, 0
        if run.job.signs_of_life != run.signs_of_life:
            run.advanced_tick, run.signs_of_life = tick, run.job.signs_of_life
        news = last is None or progress.state != last.state
        if news or tick - run.reported_tick >= HEARTBEAT_TICKS:
            run.reported, run.reported_tick = progress, tick
            run.listener.report(progress)

    def _end(self, goal_id: bytes, code: Code, reason: str) -> None:
        run = self._runs.pop(goal_id)
        if run.skill.moves_body and code == Code.NONE:
            self._in_a_window = False
        if run.ticks is not None:
            run.ticks.close()
        tick = self._mirror.latest.tick if self._mirror.latest else 0
        run.listener.finish(Outcome(code == Code.NONE, code, reason, run.job.state, tick))


def _perform(pilot: Pilot, skill: Skill, job: Job, unsettled: bool) -> Ticks[str]:
    if unsettled:
        yield from settle(pilot)
    skill = with_true_names(pilot.game, skill)
    require_possible(pilot.view, skill, job.state)
    routine = partial(ROUTINES[type(skill)], pilot, skill, job)
    return (yield from with_upkeep(pilot, skill, job, routine))

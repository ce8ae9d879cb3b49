"""Takes one mission from its words to its end: plan, guard, run, resume, recover."""

import math
from dataclasses import replace
from functools import partial

from cairn.goals import guard
from cairn.goals.building import Building
from cairn.goals.consulting import consult
from cairn.goals.course import carried_over
from cairn.goals.crew import Waits
from cairn.goals.dispatch import Surroundings, dispatch
from cairn.goals.mission import Mission
from cairn.goals.obtaining import Obtaining
from cairn.goals.progression import Progression
from cairn.goals.recovery import GivenUp, Recovery
from cairn.goals.standoff import Standoff
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import with_true_names
from cairn.vocabulary.outcome import Checkpoint, Failure, Outcome
from cairn.vocabulary.skills import (
    BuildFromSchematic,
    Goto,
    MiningWithProgression,
    Obtain,
    Skill,
)
from cairn.world.view import View

_MAX_SETBACKS = 3
"""In a row."""
_NOT_THE_PLANS_FAULT = (Code.STALE_PLAN, Code.DIED, Code.NOT_READY)
_BEYOND_PLANNING = (Code.DISCONNECTED, Code.CANCELLED, Code.INTERNAL)


class Conductor:
    def __init__(self, mission: Mission, surroundings: Surroundings) -> None:
        self._mission = mission
        self._surroundings = surroundings
        self._chronicle = surroundings.chronicle
        self._recovery = Recovery(self._substep, surroundings.memory)
        self._setback: Failure | None = None
        """Why the last plan was given up."""

    def conduct(self) -> Waits[str]:
        mission, setbacks = self._mission, 0
        while True:
            try:
                reason = yield from self._round()
            except Failure as failure:
                setbacks += 1
                if setbacks == _MAX_SETBACKS or not self._is_worth_another_plan(failure):
                    raise
                self._setback = failure
                continue
            if not mission.course.more:
                return reason
            setbacks, self._setback = 0, None
            mission.course, mission.resume = mission.course.sequel(), Checkpoint()

    def _round(self) -> Waits[str]:
        mission = self._mission
        if mission.course.steps and not (self._setback and mission.course.from_model):
            basis = (yield from self._fresh()).frozen()
            mission.course.steps = [with_true_names(basis.game, it) for it in mission.course.steps]
            self._chronicle.plan(mission)
        elif isinstance(planned := (yield from self._plan()), View):
            basis = planned
        else:
            return planned
        try:
            reason = yield from self._follow(basis)
        except Failure as failure:
            if failure.code not in (*_NOT_THE_PLANS_FAULT, *_BEYOND_PLANNING):
                self._record(succeeded=False)
            raise
        self._record(succeeded=True)
        return reason

    def _is_worth_another_plan(self, failure: Failure) -> bool:
        course = self._mission.course
        if failure.code in _NOT_THE_PLANS_FAULT:
            return True
        is_new = failure is not self._setback and failure.code not in _BEYOND_PLANNING
        return is_new and course.from_model and bool(course.left)

    def _record(self, *, succeeded: bool) -> None:
        if plan := self._mission.course.plan_id:
            self._surroundings.memory.plans.record(plan, succeeded)

    def _plan(self) -> Waits[View | str]:
        """Sets the course and returns the world that it was planned for, or else an answer."""
        mission, course, setback = self._mission, self._mission.course, self._setback
        # Where the model has nothing better to offer, what stopped the last plan is the result.
        dead_end = setback if setback and setback.code not in _NOT_THE_PLANS_FAULT else None
        if course.rounds >= (most := self._surroundings.config.companion.max_rounds):
            raise dead_end or Failure(Code.TIMEOUT, f"gave up after {most} rounds of planning")
        course.rounds += 1
        words = f"{setback.reason}.{course.in_words()}" if setback else ""
        try:
            reply, basis = yield from consult(mission, self._surroundings, words)
        except Failure as failure:
            raise (
                dead_end if dead_end and failure.code != Code.DISCONNECTED else failure
            ) from None
        if reply.answer and mission.speaker:
            self._surroundings.voice.say(reply.answer)
            course.answer = reply.answer
        with self._chronicle.verdict(mission):
            steps = guard.admit(reply.steps, basis)
        if dead_end and steps in ([], course.steps, course.left):
            raise dead_end
        if not steps:
            course.more = False
            return reply.answer or "; ".join(course.earlier)
        # The same plan again goes on where it stopped, and so does the same step in a new one.
        if steps != course.steps:
            if steps[:1] != course.left[:1]:
                mission.resume = Checkpoint()
            course = mission.course = course.sequel(steps)
        course.more, course.plan_id = reply.more, reply.plan_id
        course.from_model = bool(reply.plan_id or reply.llm_calls)
        if mission.thinking:
            mission.thinking = False
            yield  # The queue now knows that it needs the body, and goes on at its turn.
        view = yield from self._fresh()
        if course.from_model:
            with self._chronicle.verdict(mission):
                guard.require_same_place(basis, view)
        return basis if course.from_model else view.frozen()

    def _fresh(self) -> Waits[View]:
        mission, fresh = self._mission, self._surroundings.fresh
        return fresh(despite_reflexes=mission.needs_no_turn, to_leave=mission.is_leaving)

    def _follow(self, basis: View) -> Waits[str]:
        mission, course = self._mission, self._mission.course
        for skill, target in course.repairs(basis):
            yield from self._step(skill, target, None, 1)
            basis = (yield from self._fresh()).frozen()
        if self._setback and course.left:
            mission.resume = carried_over(course.left[0], mission.resume, basis)
        while course.left:
            skill = course.left[0]
            outcome = yield from self._step(skill, mission.resume, basis, 0)
            course.reasons.append(outcome.reason)
            if course.left:
                mission.resume = Checkpoint()
                view = yield from self._fresh()
                course.take_stock(view)
                basis = guard.basis_after(skill, basis, view)
        return "; ".join((*course.earlier, *course.reasons))

    def _step(
        self,
        skill: Skill,
        resume: Checkpoint,
        basis: View | None,
        depth: int,
        unmended: Code | None = None,
    ) -> Waits[Outcome]:
        """Run a skill to its end, mending what can be mended."""
        mission, surroundings = self._mission, self._surroundings
        with self._chronicle.verdict(mission, skill):
            guard.require_allowed(skill, mission.origin, surroundings.config.companion)
        deaths = (yield from self._fresh()).percept.body.deaths
        standoff = Standoff(skill)
        served = not skill.primitive or (depth == 0 and isinstance(skill, BuildFromSchematic))
        while True:
            view = yield from self._fresh()
            if view.percept.body.deaths > deaths:
                # While a reflex had the controls, no skill was there to notice.
                raise Failure(Code.DIED, "the bot died")
            if back := self._way_back(view, skill):
                yield from self._substep(back)
            elif detour := standoff.detour(view):
                yield from dispatch(mission, surroundings, detour, Checkpoint(), top=False)
                continue
            try:
                with self._chronicle.verdict(mission, skill):
                    guard.check(skill, resume, basis or view, view)
                self._chronicle.approval(mission, skill)
                if served:
                    return (yield from self._serve(skill, resume, depth))
                # Once it has begun, what goes wrong is the step's own affair and not the plan's.
                basis, began = None, surroundings.tick
                outcome = yield from dispatch(mission, surroundings, skill, resume, top=depth == 0)
                resume = outcome.state
                if outcome.ok:
                    self._recovery.setbacks.forget(skill)
                    return outcome
                if outcome.code == Code.PREEMPTED:
                    standoff.note(outcome, mission.progress, began)
                elif not standoff.outlasts(outcome, mission.progress):
                    raise Failure(outcome.code, outcome.reason)
            except GivenUp:
                raise
            except Failure as failure:
                # A skill that the executive serves has had each of its own steps mended.
                if failure.code == unmended or served:
                    raise
                view = yield from self._fresh()
                yield from self._recovery.mend(skill, failure, view)

    def _way_back(self, view: View, skill: Skill) -> Goto | None:
        """Another mission may have led the bot away from where this one was at work."""
        left_off, self._mission.left_off = self._mission.left_off, None
        if left_off is None or left_off.body.deaths != view.percept.body.deaths:
            return None
        slack, (x, y, z) = self._mission.course.slack(skill), left_off.body.block
        away = math.dist(view.percept.body.block, (x, y, z)) > slack
        same_map = left_off.realm.dimension == view.percept.realm.dimension
        return Goto(x=x, y=y, z=z, within=int(slack > 0)) if away and same_map else None

    def _substep(self, skill: Skill) -> Waits[Outcome]:
        return self._step(skill, Checkpoint(), None, 1)

    def _serve(self, skill: Skill, resume: Checkpoint, depth: int) -> Waits[Outcome]:
        """The skills that the executive expands into primitive ones."""
        if isinstance(skill, MiningWithProgression):
            return Progression(self._mission, self._surroundings, self._substep).run(skill, resume)
        if isinstance(skill, BuildFromSchematic):
            run = partial(self._step, basis=None, depth=depth + 1)
            return Building(self._mission, self._surroundings, run).run(skill, resume)
        assert isinstance(skill, Obtain)
        return self._obtain(skill, resume, depth)

    def _obtain(self, call: Obtain, resume: Checkpoint, depth: int) -> Waits[Outcome]:
        def run(step: Skill, state: Checkpoint) -> Waits[Outcome]:
            return self._step(step, state, None, depth + 1, Code.NOT_FOUND)

        mission, setbacks = self._mission, self._recovery.setbacks
        obtaining = Obtaining(
            self._surroundings, setbacks, run, kept=mission.kept, unasked=mission.is_unasked
        )
        target = obtaining.target_of(call, resume, (yield from self._fresh()))
        later: list[Obtain] = []
        if depth == 0:
            mission.resume = replace(resume, target=target)
            later = mission.course.obtains_ahead
        yield from obtaining.until(call.item, target, later)
        return Outcome(True, reason=f"obtained {call.count} {call.item}")

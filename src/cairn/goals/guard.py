"""Checks each step of a plan against a fresh snapshot, just before it starts."""

import math

from cairn.config.companion import CompanionConfig
from cairn.goals.mission import Origin
from cairn.skills.preconditions import require_possible
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.materials import with_true_names
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.vocabulary.skills import (
    Discard,
    Explore,
    Flee,
    Follow,
    Give,
    Goto,
    Logout,
    Observe,
    Skill,
)
from cairn.world.view import View

_MOVED_BLOCKS = 32.0
_ONLY_WHEN_ASKED = (Discard, Follow, Give, Logout)


def admit(calls: tuple[SkillCall, ...], view: View) -> list[Skill]:
    """The planner is not trusted either: its plan is held to the vocabulary again."""
    try:
        return [with_true_names(view.game, call.validated()) for call in calls]
    except InputError as error:
        raise Failure(Code.INVALID_PLAN, f"The plan was refused. {error}") from None


def require_allowed(skill: Skill, origin: Origin, config: CompanionConfig) -> None:
    if skill.name() in config.forbidden_skills:
        raise Failure(Code.NOT_ALLOWED, f"{skill.name()} is not allowed here")
    if origin == Origin.OWN and isinstance(skill, _ONLY_WHEN_ASKED):
        raise Failure(Code.NOT_ALLOWED, f"{skill.name()} is done only when an owner asks")


def require_same_place(basis: View, view: View) -> None:
    """A plan that has just arrived was made for where the bot stood when it asked."""
    if math.dist(basis.percept.body.position, view.percept.body.position) > _MOVED_BLOCKS:
        raise _stale("the bot has been moved")


def basis_after(step: Skill, basis: View, view: View) -> View:
    """What to judge the next step by. What the plan itself has used up does not make it stale."""
    return basis if isinstance(step, Observe | Goto | Flee | Explore) else view.frozen()


def check(skill: Skill, resume: Checkpoint, basis: View, view: View) -> None:
    """Refuses a step that cannot start now. It is stale if it could when the plan was made."""
    then, now = basis.percept, view.percept
    if now.body.deaths != then.body.deaths:
        raise _stale("the bot has died")
    if now.realm.dimension != then.realm.dimension:
        raise _stale(f"the bot is now in the {now.realm.dimension}")
    try:
        require_possible(view, skill, resume)
    except Failure as refusal:
        try:
            require_possible(basis, skill, resume)
        except Failure:
            raise refusal from None
        raise _stale(refusal.reason) from None


def _stale(why: str) -> Failure:
    return Failure(Code.STALE_PLAN, f"the plan has gone stale: {why}")

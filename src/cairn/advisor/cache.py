"""Replays a plan that has succeeded for the same request in the same situation."""

import re
from collections.abc import Sequence

from cairn.advisor.answers import Advice, written
from cairn.memory.plans import KnownPlan, Plans
from cairn.vocabulary.plans import PlanRequest, Priority
from cairn.vocabulary.skills import Skill

_LEANS_ON_CONTEXT = re.compile(
    r"\b(it|that|th[eo]se|this|them|t?here|again|another|more|same|else|instead|rest|other|"
    r"yes|yeah|yep|no|ok|okay|sure|too|also|him|her)\b"
)
_NEVER = ""
"""The situation under which a plan is kept that is not to be replayed."""


def proven_plan(plans: Plans, request: PlanRequest, confidence: float) -> KnownPlan | None:
    situation = _situation(request)
    known = plans.best(_words(request), situation) if situation else None
    return known if known and known.confidence >= confidence else None


def propose(plans: Plans, request: PlanRequest, advice: Advice) -> int:
    """The id under which the executive records how it went."""
    stands_alone = not advice.more and not _is_tied_to_a_spot(advice.steps)
    situation = _situation(request) if stands_alone else _NEVER
    return plans.propose(_words(request), situation, written(advice.steps))


def _words(request: PlanRequest) -> str:
    # The question mark stays: asking about a thing is not asking for it.
    words = re.findall(r"-?\w+|\?", request.goal.casefold())
    return " ".join(word for word in words if word != "please")


def _situation(request: PlanRequest) -> str:
    is_sequel = request.setback or request.progress or request.priority != Priority.PLAYER
    if is_sequel or _LEANS_ON_CONTEXT.search(_words(request)):
        return _NEVER
    return f"{request.version} {request.speaker.lower()} {request.gist}"


def _is_tied_to_a_spot(steps: Sequence[Skill]) -> bool:
    return any(step.position for step in steps)

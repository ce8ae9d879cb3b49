"""Asks the planner about one mission."""

import math
from dataclasses import replace

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.goals.crew import Waits
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Hold, Mission, Origin
from cairn.vocabulary.missions import MissionResult
from cairn.vocabulary.outcome import Failure, Progress
from cairn.vocabulary.plans import PlanReply, PlanRequest, Priority
from cairn.world.description import describe, gist
from cairn.world.view import View

WAITING_FOR_THE_MODEL = "waiting for the model"
_PROGRESS_LENGTH = 600
_OUTAGE_PAUSES = (2, 4, 8, 15, *[30] * 60)
"""Game seconds between the tries while the endpoint is down: half an hour in all."""


def consult(
    mission: Mission, surroundings: Surroundings, setback: str
) -> Waits[tuple[PlanReply, View]]:
    """The reply, and the world that it was planned for."""
    pauses = iter(_OUTAGE_PAUSES)
    while True:
        reply, basis = yield from _ask(mission, surroundings, setback)
        # An endpoint that has never answered is more likely to be set up wrongly than to be down.
        is_passing = reply.is_outage and surroundings.chronicle.has_heard_the_model
        if not (is_passing and mission.origin == Origin.USER and (seconds := next(pauses, 0))):
            break
        if not surroundings.model_is_down:
            surroundings.model_is_down = True
            news = "The model does not answer. Goals that need it wait until it is back."
            surroundings.voice.notify(news)
        yield from _stand_back(mission, surroundings, seconds)
    if not reply.ok:
        raise Failure(reply.code, reply.reason)
    if reply.llm_calls:
        surroundings.model_is_down = False
    return reply, basis


def _stand_back(mission: Mission, surroundings: Surroundings, seconds: int) -> Waits[None]:
    """A goal keeps its turn, for the next may need its work. What may be small talk does not."""
    until = surroundings.tick + seconds * TICKS_PER_SECOND
    mission.step = WAITING_FOR_THE_MODEL
    if mission.thinking and mission.speaker and not mission.hold:
        mission.hold = Hold("the model is down", lambda: surroundings.tick >= until)
    while surroundings.tick < until:
        yield from surroundings.pause()


def _ask(
    mission: Mission, surroundings: Surroundings, setback: str
) -> Waits[tuple[PlanReply, View]]:
    mission.step, mission.progress = "planning", Progress()
    basis = (yield from surroundings.fresh(despite_reflexes=mission.thinking)).frozen()
    request = PlanRequest(
        str(mission.goal),
        basis.game.version,
        describe(basis),
        setback,
        speaker=addressee(mission, surroundings),
        priority=Priority.OWN_GOAL if mission.origin == Origin.OWN else Priority.PLAYER,
        progress="; ".join(mission.course.earlier)[-_PROGRESS_LENGTH:],
        gist=gist(basis),
        dimension=basis.percept.realm.dimension,
        position=basis.percept.body.block,
    )
    answer = surroundings.crew.plan(request)
    try:
        while not answer.done():
            yield from surroundings.pause()
    finally:
        answer.cancel()
    mission.replies.append(reply := answer.result())
    surroundings.chronicle.reply(mission, reply)
    if reply.notice:
        surroundings.voice.notify(reply.notice)
    return reply, basis


def with_usage(result: MissionResult, replies: list[PlanReply]) -> MissionResult:
    return replace(
        result,
        llm_calls=sum(each.llm_calls for each in replies),
        cost_usd=math.fsum(each.cost_usd for each in replies),
        prompt_tokens=sum(each.prompt_tokens for each in replies),
        answer_tokens=sum(each.answer_tokens for each in replies),
        invalid_answers=sum(each.invalid_answers for each in replies),
        model_seconds=math.fsum(each.seconds for each in replies),
    )


def addressee(mission: Mission, surroundings: Surroundings) -> str:
    """Who "me" is. Outside the chat it is the first owner, or the first who is online."""
    owners = surroundings.config.companion.owners
    online = {name.lower(): name for name in surroundings.percept.players}
    present = (online[name.lower()] for name in owners if name.lower() in online)
    return mission.speaker or next(present, "") or "".join(owners[:1])

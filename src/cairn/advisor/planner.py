"""The planner node's core: the grammar where it can, then the cache, and the model last."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from queue import PriorityQueue
from typing import TYPE_CHECKING

from cairn.advisor import cache
from cairn.advisor.answers import Advice, read_answer, read_summary
from cairn.advisor.briefing import sections_for
from cairn.advisor.consulting import Consultant, model_for
from cairn.advisor.oracle import Outage
from cairn.advisor.prompt import Section, fit
from cairn.advisor.relay import AskTeam, Relay, counsel_for
from cairn.advisor.shapes import SUMMARY_INSTRUCTIONS, SUMMARY_SCHEMA, answer_schema, instructions
from cairn.advisor.teamwork import read_tasks
from cairn.advisor.vetting import vet
from cairn.chat.grammar import read_goal
from cairn.codec.versions import DEFAULT_VERSION, version_named
from cairn.config.planner import PlannerConfig
from cairn.game.game import Game, load_game
from cairn.memory.knowledge import teach
from cairn.memory.memory import Memory
from cairn.memory.notes import Note
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.plans import Counsel, Exchange, PlanReply, PlanRequest, Priority, Question

if TYPE_CHECKING:
    from cairn.advisor.model import Model

_RECALLED = 6
_LINES_TO_SUM_UP, _LINES_KEPT = 40, 8
_MOST_CHARACTERS = 240
_THRIFTY_TOKENS = 1200

_log = logging.getLogger(__name__)


class Planner:
    """`thinker` has one thread, so the model has one request at a time."""

    def __init__(
        self,
        config: PlannerConfig,
        thinker: Executor,
        memory: Memory,
        on_exchange: Callable[[Exchange], object] = lambda _: None,
        ask_team: AskTeam | None = None,
    ) -> None:
        """With `ask_team` it writes the prompts and reads the answers, but calls no model."""
        self._config = config
        self._thinker = thinker
        self._memory = memory
        self._consultant = (
            Relay(ask_team, on_exchange) if ask_team else Consultant(config, on_exchange)
        )
        self._waiting: PriorityQueue[tuple[Priority, int, Callable[[], None]]] = PriorityQueue()
        self._arrivals = count()

    def plan(self, request: PlanRequest) -> Future[PlanReply]:
        """What needs no model is answered at once, even while the model is busy."""
        reply: Future[PlanReply] = Future()
        try:
            game = load_game(version_named(request.version or DEFAULT_VERSION).name)
            if known := self._by_grammar(game, request) or self._from_cache(game, request):
                reply.set_result(known)
            else:
                self._queue(request.priority, partial(self._serve, game, request, reply))
        except InputError as error:
            reply.set_result(PlanReply(False, Code.BAD_INPUT, str(error)))
        return reply

    def counsel(self, question: Question) -> Future[Counsel]:
        """A team's planner serves its members' prompts from the same queue as its own."""
        counsel: Future[Counsel] = Future()
        consultant = self._consultant
        assert isinstance(consultant, Consultant)
        self._queue(
            question.priority, lambda: counsel.set_result(counsel_for(question, consultant))
        )
        return counsel

    @cached_property
    def _embedder(self) -> "Model":
        return model_for(self._config)

    def _by_grammar(self, game: Game, request: PlanRequest) -> PlanReply | None:
        if not (self._config.grammar or request.goal.lstrip().startswith("!")):
            return None
        steps = read_goal(game, request.goal, request.speaker)
        return PlanReply(True, steps=tuple(map(SkillCall.of, steps))) if steps else None

    def _from_cache(self, game: Game, request: PlanRequest) -> PlanReply | None:
        plans, config = self._memory.plans, self._config
        if request.team:
            return None
        if config.cache and (known := cache.proven_plan(plans, request, config.cache_confidence)):
            with suppress(Failure):
                advice = _vetted(game, request, f'{{"steps": {known.steps}}}')
                steps = tuple(map(SkillCall.of, advice.steps))
                return PlanReply(True, steps=steps, plan_id=known.id)
        return None

    def _queue(self, priority: Priority, work: Callable[[], None]) -> None:
        self._waiting.put((priority, next(self._arrivals), work))
        self._thinker.submit(lambda: self._waiting.get()[-1]())

    def _serve(self, game: Game, request: PlanRequest, future: Future[PlanReply]) -> None:
        if not future.set_running_or_notify_cancel():
            return
        calls: list[Exchange] = []
        try:
            reply = self._reply_from(request, self._advice(game, request, calls))
            reply = replace(reply, notice=self._consultant.notice())
        except Failure as failure:
            plain = 'That goal is not a plain one like "gather 10 logs", so it takes a model. '
            reason = plain * (failure.code == Code.NO_MODEL) + failure.reason
            reply = PlanReply(False, failure.code, reason, is_outage=isinstance(failure, Outage))
        except Exception as error:
            # Whoever asked would wait for ever.
            _log.exception("Planning failed")
            reply = PlanReply(False, Code.INTERNAL, f"a fault in the planner: {error!r}")
        future.set_result(_with_usage(reply, calls))
        if reply.ok and len(self._memory.talk.lines()) >= _LINES_TO_SUM_UP:
            self._queue(Priority.SUMMARY, self._sum_up)

    def _advice(self, game: Game, request: PlanRequest, calls: list[Exchange]) -> Advice:
        consultant, config = self._consultant, self._config
        is_thrifty = consultant.is_tight
        sections = sections_for(game, request, self._memory, self._recall)
        budget = _THRIFTY_TOKENS if is_thrifty else config.prompt_tokens

        def attempt(correction: str) -> Advice:
            asked = _request_in_words(request) + correction
            told = instructions(config, bool(request.team))
            prompt = fit(request.goal, told, asked, sections, budget)
            prompt = prompt._replace(priority=request.priority)
            read = partial(read_tasks if request.team else _vetted, game, request)
            return consultant.ask(prompt, answer_schema(request.team), read, calls)

        try:
            return attempt("")
        except Failure as failure:
            if failure.code != Code.INVALID_PLAN or is_thrifty:
                raise
            why = failure.reason[:_MOST_CHARACTERS]
        return attempt(f"\nYour first answer was no good. {why} Answer again.")

    def _reply_from(self, request: PlanRequest, advice: Advice) -> PlanReply:
        if not (advice.steps or advice.tasks or advice.said or request.progress):
            raise Failure(Code.NOT_UNDERSTOOD, "The model knows no way to do that.")
        steps = tuple(map(SkillCall.of, advice.steps))
        if request.team:
            return PlanReply(True, steps=steps, answer=advice.said, tasks=advice.tasks)
        plan_id = cache.propose(self._memory.plans, request, advice) if advice.steps else 0
        more = advice.more and bool(steps)
        return PlanReply(True, steps=steps, answer=advice.said, more=more, plan_id=plan_id)

    def _recall(self, words: str) -> list[Note]:
        notes, embedder = self._memory.notes, self._config.embedding_model
        teach(notes)
        if embedder and not self._config.replay:
            try:
                return notes.recall_by_meaning(words, _RECALLED, embedder, self._embedder.embed)
            except Failure as failure:
                _log.warning("%s Recalling by words instead.", failure.reason)
        return notes.recall(words, _RECALLED)

    def _sum_up(self) -> None:
        talk = self._memory.talk
        lines = talk.lines()
        with suppress(Failure):
            if len(lines) >= _LINES_TO_SUM_UP and not self._consultant.is_tight:
                older = lines[:-_LINES_KEPT]
                said = [f"{line.speaker or 'Bot'}: {line.text}" for line in reversed(older)]
                sections = Section("chat", said, 0.8, True), Section("earlier", [talk.summary()])
                prompt = fit("", SUMMARY_INSTRUCTIONS, "", sections, self._config.prompt_tokens)
                prompt = prompt._replace(priority=Priority.SUMMARY)
                summary = self._consultant.ask(prompt, SUMMARY_SCHEMA, read_summary, [])
                talk.sum_up(older[-1].id, summary)


def _vetted(game: Game, request: PlanRequest, text: str) -> Advice:
    advice = read_answer(game, text)
    vet(game, request, advice.steps)
    return advice


def _request_in_words(request: PlanRequest) -> str:
    lines = [f"Request from {request.speaker or 'your owner'}: {request.goal}"]
    if request.progress:
        done = request.progress[-_MOST_CHARACTERS:]
        lines.append(f"Done so far: {done} Give no steps if the request is met.")
    if request.setback:
        lines.append(f"Your last plan was given up: {request.setback[:_MOST_CHARACTERS]}")
    return "\n".join(lines)


def _with_usage(reply: PlanReply, calls: list[Exchange]) -> PlanReply:
    return replace(
        reply,
        llm_calls=len(calls),
        cost_usd=sum(call.cost_usd for call in calls),
        prompt_tokens=sum(call.prompt_tokens for call in calls),
        answer_tokens=sum(call.answer_tokens for call in calls),
        invalid_answers=sum(bool(call.answer and call.fault) for call in calls),
        seconds=sum(call.seconds for call in calls),
    )

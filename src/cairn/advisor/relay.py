"""A member of a team calls no model itself, so the team has one queue, one ceiling and one key."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from cairn.advisor.consulting import Consultant
from cairn.advisor.oracle import Outage
from cairn.advisor.prompt import Prompt
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.plans import Counsel, Exchange, Question

T = TypeVar("T")
AskTeam = Callable[[Question], Counsel]
"""It waits for the answer."""
_log = logging.getLogger(__name__)


class Relay:
    """Stands where a lone bot has its Consultant."""

    def __init__(self, ask_team: AskTeam, on_exchange: Callable[[Exchange], object]) -> None:
        self.is_tight = False
        self._ask_team = ask_team
        self._on_exchange = on_exchange
        self._notice = ""

    def notice(self) -> str:
        notice, self._notice = self._notice, ""
        return notice

    def ask(
        self, prompt: Prompt, schema: dict[str, Any], read: Callable[[str], T], log: list[Exchange]
    ) -> T:
        words = prompt.goal, prompt.instructions, prompt.question
        sizes = tuple(prompt.tokens), tuple(prompt.tokens.values())
        counsel = self._ask_team(Question(*words, *sizes, json.dumps(schema), prompt.priority))
        self.is_tight, self._notice = counsel.is_tight, counsel.notice or self._notice
        fault = ""
        try:
            if counsel.code != Code.NONE or counsel.exchange is None:
                raise (Outage if counsel.is_outage else Failure)(counsel.code, counsel.reason)
            return read(counsel.exchange.answer)
        except Failure as failure:
            fault = failure.reason
            raise
        finally:
            if counsel.exchange is not None:
                log.append(replace(counsel.exchange, fault=fault))
                self._on_exchange(log[-1])


def counsel_for(question: Question, consultant: Consultant) -> Counsel:
    """The team's end of a Relay."""
    calls: list[Exchange] = []
    try:
        consultant.ask(*_unpacked(question), str, calls)
        counsel = Counsel(notice=consultant.notice())
    except Failure as failure:
        counsel = Counsel(failure.code, failure.reason, isinstance(failure, Outage))
    except Exception as error:
        # The member would wait in vain.
        _log.exception("Asking for a member failed")
        counsel = Counsel(Code.INTERNAL, f"a fault in the team's planner: {error!r}")
    with suppress(Failure):  # The ledger may be what has failed.
        counsel = replace(counsel, is_tight=consultant.is_tight)
    return replace(counsel, exchange=next(iter(calls), None))


def _unpacked(question: Question) -> tuple[Prompt, dict[str, Any]]:
    try:
        tokens = dict(zip(question.sections, question.section_tokens, strict=True))
        words = question.goal, question.instructions, question.question
        return Prompt(*words, tokens, question.priority), dict(json.loads(question.schema))
    except (ValueError, TypeError):
        raise Failure(Code.BAD_INPUT, "The question's schema or sections are malformed.") from None

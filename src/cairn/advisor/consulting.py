"""One call of the model: paid for first, and put on record."""

import json
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from cairn.advisor.budget import Budget
from cairn.advisor.oracle import Answer, Oracle, Transcript, Unbilled, append_to
from cairn.advisor.prompt import Prompt
from cairn.advisor.providers import PROVIDERS, prices_of, provider_name
from cairn.config.planner import PlannerConfig
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.plans import Exchange, Priority

if TYPE_CHECKING:
    from cairn.advisor.model import Model

T = TypeVar("T")
_FRAMING_TOKENS = 256
"""What an endpoint's chat template may add."""

_log = logging.getLogger(__name__)


def model_for(config: PlannerConfig) -> "Model":
    # Importing openai takes a second, and most runs never need it.
    from cairn.advisor.model import Model

    return Model(config)


class Consultant:
    def __init__(self, config: PlannerConfig, on_exchange: Callable[[Exchange], object]) -> None:
        self._config = config
        self._prices = prices_of(config)
        self._on_exchange = on_exchange
        self._replay = Transcript(Path(config.replay).expanduser()) if config.replay else None
        ledger = Path(config.ledger).expanduser() if config.ledger else None
        self.budget = Budget(config.ceiling, ledger if any(self._prices) else None)

    @cached_property
    def model(self) -> "Model":
        return model_for(self._config)

    @property
    def is_tight(self) -> bool:
        return self.budget.is_tight

    def notice(self) -> str:
        return self.budget.notice()

    def ask(
        self, prompt: Prompt, schema: dict[str, Any], read: Callable[[str], T], log: list[Exchange]
    ) -> T:
        """What `read` makes of the answer. A call that reached the endpoint is added to `log`."""
        if prompt.priority != Priority.PLAYER and self.is_tight:
            raise Failure(Code.OVER_BUDGET, "The rest of the model's budget is kept for players.")
        oracle: Oracle = self._replay or self.model
        cost = worst = self._worst_cost(prompt, schema)
        self.budget.reserve(worst)
        started, answer, fault = time.monotonic(), Answer(""), None
        try:
            answer = oracle.ask(prompt.goal, prompt.messages, schema)
            cost = self._cost(answer) if answer.prompt_tokens else worst
            return read(self._text_of(answer))
        except Failure as failure:
            fault, cost = failure, 0.0 if isinstance(failure, Unbilled) else cost
            raise
        except Exception as error:
            # An endpoint can send anything at all, and none of it may end the node.
            reason = f"The model's answer could not be read ({type(error).__name__})."
            fault = Failure(Code.MODEL_FAILED, reason)
            raise fault from None
        finally:
            self.budget.refund(worst - cost)
            if not (isinstance(fault, Unbilled) and fault.code == Code.NO_MODEL):
                seconds = time.monotonic() - started
                exchange = replace(self._exchange(prompt, answer), seconds=seconds, cost_usd=cost)
                log.append(replace(exchange, fault=fault.reason if fault else ""))
                self._record(log[-1])

    def _text_of(self, answer: Answer) -> str:
        if answer.cut_short:
            reason = f"The model ran on past its {self._config.answer_tokens} answer tokens."
            raise Failure(Code.INVALID_PLAN, reason)
        if not answer.text:
            raise Failure(Code.INVALID_PLAN, "The model's answer was empty.")
        return answer.text

    def _worst_cost(self, prompt: Prompt, schema: dict[str, Any]) -> float:
        """No tokeniser makes more than one token of a byte."""
        sent = "".join(message["content"] for message in prompt.messages)
        if "json_schema" in PROVIDERS[provider_name(self._config)].formats:
            sent += json.dumps(schema)
        most = len(sent.encode(errors="replace")) + _FRAMING_TOKENS
        return self._cost(Answer("", False, most, self._config.answer_tokens))

    def _cost(self, answer: Answer) -> float:
        cached = min(answer.cached_tokens, answer.prompt_tokens)
        tokens = (cached, answer.prompt_tokens - cached, answer.answer_tokens)
        return sum(max(0, n) * price for n, price in zip(tokens, self._prices, strict=True)) / 1e6

    def _exchange(self, prompt: Prompt, answer: Answer) -> Exchange:
        return Exchange(
            goal=prompt.goal,
            model=self._config.model,
            question=prompt.question,
            answer=answer.text,
            sections=tuple(prompt.tokens),
            section_tokens=tuple(prompt.tokens.values()),
            prompt_tokens=answer.prompt_tokens,
            answer_tokens=answer.answer_tokens,
            spent_usd=self.budget.spent,
            ceiling_usd=self.budget.ceiling,
        )

    def _record(self, exchange: Exchange) -> None:
        usage = dict(zip(exchange.sections, exchange.section_tokens, strict=True))
        _log.info("Asked the model: about %s tokens, $%.5f", usage, exchange.cost_usd)
        self._on_exchange(exchange)
        try:
            if self._config.transcript:
                append_to(Path(self._config.transcript).expanduser(), exchange)
        except OSError as error:
            _log.warning("The transcript cannot be written: %s", error)

"""Whatever answers prompts: a model, or the transcript of one."""

from collections import defaultdict, deque
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from pydantic import TypeAdapter, ValidationError

from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.plans import Exchange

Message = dict[str, str]

_EXCHANGE = TypeAdapter(Exchange)


class Answer(NamedTuple):
    text: str
    cut_short: bool = False
    prompt_tokens: int = 0
    """0 if the endpoint did not say."""
    answer_tokens: int = 0
    cached_tokens: int = 0


class Unbilled(Failure):
    """The endpoint turned the call away, so it has cost nothing."""


class Outage(Failure):
    """The endpoint is down or overloaded, so the same call may succeed later."""


class UnbilledOutage(Unbilled, Outage):
    pass


class Oracle(Protocol):
    def ask(self, goal: str, messages: list[Message], schema: dict[str, Any]) -> Answer: ...


class Transcript:
    """Gives the answers that a goal once had, in their order."""

    def __init__(self, path: Path) -> None:
        self._exchanges: dict[str, deque[Exchange]] = defaultdict(deque)
        try:
            lines = path.read_text(encoding="utf-8-sig").split("\n")
        except (OSError, ValueError) as error:
            raise InputError(f"The transcript {path} cannot be read: {error}.") from None
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    exchange = _EXCHANGE.validate_json(line)
                    self._exchanges[exchange.goal].append(exchange)
            except ValidationError:
                raise InputError(f"Line {number} of {path} is not an exchange.") from None

    def ask(self, goal: str, messages: list[Message], schema: dict[str, Any]) -> Answer:
        if not self._exchanges[goal]:
            raise Unbilled(Code.NO_MODEL, "The transcript has no more answers to that.")
        exchange = self._exchanges[goal].popleft()
        if not exchange.answer:
            raise Unbilled(Code.MODEL_FAILED, exchange.fault)
        return Answer(exchange.answer, False, exchange.prompt_tokens, exchange.answer_tokens)


def append_to(path: Path, exchange: Exchange) -> None:
    # It holds what people have said.
    path.touch(mode=0o600)
    with path.open("ab") as transcript:
        transcript.write(_EXCHANGE.dump_json(exchange) + b"\n")

"""Fits what the model might be told into a budget of tokens, the most useful first."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cairn.advisor.oracle import Message
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.plans import Priority

_PIECES = re.compile(rb" ?[A-Z]?[a-z]{1,7}|.", re.DOTALL)
_FRAMING = 16


class Section(NamedTuple):
    name: str
    lines: Sequence[str]
    """The most useful first."""
    share: float = 1.0
    """The most that it may take of the room that is left when its turn comes."""
    backwards: bool = False
    """Shown with the most useful last, as a conversation is."""


class Prompt(NamedTuple):
    goal: str
    instructions: str
    question: str
    tokens: dict[str, int]
    """An estimate for each section."""
    priority: Priority = Priority.PLAYER

    @property
    def messages(self) -> list[Message]:
        return [
            {"role": "system", "content": self.instructions},
            {"role": "user", "content": self.question},
        ]


def tokens_in(text: str) -> int:
    """Errs on the high side, whichever tokeniser the endpoint has."""
    return len(_PIECES.findall(text.encode(errors="replace")))


def fit(
    goal: str, instructions: str, request: str, sections: Sequence[Section], budget: int
) -> Prompt:
    """`instructions` come first and `request` last, both whole. `sections` are by priority."""
    tokens = {"vocabulary": tokens_in(instructions), "request": tokens_in(request)}
    room = budget - _FRAMING - sum(tokens.values())
    if room < 0:
        raise Failure(Code.BAD_INPUT, "That is too long for the model: say it in fewer words.")
    parts = []
    for section in sections:
        heading = f"{section.name.capitalize()}:"
        allowance, used, kept = room * section.share, tokens_in(heading) + 1, []
        for line in section.lines:
            if used + (cost := tokens_in(line) + 1) <= allowance:
                used += cost
                kept.append(line)
            elif section.backwards:
                break
        tokens[section.name] = used if kept else 0
        room -= tokens[section.name]
        if kept:
            parts.append("\n".join((heading, *(reversed(kept) if section.backwards else kept))))
    # What changes least goes first, for the endpoint's cache, and the request last.
    return Prompt(goal, instructions, "\n".join((*reversed(parts), request)), tokens)

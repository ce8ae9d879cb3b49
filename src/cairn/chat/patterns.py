"""Matches sentences against tables of phrases.

A phrase is a regular expression over `wording.plain` text, which must match whole. `{name}` in it
stands for one of the parts below. Each part is bounded, so no input makes a match slow.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Generic, TypeVar

from cairn.chat.amounts import AMOUNT, NUMBER, TIME
from cairn.chat.names import words_in_names
from cairn.chat.said import Said, Unread
from cairn.chat.spelling import meant_by
from cairn.vocabulary.calls import make_skill
from cairn.vocabulary.skills import Skill

T = TypeVar("T")
Reader = Callable[[Said], T]
Steps = list[Skill]

_LONGEST_PHRASE = 160
_PARTS = {
    "things": (
        rf"(?:(?:about |like |at least )?(?P<amount>{AMOUNT}) (?:of )?)?"
        r"(?:(?P<which>all(?: of)?(?: the| your| those| these)?|every|any|the|that|this|those|these"
        r"|your|my|our) )?(?P<more>more |new |extra )?"
        r"(?:(?P<blocks>blocks? of )|(?:pieces?|bits?|loaf|loaves) of )?{thing}"
    ),
    "thing": r"(?P<thing>[a-z][a-z_:-]*(?: [a-z_-]+){0,4}?)",
    "number": rf"(?P<number>{NUMBER})",
    "time": rf"(?P<time>{TIME})",
    "player": r"@?(?P<player>[.*]?\w{2,16})",
    "place": r"(?:the |my |our |your )?(?P<place>\w{1,20}(?: \w{1,20}){0,2})",
    "position": (
        r"(?:coordinates |position )?\(?(?:x[=:, ]*)?(?P<x>-?\d+)[, /]+(?:y[=:, ]*)?(?P<y>-?\d+)"
        r"[, /]+(?:z[=:, ]*)?(?P<z>-?\d+)\)?"
    ),
    "chest": r"(?:(?:the|an?|this|that|your|my|our) )?(?:nearest )?(?:chests?|barrel|box|storage)",
    "stuff": r"(?:all )?(?:of )?(?:your |the |that |this )?(?:stuff|things|items|loot|inventory)",
    "nearby": r"(?:near ?by|near (?:you|me|us|here)|around(?: you| me| us| here)?|here|over there)",
    "show": r"(?:(?:show|tell|give)(?: me| us)?|list|view|check|what (?:is|are))",
}


def call(skill: str, **arguments: object) -> Steps:
    """One step. An argument that is None keeps its default."""
    return [make_skill(skill, {key: it for key, it in arguments.items() if it is not None})]


def _expanded(phrase: str) -> str:
    return re.sub(r"\{([a-z]+)\}", lambda part: _expanded(_PARTS[part[1]]), phrase)


@cache
def _compiled(phrase: str) -> re.Pattern[str]:
    return re.compile(_expanded(phrase))


class Phrasebook(Generic[T]):
    def __init__(self, phrases: Mapping[str, Reader[T]]) -> None:
        """The first phrase that makes sense of a sentence has it."""
        self._phrases = phrases

    def read(self, sentence: str, said: Said) -> T | None:
        if len(sentence) > _LONGEST_PHRASE:
            return None
        for phrase, reader in self._phrases.items():
            if match := _compiled(phrase).fullmatch(sentence):
                slots = {slot: words for slot, words in match.groupdict().items() if words}
                with suppress(Unread):
                    return reader(replace(said, slots=slots))
        return None

    def read_with_slips(self, sentence: str, said: Said) -> T | None:
        """The same, after mending the words that can only be one of the phrases' own."""

        def mended(word: re.Match[str]) -> str:
            if word[0] in self._words or word[0] in words_in_names(said.game):
                return word[0]
            meant = meant_by(word[0], self._words)
            return meant[0] if len(meant) == 1 else word[0]

        if (meaning := self.read(sentence, said)) is not None or len(sentence) > _LONGEST_PHRASE:
            return meaning
        better = re.sub(r"\w+", mended, sentence)
        return self.read(better, said) if better != sentence else None

    @cached_property
    def _words(self) -> frozenset[str]:
        phrases = re.sub(r"\?P<\w+>|\\\w|\[.*?\]", " ", " ".join(map(_expanded, self._phrases)))
        with_and_without = (phrases, re.sub(r"[a-z]\?", "", phrases))
        return frozenset(re.findall(r"[a-z]{2,}", " ".join(with_and_without)))

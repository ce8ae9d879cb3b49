"""Which known words a misspelt one may stand for."""

import re
from collections.abc import Collection

from rapidfuzz import process
from rapidfuzz.distance import OSA

_LONG = 6
_VERY_LONG = 9
_REAL_WORDS = re.compile(
    r"fed|bred|fled|forgot|explode|attach|protest|fellow|not|bat|bot|sing|village"
)
"""These are a slip away from a verb or an item, and mean something else."""


def meant_by(word: str, known: Collection[str], *, expected: bool = False) -> list[str]:
    """The nearest of `known`. A word is `expected` where its neighbours call for one of them."""
    if not word.isalpha() or _REAL_WORDS.fullmatch(word):
        return []
    most = 2 if len(word) >= (_LONG if expected else _VERY_LONG) else 1
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=most, limit=None)
    slips = {each: edits for each, edits, _ in near if _is_a_slip(word, each, expected)}
    return sorted(each for each in slips if slips[each] == min(slips.values()))


def _is_a_slip(word: str, meant: str, expected: bool) -> bool:
    # "Placed a torch" reports, and does not ask.
    if word[0] != meant[0] or re.fullmatch(rf"{meant}.?(?:e?d|e?r|ing)|{meant}s", word):
        return False
    if len(word) >= _LONG or (expected and len(word) > 2):
        return True
    # Most short words are one letter from another: a hole is no hoe, and a plan no plank.
    without_a_vowel = (meant[:at] + meant[at + 1 :] for at, it in enumerate(meant) if it in "aeiou")
    is_doubled = len(word) != len(meant) and _single(word) == _single(meant)
    return len(word) > 2 and (
        sorted(word) == sorted(meant) or is_doubled or word in without_a_vowel
    )


def _single(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)

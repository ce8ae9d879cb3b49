"""Numbers, amounts and lengths of time, as people write them."""

import math
import re

SOME = 4

_SMALL = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
""".split()  # noqa: SIM905
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    **dict.fromkeys(("few", "several"), SOME),
    **dict.fromkeys(("bunch", "lot", "lots", "loads", "plenty"), 16),
    "couple": 2,
    "fourty": 40,
}
_FACTORS = {"half": 0.5, "dozen": 12, "minute": 60, "min": 60, "hour": 3600}

_WORD = "|".join((*_VALUES, "hundred", "dozen"))
NUMBER = rf"[-+]?\d[\d.,]{{0,15}}|(?:an? )?(?:{_WORD})(?:[ -](?:{_WORD})){{0,3}}"
AMOUNT = (
    rf"(?:half (?:of )?)?(?:(?:{NUMBER}|an?|another) )?(?:full |whole |half )?(?:stacks?|dozen)"
    rf"|x?(?:{NUMBER})x?|an?(?: single| pair| little| bit)?|another|some"
)
TIME = rf"(?:half )?(?:{NUMBER}|an?) ?(?:sec(?:ond)?|min(?:ute)?|hour)s?"


def value_of(text: str, stack: int = 64) -> int | str:
    """What is no whole number stays text, for the skill to refuse in its own words."""
    factors = {**_FACTORS, "stack": stack}
    total, scale = 0, 1.0
    words: list[str] = re.findall(r"[-+]?\d[\d.,]*|[a-z]+", text)
    for word in words:
        if word in _VALUES:
            total += _VALUES[word]
        elif word == "hundred":
            total = (total or 1) * 100
        elif not word.isalpha():
            if not word.isdecimal() or not int(word):
                return word
            total += int(word)
        scale *= factors.get(word.removesuffix("s"), 1)
    if "zero" in words and not total:
        return "0"
    return math.ceil((total or 1) * scale)

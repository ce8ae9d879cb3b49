"""Brings a message to one plain form: lower case, no shorthand, no courtesies."""

import re
from functools import lru_cache

_SHORTHAND = {
    short: meaning
    for meaning, shorts in {
        "you": "u ya yu",
        "your": "ur yer",
        "yourself": "urself",
        "are": "r",
        "and": "n & +",
        "some": "sum",
        "the": "da teh",
        "please": "pls plz plse pleas plez pleez plis",
        "thanks": "thx thanx ty tysm thankyou cheers",
        "ok": "okay k kk okey alright",
        "come here": "cmere comere",
        "come on": "cmon",
        "stop": "stahp",
        "give me": "gimme gimmie",
        "go to": "goto",
        "never mind": "nvm nevermind",
        "right now": "rn",
        "inventory": "inv",
        "coordinates": "coords cords",
        "health": "hp",
        "night": "nite nighttime",
        "what": "wat wut wot",
        "what is": "whats wats",
        "what are you doing": "wyd",
        "where is": "wheres",
        "who is": "whos",
        "how is": "hows",
        "that is": "thats",
        "there is": "theres",
        "it is": "its",
        "you are": "youre",
        "you have": "youve",
        "i am": "im",
        "i would": "id",
        "do not": "dont",
    }.items()
    for short in shorts.split()
}
_REWRITES = (
    (r"['\u2019\"\u201c\u201d]", ""),
    (r"(?<!\S)(?:[:;=]-?[()dp3]|<3|xd)(?!\S)|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]", " "),
    (r"([a-z])\1{2,}", r"\1\1"),
    (r"[.!?;,]{2,}|[!?;]|[.:](?!\S)|,(?=[a-z])| - ", ", "),
    (r"\b(go|back|come|time) 2 (?=[a-z])(?!block)", r"\1 to "),
    (r"\b4 me\b", "for me"),
    # What is left of the verb, such as "mak", is mended like any slip.
    (r"\b(?:would|do) you mind (\w+)ing\b", r"\1"),
)
_ANYWHERE = r"please|thanks|thank you|now|right now|quick(?:ly)?|bot|buddy|dude|bro|mate|lol"
_BEFORE = (
    rf"{_ANYWHERE}|ok|(?:hey|hi|hello)(?: there)?|yo|oi|oh|um+|so|and|then|also|just|first"
    r"|next|finally|actually"
    r"|after that|kindly|maybe|no(?=,)|yes|yeah|sorry|great|cool|good job|well done|hurry(?: up)?"
    r"|(?:can|could|would|will) you|do you think you (?:can|could)|be a dear|(?:go|try) and|try to"
    r"|i (?:want|need|would like) you to|you (?:should|must|need to|have to)|(?:it is )?time to"
    r"|lets|go ahead|come on(?=,)|(?:any chance|i was wondering if) you (?:can|could)|excuse me"
)
_AFTER = (
    rf"{_ANYWHERE}|for (?:me|us|now)|(?<=, )ok|asap|fast|immediately|right away|at once"
    r"|real quick|too|as well"
    r"|again|then|first|next|already|friend|pal|will you|would you|if you (?:can|could|do not mind)"
    r"|(?:thanks|thank you) (?:a lot|so much|very much)|pretty please|when you can"
)
_GOES_ON = r"there$|for |a lot|a bunch|(?:so |very )?much"
"""After these, the "hi" or "thanks" was the message itself."""
_LONGEST_COURTESY = 40


def plain(text: str) -> str:
    """Every break in the sentence becomes a comma."""
    text = " ".join(text.lower().split())
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"[^\s,]+", lambda word: _SHORTHAND.get(word[0], word[0]), text)
    return re.sub(r" ?,(?: ?,)*", ",", " ".join(text.split())).strip(", ")


def bare(sentence: str, bot: str = "") -> str:
    """Without the courtesies and the bot's name at either end. Something is always left."""
    before, after = _courtesies(bot)
    while match := after.search(sentence, max(0, len(sentence) - _LONGEST_COURTESY)):
        sentence = sentence[: match.start()]
    while match := before.match(sentence):
        sentence = sentence[match.end() :]
    return sentence


@lru_cache(maxsize=16)
def _courtesies(bot: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    name = f"@?{re.escape(plain(bot))}|" if bot else ""
    return re.compile(rf"(?:{name}{_BEFORE}),? (?!{_GOES_ON})"), re.compile(
        rf",? (?:{name}{_AFTER})$"
    )

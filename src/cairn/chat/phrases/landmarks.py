"""Places, chests, protected areas, and what to remember or forget."""

import re

from cairn.chat.controls import protection_round
from cairn.chat.patterns import Reader
from cairn.chat.phrases.talk import SITES
from cairn.chat.said import Said, Unread
from cairn.memory.places import HOME
from cairn.vocabulary.intents import AllowChest, Forget, Intent, Remember, SetPlace, Unprotect

_HERE = "(here|this( (place|spot|area|location|position))?|where i am( standing)?)"
_AREA = (
    rf"((around )?here|(this|the) (area|place|spot|land|build|building)( around me| here)?"
    rf"|(this|my|our) (?P<site>{SITES}))"
)
_CHEST = "((this|that|these) (chests?|barrel)( here)?|the (chest|barrel) (here|at {position}))"
_HARM = "(dig|mine|build|break|touch|destroy)( or (dig|mine|build))?( anything| blocks)?"
_FACT = re.compile(r"\b(?:remember|forget|note|keep in mind)\b[,:]? (?:that )?(.+)", re.I | re.S)


def _set_place(said: Said) -> Intent:
    return SetPlace(said.place.lower(), said.position)


def _set_site(said: Said) -> Intent:
    """Only for what is plainly a place: "this is the best" names none."""
    if (
        not re.fullmatch(rf"(\w+ )?({SITES})", said["place"])
        or said["sort"] + said["place"] == "mine"
    ):
        raise Unread
    return _set_place(said)


def _protect(said: Said) -> Intent:
    radius = said.number("number")
    if isinstance(radius, str):
        raise Unread
    return protection_round(said["site"], radius)


def _remember(said: Said) -> Intent:
    fact = _FACT.search(said.text)
    if not fact or (
        said.text.rstrip().endswith("?") and not re.search(r"(?i)ld you|can you", said.text)
    ):
        raise Unread
    return Remember(fact[1].strip())


LANDMARKS: dict[str, Reader[Intent]] = {
    rf"set ?(my |our |your )?home( (to |at )?{_HERE}| (to|at) {{position}})?|we live here"
    r"|this is where we live"
    rf"|(make|remember) {_HERE} (is )?(my |our |your )?(new )?home": (
        lambda said: SetPlace(HOME, said.position)
    ),
    rf"(remember,? (that )?)?{_HERE} is (?P<sort>(the|my|our|your) )?(new )?{{place}}": _set_site,
    rf"(?=(.* )?({SITES}) is ){{place}} is ((right )?here|at {{position}})": _set_place,
    rf"(remember|mark|save|set) ({_HERE}|{{position}}) as {{place}}": _set_place,
    r"((call|name) (this (place|spot|area)|here|this(?= the ))"
    rf"|{_HERE} is (called|named)) {{place}}": _set_place,
    r"(call|name) this {place}": _set_site,
    rf"((you (can|may) |you are allowed to |feel free to )?use|allow) {_CHEST}"
    r"|this (is your chest|chest is (yours|for you))": lambda it: AllowChest(True, it.position),
    rf"((do not|never|you (cannot|cant|may not|must not)) (use|touch|open|take (anything )?from)"
    rf"|stop using|forget( about)?|(stay|keep) out of) ({_CHEST}|my chest)": (
        lambda said: AllowChest(False, said.position)
    ),
    rf"leave ({_CHEST}|my chest) alone|(this|that) chest is off limits": lambda said: AllowChest(
        False, said.position
    ),
    rf"(protect|(do not|never) {_HARM}( in| near| around)?"
    rf"|no (digging|mining|building)( in)?) {_AREA}"
    r"|protect {number} blocks around (here|me)": _protect,
    rf"(unprotect|stop protecting|you (can|may) {_HARM}( in)?) {_AREA}": (
        lambda said: Unprotect(said["site"])
    ),
    r"(unprotect|stop protecting) {place}": lambda said: Unprotect(said.place),
    r"forget (everything|all)( you know| i (have )?told you)?|(clear|wipe|erase) your memory": (
        lambda _: Forget()
    ),
    r"forget (that|what i (said|told you) about) (?!and |then )(?P<words>[^,]+)": (
        lambda said: Forget(said["words"])
    ),
    r"forget( about)?( the place( called)?)? (?!\w+ing\b){place}": lambda said: Forget(said.place),
    r"(remember|do not forget|note|keep in mind),? (that (?!time |day )\S+ .+"
    r"|(i|we) \S+ .+|(my|our|the) .+ (is|are) .+)": _remember,
}

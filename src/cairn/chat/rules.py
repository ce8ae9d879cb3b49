"""Standing rules in words: a condition that can be checked, and an order."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cairn.chat.grammar import Antecedent, read_steps
from cairn.chat.names import anything_called, mob_called
from cairn.chat.patterns import Phrasebook, Steps, call
from cairn.chat.said import Said, Unread
from cairn.chat.wording import bare
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.materials import block_name
from cairn.vocabulary.rules import Rule, When

_HUNGRY = 14
_HURT = 10
_FEW = 4
_MOST_WORDS = 32
_WHEN = "(when(ever)?|if|(every|each|any) ?time|as soon as)"
_BE = "(you are|your|you get|you feel)"
_UNDER = "(is|gets|drops|falls|goes) (below|under|less than) {number}(?P<hearts> hearts)?"
_ALWAYS = re.compile(r"(?:(?:always|from now on|(?:new |add a |add )?rule|remember to),? )+")
_CUE = re.compile(
    r"\b(?:when|whenever|if|time|anytime|soon|at|every|each|in|during|any|all|keep)\b"
)
_ON_SIGHT = re.compile(
    r"(?P<verb>\w+(?: (?:up|down|away))?(?: from)?) (?:any |all (?:the )?"
    r"|every )?(?P<thing>.{1,40}?) "
    r"(?:(?:that )?you (?:see|find|spot|come across)|on sight"
    r"|(?:when(?:ever)?|if) you (?:see|find) (?:it|them|any|some|one))"
)
_KEEP = re.compile(r"keep (?:at least )?(\d+ .{1,40}?) (?:on you|with you|in your inventory)")
_TELL = re.compile(r"(?:tell|warn|alert) (?:me|us)|let (?:me|us) know")


class Condition(NamedTuple):
    when: When
    subject: str = ""
    amount: int = 0


_NEWS = {
    When.NIGHT: "It is night.",
    When.DAY: "It is day.",
    When.RAIN: "It is raining.",
    When.SEES_BLOCK: "I can see {subject}.",
    When.SEES_MOB: "I can see {subject}.",
    When.HEALTH_BELOW: "I am hurt.",
    When.FOOD_BELOW: "I am hungry.",
    When.INVENTORY_FULL: "My inventory is full.",
    When.HAS_FEWER: "I have fewer than {amount} {subject}.",
    When.HAS_MORE: "I have more than {amount} {subject}.",
}


def _whole(count: int | str) -> int:
    if isinstance(count, str):
        raise Unread
    return count


def _level(said: Said, usual: int) -> int:
    return _whole(said.number("number") or usual) * (2 if said["hearts"] else 1)


def _sees(said: Said) -> Condition:
    words = said.words(anything_called)
    if said.count(some=1) != 1:
        raise Unread
    if mob := mob_called(said.game, words):
        return Condition(When.SEES_MOB, mob)
    return Condition(When.SEES_BLOCK, block_name(said.game, words))


def _stock(when: When, said: Said, unsaid: int = 1) -> Condition:
    return Condition(when, said.item, _whole(said.count(said.item, unsaid=unsaid)))


_CONDITIONS = Phrasebook[Condition](
    {
        r"at (night( ?time|fall)?|dusk|sunset)|(every|each) (night|evening)|during the night"
        rf"|{_WHEN} "
        r"(it (is|gets|turns|is getting) (dark|night( time)?)|night (falls|comes)"
        r"|the sun (sets|goes down))": lambda _: Condition(When.NIGHT),
        rf"at (dawn|sunrise|daybreak)|(every|each) morning|{_WHEN} (it (is|gets) "
        r"(light|day( ?time)?|morning)|the sun (rises|comes up))": lambda _: Condition(When.DAY),
        rf"{_WHEN} it (rains|is raining|starts (raining|to rain))": lambda _: Condition(When.RAIN),
        rf"{_WHEN} ((your |the )?(inventory|bag) (is full|gets full|fills up)"
        r"|you (run out of|have no) (space|room))": lambda _: Condition(When.INVENTORY_FULL),
        rf"{_WHEN} (({_BE} )?(hungry|starving)|(your )?(food|hunger) ((is|gets) low|{_UNDER}))": (
            lambda said: Condition(When.FOOD_BELOW, amount=_level(said, _HUNGRY))
        ),
        rf"{_WHEN} (({_BE} )?(hurt|injured|low on health)"
        rf"|(your )?health ((is|gets) low|{_UNDER}))": (
            lambda said: Condition(When.HEALTH_BELOW, amount=_level(said, _HURT))
        ),
        rf"{_WHEN} you (ever )?(see|spot|find|notice|come across) {{things}}": _sees,
        rf"{_WHEN} (there (is|are) )?{{things}} (is |are |comes? |gets? )?(near(by)?|close)": _sees,
        rf"{_WHEN} you (have (fewer than|less than|under|no)|(run|are) out of) {{things}}": (
            lambda said: _stock(When.HAS_FEWER, said)
        ),
        rf"{_WHEN} you (are|run|get|are running) low on {{thing}}": (
            lambda said: _stock(When.HAS_FEWER, said, _FEW)
        ),
        rf"{_WHEN} you have (more than|over) {{things}}": lambda said: _stock(When.HAS_MORE, said),
    }
)


def read_rule(sentence: str, said: Said) -> Rule | None:
    always = _ALWAYS.match(sentence)
    rest = sentence[always.end() :].replace("in the morning", "at dawn") if always else sentence
    for when, order in _halves(rest):
        condition = _CONDITIONS.read(when, said)
        if condition and (steps := _steps(bare(order).removeprefix("always "), condition, said)):
            calls = tuple(map(SkillCall.of, steps))
            return Rule(condition.when, calls, condition.subject, condition.amount, rest)
    return None


def _halves(sentence: str) -> Iterator[tuple[str, str]]:
    """Each way to take it as a condition and an order."""
    words = sentence.split()
    if len(words) > _MOST_WORDS:
        return
    # "Kill the zombie you see" is meant for now.
    if (match := _ON_SIGHT.fullmatch(sentence)) and not re.match("(?:the|an?) ", match["thing"]):
        yield f"if you see {match['thing']}", f"{match['verb'].replace('pick up', 'get')} it"
    if match := _KEEP.fullmatch(sentence):
        yield f"if you have under {match[1]}", f"obtain {match[1]}"
    for at in range(1, len(words)) if _CUE.search(sentence) else ():
        first, second = " ".join(words[:at]).rstrip(","), " ".join(words[at:])
        yield from ((first, second), (second, first))


def _steps(order: str, condition: Condition, said: Said) -> Steps | None:
    if _TELL.fullmatch(order):
        return call("say", text=_NEWS[condition.when].format(**condition._asdict()))
    if condition.when == When.HAS_FEWER:
        order = re.sub(r"\b(?:some )?more$", f"some {condition.subject}", order)
    # One at a time, for the rule is followed again while there are more to be seen.
    which = "1" if condition.when in (When.SEES_BLOCK, When.SEES_MOB) else "the"
    it = Antecedent(which, condition.subject) if condition.subject else None
    return read_steps(order, said, it)

"""Plain goals that need no model. It reads a sentence whole, or leaves it to the model."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cairn.chat.commands import read_command
from cairn.game.game import Game
from cairn.navigation.deposits import lies_in_nature
from cairn.vocabulary.calls import make_skill
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.materials import UnknownName, block_name, item_name, members, with_true_names
from cairn.vocabulary.plans import MAX_GOAL_LENGTH, MAX_STEPS
from cairn.vocabulary.skills import Flee, Logout, Observe, Skill

_NUMBERS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
""".split()  # noqa: SIM905
_AMOUNTS = {
    **{word: value for value, word in enumerate(_NUMBERS)},
    "a dozen": 12,
    "a couple of": 2,
    "a few": 4,
    "some": 4,
    "another": 1,
    "an": 1,
    "a": 1,
}
_STACKS = {"half a stack of": 0.5, "a stack of": 1.0}
_LOGS_IN_A_TREE = 5
_THINGS = (
    rf"(?:me |us |yourself )?(?:(?P<amount>[-+]?\d[\d.,]*|{'|'.join(_STACKS | _AMOUNTS)})x? )?"
    r"(?P<more>more )?(?:(?:blocks?|pieces?) of )?(?P<thing>[a-z][a-z_: -]*?)(?: for (?:me|us))?"
)
_COURTESY = re.compile(r"^(?:(?:please|(?:can|could|would|will) you|go and|now),? )+|,? please$")
_THEN = re.compile(r"(?:[,;]? (?:and then|and|then)|[;,](?= [a-z])) ")
_MATERIAL = re.compile(r"\b(?:wood(?:en)?|stone|copper|iron|gold(?:en)?|diamond|leather) (?=\w)")
_GEAR = re.compile(r"(?:pick(?:axe)?|axe|shovel|hoe|sword|helmet|chestplate|legging|boot)s?")
_IDIOMATIC = re.compile(r"(?:get|hold|cut) (?!\d)")
"""What follows is often no item at all: "get ready" is not a slip for "get bread"."""
_FIGURATIVE = re.compile(r"(?:get|make) (?:some )?(?:air|light)")

Reader = Callable[[Game, re.Match[str]], Skill]


def _count(game: Game, name: str, match: re.Match[str]) -> object:
    amount = match["amount"] or "a"
    if amount in _STACKS:
        sizes = [game.items[each].stack_size for each in members(game, name) if each in game.items]
        return math.ceil(_STACKS[amount] * min(sizes, default=64))
    count = int(amount) if amount.isdecimal() else _AMOUNTS.get(amount, amount)
    trees = re.search(r"\btrees?$", match["thing"])
    return count * _LOGS_IN_A_TREE if trees and isinstance(count, int) else count


def _obtain(game: Game, match: re.Match[str], *, more: bool) -> Skill:
    item = item_name(game, match["thing"])
    more = more or bool(match["more"]) or match["amount"] == "another"
    return make_skill("obtain", {"item": item, "count": _count(game, item, match), "more": more})


def _smelt(game: Game, match: re.Match[str]) -> Skill:
    item = item_name(game, match["thing"])
    return make_skill("smelt", {"item": item, "count": _count(game, item, match)})


def _gather(game: Game, match: re.Match[str]) -> Skill:
    try:
        block = block_name(game, match["thing"])
    except UnknownName:
        block = ""
    # Dead bushes drop sticks, but nobody who asks for sticks means that.
    crafted = any(len(recipe.ingredients) > 1 for recipe in game.recipes.making(block))
    if block and lies_in_nature(game, block) and (block in game.blocks or not crafted):
        return make_skill("collect", {"block": block, "count": _count(game, block, match)})
    return _obtain(game, match, more=True)


def _named(skill: str, game: Game, match: re.Match[str]) -> Skill:
    given = {key: text for key, text in match.groupdict().items() if text}
    return with_true_names(game, make_skill(skill, given))


_ONE = r"(?:(?:an?|the|your|some) )?(?P<{}>[a-z][a-z_: -]*?)"
_POSITION = r"(?P<x>-?\d+)[, ]+(?P<y>-?\d+)[, ]+(?P<z>-?\d+)"
_PHRASES: dict[str, Reader] = {
    r"dig down(?: (?P<blocks>\d+)(?: blocks?)?)?": partial(_named, "dig_down"),
    r"dig (?:up|out)(?: (?P<blocks>\d+)(?: blocks?)?| to the surface)?": partial(_named, "dig_up"),
    r"explore(?: (?:for )?(?P<distance>\d+) blocks)?": partial(_named, "explore"),
    rf"(?:explore|look|search) for {_ONE.format('block')}": partial(_named, "explore"),
    rf"(?:equip|wear|hold|put on) {_ONE.format('item')}": partial(_named, "equip"),
    rf"(?:place|put down) {_ONE.format('item')}(?: at {_POSITION})?": partial(_named, "place"),
    rf"go mining(?: for {_ONE.format('block')})?": partial(_named, "mining_with_progression"),
    rf"(?:gather|collect|mine|(?:chop|cut)(?: down)?|dig(?: up)?|get|fetch) {_THINGS}": _gather,
    rf"(?:make|craft) {_THINGS}": lambda game, match: _obtain(game, match, more=True),
    rf"(?:smelt|cook) {_THINGS}": _smelt,
    rf"obtain {_THINGS}": lambda game, match: _obtain(game, match, more=False),
    rf"(?:go|walk|run|travel|move) ?to {_POSITION}": partial(_named, "goto"),
    r"observe|look around": lambda *_: Observe(),
    r"flee|run away": lambda *_: Flee(),
    r"log ?(?:out|off)|disconnect": lambda *_: Logout(),
}


def read_goal(game: Game, text: str, speaker: str = "") -> list[Skill] | None:
    """The skills that `text` asks for; None if it takes a model; InputError if it is faulty."""
    if len(text) > MAX_GOAL_LENGTH:
        raise InputError(f"A goal may have at most {MAX_GOAL_LENGTH} characters.")
    text = " ".join(text.split())
    if not text:
        raise InputError('The goal is empty; try "gather 10 logs".')
    if text.startswith("!"):
        return [with_true_names(game, read_command(text, speaker))]
    sentence = _COURTESY.sub("", text.lower().rstrip(".!? "))
    # The one item with an "and" in its name.
    sentence = sentence.replace("flint and steel", "flint_and_steel")
    steps = _read_clauses(game, _THEN.split(sentence))
    if steps and len(steps) > MAX_STEPS:
        raise InputError(f"A goal may have at most {MAX_STEPS} steps.")
    return steps


def _read_clauses(game: Game, clauses: list[str]) -> list[Skill] | None:
    steps = []
    lead = ""
    for clause in clauses:
        step = _read_clause(game, clause)
        if step is not None:
            lead = clause
        elif lead:
            step = _read_sequel(game, lead, clause)
        if step is None:
            return None
        steps.append(step)
    return steps


def _read_sequel(game: Game, lead: str, clause: str) -> Skill | None:
    """In "make an iron pickaxe and sword", the sword shares the verb, and the iron too."""
    shared = _MATERIAL.findall(lead) if _GEAR.fullmatch(clause) else []
    for material in (*shared, ""):
        # Without a verb of its own, a near miss is more likely another word than a slip.
        with suppress(UnknownName):
            if step := _read_clause(game, f"{lead.split()[0]} {material}{clause}"):
                return step
    return None


def _read_clause(game: Game, clause: str) -> Skill | None:
    if _FIGURATIVE.fullmatch(clause):
        return None
    for pattern, reader in _PHRASES.items():
        if match := re.fullmatch(pattern, clause):
            try:
                return reader(game, match)
            except UnknownName as error:
                if error.resembles_a_name(0.9 if _IDIOMATIC.match(clause) else 0.8):
                    raise
    return None

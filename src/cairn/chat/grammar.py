"""Plain goals that need no model. It reads a sentence whole, or leaves it to the model."""

import re
from typing import NamedTuple

from cairn.chat.commands import read_command
from cairn.chat.names import anything_called, item_called
from cairn.chat.patterns import Phrasebook, Steps
from cairn.chat.phrases.creatures import CREATURES
from cairn.chat.phrases.handling import HANDLING
from cairn.chat.phrases.making import MAKING
from cairn.chat.phrases.moving import CALLS, MOVING
from cairn.chat.said import Said
from cairn.chat.wording import bare, plain
from cairn.game.game import Game
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.materials import harvest_of, with_true_names
from cairn.vocabulary.plans import MAX_GOAL_LENGTH, MAX_STEPS
from cairn.vocabulary.skills import Collect, Goto, Obtain, Skill, Withdraw

_ORDERS = Phrasebook(CALLS | MOVING | CREATURES | HANDLING | MAKING)
_THINGS = Phrasebook({"{things}": lambda said: said.words(anything_called)})
_THEN = re.compile(r",? (?:and then|and|then|after that,?) |(?<!\d), |, (?=[a-z]{2})")
_TAIL = re.compile(r" (?:(?:in|into|from|out of|to) .+|away)$")
_MATERIAL = re.compile(r"\b(?:wood(?:en)?|stone|copper|iron|gold(?:en)?|diamond|leather) (?=\w)")
_GEAR = re.compile(r"(?:pick(?:axe)?|axe|shovel|hoe|sword|helmet|chestplate|legging|boot)s?")
_PRONOUN = re.compile(r"\b(?:it|them)\b(?! all)")
_LONGEST_VERB = 4


class Antecedent(NamedTuple):
    """What "it" and "them" stand for."""

    amount: str
    name: str


def read_goal(game: Game, text: str, speaker: str = "") -> list[Skill] | None:
    """The skills that `text` asks for; None if it takes a model; InputError if it is faulty."""
    require_fitting(text)
    if text.lstrip().startswith("!"):
        return [with_true_names(game, read_command(" ".join(text.split()), speaker))]
    return read_steps(bare(plain(text)), Said(game, speaker, text))


def require_fitting(text: str) -> None:
    if len(text) > MAX_GOAL_LENGTH:
        raise InputError(f"A goal may have at most {MAX_GOAL_LENGTH} characters.")
    if not text.strip():
        raise InputError('The goal is empty; try "gather 10 logs".')


def read_steps(sentence: str, said: Said, it: Antecedent | None = None) -> Steps | None:
    joined = sentence.replace("flint and steel", "flint_and_steel").replace(
        "hundred and", "hundred"
    )
    clauses = [bare(each) for each in _THEN.split(joined)[: MAX_STEPS + 1]]
    steps: Steps = []
    for typed, clause in zip(clauses, _completed(clauses, said), strict=True):
        more = _read_clause(clause, said)
        if more is None and it and _PRONOUN.search(clause):
            more = _read_clause(_PRONOUN.sub(" ".join(it), clause), said)
        if more is None:
            return None
        steps += more
        # After "get 3 logs and 2 dirt", nobody can tell which is meant.
        is_a_list = len(steps) > 1 and (clause != typed or type(steps[-1]) is type(steps[-2]))
        it = None if is_a_list else _antecedent(said.game, steps[-1], it)
    if len(steps) > MAX_STEPS:
        raise InputError(f"A goal may have at most {MAX_STEPS} steps.")
    return steps


def _read_clause(clause: str, said: Said) -> Steps | None:
    steps = _ORDERS.read_with_slips(clause, said)
    if steps is None and clause.startswith("go "):
        return _ORDERS.read_with_slips(clause.removeprefix("go "), said)
    return steps


def _completed(clauses: list[str], said: Said) -> list[str]:
    """In "put the dirt and the sand in the chest", both share the verb and the chest."""
    if len(clauses) == 1:
        return clauses
    has_no_verb = [bool(_THINGS.read(_TAIL.sub("", each), said)) for each in clauses]
    whole, lead = list(clauses), ""
    for at in reversed(range(len(whole) - 1)):
        tail = _TAIL.search(whole[at + 1])
        if tail and has_no_verb[at + 1] and not _TAIL.search(whole[at]):
            whole[at] += tail[0]
    for at, clause in enumerate(whole):
        if not has_no_verb[at]:
            lead = clause
        elif verb := _verb_of(lead, said):
            # In "make an iron pickaxe and sword", the sword is of iron too.
            metals = _MATERIAL.findall(lead) if _GEAR.fullmatch(clauses[at]) else []
            shared = (each for each in metals if item_called(said.game, each + clauses[at]))
            whole[at] = f"{verb} {next(shared, '')}{clause}"
    return whole


def _verb_of(clause: str, said: Said) -> str:
    words = clause.split()
    for at in range(1, min(len(words), _LONGEST_VERB + 1)):
        if _THINGS.read(_TAIL.sub("", " ".join(words[at:])), said):
            return " ".join(words[:at])
    return ""


def _antecedent(game: Game, step: Skill, earlier: Antecedent | None) -> Antecedent | None:
    if isinstance(step, Collect):
        blocks, drops = harvest_of(game, step.block)
        gained = drops - blocks
        name = min(gained) if len(gained) == 1 else step.block
    elif isinstance(step, Obtain | Withdraw):
        name = step.item
    else:
        return earlier if isinstance(step, Goto) else None
    return Antecedent(str(step.count or "the"), name)

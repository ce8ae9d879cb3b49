"""The items, blocks and mobs that words name, small slips included."""

import re
from collections.abc import Callable
from functools import cache
from itertools import islice, product

from cairn.chat.spelling import meant_by
from cairn.game.game import Game
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.materials import known_item

MONSTERS = "monsters"

_EVERYDAY = "wood logs tree cobble pick armour armor food steak monster workbench water lava"
_FIGURATIVE = ("air", "light", "fire")
_ANY_MONSTER = re.compile(
    r"(?:hostile )?(?:monster|mob)s?|hostiles|enem(?:y|ies)|bad guys?|baddies"
)
_MOST_SPELLINGS = 16

Lookup = Callable[[Game, str], str]
"""Gives the empty string for words that name nothing of its kind."""


def item_called(game: Game, words: str) -> str:
    return "" if words in _FIGURATIVE else known_item(game, words)


def material_called(game: Game, words: str) -> str:
    """An item, or a block that is none, such as water."""
    name = words.removeprefix("minecraft:").replace(" ", "_")
    is_a_block = name in game.blocks and name not in _FIGURATIVE
    return item_called(game, words) or name * is_a_block


def mob_called(game: Game, words: str) -> str:
    if _ANY_MONSTER.fullmatch(words):
        return MONSTERS
    name = words.replace(" ", "_")
    singulars = (
        name,
        *(re.sub(*rule, name) for rule in (("s$", ""), ("es$", ""), ("men$", "man"))),
    )
    living = ("hostile", "neutral", "passive")
    kinds = (each for each in singulars if each in game.entities)
    return next((kind for kind in kinds if game.entities[kind].category in living), "")


def anything_called(game: Game, words: str) -> str:
    return material_called(game, words) or mob_called(game, words)


@cache
def words_in_names(game: Game) -> frozenset[str]:
    names = (*game.items.names, *game.entities.names, *_EVERYDAY.split())
    words = {word for name in names for word in name.split("_")}
    return frozenset(
        words | {word + ("es" if word.endswith(("ch", "o")) else "s") for word in words}
    )


def respelt(game: Game, words: str, lookup: Lookup, *, counted: bool = False) -> str:
    """`words` as `lookup` knows them, or empty. A slip that could be two things is refused."""
    if lookup(game, words):
        return words
    known, parts = words_in_names(game), re.split("[ _]", words)
    expected = counted or any(part in known for part in parts)
    choices = [[it] if it in known else meant_by(it, known, expected=expected) for it in parts]
    spellings = map(" ".join, islice(product(*choices), _MOST_SPELLINGS))
    found = {name: each for each in spellings if (name := lookup(game, each))}
    if len(found) > 1:
        raise InputError(f"I do not know {words!r}; did you mean {' or '.join(sorted(found))}?")
    return next(iter(found.values()), "")

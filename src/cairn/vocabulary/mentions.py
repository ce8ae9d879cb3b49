"""The items that a sentence speaks of."""

import re

from cairn.game.game import Game
from cairn.vocabulary.materials import known_item

_LONGEST_NAME = 4


def items_named_in(game: Game, text: str) -> list[str]:
    """Items and groups, in their order. The longest name wins: an iron sword is not iron."""
    words = re.findall(r"[a-z]+", text.lower())
    found: dict[str, None] = {}
    while words:
        for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
            if name := known_item(game, "_".join(words[:length])):
                found[name] = None
                break
        del words[:length]
    return list(found)

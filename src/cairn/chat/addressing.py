"""Whom an owner means, where several bots of a team hear the same line."""

import re
from collections.abc import Sequence

from cairn.chat.understanding import understand
from cairn.game.game import Game
from cairn.vocabulary import intents
from cairn.vocabulary.codes import InputError

_CALLED = re.compile(r"(?:hey |hi |ok )?@?(\w+)\b.*?(?:, *@?(\w+)\W*)?", re.IGNORECASE | re.DOTALL)
_ALL = ("team", "everyone", "everybody", "bots")


def member_called(text: str, roster: Sequence[str]) -> str:
    """As in "Ada, stop", "Ada stop" or "stop, Ada". In lower case, and empty if there is none."""
    called = _CALLED.fullmatch(text.lower())
    names = [name.lower() for name in roster]
    return next((name for name in called.groups() if name in names), "") if called else ""


def without_the_call(text: str, roster: Sequence[str]) -> str:
    """Bots that are numbered also answer to their name without its number."""
    names = {*_ALL, *(name.rstrip("0123456789") or name for name in roster)}
    return re.sub(rf"(?i)^@?(?:{'|'.join(names)})[,:] *(?=\S)", "", text)


def hearers(text: str, game: Game, speaker: str) -> tuple[bool, bool]:
    """Whether a line to all is for each bot, and whether it is for their coordinator."""
    try:
        intent = understand(text, game, speaker)
    except InputError:
        return False, True
    match intent:
        case intents.Stop() | intents.Pause() | intents.GoOn():
            return True, True
        case None | intents.Do(urgent=False) | intents.AddGoal() | intents.EndGoal():
            return False, True
        case intents.Reply() | intents.Show(intents.Topic.GOALS | intents.Topic.HELP):
            return False, True
    return True, False

"""What an owner's message means, as far as that can be told without a model."""

import re

from cairn.chat.controls import read_control
from cairn.chat.grammar import read_goal
from cairn.game.game import Game
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.intents import Do, Intent, Stop
from cairn.vocabulary.plans import MAX_GOAL_LENGTH
from cairn.vocabulary.skills import Follow, Goto, Logout, Skill


def understand(text: str, game: Game, speaker: str, bot: str = "") -> Intent | None:
    """None if it takes a model; InputError if it is faulty. `bot` is the name it answers to."""
    if len(text) > MAX_GOAL_LENGTH:
        raise InputError(f"A message may have at most {MAX_GOAL_LENGTH} characters.")
    if text.lstrip().startswith("!") and (control := read_control(text)):
        return control
    match re.sub(r"\W+", " ", text.lower()).strip():
        case "stop":
            return Stop()
        case "come here" if speaker:
            return Do((Goto(to=speaker),), urgent=True)
        case "follow me" if speaker:
            return Do((Follow(player=speaker),), urgent=True)
    steps = read_goal(game, text, speaker)
    return Do(tuple(steps), _is_urgent(steps[0], speaker)) if steps else None


def _is_urgent(step: Skill, speaker: str) -> bool:
    if isinstance(step, Goto | Follow):
        return bool(speaker) and speaker == (step.to if isinstance(step, Goto) else step.player)
    return isinstance(step, Logout)

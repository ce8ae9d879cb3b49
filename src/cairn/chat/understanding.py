"""What an owner's message means, as far as that can be told without a model."""

import re

from cairn.chat.commands import split_command, unquoted
from cairn.chat.controls import read_control
from cairn.chat.grammar import read_goal, read_steps, require_fitting
from cairn.chat.patterns import Phrasebook, Steps
from cairn.chat.phrases.landmarks import LANDMARKS
from cairn.chat.phrases.moving import CALLS
from cairn.chat.phrases.steering import STEERING, STOPPING
from cairn.chat.phrases.talk import TALK
from cairn.chat.rules import read_rule
from cairn.chat.said import Said
from cairn.chat.wording import bare, plain
from cairn.game.game import Game
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.intents import AddRule, Do, Intent, Reply
from cairn.vocabulary.skills import Follow, Goto, Logout, Say, Skill

_STOPS = Phrasebook(STOPPING)
_CALLS = Phrasebook(CALLS)
_OTHERS = Phrasebook(STOPPING | STEERING | TALK | LANDMARKS)
_BREAK_OFF = re.compile(r"(?:stop|wait)(?: that| it)?(?:,? and|,? then|,) ")
_SAY = re.compile(
    r"""\bsay:? (?:["\u201c](.+)["\u201d]|(hi|hello|bye|goodbye))\W*$""", re.IGNORECASE
)


def understand(text: str, game: Game, speaker: str, bot: str = "") -> Intent | None:
    """None if it takes a model; InputError if it is faulty. `bot` is the name it answers to."""
    require_fitting(text)
    if bot:
        text = re.sub(rf"(?i)^\s*@?{re.escape(bot)}[,:]? +(?=!\w)", "", text)
    if text.lstrip().startswith("!"):
        return _read_command(text, game, speaker)
    said, whole = Said(game, speaker, text), plain(text)
    if bot and whole.lstrip("@") == plain(bot):
        return Reply("Yes? I am listening.")
    # The name may be a word of the order too, for a bot that is called Diamond; so may a courtesy.
    for sentence in dict.fromkeys((bare(whole, bot), bare(whole), whole)):
        if intent := _read_sentence(sentence, said):
            return intent
    return None


def _read_command(text: str, game: Game, speaker: str) -> Intent | None:
    name, arguments = split_command(text)
    if name != "addrule":
        return read_control(text) or _do(read_goal(game, text, speaker), speaker)
    words = unquoted(arguments)
    if rule := read_rule(bare(plain(words)), Said(game, speaker, words)):
        return AddRule(rule)
    raise InputError(
        'I cannot read that rule; try "come home at night" or "collect any diamond ore you see".'
    )


def _read_sentence(sentence: str, said: Said) -> Intent | None:
    if stop := _STOPS.read(sentence, said):
        return stop
    # A call goes before the work under way, so "stop and come here" needs no stop of its own.
    break_off = _BREAK_OFF.match(sentence)
    call = bare(sentence[break_off.end() :]) if break_off else sentence
    if steps := _CALLS.read(call, said):
        return _do(steps, said.speaker)
    if intent := _OTHERS.read(sentence, said):
        return intent
    if sentence.startswith("say") and (quoted := _SAY.search(said.text)):
        return Do((Say(text=quoted[1] or quoted[2]),))
    if rule := read_rule(sentence, said):
        return AddRule(rule)
    return _do(read_steps(sentence, said), said.speaker) or _OTHERS.read_with_slips(sentence, said)


def _do(steps: Steps | None, speaker: str) -> Intent | None:
    return Do(tuple(steps), _is_urgent(steps[0], speaker)) if steps else None


def _is_urgent(step: Skill, speaker: str) -> bool:
    if isinstance(step, Goto | Follow):
        return bool(speaker) and speaker == (step.to if isinstance(step, Goto) else step.player)
    return isinstance(step, Logout)

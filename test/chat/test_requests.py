"""200 varied requests, split at random before the phrases were written.

A label is what the request means: steps joined by `;`, each a skill and its first arguments, where
a word must be part of the argument and `*` is anything. Gathering and making are both `obtain`.
`~` marks what is no everyday order: it may be left to the model, answered in words, or read as
what follows the `~`, but never as anything else.
"""

from pathlib import Path

import pytest
from pydantic.alias_generators import to_snake

from cairn.chat.understanding import understand
from cairn.game.game import load_game
from cairn.vocabulary import intents
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.materials import parts_of

FOLDER = Path(__file__).parent / "requests"


def meaning(text):
    """As a list of steps, each a list of words; None if it is left to the model."""
    try:
        intent = understand(text, load_game("1.21.11"), "Alex", "Cairn")
    except InputError:
        return None
    match intent:
        case None:
            return None
        case intents.Do():
            return [words_of(part) for step in intent.steps for part in pieces_of(step)]
        case intents.Show():
            return [["show", intent.topic]]
        case intents.AddRule():
            return [["rule", intent.rule.when]]
        case intents.SetPlace():
            return [["set_place", intent.name]]
        case intents.Pause():
            # The labels have one word for both kinds of halt.
            return [["stop"]]
        case intents.AllowChest(allowed=False):
            return [["forbid_chest"]]
    return [[to_snake(type(intent).__name__)]]


def pieces_of(step):
    """A set of armour is one step, and is labelled piece by piece."""
    if step.name() != "obtain":
        return [step]
    return [step.model_copy(update={"item": part}) for part in parts_of(step.item)]


def words_of(step):
    name = "obtain" if step.name() == "collect" else step.name()
    return [
        name,
        *(str(value) for key, value in step if value is not None and (key, value) != ("to", "")),
    ]


def fits(label, steps):
    def word_fits(wanted, found):
        found = found.replace(" ", "_")
        exact = wanted.lstrip("-").isdigit()
        return wanted in ("*", found) or (not exact and wanted.lower() in found.lower())

    wanted = [step.split() for step in label.split(";")]
    return len(wanted) == len(steps) and all(
        words[0] == step[0] and all(map(word_fits, words, step))
        for words, step in zip(wanted, steps, strict=True)
    )


def marked(name):
    """How many everyday requests there are, those left to the model, and those misread."""
    everyday, unserved, misread = 0, [], []
    for line in (FOLDER / f"{name}.txt").read_text().splitlines()[1:]:
        text, label = line.split(" => ")
        steps, is_everyday = meaning(text), not label.startswith("~")
        everyday += is_everyday
        if steps is None:
            unserved += [text] * is_everyday
        elif is_everyday or steps[0][0] not in ("show", "reply"):
            misread += [(text, steps)] * (label == "~" or not fits(label.lstrip("~"), steps))
    return everyday, unserved, misread


@pytest.mark.parametrize("name", ["open", "set_aside"])
def test_everyday_requests_need_no_model_and_none_is_misread(name):
    everyday, unserved, misread = marked(name)
    print(f"{name}: {everyday - len(unserved)} of {everyday} served, {len(misread)} misread")
    assert misread == []
    assert len(unserved) <= 0.2 * everyday

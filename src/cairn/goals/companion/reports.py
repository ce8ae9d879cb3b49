"""Answers about the bot's state and memory, short enough for chat."""

from collections import Counter

from cairn.game.inventory import OWNED
from cairn.goals.companion.landmarks import spelt
from cairn.memory.memory import Memory
from cairn.vocabulary.calls import skill_named, usage
from cairn.vocabulary.intents import Show, Topic
from cairn.vocabulary.materials import members
from cairn.vocabulary.skills import SKILLS
from cairn.world.description import blocks_around, counted, is_night, listed
from cairn.world.view import View

_RADIUS = 16
_MOST = 10
_MOST_NOTES = 4
_HELP = (
    'Try "come here", "follow me", "stop", "gather 10 logs", "make a stone pickaxe" or '
    '"this is home". !stats, !inventory, !viewGoals and !viewRules tell you how I am doing. '
    "Say !help and one of these for more: "
)


def report(show: Show, view: View, memory: Memory) -> str:
    percept, body = view.percept, view.percept.body
    match show.topic:
        case Topic.STATS:
            return (
                f"Health {body.health:.0f}/20, food {body.food}/20. I am at {spelt(body.block)} in "
                f"the {percept.realm.dimension.removeprefix('the_')}, and it is "
                f"{'night' if is_night(view) else 'day'}."
            )
        case Topic.INVENTORY:
            carried = percept.inventory.totals(OWNED)
            if show.subject:
                total = sum(carried[item] for item in members(view.game, show.subject))
                return f"I have {total or 'no'} {show.subject}."
            return f"I have {listed(carried)}."
        case Topic.NEARBY_BLOCKS:
            return f"Around me: {listed(blocks_around(view, _RADIUS), _MOST)}."
        case Topic.ENTITIES:
            kinds = Counter(each.kind for each in percept.entities.within(_RADIUS, body.position))
            return f"Near me: {listed(kinds, _MOST)}."
        case Topic.PLACES:
            return _places(memory, percept.realm.dimension, show.subject)
        case Topic.CHESTS:
            return _chests(memory, percept.realm.dimension)
        case Topic.MEMORY:
            return _recollection(memory, percept.realm.dimension, show.subject)
    if show.subject:
        skill = skill_named(show.subject)
        return f"{usage(skill)}: {skill.__doc__}"
    return f"{_HELP}{', '.join(SKILLS)}."


def _places(memory: Memory, dimension: str, name: str = "") -> str:
    asked = memory.places.get(name)
    places = [
        f"{each.name} at {spelt(each.block)}"
        + f" in the {each.dimension.removeprefix('the_')}" * (each.dimension != dimension)
        for each in ([asked] if asked else memory.places.all())
    ]
    known = f"I know {_some(places)}." if places else 'I know no places; say "this is home".'
    areas = [] if asked else list(memory.places.areas(dimension))
    return f"{known} I protect {_some(areas)}." if areas else known


def _chests(memory: Memory, dimension: str) -> str:
    chests = [
        f"{spelt(chest.block)} "
        f"({'not opened yet' if chest.contents is None else listed(chest.available, 3)})"
        for chest in memory.chests.all(dimension)
        if chest.usable or chest.available
    ]
    return f"My chests: {_some(chests)}." if chests else 'I have no chest; say "use this chest".'


def _recollection(memory: Memory, dimension: str, words: str) -> str:
    if words and memory.places.get(words):
        return _places(memory, dimension, words)
    if words:
        notes = [note.text for note in memory.notes.recall(words, _MOST_NOTES)]
        return " | ".join(notes) or "I remember nothing about that."
    facts, episodes = memory.notes.latest("fact"), memory.notes.latest("episode")
    return (
        f"I remember {counted(len(facts), 'fact')}, {counted(len(memory.places.all()), 'place')} "
        f"and {counted(len(episodes), 'thing')} that happened. "
        + " | ".join((*facts[:_MOST_NOTES], *episodes[:1]))
    ).strip()


def _some(entries: list[str]) -> str:
    rest = len(entries) - _MOST
    return "; ".join(entries[:_MOST]) + f" and {rest} more" * (rest > 0)

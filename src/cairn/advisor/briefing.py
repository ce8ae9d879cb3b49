"""What the bot knows that bears on a request, section by section."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import zip_longest

from cairn.advisor.prompt import Section
from cairn.game.game import Game
from cairn.memory.memory import Memory
from cairn.memory.notes import Note
from cairn.vocabulary.materials import label, members
from cairn.vocabulary.mentions import items_named_in
from cairn.vocabulary.plans import PlanRequest
from cairn.world.description import listed

Recall = Callable[[str], list[Note]]

_MOST = 4
_PLANS_SEARCHED = 200
_EXAMPLES = {
    "I need something to fight with": '[{"skill":"obtain","item":"stone_sword"}]',
    "what is the weather like?": "[]",
}


def sections_for(game: Game, request: PlanRequest, memory: Memory, recall: Recall) -> list[Section]:
    said = [f"{line.speaker or 'You'}: {line.text}" for line in reversed(memory.talk.lines())]
    if said[:1] == [f"{request.speaker}: {request.goal}"]:
        del said[0]
    kinds = (
        (note.text for note in recall(request.goal)),
        _recipes(game, request.goal),
        _whereabouts(request, memory),
        _rest(request, memory),
    )
    remembered = [line for lines in zip_longest(*kinds) for line in lines if line]
    situation = re.split(r"(?<=\.) ", request.situation)
    if request.team:
        return [Section("team", situation, 0.7), Section("memory", remembered)]
    return [
        Section("snapshot", situation, 0.45),
        Section("conversation", said, 0.4, backwards=True),
        Section("memory", remembered, 0.8),
        Section("examples", _examples(request, memory)),
    ]


def _recipes(game: Game, text: str) -> Iterator[str]:
    for name in items_named_in(game, text)[:_MOST]:
        item = min(members(game, name), key=lambda each: (not each.startswith(("oak", "wh")), each))
        if recipes := game.recipes.making(item):
            recipe = min(recipes, key=lambda each: item in each.ingredients[0] or not each.width)
            cells = Counter(label(game, cell) for cell in recipe.ingredients if cell)
            yield f"Crafting {listed(cells)} gives {recipe.count} {item}."
        if raws := game.recipes.smelting_into(item):
            yield f"Smelting {min(raws, key=len)} gives {item}."


def _whereabouts(request: PlanRequest, memory: Memory) -> Iterator[str]:
    words = request.goal.casefold()
    places = sorted(memory.places.all(), key=lambda place: place.name not in words)
    for place in places[:_MOST]:
        yield "The place {!r} is at {} {} {}.".format(place.name, *place.block)
    if stock := memory.chests.stock(request.dimension):
        yield f"Your chests hold {listed(stock, 2 * _MOST)}."


def _rest(request: PlanRequest, memory: Memory) -> Iterator[str]:
    if summary := memory.talk.summary():
        yield f"Earlier: {summary}"
    if owners := [player.name for player in memory.talk.players() if player.owner]:
        yield f"Your owners: {', '.join(owners[:_MOST])}."
    where = request.dimension, request.position, _MOST
    for sighting in memory.sightings.nearest("danger", *where):
        yield "Danger ({}) near {} {} {}.".format(sighting.what, *sighting.block)
    for sighting in memory.sightings.nearest("ore", *where):
        yield "You found {} near {} {} {}.".format(sighting.what, *sighting.block)


def _examples(request: PlanRequest, memory: Memory) -> list[str]:
    """What has worked for requests like this one, and then what shows the form."""
    words = set(re.findall(r"\w{4,}", request.goal.casefold()))
    proven = sorted(
        (
            plan
            for plan in memory.plans.proven(_PLANS_SEARCHED)
            if words & set(plan.request.split())
        ),
        key=lambda plan: -len(words & set(plan.request.split())),
    )
    pairs = {plan.request: plan.steps for plan in proven[:2]} | _EXAMPLES
    return [f"{json.dumps(asked)} has the steps {steps}" for asked, steps in pairs.items()]

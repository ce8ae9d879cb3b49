"""What cannot be undone, the model may plan only if the owner's own words ask for it."""

import math
import re
from collections.abc import Sequence
from typing import NoReturn

from cairn.game.game import Game
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.mentions import items_named_in
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.plans import PlanRequest
from cairn.vocabulary.skills import (
    BuildFromSchematic,
    Consume,
    Discard,
    Follow,
    Give,
    Logout,
    Place,
    Skill,
    Withdraw,
)

_FURTHEST = 1000.0
_HAZARDS = re.compile(r"tnt|lava|fire|magma|end_crystal|respawn_anchor|pufferfish|poison|harming")


def vet(game: Game, request: PlanRequest, steps: Sequence[Skill]) -> None:
    for step in steps:
        if objection := _objection(game, request, step):
            refuse(objection)


def refuse(objection: str) -> NoReturn:
    raise Failure(Code.INVALID_PLAN, f"The model's plan was refused: {objection}.")


def _objection(game: Game, request: PlanRequest, step: Skill) -> str:
    words = set(re.findall(r"-?\w+", request.goal.lower()))
    named = {item for name in items_named_in(game, request.goal) for item in members(game, name)}
    known = {*map(str.lower, (request.speaker, *request.team)), *words}
    match step:
        case Logout():
            return "only an owner logs the bot out, with !logout"
        case BuildFromSchematic(clear=True):
            return "only an owner's command may clear away what people built"
        case BuildFromSchematic() if "/" in step.file and step.file not in request.goal:
            return "it may name only a file in the schematics folder"
        case Withdraw() if step.position:
            return "only an owner may say which chests the bot can take from"
        case Give() | Follow() if step.player.lower() not in known:
            return f"nobody asked it to {step.name()} {'to ' * isinstance(step, Give)}that player"
        case Discard() if step.item and not members(game, step.item) <= named:
            return f"nobody asked it to throw away {step.item}"
        case Place(item=item) | Consume(food=item) if _HAZARDS.search(item) and item not in named:
            return f"{item} is dangerous, and nobody asked for it"
    if step.position and math.dist(step.position, request.position) > _FURTHEST:
        x, y, z = step.position
        if not {str(x), str(z)} <= words:
            return f"{x} {y} {z} is over {_FURTHEST:g} blocks away, and nobody named it"
    return ""

"""Minded round every skill: the pickaxe, room in the inventory, blocks to build with."""

from collections.abc import Callable

from cairn.manoeuvres.pilot import Pilot, Ticks, adapted
from cairn.manoeuvres.scouting import Scout, footing_of
from cairn.navigation.deposits import Prospector, wild_blocks
from cairn.navigation.goals import Goal, Near, Reach
from cairn.skills.crowding import give_way
from cairn.skills.job import Job
from cairn.skills.rubbish import needed_lately, rubbish_slots, throw_away
from cairn.skills.wear import WearWatch, level_needed
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import harvest_of, members
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import (
    MAX_COUNT,
    Collect,
    Craft,
    DigDown,
    DigUp,
    Explore,
    Give,
    Goto,
    Skill,
    Smelt,
    Withdraw,
)
from cairn.world.command import Command, HandAction

_MOST_TIDYINGS = 6
"""With no progress in between."""
_PLENTY = 48
_NEARBY = 48.0


def with_upkeep(
    pilot: Pilot, skill: Skill, job: Job, begin: Callable[[], Ticks[str]]
) -> Ticks[str]:
    """Run a skill, and run it again from its checkpoint whenever room has been made for it."""
    tidyings, done = 0, 0
    while True:
        try:
            return (yield from _watching_wear(pilot, skill, begin()))
        except Failure as failure:
            if failure.code == Code.NO_PATH and (yield from _blocks_would_help(pilot, skill)):
                raise Failure(
                    Code.MISSING_ITEM, "the only way takes blocks to build with"
                ) from None
            tidyings, done = 1 + tidyings * (job.progress.done == done), job.progress.done
            if tidyings <= _MOST_TIDYINGS and failure.code == Code.CROWDED:
                yield from give_way(pilot)
                continue
            if failure.code != Code.INVENTORY_FULL or tidyings > _MOST_TIDYINGS:
                raise
            if not (slots := rubbish_slots(pilot.percept.inventory, _needed(pilot, skill))):
                raise Failure(
                    failure.code, "the inventory is full, and none of it is rubbish"
                ) from None
        finally:
            if isinstance(skill, Collect):
                drops = harvest_of(pilot.game, skill.block).drops
                needed_lately(pilot).update(dict.fromkeys(drops, job.state.target))
        yield from throw_away(pilot, slots)


def _needed(pilot: Pilot, skill: Skill) -> dict[str, int]:
    game, items = pilot.game, set[str]()
    match skill:
        case Collect():
            items.update(harvest_of(game, skill.block).drops)
        case Craft():
            made = members(game, skill.item)
            recipes = (recipe for item in made for recipe in game.recipes.making(item))
            items.update(made, *(cell for recipe in recipes for cell in recipe.ingredients))
        case Smelt():
            items.update((skill.item, skill.fuel), game.recipes.smelting_into(skill.item))
        case Withdraw() | Give():
            items.update(members(game, skill.item))
    return needed_lately(pilot) | dict.fromkeys(items, MAX_COUNT)


def _watching_wear(pilot: Pilot, skill: Skill, work: Ticks[str]) -> Ticks[str]:
    if not isinstance(skill, Collect | Goto | DigDown | DigUp | Explore):
        return (yield from work)
    level = level_needed(pilot.view, skill) or 0
    watch = WearWatch(pilot.view, level, open_ended=isinstance(skill, DigDown | Explore))

    def check(command: Command) -> Command:
        # A pickaxe that has lasted to the final block need not be replaced.
        if command.hands and command.hands.action == HandAction.DIG:
            watch.check()
        return command

    return (yield from adapted(work, check))


class _WellStocked(Scout):
    @property
    def stock(self) -> int:
        return _PLENTY


def _blocks_would_help(pilot: Pilot, skill: Skill) -> Ticks[bool]:
    """Searches again as if it had plenty, so that nobody digs for a hopeless journey."""
    goal, start = _goal_of(pilot, skill), footing_of(pilot)
    if goal is None or start is None or not pilot.config.navigation.build:
        return False
    if Scout(pilot, goal, ()).stock >= _PLENTY:
        return False
    scout = _WellStocked(pilot, goal, ())
    try:
        route = yield from scout.route_from(start)
    finally:
        scout.cancel()
    return route.target is not None and any(step.places for step in route.steps)


def _goal_of(pilot: Pilot, skill: Skill) -> Goal | None:
    if isinstance(skill, Goto) and skill.position:
        return Near(skill.position, skill.within)
    if not isinstance(skill, Collect):
        return None
    blocks = wild_blocks(pilot.game, skill.block)
    prospector = Prospector(pilot.view, pilot.config)
    near = prospector.nearest(pilot.map, blocks, pilot.percept.body.eye, 8, _NEARBY)
    return Reach(near) if near else None

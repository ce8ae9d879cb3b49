"""Where there are monsters, a bill that makes a pickaxe also makes something to fight with."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from cairn.config.root import Config
from cairn.goals.bill import Want
from cairn.goals.tasks import Task
from cairn.goals.trips import Trip
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure
from cairn.world.view import View

_GEAR = (("stone_pickaxe", "stone_sword", "swords"), ("iron_pickaxe", "shield", "shield"))
"""With which pickaxe it makes what, unless it has what."""


def with_gear(
    view: View, config: Config, plan: Callable[[Sequence[Want]], list[Task]]
) -> list[Task]:
    """`plan` is given what to make besides. Gear is never worth a trip of its own."""
    tasks, companion = plan(()), config.companion
    armed = companion.upkeep and companion.carry_weapon
    if not armed or view.percept.realm.difficulty == "peaceful":
        return tasks
    gear = [
        Want(frozenset((item,)), 1)
        for pickaxe, item, kind in _GEAR
        if any(task.item == pickaxe for task in tasks)
        and not any(task.item in members(view.game, kind) for task in tasks)
        and not count_of(view, members(view.game, kind))
    ]
    with suppress(Failure):
        if gear and _fetched(geared := plan(gear)) <= _fetched(tasks):
            return geared
    return tasks


def _fetched(tasks: list[Task]) -> set[str]:
    return {task.item for task in tasks if isinstance(task.source, Trip)}

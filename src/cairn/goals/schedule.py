"""Puts a bill's tasks in a quick order, and turns them into skills."""

from collections import Counter
from dataclasses import replace

from cairn.goals.sources import Smelting, equipment_of
from cairn.goals.survey import Survey
from cairn.goals.tasks import Task
from cairn.goals.trips import Digging, MobTrip, Trip
from cairn.skills.stations import TABLE
from cairn.vocabulary.skills import MAX_COUNT, Craft, Skill, Smelt
from cairn.world.view import View

_A_FEW_STEPS_TICKS = 25.0


def in_order(tasks: list[Task], carried: Counter[str]) -> list[Task]:
    return _unloading_last(_hunting_first(_like_with_like(tasks, carried), carried), carried)


def _like_with_like(tasks: list[Task], carried: Counter[str]) -> list[Task]:
    """One trip for all the wood, and one crafting for all the planks."""
    first = 0
    while first < len(tasks):
        source = tasks[first].source
        for later in range(first + 1, len(tasks)):
            if tasks[later].source == source and not isinstance(source, Smelting):
                joined = _joined(tasks, first, later)
                if _is_workable(joined, carried) and not _gains_by_waiting(tasks, first, later):
                    tasks = joined
                    break
        else:
            first += 1
    return tasks


def _hunting_first(tasks: list[Task], carried: Counter[str]) -> list[Task]:
    """Before a furnace is lit, which it would have to walk back to."""
    lit = next((index for index, task in enumerate(tasks) if task.loads), len(tasks))
    hunts = [
        task for task in tasks[lit:] if isinstance(task.source, MobTrip) and not task.source.tools
    ]
    moved = [*tasks[:lit], *hunts, *(task for task in tasks[lit:] if task not in hunts)]
    return moved if _is_workable(moved, carried) else tasks


def _unloading_last(tasks: list[Task], carried: Counter[str]) -> list[Task]:
    """Whatever does not need their products is done while the furnaces burn."""
    for index in reversed(range(len(tasks))):
        while tasks[index].unloads and index + 1 < len(tasks) and not tasks[index + 1].loads:
            swapped = [*tasks[:index], tasks[index + 1], tasks[index], *tasks[index + 2 :]]
            if not _is_workable(swapped, carried):
                break
            tasks, index = swapped, index + 1
    return tasks


def _joined(tasks: list[Task], first: int, later: int) -> list[Task]:
    one, other = tasks[first], tasks[later]
    both = replace(one, count=one.count + other.count, used=one.used + other.used)
    return [*tasks[:first], both, *tasks[first + 1 : later], *tasks[later + 1 :]]


def _is_workable(tasks: list[Task], carried: Counter[str]) -> bool:
    stock = carried.copy()
    for task in tasks:
        if not task.used <= stock or not all(
            any(map(stock.get, it)) for it in equipment_of(task.source)
        ):
            return False
        stock -= task.used
        stock[task.item] += 0 if task.loads else task.count
    return True


def _gains_by_waiting(tasks: list[Task], first: int, later: int) -> bool:
    """In between, a better tool for it is made or a furnace starts to burn."""
    source, between = tasks[first].source, tasks[first:later]
    return (
        isinstance(source, Digging)
        and bool(source.tools)
        and any(task.item in source.tools or task.loads for task in between)
    )


def skills_for(view: View, survey: Survey, tasks: list[Task]) -> list[Skill]:
    return [_skill(view, survey, task, tasks[index + 1 :]) for index, task in enumerate(tasks)]


def _skill(view: View, survey: Survey, task: Task, rest: list[Task]) -> Skill:
    count = min(task.count, MAX_COUNT)
    if isinstance(task.source, Trip):
        return task.source.step(view, survey, count)
    if task.loads:
        return Smelt(item=task.raw, count=count, fuel=task.fuel, furnaces=1, wait=False)
    if task.unloads:
        return Smelt(item=task.raw, count=count)
    pack_up = task.needs_table and _table_moves_on(view, survey, rest)
    return Craft(item=task.item, count=count, pack_up=pack_up)


def _table_moves_on(view: View, survey: Survey, rest: list[Task]) -> bool:
    """The table is next needed after a trip, and no other is made for that."""
    travelled = False
    for task in rest:
        if task.item == TABLE:
            return False
        if task.needs_table:
            return travelled
        if isinstance(task.source, Trip):
            travelled = travelled or task.source.ticks_away(view, survey) > _A_FEW_STEPS_TICKS
    return False

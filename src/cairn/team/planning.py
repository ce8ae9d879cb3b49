"""From a goal's steps, or from the model's tasks, to the jobs of a graph."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from cairn.game.game import Game
from cairn.game.geometry import block_of
from cairn.team.decomposing.contract import milestone
from cairn.team.tasks import Task
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.materials import with_true_names
from cairn.vocabulary.missions import Status
from cairn.vocabulary.plans import PlannedTask, PlanReply
from cairn.vocabulary.skills import BuildFromSchematic, Obtain, Skill

_ITEMS_NAMED = 16


def jobs_of_steps(steps: Sequence[Skill], first: int = 1) -> list[Task]:
    """One after another, numbered from `first`."""
    return [
        milestone(str(number), calls, [str(number - 1)] * (number > first))
        for number, calls in enumerate(_runs(steps), first)
    ]


def jobs_of_reply(game: Game, reply: PlanReply, bots: Sequence[str], first: int) -> list[Task]:
    """The planner is not trusted: its plan is held to the vocabulary again."""
    if not reply.tasks:
        return jobs_of_steps(_admitted(game, reply.steps), first)
    runs = [list(_runs(_admitted(game, task.steps))) for task in reply.tasks]
    ends, number = [], first - 1
    for each in runs:
        ends.append(number := number + len(each))
    jobs = []
    for task, calls, end in zip(reply.tasks, runs, ends, strict=True):
        _check(task, bots, len(ends))
        after, follows = [str(ends[index]) for index in task.after], ""
        for number, run in enumerate(calls, end - len(calls) + 1):
            is_for_all = isinstance(run[0], BuildFromSchematic) and not task.bot
            crew = 0 if is_for_all else task.bots
            jobs.append(
                milestone(str(number), run, after, bot=task.bot, crew=crew, follows=follows)
            )
            after, follows = [str(number)], str(number)
    return jobs


def situation(bots: Mapping[str, Status]) -> str:
    """For the model."""
    return "\n".join(
        "{} is at {} {} {}, ".format(name, *block_of(status.position))
        + f"with health {status.health:.0f} and food {status.food}, and carries {_load(status)}."
        for name, status in bots.items()
    )


def _load(status: Status) -> str:
    most = status.inventory.most_common(_ITEMS_NAMED)
    return ", ".join(f"{count} {item}" for item, count in most) or "nothing"


def _admitted(game: Game, calls: Sequence[SkillCall]) -> list[Skill]:
    return [with_true_names(game, call.validated()) for call in calls]


def _check(task: PlannedTask, bots: Sequence[str], tasks: int) -> None:
    if not task.steps or not all(0 <= index < tasks for index in task.after):
        raise InputError(f"The task {task.title!r} has no steps, or comes after an unknown one.")
    if (task.bot and (task.bot not in bots or task.bots > 1)) or not 1 <= task.bots <= len(bots):
        raise InputError(f"The task {task.title!r} needs bots that the team does not have.")


def _runs(steps: Sequence[Skill]) -> Iterator[list[Skill]]:
    """Things to obtain are planned together, since they share materials and trips."""
    for are_things, group in groupby(steps, lambda step: isinstance(step, Obtain)):
        run = list(group)
        yield from [run] if are_things else ([step] for step in run)

"""One design for several bots: a survey, a region for each in bands of layers, and a last check.

Regions run from the ground to the roof, so that a bot seldom has to wait for another.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cairn.chat.commands import read_command
from cairn.schematics.blueprint import Blueprint, draw_up
from cairn.schematics.library import WOODS, find_design
from cairn.schematics.parts import Share, bands
from cairn.team.decomposing import errands
from cairn.team.decomposing.contract import Job, Team
from cairn.team.decomposing.handing import pool
from cairn.team.decomposing.provisioning import deal_out
from cairn.team.decomposing.setbacks import MISHAPS, give_up_if_hopeless
from cairn.team.tasks import Part, Task, TaskState
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import MOST_PARTS, BuildFromSchematic

_FEWEST_BLOCKS = 16
"""Worth a bot of their own."""
_BLOCKS_A_TASK = 100
_SECONDS_A_BLOCK = 0.6
_MOST_STARTS = 4
"""For one region."""
_SPARE_CHECKS = 4
"""Besides one for each bot."""
_SURVEY, _CHECK = "survey", "check"
_TIMBER = [f"{wood}_{kind}" for wood in WOODS for kind in ("log", "planks")]


def build(job: Job, team: Team) -> Sequence[Task]:
    call = job.call
    assert isinstance(call, BuildFromSchematic)
    if call.part or call.layers or call.survey or not team.able(BuildFromSchematic):
        return errands.for_one(job, team)
    surveys = [task for task in _of(job, _SURVEY) if task.state == TaskState.DONE]
    if not surveys:
        return [] if job.open else [_survey(job, team, call)]
    step = read_command(job.results[surveys[0].id][0].settled)
    assert isinstance(step, BuildFromSchematic)
    if "regions" not in job.notes and (tasks := _divide(job, team, step)):
        return tasks
    if neglected := [n for n in range(1, int(job.notes["regions"]) + 1) if _is_neglected(job, n)]:
        blueprint = _blueprint(team, step)
        return [task for n in neglected for task in _region(job, blueprint, step, n).values()]
    return [] if job.open else _finish(job, team, step, gather=call.gather)


def _survey(job: Job, team: Team, call: BuildFromSchematic) -> Task:
    """By the bot with the most wood, if any has some, since that decides which is used."""
    give_up_if_hopeless(job)
    design, able = find_design(team.config.building, call.file), team.able(BuildFromSchematic)
    richest = [name for name, _ in team.held(_TIMBER).most_common() if name in able][:1]
    part = Part(f"!{call.model_copy(update={'survey': True})}", tuple(richest or able))
    return _task(job, _SURVEY, f"choose a site for {design.name}", part)


def _divide(job: Job, team: Team, step: BuildFromSchematic) -> list[Task]:
    blueprint, bots = _blueprint(team, step), team.able(BuildFromSchematic)
    count = min(len(bots), MOST_PARTS, int(blueprint.solid.sum()) // _FEWEST_BLOCKS)
    job.notes["regions"] = count = count if count > 1 else 0
    if not count:
        return []
    shares = [Share(blueprint, which, count) for which in range(1, count + 1)]
    # The survey has said whether the chests hold everything.
    bills = [share.blueprint.bill() if step.gather else Counter() for share in shares]
    deal = deal_out(job, team, bots, bills)
    job.notes["gather"] = int(step.gather and not deal.is_enough)
    plans = {
        share: _region(job, blueprint, step, share.which, bot, deal.after.get(bot, ()))
        for share, bot in zip(shares, deal.takers, strict=True)
    }
    for share, plan in plans.items():
        # A region that does not reach down to the ground has only its neighbours to start from.
        band = min(plan, default=0)
        bearers = (other for other in plans if band and share.touches(other))
        earlier = [plans[other][band - 1].id for other in bearers if band - 1 in plans[other]]
        if earlier:
            plan[band] = replace(plan[band], after=(*plan[band].after, *earlier))
    return [*deal.tasks, *(task for plan in plans.values() for task in plan.values())]


def _region(
    job: Job,
    blueprint: Blueprint,
    step: BuildFromSchematic,
    which: int,
    bot: str = "",
    after: tuple[str, ...] = (),
) -> dict[int, Task]:
    """The bands that are left, by number. One bot keeps to them, with its towers and its load."""
    count, stage = int(job.notes["regions"]), f"region {which}"
    job.notes[stage] = int(job.notes.get(stage, 0)) + 1
    region = Share(blueprint, which, count)
    in_layers = region.blueprint.solid.sum(axis=(0, 2))
    tops = bands(blueprint, round(int(blueprint.solid.sum()) / count / _BLOCKS_A_TASK))
    done = (int(task.notes["top"]) for task in _of(job, stage) if task.state == TaskState.DONE)
    tasks: dict[int, Task] = {}
    bottom, previous = max(done, default=0), ""
    for band, top in enumerate(tops):
        if not (blocks := int(in_layers[bottom:top].sum())):
            continue
        layers = top if in_layers[top:].any() else 0
        choices = {
            "part": f"{which}/{count}",
            "layers": layers,
            "gather": bool(job.notes["gather"]),
        }
        goal = f"!{step.model_copy(update=choices)}"
        if previous:
            part = Part(goal, same_as=previous)
        else:
            part = Part(goal, (bot,) if bot else (), wants=region.blueprint.bill())
        title = f"build layers {bottom + 1} to {top} of part {which}/{count}"
        task = _task(job, stage, title, replace(part, place=region.middle), top=top, layers=layers)
        tasks[band] = replace(task, after=after, estimate=_SECONDS_A_BLOCK * blocks)
        bottom, previous, after = top, task.id, ()
    if not tasks:
        job.notes[stage] = _MOST_STARTS
    return tasks


def _is_neglected(job: Job, which: int) -> bool:
    """Its bot has died or gone. What a bot could not build is left for the last check."""
    stage = f"region {which}"
    for task in _of(job, stage):
        is_finished = task.state == TaskState.DONE and not int(task.notes["layers"])
        is_given_up = task.state == TaskState.FAILED and task.code not in MISHAPS
        if is_finished or is_given_up or task in job.open:
            return False
    return int(job.notes[stage]) < _MOST_STARTS


def _finish(job: Job, team: Team, step: BuildFromSchematic, *, gather: bool) -> list[Task]:
    """One bot goes over the whole: first with what is at hand, then with all that can be had."""
    checks, bots = _of(job, _CHECK), team.able(BuildFromSchematic)
    last = checks[-1] if checks else None
    if last and last.state == TaskState.DONE:
        return []
    job.notes[_CHECK] = tries = int(job.notes.get(_CHECK, 0)) + 1
    bill = _blueprint(team, step).bill()
    held = team.held(bill)
    bot, gathering, supplies = max(bots, key=held.__getitem__), False, list[Task]()
    if last and tries > len(bots) + _SPARE_CHECKS:
        raise Failure(last.code, last.reason)
    if last and last.code == Code.MISSING_ITEM:
        gathering, supplies = gather, pool(job, team, bot, bill) if tries <= _SPARE_CHECKS else []
        if not supplies and int(last.notes["gather"]) == gather:
            raise Failure(last.code, last.reason)
    elif last and last.code not in MISHAPS:
        # An idle bot may stand in the way, or on scaffolding. It leaves once it has had its turn.
        if not (
            untried := [name for name in bots if all(name not in it.failed_by for it in checks)]
        ):
            raise Failure(last.code, last.reason)
        bot = untried[0]
    part = Part(f"!{step.model_copy(update={'gather': gathering})}", (bot,))
    task = _task(job, _CHECK, f"check and finish {step.file}", part, gather=int(gathering))
    return [*supplies, replace(task, after=tuple(each.id for each in supplies))]


def _blueprint(team: Team, step: BuildFromSchematic) -> Blueprint:
    design = find_design(team.config.building, step.file)
    assert step.position is not None
    return draw_up(team.game, design.schematic, step.rotation, design.wood).at(step.position)


def _task(job: Job, stage: str, title: str, part: Part, **notes: int) -> Task:
    """It is tried once, for what comes next depends on how it failed."""
    details = {"stage": stage} | {key: str(value) for key, value in notes.items()}
    return Task(job.new_id(), title, (part,), max_attempts=1, origin="building", notes=details)


def _of(job: Job, stage: str) -> list[Task]:
    return [task for task in job.tasks if task.notes.get("stage") == stage]

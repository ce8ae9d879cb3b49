"""Skills that need no bill: for every bot, for any one, or a share for each."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from cairn.goals.bill import Want
from cairn.skills.husbandry.animals import FOODS
from cairn.team.decomposing.contract import Job, Team
from cairn.team.decomposing.handing import pool, spare_in_all
from cairn.team.decomposing.hearsay import bill_for
from cairn.team.decomposing.setbacks import MISHAPS, give_up_if_hopeless
from cairn.team.decomposing.sharing import evenly
from cairn.team.decomposing.supplies import choose_maker, supplies_for
from cairn.team.tasks import Part, Task, TaskState
from cairn.vocabulary import skills
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Skill

_ORIGIN = "errands"
_SECONDS = 20.0
_FOR_ANOTHER = (*MISHAPS, Code.NOT_FOUND, Code.NO_PATH)
"""A share that ends so goes to the other bots."""


def for_everyone(job: Job, team: Team) -> list[Task]:
    """Each has to get there, or whatever it is."""
    if not job.tasks:
        return [_task(job, job.call, [name], attempts=2) for name in _able(job, team)]
    if not job.open:
        _raise_first(each for each in job.tasks if each.parts[0].bots[0] in team.bots)
    return []


def for_whoever_can(job: Job, team: Team) -> list[Task]:
    """All try, as at a harvest. It is done if there was something to do for any."""
    if not job.tasks:
        item = getattr(job.call, "item", "")
        holders = list(team.held(members(team.game, item))) if item else []
        return [_task(job, job.call, [name]) for name in holders or _able(job, team)]
    if not (job.open or job.having(TaskState.DONE)):
        _raise_first(job.tasks)
    return []


def for_a_crew(job: Job, team: Team) -> list[Task]:
    """Several bots at once, each in full."""
    if not job.tasks:
        crew = [(name,) for name in job.bots] + [()] * (job.crew - len(job.bots))
        parts = tuple(Part(f"!{job.call}", bots) for bots in crew)
        task = Task(job.new_id(), str(job.call), parts, estimate=_SECONDS, origin=_ORIGIN)
        return [replace(task, max_attempts=team.config.team.attempts)]
    if not job.open:
        _raise_first(job.tasks)
    return []


def for_one(job: Job, team: Team) -> list[Task]:
    """Any bot will do, once it has been handed what the skill takes."""
    own = [task for task in job.tasks if task.origin == _ORIGIN]
    if job.open or any(task.state == TaskState.DONE for task in own):
        return []
    _raise_first(task for task in own if task.code not in MISHAPS)
    give_up_if_hopeless(job)
    supplies = _supplies(job.call, team, spare_in_all(job, team))
    if not supplies:
        bots = [name for name in job.bots if name in team.bots]
        return [_task(job, job.call, bots, attempts=1 if bots else team.config.team.attempts)]
    doer = choose_maker(job, team, _able(job, team), supplies)
    handing = pool(job, team, doer, supplies)
    return [*handing, _task(job, job.call, [doer], handing[-1:], supplies)]


def in_shares(job: Job, team: Team) -> list[Task]:
    """A count is divided: evenly, or by what the bots carry. What fails is shared out again."""
    call = job.call
    done = sum(int(task.notes["share"]) for task in job.having(TaskState.DONE))
    left = int(getattr(call, "count", 0)) - done
    if job.open or left <= 0:
        job.summary = "; ".join(f"{it.crew[0]} {it.reason}" for it in job.having(TaskState.DONE))
        return []
    give_up_if_hopeless(job)
    failed = {bot for task in job.tasks for bot in task.failed_by}
    able = [name for name in _able(job, team) if name not in failed]
    if not able or any(task.code not in _FOR_ANOTHER for task in job.having(TaskState.FAILED)):
        _raise_first(job.tasks)
    shares = _by_holdings(team, able, getattr(call, "item", ""), left)
    return [
        _task(job, call.model_copy(update={"count": share}), [name], notes={"share": share})
        for name, share in (shares or evenly(able, left)).items()
    ]


def to_a_teammate(job: Job, team: Team) -> list[Task]:
    """`give` ends when the bot has so many in all, or all that the team has."""
    call = job.call
    assert isinstance(call, skills.Give)
    receiver = next(name for name in team.config.team.roster if name.lower() == call.player.lower())
    items = members(team.game, call.item)
    held = team.held(items)
    count = call.count or max(1, held.total())
    if job.open or held[receiver] >= count:
        job.summary = f"{receiver} has {held[receiver]} {call.item}"
        return []
    give_up_if_hopeless(job)
    if receiver not in team.bots:
        raise Failure(Code.NO_PLAYER, f"{receiver} is not there")
    stock = spare_in_all(job, team)
    handing = pool(job, team, receiver, supplies_for(stock, [Want(items, count)], []))
    if held.total() < count or not handing:
        raise Failure(Code.MISSING_ITEM, f"the team has only {held.total()} {call.item} to give")
    return handing


def _able(job: Job, team: Team) -> list[str]:
    if able := team.able(type(job.call)):
        return able
    raise Failure(Code.NOT_ALLOWED, f"{job.call.name()} is not allowed here")


def _task(
    job: Job,
    call: Skill,
    bots: Sequence[str],
    after: Sequence[Task] = (),
    wants: Mapping[str, int] | None = None,
    attempts: int = 1,
    notes: Mapping[str, int] | None = None,
) -> Task:
    return Task(
        job.new_id(),
        str(call),
        (Part(f"!{call}", tuple(bots), wants=dict(wants or {}), place=call.position),),
        tuple(task.id for task in after),
        _SECONDS,
        max_attempts=attempts,
        origin=_ORIGIN,
        notes=notes or {},
    )


def _raise_first(tasks: Iterable[Task]) -> None:
    for task in tasks:
        if task.state == TaskState.FAILED:
            raise Failure(
                task.code, "".join(f"{bot}: " for bot in task.failed_by[-1:]) + task.reason
            )


def _by_holdings(team: Team, bots: Sequence[str], name: str, count: int) -> Counter[str]:
    """Whoever has most answers for any shortfall. Empty if the skill takes no item."""
    if not name:
        return Counter()
    held, shares = team.held(members(team.game, name)), Counter[str]()
    order = sorted(bots, key=lambda bot: -held[bot])
    for bot in order:
        shares[bot] = min(held[bot], count - shares.total())
    shares[order[0]] += count - shares.total()
    return +shares


def _supplies(call: Skill, team: Team, stock: Counter[str]) -> Counter[str]:
    """What the team has of what the skill uses."""
    game = team.game
    match call:
        case skills.Craft() | skills.Smelt():
            return _ingredients(call, team, stock)
        case skills.Place() | skills.Equip():
            want = Want(members(game, call.item), 1)
        case skills.Give() | skills.Deposit() if call.item and call.count:
            want = Want(members(game, call.item), call.count)
        case skills.Farm(task="milk"):
            want = Want(frozenset(["bucket"]), call.count or skills.MAX_COUNT)
        case skills.Farm(task="shear"):
            want = Want(frozenset(["shears"]), 1)
        case skills.Farm() if call.target in FOODS:
            want = Want(frozenset(FOODS[call.target]), call.count or skills.MAX_COUNT)
        case _:
            return Counter()
    return supplies_for(stock, [want], [])


def _ingredients(
    call: skills.Craft | skills.Smelt, team: Team, stock: Counter[str]
) -> Counter[str]:
    game, items, count = team.game, members(team.game, call.item), call.count
    if isinstance(call, skills.Smelt):
        carried = sum(stock[item] for item in items if game.recipes.smelted(item))
        if carried:
            items = frozenset(filter(None, map(game.recipes.smelted, items & stock.keys())))
        raws = frozenset().union(*map(game.recipes.smelting_into, items))
        count = count or sum(stock[item] for item in raws)
    stock = Counter({item: n for item, n in stock.items() if item not in items})
    with suppress(Failure):
        return supplies_for(stock, [], bill_for(team, stock, [Want(items, count)]))
    return Counter()

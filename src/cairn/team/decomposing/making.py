"""Items to obtain: the bots gather side by side, pool what is needed, and one of them makes it.

The coordinator has no map, so it decides only who brings what. How to get it is left to each
bot's own `obtain`. Every look plans afresh from what the bots really carry.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from cairn.goals.bill import Want
from cairn.goals.sources import skill_of
from cairn.goals.tasks import Task as Entry
from cairn.goals.trips import Trip
from cairn.skills.stations import TABLE
from cairn.team.decomposing.contract import Job, Team
from cairn.team.decomposing.handing import pool, spare_in_all
from cairn.team.decomposing.hearsay import bill_for, seconds_for
from cairn.team.decomposing.setbacks import give_up_if_hopeless
from cairn.team.decomposing.sharing import left_to_another, shared_out
from cairn.team.decomposing.supplies import anything_useful, choose_maker, supplies_for
from cairn.team.tasks import Part, Task, TaskState
from cairn.vocabulary.materials import members, parts_of
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import MAX_COUNT, Obtain

_DEEPEST = 3


def make(job: Job, team: Team) -> list[Task]:
    if job.open:
        return []
    targets = _targets(job, team)
    wants = _wants(team, targets)
    if _is_met(job, team, wants):
        obtained = (f"{call.count} {call.item}" for call in job.calls if isinstance(call, Obtain))
        job.summary = f"obtained {', '.join(obtained)}"
        return []
    give_up_if_hopeless(job)
    stock = spare_in_all(job, team)
    try:
        bill = bill_for(team, stock, wants)
    except Failure:
        # A bot may know of a chest, a table or a furnace that the coordinator does not.
        bill = []
    if bill and len(team.bots) > 1 and (shared := shared_out(job, team, targets, stock, bill)):
        return shared
    has_failed = any(task.origin == "making" for task in job.having(TaskState.FAILED))
    supplies = supplies_for(stock, wants, bill)
    if has_failed or not (bill or _are_among(stock, wants)):
        supplies |= anything_useful(team, stock, wants)
    return _made_by_one(job, team, targets, supplies, bill)


def can_be_made(job: Job, team: Team) -> bool:
    """Out of what the bots carry, with no trip but for a table."""
    if not isinstance(job.call, Obtain):
        return False
    stock = Counter([TABLE]) + spare_in_all(job, team)
    with suppress(Failure):
        bill = bill_for(team, stock, _wants(team, _targets(job, team)))
        return not any(isinstance(entry.source, Trip) for entry in bill)
    return False


def _wants(team: Team, targets: dict[str, int]) -> list[Want]:
    return [Want(members(team.game, name), count) for name, count in targets.items()]


def _targets(job: Job, team: Team) -> dict[str, int]:
    """How many of each item or group to end with, fixed at the first look."""
    targets: dict[str, int] = {}
    for call in job.calls:
        assert isinstance(call, Obtain)
        for name in parts_of(call.item):
            have = targets.get(name) or _count(job, team, members(team.game, name))
            targets[name] = max(targets.get(name, 0), call.count + have * call.more)
    return {name: int(job.notes.setdefault(name, count)) for name, count in targets.items()}


def _count(job: Job, team: Team, items: frozenset[str]) -> int:
    held = team.held(items)
    return sum(held[name] for name in job.bots) if job.bots else held.total()


def _is_met(job: Job, team: Team, wants: Sequence[Want]) -> bool:
    """Several things are to end with one bot. Of one thing, the team's total counts."""
    if len(wants) == 1:
        return _count(job, team, wants[0].items) >= wants[0].target
    held = [(team.held(want.items), want.target) for want in wants]
    return any(all(each[bot] >= target for each, target in held) for bot in job.bots or team.bots)


def _are_among(stock: Counter[str], wants: Sequence[Want]) -> bool:
    return all(sum(stock[item] for item in want.items) >= want.target for want in wants)


def _made_by_one(
    job: Job, team: Team, targets: dict[str, int], supplies: Counter[str], bill: Sequence[Entry]
) -> list[Task]:
    skills = [skill_of(entry.source) for entry in bill]
    maker = choose_maker(job, team, team.able(*skills) or team.able(*skills[-1:]), supplies)
    lacking = [entry for entry in bill if maker not in team.able(skill_of(entry.source))]
    if lacking and job.id.count(".") < _DEEPEST:
        return [left_to_another(job, team, lacking[0], bill)]
    tasks = pool(job, team, maker, supplies)
    seconds = sum(map(seconds_for, bill)) / len(targets)
    # With nothing to hand over, the scheduler knows better which bot is free.
    is_open_to_all = not (supplies or job.bots or job.tasks) and len(targets) == 1
    bots = tuple(team.able(*skills)) if is_open_to_all else (maker,)
    for name, count in targets.items():
        call = Obtain(item=name, count=min(count, MAX_COUNT))
        tasks.append(
            Task(
                job.new_id(),
                str(call),
                (Part(f"!{call}", bots, wants=dict(supplies)),),
                tuple(task.id for task in tasks[-1:]),
                seconds,
                priority=int(len(bots) == 1),
                max_attempts=1,
                origin="making",
            )
        )
    return tasks

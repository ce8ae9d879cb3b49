"""Items to obtain: the bots gather side by side, pool what is needed, and one of them makes it.

The coordinator has no map, so it decides only who brings what. How to get it is left to each
bot's own `obtain`. Every look plans afresh from what the bots really carry.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.game.recipes import Recipe
from cairn.goals.bill import Want
from cairn.goals.sources import ancestry, equipment_of, inputs_of, skill_of
from cairn.goals.tasks import Task as Entry
from cairn.goals.trips import Digging, Trip
from cairn.skills.furnaces import FURNACE
from cairn.skills.stations import TABLE
from cairn.team.decomposing.contract import Job, Team, milestone
from cairn.team.decomposing.handing import pool, spare
from cairn.team.decomposing.hearsay import bill_for
from cairn.team.decomposing.setbacks import give_up_if_hopeless
from cairn.team.tasks import Part, Task, TaskState
from cairn.vocabulary.materials import members, parts_of
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import MAX_COUNT, Obtain

_WORTH_SHARING_TICKS = 500
"""Of digging. With less, the bots would spend longer on tools and on meeting than they save."""
_ENTRY_SECONDS = 3.0
_DEEPEST = 3


def make(job: Job, team: Team) -> list[Task]:
    if job.open:
        return []
    targets = _targets(job, team)
    wants = [Want(members(team.game, name), count) for name, count in targets.items()]
    if _is_met(job, team, wants):
        obtained = (f"{call.count} {call.item}" for call in job.calls if isinstance(call, Obtain))
        job.summary = f"obtained {', '.join(obtained)}"
        return []
    give_up_if_hopeless(job)
    stock = sum(spare(job, team).values(), Counter[str]())
    try:
        bill = bill_for(team, stock, wants)
    except Failure:
        # A bot may know of a chest, a table or a furnace that the coordinator does not.
        bill = []
    if bill and len(team.bots) > 1 and (shared := _shared_out(job, team, targets, stock, bill)):
        return shared
    has_failed = any(task.origin == "making" for task in job.having(TaskState.FAILED))
    supplies = supplies_for(stock, wants, bill)
    if has_failed or not (bill or _are_among(stock, wants)):
        supplies |= _anything_useful(team, stock, wants)
    return _made_by_one(job, team, targets, supplies, bill)


def supplies_for(stock: Counter[str], wants: Sequence[Want], bill: Sequence[Entry]) -> Counter[str]:
    """What the bill takes out of `stock`: materials, tools, and what there is of the wanted."""
    taken: Counter[str] = Counter()
    at_hand: Counter[str] = Counter()

    def draw(options: frozenset[str], count: int) -> None:
        count -= sum(at_hand[item] for item in options)
        for item in sorted(options & stock.keys(), key=lambda each: (-stock[each], each)):
            if (share := min(count, stock[item] - taken[item])) > 0:
                taken[item] += share
                at_hand[item] += share
                count -= share

    for entry in bill:
        for tools in (*equipment_of(entry.source), *[frozenset([TABLE])] * entry.needs_table):
            draw(tools, 1)
        for item, count in entry.used.items():
            draw(frozenset([item]), count)
        at_hand -= entry.used
        at_hand[entry.item] += 0 if entry.loads else entry.count
    for want in wants:
        draw(want.items, want.target)
    return taken


def choose_maker(job: Job, team: Team, able: Sequence[str], supplies: Counter[str]) -> str:
    """One that has not failed at it, has most of what it takes, and has least else to do."""
    stocks = spare(job, team)
    failed = Counter(
        bot for task in job.tasks if task.origin != "handing" for bot in task.failed_by
    )
    waiting = (*team.graph.having(TaskState.READY), *team.graph.having(TaskState.WAITING))
    others = (task for task in waiting if task.job != job.id)
    load = Counter(bot for task in others for part in task.parts for bot in part.bots)
    load.update(team.graph.busy.keys())

    def rank(name: str) -> tuple[int, ...]:
        lack = supplies - stocks[name]
        return failed[name], len(lack), load[name], lack.total()

    pinned = [name for name in job.bots if name in team.bots]
    return min(pinned or able or team.bots, key=rank)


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


def _anything_useful(team: Team, stock: Counter[str], wants: Sequence[Want]) -> Counter[str]:
    items = frozenset((TABLE, FURNACE, "coal")).union(*(want.items for want in wants))
    return Counter({item: stock[item] for item in ancestry(team.game, items) if stock[item]})


def _made_by_one(
    job: Job, team: Team, targets: dict[str, int], supplies: Counter[str], bill: Sequence[Entry]
) -> list[Task]:
    skills = [skill_of(entry.source) for entry in bill]
    maker = choose_maker(job, team, team.able(*skills) or team.able(*skills[-1:]), supplies)
    lacking = [entry for entry in bill if maker not in team.able(skill_of(entry.source))]
    if lacking and job.id.count(".") < _DEEPEST:
        return [_job_for(job, team, _name_of(team, lacking[0].item, bill), lacking[0].count, 1)]
    tasks = pool(job, team, maker, supplies)
    seconds = sum(map(_seconds, bill)) / len(targets)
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


def _seconds(entry: Entry) -> float:
    work = entry.source.ticks * entry.count if isinstance(entry.source, Trip) else 0.0
    return _ENTRY_SECONDS + work / TICKS_PER_SECOND


def _shared_out(
    job: Job, team: Team, targets: dict[str, int], stock: Counter[str], bill: Sequence[Entry]
) -> list[Task]:
    """First what is much work to dig, then the parts that take trips. Each is tried once."""
    if job.crew or job.having(TaskState.FAILED):
        return []
    if "dug" not in job.notes:
        job.notes["dug"] = 1
        if raws := _much_to_dig(team, bill):
            return [_job_for(job, team, name, count, 0) for name, count in raws.items()]
    if "fetched" not in job.notes:
        job.notes["fetched"] = 1
        if len(parts := _parts_to_fetch(team, targets, stock, bill)) > 1:
            return [_job_for(job, team, name, count, 1) for name, count in parts.items()]
    return []


def _job_for(job: Job, team: Team, name: str, more: int, crew: int) -> Task:
    count = min(team.held(members(team.game, name)).total() + more, MAX_COUNT)
    return milestone(job.new_id(), [Obtain(item=name, count=count)], crew=crew)


def _much_to_dig(team: Team, bill: Sequence[Entry]) -> Counter[str]:
    counts, ticks = Counter[str](), Counter[str]()
    for entry in bill:
        if isinstance(entry.source, Digging) and not entry.source.uses:
            counts[name := _name_of(team, entry.item, bill)] += entry.count
            ticks[name] += round(entry.source.ticks * entry.count)
    return Counter({name: n for name, n in counts.items() if ticks[name] >= _WORTH_SHARING_TICKS})


def _name_of(team: Team, item: str, bill: Sequence[Entry]) -> str:
    """A group, such as logs, where the bill has only guessed which kind is to be found."""
    for group in ("logs", "planks"):
        if item in members(team.game, group) and _any_wood_will_do(team, item, bill):
            return group
    return item


def _any_wood_will_do(team: Team, item: str, bill: Sequence[Entry]) -> bool:
    """It goes into planks or a furnace, or into recipes that take any kind."""
    planks, woods = (
        members(team.game, "planks"),
        (members(team.game, it) for it in ("logs", "planks")),
    )
    kinds = next(each for each in woods if item in each)
    users = [entry for entry in bill if item in entry.used]
    return bool(users) and all(
        _any_wood_will_do(team, user.item, bill)
        if user.item in planks
        else all(len(it & kinds) > 1 for it in inputs_of(user.source) if item in it)
        for user in users
    )


def _parts_to_fetch(
    team: Team, targets: dict[str, int], stock: Counter[str], bill: Sequence[Entry]
) -> Counter[str]:
    """How many more are needed of each thing, or else each ingredient, that takes a trip."""
    parts = Counter(targets)
    while len(parts := Counter(dict(_taking_trips(team, parts, stock)))) == 1:
        [name] = parts
        wanted = members(team.game, name)
        crafts = [it for it in bill if it.item in wanted and isinstance(it.source, Recipe)]
        parts = Counter()
        for item, count in sum((entry.used for entry in crafts), Counter[str]()).items():
            parts[_name_of(team, item, bill)] += count
        bill = [entry for entry in bill if entry not in crafts]
    return parts


def _taking_trips(
    team: Team, parts: Counter[str], stock: Counter[str]
) -> Iterator[tuple[str, int]]:
    for name, count in parts.items():
        want = Want(members(team.game, name), count)
        with suppress(Failure):
            bill = bill_for(team, stock + Counter([TABLE]), [want])
            if any(isinstance(entry.source, Trip) for entry in bill):
                yield name, count - sum(stock[item] for item in want.items)

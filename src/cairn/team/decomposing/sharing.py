"""Which of a bill's trips other bots can make meanwhile."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from cairn.game.recipes import Recipe
from cairn.goals.bill import Want
from cairn.goals.sources import inputs_of, skill_of
from cairn.goals.tasks import Task as Entry
from cairn.goals.trips import Laying, Trip
from cairn.skills.stations import TABLE
from cairn.team.decomposing import gathering
from cairn.team.decomposing.contract import Job, Team, milestone
from cairn.team.decomposing.hearsay import bill_for, seconds_for
from cairn.team.tasks import Part, Task, TaskState
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import MAX_COUNT, Obtain

_WORTH_SHARING_SECONDS = 25.0
"""With less work, the bots would spend longer on tools and on meeting than they save."""


def shared_out(
    job: Job, team: Team, targets: dict[str, int], stock: Counter[str], bill: Sequence[Entry]
) -> list[Task]:
    """First all get what is much work, then each gets a part. Either is tried once."""
    if job.crew or job.having(TaskState.FAILED):
        return []
    if "bulk" not in job.notes:
        job.notes["bulk"] = 1
        if tasks := list(_in_bulk(job, team, bill)):
            return tasks
    if "parts" not in job.notes:
        job.notes["parts"] = 1
        if len(parts := _parts_to_fetch(team, targets, stock, bill)) > 1:
            return [_job_for(job, team, name, count, 1) for name, count in parts.items()]
    return []


def left_to_another(job: Job, team: Team, entry: Entry, bill: Sequence[Entry]) -> Task:
    return _job_for(job, team, _kind_of(team, entry.item, bill), entry.count, 1)


def evenly(bots: Sequence[str], count: int) -> Counter[str]:
    return Counter(bots[each % len(bots)] for each in range(count))


def _job_for(job: Job, team: Team, name: str, more: int, crew: int) -> Task:
    count = min(team.held(members(team.game, name)).total() + more, MAX_COUNT)
    return milestone(job.new_id(), [Obtain(item=name, count=count)], crew=crew)


def _in_bulk(job: Job, team: Team, bill: Sequence[Entry]) -> Iterator[Task]:
    """Digging, reaping and hunting. Hens lay no faster for being watched by two."""
    trips = defaultdict[str, list[Entry]](list)
    for entry in bill:
        source = entry.source
        if isinstance(source, Trip) and not (source.uses or isinstance(source, Laying)):
            trips[_kind_of(team, entry.item, bill)].append(entry)
    for name, entries in trips.items():
        count, seconds = sum(it.count for it in entries), sum(map(seconds_for, entries))
        if seconds < _WORTH_SHARING_SECONDS or count == 1:
            continue
        if gathering.takes(team.game, Obtain(item=name)):
            yield _job_for(job, team, name, count, 0)
            continue
        held = team.held(members(team.game, name))
        for bot, share in evenly(team.able(skill_of(entries[0].source)), count).items():
            call = Obtain(item=name, count=min(held[bot] + share, MAX_COUNT))
            part, estimate = Part(f"!{call}", (bot,)), seconds * share / count
            task = Task(job.new_id(), str(call), (part,), estimate=estimate, max_attempts=1)
            yield replace(task, origin="sharing")


def _kind_of(team: Team, item: str, bill: Sequence[Entry]) -> str:
    """Logs or planks of any kind, where the bill has only guessed which is to be found."""
    group = next((it for it in ("logs", "planks") if item in members(team.game, it)), "")
    if not group:
        return item

    def takes_any(user: Entry) -> bool:
        if user.item in members(team.game, "planks"):
            return _kind_of(team, user.item, bill) == "planks"
        return all(
            len(it & members(team.game, group)) > 1 for it in inputs_of(user.source) if item in it
        )

    users = [entry for entry in bill if item in entry.used]
    return group if users and all(map(takes_any, users)) else item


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
            parts[_kind_of(team, item, bill)] += count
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

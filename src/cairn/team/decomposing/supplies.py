"""What the bots have to bring together for a bill, and to whom."""

from collections import Counter
from collections.abc import Sequence

from cairn.goals.bill import Want
from cairn.goals.sources import ancestry, equipment_of
from cairn.goals.tasks import Task as Entry
from cairn.skills.furnaces import FURNACE
from cairn.skills.stations import TABLE
from cairn.team.decomposing.contract import Job, Team
from cairn.team.decomposing.handing import spare
from cairn.team.tasks import TaskState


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


def anything_useful(team: Team, stock: Counter[str], wants: Sequence[Want]) -> Counter[str]:
    items = frozenset((TABLE, FURNACE, "coal")).union(*(want.items for want in wants))
    return Counter({item: stock[item] for item in ancestry(team.game, items) if stock[item]})

"""Moving items from one bot to another: by hand, or through the team's chest."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cairn.game.geometry import BlockPos, block_of
from cairn.team.decomposing.contract import OPEN, Job, Team
from cairn.team.tasks import Part, Task
from cairn.vocabulary.skills import MAX_COUNT, Deposit, Give, Goto, Skill, Withdraw

_IN_VIEW = 24.0
"""Servers tell of players 48 blocks off or more, and the receiver may yet move."""
_ELBOW_ROOM = 2.5
"""A bot that stands nearer to the receiver may pick up what is thrown."""
_ASIDE = 5
_BLOCKS_A_SECOND = 4.0
_HANDING_SECONDS = 4.0


def spare(job: Job, team: Team) -> dict[str, Counter[str]]:
    """What each bot carries, less what other jobs count on it for."""
    stocks = {name: status.inventory for name, status in team.bots.items()}
    for task in (each for state in OPEN for each in team.graph.having(state) if each.job != job.id):
        for part in task.parts:
            if len(part.bots) == 1 and part.bots[0] in stocks:
                stocks[part.bots[0]] -= Counter(part.needs) + Counter(part.wants)
    return stocks


def spare_in_all(job: Job, team: Team) -> Counter[str]:
    return sum(spare(job, team).values(), Counter[str]())


def pool(job: Job, team: Team, receiver: str, items: Mapping[str, int]) -> list[Task]:
    """Brings `receiver` up to so many of each item, as far as the others have them.

    Whatever uses them comes after all of these tasks.
    """
    stocks = spare(job, team)
    lack = Counter(items) - stocks.pop(receiver)
    able = team.able(Give) if not _uses_chest(job, team, receiver) else team.able(Deposit)
    tasks: list[Task] = []
    while shares := {name: share for name in able if (share := lack & stocks.get(name, Counter()))}:
        giver = max(shares, key=lambda name: (len(shares[name]), shares[name].total()))
        tasks += hand_over(job, team, giver, receiver, shares[giver], tasks[-1:], first=not tasks)
        lack -= stocks.pop(giver)
    return tasks


def hand_over(
    job: Job,
    team: Team,
    giver: str,
    receiver: str,
    items: Mapping[str, int],
    after: Sequence[Task] = (),
    *,
    first: bool = True,
) -> list[Task]:
    """The last task ends when `receiver` has them. Unless `first`, it is where it will stay."""
    chain = _Chain(job, after)
    if (chest := team.config.team.chest) and _uses_chest(job, team, receiver, giver):
        x, y, z = chest
        for item, count in items.items():
            chain.add(giver, Deposit(item=item, count=min(count, MAX_COUNT), x=x, y=y, z=z))
        for item, count in items.items():
            chain.add(receiver, Withdraw(item=item, count=min(count, MAX_COUNT), x=x, y=y, z=z))
        return chain.tasks
    here, there = (block_of(team.bots[name].position) for name in (receiver, giver))
    if first and (spot := _clear_of_others(team, receiver, giver)):
        chain.add(receiver, _goto(spot, 1))
    if (gap := math.dist(here, there)) > _IN_VIEW:
        chain.add(giver, _goto(here, int(_IN_VIEW // 2)), gap / _BLOCKS_A_SECOND)
    for item, count in items.items():
        call = Give(player=receiver, item=item, count=min(count, MAX_COUNT))
        # The receiver has nothing to do but to stay where it is.
        stands_by = Part("!observe 1", (receiver,))
        parts = stands_by, Part(f"!{call}", (giver,), needs={item: call.count})
        chain.append(f"{giver} hands {call.count} {item} to {receiver}", parts, _HANDING_SECONDS)
    return chain.tasks


class _Chain:
    """Each task is tried once, since a second try could hand the items over twice."""

    def __init__(self, job: Job, after: Sequence[Task]) -> None:
        self.tasks: list[Task] = []
        self._job, self._after = job, tuple(task.id for task in after)

    def add(self, bot: str, call: Skill, seconds: float = _HANDING_SECONDS) -> None:
        needs = {call.item: call.count} if isinstance(call, Deposit) else {}
        self.append(str(call), (Part(f"!{call}", (bot,), needs=needs),), seconds)

    def append(self, title: str, parts: tuple[Part, ...], seconds: float) -> None:
        """It goes before other work, which would keep one of its bots from the other."""
        task = Task(self._job.new_id(), title, parts, self._after, seconds, priority=1)
        self.tasks.append(replace(task, max_attempts=1, origin="handing"))
        self._after = (task.id,)


def _uses_chest(job: Job, team: Team, receiver: str, giver: str = "") -> bool:
    """Not once it has let the job down, as when it is full or gone."""
    goals = (part.goal for task in job.tasks if task.attempts for part in task.parts)
    has_failed = any(goal.startswith(f"!{Deposit.name()} ") for goal in goals)
    are_able = receiver in team.able(Withdraw) and (not giver or giver in team.able(Deposit))
    return bool(team.config.team.chest) and are_able and not has_failed


def _goto(block: BlockPos, within: int) -> Goto:
    return Goto(x=block[0], y=block[1], z=block[2], within=within)


def _clear_of_others(team: Team, receiver: str, giver: str) -> BlockPos | None:
    """Where the receiver has to go, if a third bot stands too near. The giver steps back."""
    others = [it.position for name, it in team.bots.items() if name not in (receiver, giver)]
    x, y, z = here = team.bots[receiver].position
    if all(math.dist(here, other) > _ELBOW_ROOM for other in others):
        return None
    spots = ((x + _ASIDE, y, z), (x - _ASIDE, y, z), (x, y, z + _ASIDE), (x, y, z - _ASIDE))
    return block_of(max(spots, key=lambda spot: min(math.dist(spot, other) for other in others)))

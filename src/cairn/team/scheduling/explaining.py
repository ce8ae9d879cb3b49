"""Writes down why each bot was given its part."""

import math
from collections.abc import Iterator, Sequence

from cairn.config.team import PolicyName
from cairn.team.graph import TaskGraph
from cairn.team.scheduling.decisions import Assignment, Candidate
from cairn.team.scheduling.offers import Offer
from cairn.team.scheduling.policies import POLICIES
from cairn.team.scheduling.roll import Roll
from cairn.team.tasks import Part, TaskState, Worker

_RUNNERS_UP = 3


def _candidate(part: Part, worker: Worker, cost: float) -> Candidate:
    distance = math.dist(part.place, worker.position) if part.place else 0.0
    short = {item: count - worker.inventory.get(item, 0) for item, count in part.wants.items()}
    lacks = {item: count for item, count in short.items() if count > 0}
    return Candidate(worker.name, round(float(cost), 2), round(distance, 1), lacks)


def assignments(
    chosen: Sequence[Offer], graph: TaskGraph, roll: Roll, policy: PolicyName
) -> Iterator[Assignment]:
    """For tasks that have just been started. `roll` is from before that."""
    ready = len(graph.having(TaskState.READY)) + len(chosen)
    for offer in chosen:
        task = graph[offer.task.id]
        path = graph.path_seconds[task.id]
        for index, (part, seat) in enumerate(zip(task.parts, offer.seats, strict=True)):
            worker, prices = roll.workers[seat.bot], offer.prices[index]
            shown = prices.ranked[: _RUNNERS_UP + 1]
            if seat.bot not in shown:
                shown[-1] = seat.bot
            why = POLICIES[policy].why(path, prices.of[seat.bot])
            if len(prices.ranked) == 1:
                why += " No other bot was free and able."
            elif prices.of[seat.bot] > prices.least:
                why += " Better placed bots were needed for other work."
            conditions = (
                *roll.conditions(part),
                (offer.able[index], "has failed at it before"),
                (roll.free, "is busy"),
            )
            yield Assignment(
                at=graph.now,
                task=task.id,
                title=task.title,
                part=index,
                bot=worker.name,
                goal=task.goal_of(worker.name),
                policy=policy,
                why=why,
                path_seconds=path,
                ready_tasks=ready,
                position=worker.position,
                carried={
                    item: worker.inventory.get(item, 0) for item in (*part.needs, *part.wants)
                },
                candidates=tuple(
                    _candidate(part, roll.workers[each], prices.of[each]) for each in shown
                ),
                refused=roll.refusals(conditions),
            )

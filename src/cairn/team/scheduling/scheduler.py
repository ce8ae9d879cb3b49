"""One round of scheduling: every ready task that can have its bots now is started."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from operator import attrgetter

from cairn.config.team import PolicyName
from cairn.team.graph import TaskGraph
from cairn.team.scheduling.decisions import Assignment
from cairn.team.scheduling.explaining import assignments
from cairn.team.scheduling.matching import Matching, Seat, can_crew
from cairn.team.scheduling.offers import Offer, eligible
from cairn.team.scheduling.policies import POLICIES
from cairn.team.scheduling.roll import Bots, Roll
from cairn.team.tasks import Task, TaskState, Worker

_LOOKAHEAD = 32
"""How many more tasks than there are free bots are weighed by distance and inventory."""


@dataclass(frozen=True, slots=True)
class Hold:
    """Free bots that are kept for a task of several, until its other bots are free too."""

    task: str
    bots: Bots
    until: float
    """When those are expected. A shorter task may have a kept bot meanwhile."""


class Scheduler:
    """A task starts with all of its bots or with none, so no two can hold each other up.

    The first task of several bots that has to wait for busy ones keeps the free ones, and goes
    first in later rounds, so a stream of small tasks cannot starve it.
    """

    def __init__(self, policy: PolicyName = "critical_path") -> None:
        self._name = policy
        self._policy = POLICIES[policy]
        self._senior = ""

    def round(self, graph: TaskGraph, workers: Sequence[Worker]) -> list[Assignment]:
        """Starts tasks in the graph, and gives what to send to whom."""
        roll = Roll(graph, workers)
        if not roll.free:
            return []
        matching = Matching(roll.free)
        hold: Hold | None = None
        chosen: list[Offer] = []
        for offer in self._offers(graph, roll, matching):
            task = offer.task
            kept = hold.bots if hold and graph.now + task.estimate > hold.until else 0
            if offer.take_seats(matching, kept):
                chosen.append(offer)
                if not matching.idle:
                    break
            elif not hold and len(task.parts) > 1 and can_crew(offer.able):
                hold = _hold(offer, graph, roll, matching.idle)
        self._senior = hold.task if hold else ""
        made: list[Assignment] = []
        with graph.atomic():
            for offer in chosen:
                graph.start(offer.task.id, [workers[seat.bot].name for seat in offer.seats])
            for assignment in assignments(chosen, graph, roll, self._name):
                graph.explain(assignment)
                made.append(assignment)
        return made

    def _offers(self, graph: TaskGraph, roll: Roll, matching: Matching) -> Iterator[Offer]:
        """Best first, and only those that a bot within reach is able to do a part of."""
        policy, path, now = self._policy, graph.path_seconds, graph.now
        tasks = [task for task in graph.having(TaskState.READY) if task.not_before <= now]
        tasks.sort(key=attrgetter("order"))
        policy.rank(tasks, path)
        tasks.sort(key=attrgetter("priority"), reverse=True)

        def possible(task: Task) -> Offer | None:
            able = eligible(task, roll)
            for bots in able:
                if bots & matching.within_reach:
                    return Offer(task, able, roll, policy) if all(able) else None
            return None

        senior = [task for task in tasks if task.id == self._senior] if self._senior else []
        others = filter(None, (possible(task) for task in tasks if task.id != self._senior))
        front = list(islice(others, roll.free.bit_count() + _LOOKAHEAD))
        front.sort(
            key=lambda offer: (offer.task.priority, policy.merit(path[offer.task.id], offer.cost)),
            reverse=True,
        )
        return chain(
            (Offer(task, eligible(task, roll), roll, policy) for task in senior), front, others
        )


def _hold(offer: Offer, graph: TaskGraph, roll: Roll, idle: Bots) -> Hold:
    """Crews the task with idle bots, and beyond them with those expected to be free first."""

    def free_at(index: int) -> float:
        if task_id := graph.busy.get(roll.workers[index].name):
            return graph[task_id].started + graph[task_id].estimate
        return graph.now

    def soonest(bots: Bots) -> int:
        return min(roll.indexes(bots & idle or bots), key=free_at)

    seats = [Seat(bots, soonest) for bots in offer.able]
    Matching(roll.present).seat(seats)
    crew = sum(1 << seat.bot for seat in seats)
    return Hold(offer.task.id, crew & idle, max(free_at(seat.bot) for seat in seats))

"""One round of scheduling: every ready task that can have its bots now is started."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from cairn.config.team import PolicyName
from cairn.team.graph import TaskGraph
from cairn.team.scheduling.decisions import Assignment
from cairn.team.scheduling.explaining import assignments
from cairn.team.scheduling.matching import Matching, Seat, can_crew
from cairn.team.scheduling.offers import Offer, eligible
from cairn.team.scheduling.policies import POLICIES, Policy
from cairn.team.scheduling.roll import Bots, Roll, members
from cairn.team.tasks import BY_ORDER, Task, TaskState, Worker

_LOOKAHEAD = 32
"""How many more parts than there are free bots are weighed by distance and inventory."""


@dataclass(frozen=True, slots=True)
class Hold:
    """Free bots that are kept for a task of several, until its other bots are free too."""

    task: str = ""
    bots: Bots = 0
    until: float = 0.0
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
        seating = _Seating(graph, roll, self._policy)
        chosen = seating.choose(self._senior)
        self._senior = seating.hold.task
        made: list[Assignment] = []
        with graph.atomic():
            for offer in chosen:
                graph.start(offer.task.id, [workers[seat.bot].name for seat in offer.seats])
            for assignment in assignments(chosen, graph, roll, self._name):
                graph.explain(assignment)
                made.append(assignment)
        return made


def _first(offers: Iterator[Offer], parts: int) -> Iterator[Offer]:
    for offer in offers:
        yield offer
        parts -= len(offer.able)
        if parts <= 0:
            return


class _Seating:
    """One round's choice."""

    def __init__(self, graph: TaskGraph, roll: Roll, policy: Policy) -> None:
        self._graph = graph
        self._roll = roll
        self._policy = policy
        self._matching = Matching(roll.free)
        self.hold = Hold()

    def choose(self, senior: str) -> list[Offer]:
        chosen = []
        for offer in self._offers(senior):
            if offer.take_seats(self._matching, self._kept_from(offer.task)):
                chosen.append(offer)
            elif not self.hold.task and len(offer.able) > 1 and can_crew(offer.able):
                self.hold = self._hold_for(offer)
            if not self._matching.idle:
                break
        return chosen

    def _offers(self, senior: str) -> Iterator[Offer]:
        graph, roll, policy = self._graph, self._roll, self._policy
        path, now = graph.path_seconds, graph.now
        ready = graph.having(TaskState.READY)
        tasks = [task for task in ready if task.not_before <= now and task.id != senior]
        # Since the last round, its id may have gone to a milestone.
        if senior in graph and (task := graph[senior]).state == TaskState.READY and task.parts:
            yield Offer(task, eligible(task, roll), roll, policy)
        tasks.sort(key=BY_ORDER)
        policy.rank(tasks, path)
        tasks.sort(key=attrgetter("priority"), reverse=True)
        offers = filter(None, map(self._offer, tasks))
        yield from sorted(
            _first(offers, roll.free.bit_count() + _LOOKAHEAD),
            key=lambda offer: (offer.task.priority, policy.merit(path[offer.task.id], offer.cost)),
            reverse=True,
        )
        yield from offers

    def _offer(self, task: Task) -> Offer | None:
        """None if the task can neither start nor keep a bot in this round."""
        matching = self._matching
        reach, room = matching.within_reach, self._roll.present
        if self.hold.task:
            spare = ~self._kept_from(task)
            reach, room = reach & spare, matching.idle & spare
        if room.bit_count() < len(task.parts):
            return None
        able = eligible(task, self._roll)
        for bots in able:
            if bots & reach:
                return Offer(task, able, self._roll, self._policy) if all(able) else None
        return None

    def _kept_from(self, task: Task) -> Bots:
        return self.hold.bots if self._graph.now + task.estimate > self.hold.until else 0

    def _hold_for(self, offer: Offer) -> Hold:
        """Crews the task with idle bots, and beyond them with those expected to be free first."""
        graph, roll, idle = self._graph, self._roll, self._matching.idle
        at_work = (graph.busy.get(worker.name) for worker in roll.workers)
        free_at = [graph[each].started + graph[each].estimate if each else 0.0 for each in at_work]

        def soonest(bots: Bots) -> int:
            return min(members(bots & idle or bots), key=free_at.__getitem__)

        seats = [Seat(bots, soonest) for bots in offer.able]
        Matching(roll.present).seat(seats)
        crew = sum(1 << seat.bot for seat in seats)
        return Hold(offer.task.id, crew & idle, max(free_at[seat.bot] for seat in seats))

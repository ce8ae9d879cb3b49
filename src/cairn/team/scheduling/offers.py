"""A ready task as one round sees it: who is able to do each part, and at what cost."""

from functools import cached_property, partial

from cairn.team.scheduling.matching import Matching, Seat, can_crew
from cairn.team.scheduling.policies import Policy
from cairn.team.scheduling.roll import Bots, Roll
from cairn.team.tasks import Part, Task


def eligible(task: Task, roll: Roll) -> tuple[Bots, ...]:
    """For each part. Bots that have failed at the task are left out, if others can do it."""
    able = tuple(map(roll.able, task.parts))
    if task.failed_by:
        tried = roll.named(task.failed_by)
        fresh = tuple([bots & ~tried for bots in able])
        if can_crew(fresh):
            return fresh
    return able


class Prices:
    """What one part costs each bot that is free and able."""

    def __init__(self, part: Part, bots: Bots, roll: Roll, policy: Policy) -> None:
        self.of = policy.costs(part, roll)
        indexes = roll.indexes(bots)
        self.ranked: list[int] = indexes[self.of[indexes].argsort(kind="stable")].tolist()
        self.least = float(self.of[self.ranked[0]]) if bots else 0.0

    def best(self, bots: Bots) -> int:
        return next(index for index in self.ranked if bots >> index & 1)


class Offer:
    def __init__(self, task: Task, able: tuple[Bots, ...], roll: Roll, policy: Policy) -> None:
        self.task = task
        self.able = able
        self.seats: list[Seat] = []
        self._roll = roll
        self._policy = policy

    @cached_property
    def prices(self) -> list[Prices]:
        roll = self._roll
        pairs = zip(self.task.parts, self.able, strict=True)
        return [Prices(part, bots & roll.free, roll, self._policy) for part, bots in pairs]

    @property
    def cost(self) -> float:
        """If each part had its best free bot."""
        return max(prices.least for prices in self.prices)

    def take_seats(self, matching: Matching, kept: Bots) -> bool:
        """Finds a bot for every part, but none of those that are kept for another task."""
        reach = matching.within_reach & ~kept
        if (matching.idle & ~kept).bit_count() < len(self.able):
            return False
        if not all(bots & reach for bots in self.able):
            return False
        self.seats = [
            Seat(bots & reach, partial(self._best, part)) for part, bots in enumerate(self.able)
        ]
        return matching.seat(self.seats)

    def _best(self, part: int, bots: Bots) -> int:
        return self.prices[part].best(bots)

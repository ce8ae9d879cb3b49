"""Which task goes first, and which bot is best for it."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from cairn.config.team import PolicyName
from cairn.team.scheduling.roll import Figures, Roll
from cairn.team.tasks import Part, Task

WALKING_SPEED = 4.3
FETCHING_SECONDS = 30.0
"""What it is taken to cost a bot to carry none of what a part wants."""


class Policy(Protocol):
    def rank(self, tasks: list[Task], path_seconds: Mapping[str, float]) -> None:
        """Sorts tasks, which come in the given order."""

    def costs(self, part: Part, roll: Roll) -> Figures:
        """The seconds that each bot would lose before it could work."""

    def merit(self, path_seconds: float, cost: float) -> float:
        """Sorts the first few tasks again, once the cost of their best free bots is known."""

    def why(self, path_seconds: float, cost: float) -> str: ...


class GivenOrder:
    """The first task to the first bot."""

    def rank(self, tasks: list[Task], path_seconds: Mapping[str, float]) -> None:
        pass

    def costs(self, part: Part, roll: Roll) -> Figures:
        return np.zeros(len(roll.workers))

    def merit(self, path_seconds: float, cost: float) -> float:
        return 0.0

    def why(self, path_seconds: float, cost: float) -> str:
        return "It is next in the given order."


class CriticalPath:
    """The task with most work behind it, less the time that its bot loses on the way."""

    def rank(self, tasks: list[Task], path_seconds: Mapping[str, float]) -> None:
        tasks.sort(key=lambda task: path_seconds[task.id], reverse=True)

    def costs(self, part: Part, roll: Roll) -> Figures:
        costs = np.zeros(len(roll.workers))
        if part.place:
            costs += roll.distances(part.place) / WALKING_SPEED
        for item, count in part.wants.items():
            each = FETCHING_SECONDS / len(part.wants) / count
            costs += np.maximum(count - roll.counts(item), 0) * each
        return costs

    def merit(self, path_seconds: float, cost: float) -> float:
        return path_seconds - cost

    def why(self, path_seconds: float, cost: float) -> str:
        return (
            f"It starts a chain of {path_seconds:.0f} s of work, "
            f"and this bot needs about {cost:.0f} s to get there with the items."
        )


POLICIES: dict[PolicyName, Policy] = {"order": GivenOrder(), "critical_path": CriticalPath()}

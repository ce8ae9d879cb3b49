"""The world as it will be once a bill's tasks are done."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field, fields, replace

from cairn.goals.tasks import Task


@dataclass(slots=True)
class Draft:
    stock: Counter[str]
    stored: Counter[str]
    """In the chests that the bot may use."""
    cooking: Counter[str]
    burning: dict[str, list[int]]
    """The ticks until each furnace that is loaded already is done, by product."""
    has_table: bool
    idle_furnaces: int
    tasks: list[Task] = field(default_factory=list)
    batches: Counter[str] = field(default_factory=Counter)
    """How many of a product to smelt when the first is needed."""

    def copy(self) -> "Draft":
        return replace(self, **{each.name: copy(getattr(self, each.name)) for each in fields(self)})

    def add(self, task: Task) -> None:
        self.tasks.append(task)
        (self.cooking if task.loads else self.stock)[task.item] += task.count

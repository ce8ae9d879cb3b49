"""What a task graph holds, and so what is stored of it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol, TypeVar

from pydantic import TypeAdapter

from cairn.team.scheduling.decisions import Assignment
from cairn.team.tasks import Edit, Span, Task

Entry = Span | Edit | Assignment
T = TypeVar("T")


@cache
def _codec(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encoded(record: Task | Entry) -> str:
    kind: Any = type(record)
    return _codec(kind).dump_json(record).decode()


def decoded(kind: type[T], text: str) -> T:
    record: T = _codec(kind).validate_json(text)  # type: ignore[arg-type]
    return record


@dataclass(slots=True)
class Ledger:
    """A whole graph, or one change to it, in which None removes a task."""

    now: float = 0.0
    tasks: dict[str, Task | None] = field(default_factory=dict)
    log: list[tuple[str, str]] = field(default_factory=list)
    """The kind of each entry, and its JSON. As objects they would slow the garbage collector."""
    notes: dict[str, str] = field(default_factory=dict)
    afresh: bool = False
    """All that came before is dropped."""

    def absorb(self, later: "Ledger") -> None:
        if later.afresh:
            self.tasks, self.log, self.notes, self.afresh = {}, [], {}, True
        self.tasks.update(later.tasks)
        self.log += later.log
        self.notes.update(later.notes)


class Keeper(Protocol):
    def load(self) -> Ledger: ...

    def write(self, change: Ledger) -> None:
        """Keeps all of the change or none."""

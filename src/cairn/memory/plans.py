"""What worked: the model's plans, and how often each has succeeded."""

from typing import NamedTuple

from cairn.memory.database import Database
from cairn.memory.notes import mentioning

MAX_PLANS = 2000


class KnownPlan(NamedTuple):
    id: int
    request: str
    steps: str
    """JSON, which the planner writes and validates again when it reads it."""
    confidence: float
    """The share of its runs that succeeded."""


_PROVEN = (
    "SELECT id, request, steps, successes * 1.0 / (successes + failures) AS confidence "
    "FROM plans WHERE successes"
)


class Plans:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def propose(self, request: str, situation: str, steps: str) -> int:
        """Returns the id under which its outcome is to be recorded."""
        rows = self._run(
            "INSERT INTO plans (request, situation, steps) VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET steps = steps RETURNING id",
            *(request, situation, steps),
        )
        plan = int(rows[0][0]) if rows else 0
        self._run("DELETE FROM plans WHERE id <= ? AND NOT successes", plan - MAX_PLANS)
        return plan

    def record(self, plan: int, succeeded: bool) -> None:
        self._run(
            "UPDATE plans SET successes = successes + ?1, failures = failures + 1 - ?1 "
            "WHERE id = ?2",
            *(succeeded, plan),
        )

    def best(self, request: str, situation: str) -> KnownPlan | None:
        query = f"{_PROVEN} AND request = ? AND situation = ? ORDER BY confidence DESC, id DESC"
        return next((KnownPlan(*row) for row in self._run(query, request, situation)), None)

    def forget(self, words: str) -> int:
        """Removes those whose request or steps hold all of `words`, and counts them."""
        plans = dict(self._run("SELECT id, request || ' ' || steps FROM plans"))
        named = mentioning(words, plans.values())
        gone = [plan for plan, text in plans.items() if text in named]
        for plan in gone:
            self._run("DELETE FROM plans WHERE id = ?", plan)
        return len(gone)

    def proven(self, count: int) -> list[KnownPlan]:
        """The latest that have succeeded."""
        return [KnownPlan(*row) for row in self._run(f"{_PROVEN} ORDER BY id DESC LIMIT ?", count)]

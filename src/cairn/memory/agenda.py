"""Queued goals and standing rules, in the order that they were added."""

from typing import Literal

from cairn.memory.database import Database

Kind = Literal["goal", "rule", "wanted", "result"]
"""What is wanted is an item that the user asked for, which upkeep must not spend."""


class Agenda:
    """An entry's body is JSON, which the executive writes and reads."""

    def __init__(self, database: Database) -> None:
        self._run = database.run

    def add(self, kind: Kind, body: str) -> int:
        """Its id, or 0 if it could not be written."""
        rows = self._run("INSERT INTO agenda (kind, body) VALUES (?, ?) RETURNING id", kind, body)
        return int(rows[0][0]) if rows else 0

    def update(self, entry: int, body: str) -> None:
        self._run("UPDATE agenda SET body = ? WHERE id = ?", body, entry, about=entry)

    def remove(self, entry: int) -> None:
        self._run("DELETE FROM agenda WHERE id = ?", entry)

    def all(self, kind: Kind) -> dict[int, str]:
        return dict(self._run("SELECT id, body FROM agenda WHERE kind = ? ORDER BY id", kind))

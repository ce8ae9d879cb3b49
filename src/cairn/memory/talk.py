"""The conversation with its owners: the last lines, a summary of those before, and who is who."""

import time
from typing import NamedTuple

from cairn.memory.database import Database

MAX_LINES = 200


class Line(NamedTuple):
    id: int
    speaker: str
    """Empty for the bot."""
    text: str


class Player(NamedTuple):
    name: str
    owner: bool
    lines: int
    """How often they have spoken."""


class Talk:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run

    def add(self, speaker: str, text: str) -> None:
        """Only for owners and the bot: these lines are shown to the model."""
        with self._database.transaction():
            self._run("INSERT INTO talk (speaker, text) VALUES (?, ?)", speaker, text)
            self._run("DELETE FROM talk WHERE id <= last_insert_rowid() - ?", MAX_LINES)

    def lines(self) -> list[Line]:
        """Those that the summary does not cover, oldest first."""
        return [Line(*row) for row in self._run("SELECT * FROM talk ORDER BY id")]

    def summary(self) -> str:
        return "".join(text for (text,) in self._run("SELECT text FROM summary"))

    def sum_up(self, last_line: int, summary: str) -> None:
        with self._database.transaction():
            # If they have been forgotten meanwhile, the summary must not bring them back.
            if self._run("DELETE FROM talk WHERE id <= ? RETURNING 1", last_line):
                self._run("REPLACE INTO summary VALUES (1, ?)", summary)

    def forget(self) -> None:
        with self._database.transaction():
            self._run("DELETE FROM talk")
            self._run("DELETE FROM summary")

    def meet(self, name: str, owner: bool) -> None:
        """A player has spoken."""
        self._run(
            "INSERT INTO players VALUES (?, ?, 1, ?) ON CONFLICT DO UPDATE "
            "SET owner = excluded.owner, lines = lines + 1, seen = excluded.seen",
            *(name, owner, time.time()),
        )

    def players(self) -> list[Player]:
        rows = self._run("SELECT name, owner, lines FROM players ORDER BY owner DESC, seen DESC")
        return [Player(name, bool(owner), lines) for name, owner, lines in rows]

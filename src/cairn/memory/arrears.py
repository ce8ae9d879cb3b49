"""The writes that a full or locked file has yet to take, and a copy in memory that has them."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

_MOST_WRITES = 10_000


class Write(NamedTuple):
    statement: str
    values: tuple[object, ...]
    about: object = None


class Arrears:
    def __init__(self, file: sqlite3.Connection, uncommitted: list[Write] | None) -> None:
        """A transaction that the file broke off goes on in the copy."""
        self.copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        # This raises where the backup would wait for ever.
        file.execute("SELECT 1 FROM sqlite_schema").fetchall()
        file.backup(self.copy)
        if uncommitted is not None:
            self.copy.execute("BEGIN")
            _apply(uncommitted, self.copy)
        self._writes: dict[object, Write] = {}

    @property
    def is_full(self) -> bool:
        return len(self._writes) >= _MOST_WRITES

    def add(self, writes: Iterable[Write]) -> None:
        for write in writes:
            key = object() if write.about is None else (write.statement, write.about)
            self._writes.pop(key, None)
            self._writes[key] = write

    def pay(self, file: sqlite3.Connection) -> bool:
        """All or none."""
        try:
            file.execute("BEGIN IMMEDIATE")
            _apply(self._writes.values(), file)
            file.execute("COMMIT")
        except sqlite3.Error:
            file.rollback()
            return False
        with suppress(sqlite3.Error):
            # Words that were forgotten meanwhile must leave the log too.
            file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self.copy.close()
        return True


def _apply(writes: Iterable[Write], link: sqlite3.Connection) -> None:
    for statement, values, _ in writes:
        link.execute(statement, values).fetchall()

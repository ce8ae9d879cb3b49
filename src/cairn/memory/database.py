"""Opens the file. Each write is a transaction of its own, so kill -9 loses none that returned."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from cairn.memory.schema import MIGRATIONS
from cairn.vocabulary.codes import InputError

_APPLICATION_ID = int.from_bytes(b"Crn1")
_BUSY_SECONDS = 10.0


class Database:
    """Safe to share between threads. Other processes open the same file."""

    def __init__(self, path: Path | None) -> None:
        self._lock = RLock()
        try:
            if path is not None:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                # It holds what people have said.
                path.touch(mode=0o600)
            self._link = sqlite3.connect(
                path or ":memory:", _BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._migrate(path)
            self._link.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"The memory file {path} cannot be opened: {error}.") from None

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            return self._link.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock, self._link:
            self._link.execute("BEGIN IMMEDIATE")
            yield

    def close(self) -> None:
        self._link.close()

    def _migrate(self, path: Path | None) -> None:
        with self.transaction():
            ((version,),) = self.run("PRAGMA user_version")
            ours = self.run("PRAGMA application_id") == [(_APPLICATION_ID,)]
            if not ours and self.run("SELECT 1 FROM sqlite_schema"):
                raise InputError(f"{path} is a database, but not one of Cairn's memory files.")
            if version > len(MIGRATIONS):
                raise InputError(f"The memory file {path} was written by a newer Cairn.")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                # executescript would commit first, and let another node see half a schema.
                for statement in _statements(script):
                    self.run(statement)
                self.run(f"PRAGMA user_version = {number}")
                self.run(f"PRAGMA application_id = {_APPLICATION_ID}")
        self._share()

    def _share(self) -> None:
        """Readers must never wait for a writer: perception reads within its tick."""
        while True:
            try:
                self.run("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                # This one statement does not wait its turn when nodes start together.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                with self.transaction():
                    pass


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""

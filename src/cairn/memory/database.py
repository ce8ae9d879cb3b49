"""Opens the file. Each write is a transaction of its own, so kill -9 loses none that returned."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock, Thread
from typing import Any

from cairn.memory.arrears import Arrears, Write
from cairn.memory.schema import MIGRATIONS
from cairn.vocabulary.codes import InputError

_APPLICATION_ID = int.from_bytes(b"Crn1")
_OPENING_SECONDS = 10.0
_BUSY_MILLISECONDS = 1000
_SHARING_TRIES = 100
_RETRY_SECONDS = 1.0
_WRITES = ("INSERT", "REPLACE", "UPDATE", "DELETE")
_MISHAPS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_NOTADB,
)

_log = logging.getLogger(__name__)


class Database:
    """Safe to share between threads. Other processes open the same file.

    Once it is open, a locked, full or damaged file raises nothing. What cannot be written goes to
    a copy in memory, which this process reads until the file has caught up. If that fails too,
    the statement does nothing, gives no rows and is counted in `mishaps`.
    """

    def __init__(self, path: Path | None) -> None:
        self.mishaps = 0
        self.trouble = ""
        """What is wrong with the file, until it has been written to again."""
        self._lock = RLock()
        self._is_open = False
        self._arrears: Arrears | None = None
        self._uncommitted: list[Write] | None = None
        """None outside a transaction."""
        try:
            if path is not None:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                # It holds what people have said.
                path.touch(mode=0o600)
            self._link = sqlite3.connect(
                path or ":memory:", _OPENING_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._migrate(path)
            self._link.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"The memory file {path} cannot be opened: {error}.") from None
        self._set_patience(True)
        self._is_open = True

    @property
    def is_behind(self) -> bool:
        """There are changes that the file has yet to take."""
        return self._arrears is not None

    def run(self, statement: str, *values: object, about: object = None) -> list[Any]:
        """A write makes the last one `about` the same thing needless."""
        writes = [Write(statement, values, about)] * statement.startswith(_WRITES)
        with self._lock:
            if writes and self._arrears is not None and self._arrears.is_full:
                self.mishaps += 1
                return []
            try:
                rows = self._current.execute(statement, values).fetchall()
            except sqlite3.Error as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if not self._is_open or code not in _MISHAPS:
                    raise
                if not statement.startswith("SELECT") and self._fall_behind(str(error)):
                    return self.run(statement, *values, about=about)
                self._note_mishap(str(error))
                return []
            if self._uncommitted is not None:
                self._uncommitted += writes
            elif self._arrears is not None:
                self._arrears.add(writes)
            return rows

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            mishaps = self.mishaps
            self.run("BEGIN IMMEDIATE")
            self._uncommitted = []
            try:
                yield
                if self._current.in_transaction and self.mishaps == mishaps:
                    self.run("COMMIT")
                    if self._arrears is not None:
                        self._arrears.add(self._uncommitted)
            finally:
                self._uncommitted = None
                self._current.rollback()

    def catch_up(self) -> bool:
        """Whether the file now holds everything. A thread tries this each second."""
        with self._lock:
            if self._arrears is not None and self._arrears.pay(self._link):
                self._arrears, self.trouble = None, ""
                self._set_patience(True)
            return self._arrears is None

    def scrub(self) -> None:
        """Deleted words stay in the search index and in the write-ahead log until this is done."""
        self.run("INSERT INTO notes_index (notes_index) VALUES ('rebuild')")
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self.catch_up()
            self._arrears = None
            self._link.close()

    @property
    def _current(self) -> sqlite3.Connection:
        return self._link if self._arrears is None else self._arrears.copy

    def _fall_behind(self, trouble: str) -> bool:
        if self._arrears is not None:
            return False
        self._set_patience(False)
        try:
            self._link.rollback()
            self._arrears = Arrears(self._link, self._uncommitted)
        except sqlite3.Error:
            return False
        self.trouble = trouble
        Thread(target=self._keep_trying, name="memory", daemon=True).start()
        return True

    def _keep_trying(self) -> None:
        time.sleep(_RETRY_SECONDS)
        while not self.catch_up():
            time.sleep(_RETRY_SECONDS)

    def _note_mishap(self, trouble: str) -> None:
        if trouble != self.trouble:
            _log.warning("The memory file cannot be used: %s.", trouble)
        self.mishaps, self.trouble = self.mishaps + 1, trouble
        self._set_patience(False)

    def _set_patience(self, is_patient: bool) -> None:
        """A lock that someone holds for long must not cost every tick a second."""
        self._link.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS * is_patient}")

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
        """Readers must never wait for a writer: skills read within their tick."""
        for tries_left in reversed(range(_SHARING_TRIES)):
            try:
                self.run("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                # This one statement does not wait its turn when nodes start together.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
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

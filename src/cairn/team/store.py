"""Keeps a task graph in an SQLite file, so that a coordinator that is killed loses no change."""

import hashlib
import logging
import sqlite3
from pathlib import Path
from typing import Self
from urllib.parse import quote

from pydantic import ValidationError

from cairn.config.root import Config
from cairn.team.ledger import Ledger, decoded, encoded
from cairn.team.tasks import Task
from cairn.vocabulary.codes import InputError

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"CrnT")
_PATIENCE_SECONDS = 1.0
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_SCHEMA = f"""
BEGIN;
CREATE TABLE tasks (id TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE log (number INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL);
CREATE TABLE notes (key TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE clock (now REAL NOT NULL);
INSERT INTO clock VALUES (0);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""

_log = logging.getLogger(__name__)


def graph_file(config: Config) -> Path:
    """One for each server and roster."""
    team = config.team
    if team.file:
        return Path(team.file).expanduser()
    roster = ",".join(sorted(name.lower() for name in team.roster))
    digest = hashlib.sha256(roster.encode()).hexdigest()[:8]
    server = config.link.server_key
    return Path(team.folder).expanduser() / f"{digest}@{quote(server, safe='')}.sqlite"


class GraphStore:
    """Holds the file's lock until it is closed or its process ends."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unwritten: list[Ledger] = []
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._link = sqlite3.connect(path, _PATIENCE_SECONDS, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise self._refusal("opened", error) from None
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._unwritten:
            self.write(self._unwritten.pop())
        self._link.close()

    def load(self) -> Ledger:
        run = self._link.execute
        try:
            tasks = run("SELECT id, body FROM tasks ORDER BY rowid")
            log = run("SELECT kind, body FROM log ORDER BY number")
            return Ledger(
                run("SELECT now FROM clock").fetchone()[0],
                {key: decoded(Task, body) for key, body in tasks},
                log.fetchall(),
                dict(run("SELECT key, body FROM notes")),
            )
        except sqlite3.Error as error:
            raise self._refusal("read", error) from None
        except ValidationError:
            raise self._refusal("read", "a record is damaged") from None

    def write(self, change: Ledger) -> None:
        """On a full disk the change waits, and goes with the next one."""
        changes = [change] if change.afresh else [*self._unwritten, change]
        try:
            with self._link:
                for each in changes:
                    self._apply(each)
        except (sqlite3.Error, ValueError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _NO_ROOM:
                raise self._refusal("written", error) from None
            if not self._unwritten:
                _log.warning("%s The team goes on.", self._refusal("written", error))
            self._unwritten = changes
        else:
            self._unwritten = []

    def _apply(self, change: Ledger) -> None:
        tasks, each = change.tasks.items(), self._link.executemany
        for table in ("tasks", "log", "notes") if change.afresh else ():
            self._link.execute(f"DELETE FROM {table}")
        each("DELETE FROM tasks WHERE id = ?", [(key,) for key, task in tasks if not task])
        each(
            "INSERT INTO tasks VALUES (?1, ?2) ON CONFLICT DO UPDATE SET body = ?2",
            [(key, encoded(task)) for key, task in tasks if task],
        )
        each("INSERT INTO log (kind, body) VALUES (?, ?)", change.log)
        each("REPLACE INTO notes VALUES (?, ?)", change.notes.items())
        self._link.execute("UPDATE clock SET now = ?", (change.now,))

    def _prepare(self) -> None:
        run = self._link.execute
        try:
            self._link.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            if not run("SELECT 1 FROM sqlite_schema").fetchall():
                self._link.executescript(_SCHEMA)
            if run("PRAGMA application_id").fetchall() != [(_APPLICATION_ID,)]:
                raise InputError(f"{self._path} is a database, but not one of Cairn's task graphs.")
            if run("PRAGMA user_version").fetchall() != [(FORMAT,)]:
                raise self._refusal("read", "it was written by another version of Cairn")
            self._link.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        except sqlite3.Error as error:
            in_use = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise self._refusal(
                "opened", "another coordinator has it" if in_use else error
            ) from None

    def _refusal(self, verb: str, cause: object) -> InputError:
        return InputError(f"The task graph {self._path} cannot be {verb}: {cause}.")

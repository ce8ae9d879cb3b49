"""Sentences to recall by relevance: facts that it was told, episodes, and starting knowledge."""

import re
import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cairn.memory.database import Database

Kind = Literal["fact", "episode", "knowledge"]
Embed = Callable[[list[str]], NDArray[np.float32]]

MAX_EPISODES = 1000
_EMBEDDED_AT_ONCE = 64
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        "a about an and are as at be can could did do does for from go has have how i in is it me "
        "my of on or our please s t that the this to was we what when where which who why with "
        "you your",
    )
)


class Note(NamedTuple):
    kind: Kind
    text: str


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run

    def add(self, kind: Kind, text: str) -> None:
        self.add_all(kind, [text])

    def add_all(self, kind: Kind, texts: Iterable[str]) -> None:
        with self._database.transaction():
            for text in texts:
                self._run(
                    "INSERT INTO notes (kind, text, time) VALUES (?, ?, ?) "
                    "ON CONFLICT DO UPDATE SET time = excluded.time",
                    *(kind, text, time.time()),
                )
            self._run(
                "DELETE FROM notes WHERE id IN (SELECT id FROM notes WHERE kind = 'episode' "
                "ORDER BY time DESC LIMIT -1 OFFSET ?)",
                MAX_EPISODES,
            )

    def latest(self, kind: Kind, count: int = -1) -> list[str]:
        """Newest first."""
        query = "SELECT text FROM notes WHERE kind = ? ORDER BY time DESC, id DESC LIMIT ?"
        return [text for (text,) in self._run(query, kind, count)]

    def recall(self, words: str, count: int) -> list[Note]:
        """The best matches by full-text search. What it was told outranks the rest."""
        rows = self._run(
            "SELECT kind, notes.text FROM notes_index JOIN notes ON id = notes_index.rowid "
            "WHERE notes_index MATCH ? "
            "ORDER BY rank * iif(kind = 'fact', 2, 1), time DESC LIMIT ?",
            *(_query(words, "OR"), count),
        )
        return [Note(*row) for row in rows]

    def recall_by_meaning(self, words: str, count: int, embedder: str, embed: Embed) -> list[Note]:
        """The nearest by `embed`, which is called for each note once."""
        missing = self._run("SELECT id, text FROM notes WHERE embedder IS NOT ?", embedder)
        for first in range(0, len(missing), _EMBEDDED_AT_ONCE):
            rows = missing[first : first + _EMBEDDED_AT_ONCE]
            for (note, _), vector in zip(rows, embed([text for _, text in rows]), strict=True):
                unit = (vector / np.linalg.norm(vector)).tobytes()
                store = "UPDATE notes SET embedder = ?, embedding = ? WHERE id = ?"
                self._run(store, embedder, unit, note)
        rows = self._run("SELECT kind, text, embedding FROM notes WHERE embedder = ?", embedder)
        if not rows:
            return []
        vectors = np.array([np.frombuffer(row[2], np.float32) for row in rows])
        best = np.argsort(-(vectors @ embed([words])[0]), kind="stable")[:count]
        return [Note(*rows[index][:2]) for index in best]

    def forget(self, words: str) -> int:
        """Removes the facts and episodes that hold all of `words`, and counts them."""
        gone = self._run(
            "DELETE FROM notes WHERE kind != 'knowledge' AND id IN "
            "(SELECT rowid FROM notes_index WHERE notes_index MATCH ?) RETURNING 1",
            _query(words, "AND"),
        )
        return len(gone)


def mentioning(words: str, texts: Iterable[str]) -> set[str]:
    """Those of `texts` that hold all of `words`, by the same reading as the notes'."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute("CREATE VIRTUAL TABLE said USING fts5(text, tokenize=porter)")
        scratch.executemany("INSERT INTO said VALUES (?)", ((text,) for text in texts))
        found = scratch.execute("SELECT text FROM said(?)", (_query(words, "AND"),))
        return {text for (text,) in found}


def _query(words: str, joint: str) -> str:
    """Quoted word by word, so that nothing a player types is read as search syntax."""
    terms = [word for word in re.findall(r"[^\W_]+", words.casefold()) if word not in _FILLERS]
    return f" {joint} ".join(f'"{term}"' for term in terms) or '""'

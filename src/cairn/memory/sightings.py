"""Priors for this server: where ores were dug, and where the bot met danger."""

from typing import Literal, NamedTuple

from cairn.game.geometry import BlockPos
from cairn.memory.database import Database

Kind = Literal["ore", "danger"]
_CELL = 16


class Sighting(NamedTuple):
    what: str
    block: BlockPos
    """The middle of the 16-block cube that it was in."""
    times: int


class Sightings:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def add(self, kind: Kind, what: str, dimension: str, block: BlockPos) -> None:
        cell = (at // _CELL * _CELL + _CELL // 2 for at in block)
        self._run(
            "INSERT INTO sightings VALUES (?, ?, ?, ?, ?, ?, 1) "
            "ON CONFLICT DO UPDATE SET count = count + 1",
            *(kind, what, dimension, *cell),
        )

    def adopt(self, kind: Kind, what: str, dimension: str, cell: BlockPos, times: int) -> None:
        """One of a mate's. Hearing it again changes nothing."""
        self._run(
            "INSERT INTO sightings VALUES (?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET count = max(count, excluded.count)",
            *(kind, what, dimension, *cell, times),
        )

    def all(self, kind: Kind, dimension: str) -> list[Sighting]:
        rows = self._run(
            "SELECT what, x, y, z, count FROM sightings WHERE kind = ? AND dimension = ?",
            *(kind, dimension),
        )
        return [Sighting(what, (x, y, z), times) for what, x, y, z, times in rows]

    def nearest(self, kind: Kind, dimension: str, origin: BlockPos, count: int) -> list[Sighting]:
        """The nearest of each thing, nearest first."""
        rows = self._run(
            "SELECT what, x, y, z, count, "
            "min((x - ?3) * (x - ?3) + (y - ?4) * (y - ?4) + (z - ?5) * (z - ?5)) AS gap "
            "FROM sightings WHERE kind = ?1 AND dimension = ?2 GROUP BY what ORDER BY gap LIMIT ?6",
            *(kind, dimension, *origin, count),
        )
        return [Sighting(what, (x, y, z), times) for what, x, y, z, times, _ in rows]

"""Named places, home among them, and the areas that owners have protected."""

from typing import NamedTuple

from cairn.config.body import Area
from cairn.game.geometry import BlockPos
from cairn.memory.database import Database

HOME = "home"


class NamedPlace(NamedTuple):
    name: str
    dimension: str
    block: BlockPos


def place_name(text: str) -> str:
    """One spelling for "The Old Mine" and "old_mine"."""
    return " ".join(text.casefold().replace("_", " ").split()).removeprefix("the ")


class Places:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def set(self, name: str, dimension: str, block: BlockPos) -> None:
        self._run("REPLACE INTO places VALUES (?, ?, ?, ?, ?)", place_name(name), dimension, *block)

    def get(self, name: str) -> NamedPlace | None:
        rows = self._run("SELECT * FROM places WHERE name = ?", place_name(name))
        return next((NamedPlace(row[0], row[1], row[2:]) for row in rows), None)

    def all(self) -> list[NamedPlace]:
        rows = self._run("SELECT * FROM places ORDER BY name")
        return [NamedPlace(row[0], row[1], row[2:]) for row in rows]

    def forget(self, name: str) -> bool:
        return bool(self._run("DELETE FROM places WHERE name = ? RETURNING 1", place_name(name)))

    def protect(self, name: str, dimension: str, area: Area) -> None:
        values = (place_name(name), dimension, *area.corner, *area.opposite)
        self._run("REPLACE INTO areas VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *values)

    def unprotect(self, name: str) -> bool:
        return bool(self._run("DELETE FROM areas WHERE name = ? RETURNING 1", place_name(name)))

    def areas(self, dimension: str = "overworld") -> dict[str, Area]:
        rows = self._run("SELECT * FROM areas WHERE dimension = ? ORDER BY name", dimension)
        return {row[0]: Area(corner=row[2:5], opposite=row[5:]) for row in rows}

"""Builds that are begun and not finished, so that a restarted bot takes its scaffolding down."""

import json
from collections.abc import Collection
from typing import NamedTuple

from cairn.game.geometry import BlockPos
from cairn.memory.database import Database


class Site(NamedTuple):
    design: str
    anchor: BlockPos
    rotation: int
    scaffold: Collection[BlockPos] = ()


class Sites:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def note(self, dimension: str, site: Site) -> None:
        self._run(
            "REPLACE INTO sites VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(dimension, *site.anchor, site.design, site.rotation),
            json.dumps(sorted(site.scaffold)),
        )

    def forget(self, dimension: str, anchor: BlockPos) -> None:
        key = "dimension = ? AND x = ? AND y = ? AND z = ?"
        self._run(f"DELETE FROM sites WHERE {key}", dimension, *anchor)

    def scaffold_at(self, dimension: str, anchor: BlockPos) -> set[BlockPos]:
        here = (site for site in self.all(dimension) if site.anchor == anchor)
        return {block for site in here for block in site.scaffold}

    def all(self, dimension: str) -> list[Site]:
        """The latest first."""
        rows = self._run("SELECT * FROM sites WHERE dimension = ? ORDER BY rowid DESC", dimension)
        return [
            Site(design, (x, y, z), rotation, [tuple(block) for block in json.loads(scaffold)])
            for _, x, y, z, design, rotation, scaffold in rows
        ]

"""Chests and barrels: which the bot may take from, and what each held when it last looked."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from cairn.game.geometry import BlockPos
from cairn.memory.database import Database

_KEY = "dimension = ? AND x = ? AND y = ? AND z = ?"


class Chest(NamedTuple):
    block: BlockPos
    usable: bool
    """The bot placed it or was told to use it."""
    contents: Counter[str] | None
    """None until it has been opened."""
    entrusted: Counter[str]
    """What the bot has put in. That much it may take back from any chest."""

    @property
    def available(self) -> Counter[str]:
        contents = self.contents or Counter()
        return contents if self.usable else contents & self.entrusted


class Chests:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run

    def allow(self, dimension: str, block: BlockPos) -> None:
        self._run(
            "INSERT INTO chests (dimension, x, y, z, usable) VALUES (?, ?, ?, ?, 1) "
            "ON CONFLICT DO UPDATE SET usable = 1",
            dimension,
            *block,
        )

    def forget(self, dimension: str, block: BlockPos) -> bool:
        return bool(self._run(f"DELETE FROM chests WHERE {_KEY} RETURNING 1", dimension, *block))

    def get(self, dimension: str, block: BlockPos) -> Chest | None:
        return next(iter(self._select(_KEY, dimension, *block)), None)

    def all(self, dimension: str) -> list[Chest]:
        return self._select("dimension = ?", dimension)

    def stock(self, dimension: str) -> Counter[str]:
        """All that the bot may take, as far as it knows."""
        return sum((chest.available for chest in self.all(dimension)), Counter())

    def note(
        self, dimension: str, block: BlockPos, contents: Mapping[str, int], put: Mapping[str, int]
    ) -> Chest:
        """It holds `contents`, after the bot has `put` items in (or out, if negative)."""
        with self._database.transaction():
            known = self.get(dimension, block)
            entrusted = known.entrusted if known else Counter()
            entrusted.update(put)
            held = Counter(contents)
            chest = Chest(block, bool(known and known.usable), held, entrusted & held)
            values = (*block, chest.usable, json.dumps(held), json.dumps(chest.entrusted))
            self._run("REPLACE INTO chests VALUES (?, ?, ?, ?, ?, ?, ?)", dimension, *values)
        return chest

    def _select(self, condition: str, *values: object) -> list[Chest]:
        return [
            Chest((x, y, z), bool(usable), held and Counter(json.loads(held)), _counted(entrusted))
            for _, x, y, z, usable, held, entrusted in self._run(
                f"SELECT * FROM chests WHERE {condition} ORDER BY x, y, z", *values
            )
        ]


def _counted(text: str) -> Counter[str]:
    return Counter(json.loads(text))

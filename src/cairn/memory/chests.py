"""Chests and barrels: which the bot may take from, and what each held when it last looked."""

import json
import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from cairn.game.geometry import BlockPos
from cairn.memory.database import Database

_KEY = "dimension = ? AND x = ? AND y = ? AND z = ?"
_BARRED = -1
"""In the column `usable`."""


class Chest(NamedTuple):
    block: BlockPos
    usable: bool
    """The bot placed it or was told to use it."""
    contents: Counter[str] | None
    """None until it has been opened."""
    entrusted: Counter[str]
    """What the bot has put in. That much it may take back from any chest."""
    barred: bool = False
    """It was told to leave it alone."""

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

    def bar(self, dimension: str, block: BlockPos) -> None:
        self._run(
            "REPLACE INTO chests (dimension, x, y, z, usable) VALUES (?, ?, ?, ?, ?)",
            *(dimension, *block, _BARRED),
        )

    def forget_all(self) -> None:
        self._run("DELETE FROM chests WHERE usable != ?", _BARRED)

    def forget(self, dimension: str, block: BlockPos) -> bool:
        return bool(self._run(f"DELETE FROM chests WHERE {_KEY} RETURNING 1", dimension, *block))

    def get(self, dimension: str, block: BlockPos) -> Chest | None:
        return next(iter(self._select(_KEY, dimension, *block)), None)

    def all(self, dimension: str) -> list[Chest]:
        return self._select("dimension = ?", dimension)

    def nearest_usable(self, dimension: str, origin: BlockPos, within: float) -> BlockPos | None:
        gaps = {it.block: math.dist(it.block, origin) for it in self.all(dimension) if it.usable}
        return min((it for it in gaps if gaps[it] <= within), key=gaps.__getitem__, default=None)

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
            if not (known and known.barred):
                self._run("REPLACE INTO chests VALUES (?, ?, ?, ?, ?, ?, ?)", dimension, *values)
        return chest

    def _select(self, condition: str, *values: object) -> list[Chest]:
        return [
            Chest((x, y, z), use > 0, held and _counted(held), _counted(entrusted), use == _BARRED)
            for _, x, y, z, use, held, entrusted in self._run(
                f"SELECT * FROM chests WHERE {condition} ORDER BY x, y, z", *values
            )
        ]


def _counted(text: str) -> Counter[str]:
    return Counter(json.loads(text))

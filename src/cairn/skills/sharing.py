"""Keeps a bot's memory of chests and sightings the same as its mates'."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cairn.game.geometry import BlockPos
from cairn.memory.chests import Chest
from cairn.memory.memory import Memory
from cairn.memory.sightings import Kind
from cairn.world.board import Discovery, Find
from cairn.world.discoveries import Discoveries

_SIGHTINGS: dict[Find, Kind] = {Find.ORE: "ore", Find.DANGER: "danger"}


class Sharing:
    """Any of the bot's nodes may write to its memory, so this looks there for what has changed."""

    def __init__(self, memory: Memory, discoveries: Discoveries) -> None:
        self._memory = memory
        self._discoveries = discoveries
        self._revision: object = None
        self._last: set[Discovery] = set()

    def exchange(self, dimension: str, news: Iterable[Discovery]) -> None:
        """Tell what the bot has learnt since the last call, and remember `news`."""
        remembered = [each for each in news if each.kind == Find.CHEST or each.kind in _SIGHTINGS]
        before, mishaps = self._last, self._memory.database.mishaps
        learnt = self._read(dimension) - before
        if self._memory.database.mishaps != mishaps:
            self._last, self._revision = before, None
            return
        lost = _chests(before, dimension) - _chests(self._last, dimension)
        for found in remembered:
            self._remember(found)
        # On a chest that both have news of, the mate's account has just been written over its own.
        for found in learnt & self._read(dimension):
            self._discoveries.tell(found)
        for block in lost:
            self._discoveries.tell(Discovery(Find.CHEST, "", dimension, block, gone=True))

    def _read(self, dimension: str) -> set[Discovery]:
        database = self._memory.database
        # One counts the writes of other processes, and the other those of this one.
        revision = (
            dimension,
            database.run("PRAGMA data_version"),
            database.run("SELECT total_changes()"),
        )
        if revision != self._revision:
            self._revision, self._last = revision, set(self._accounts(dimension))
        return self._last

    def _accounts(self, dimension: str) -> Iterator[Discovery]:
        for chest in self._memory.chests.all(dimension):
            yield _account_of(chest, dimension)
        for find, kind in _SIGHTINGS.items():
            for what, block, times in self._memory.sightings.all(kind, dimension):
                yield Discovery(find, what, dimension, block, times)

    def _remember(self, found: Discovery) -> None:
        chests, where = self._memory.chests, (found.dimension, found.block)
        if found.kind in _SIGHTINGS:
            self._memory.sightings.adopt(_SIGHTINGS[found.kind], found.what, *where, found.amount)
            return
        known = chests.get(*where)
        if known and known.barred:
            # An owner's word stands, and the mate has yet to hear of it.
            self._discoveries.tell(_account_of(known, found.dimension))
            return
        if found.gone:
            chests.forget(*where)
        elif found.barred:
            chests.bar(*where)
        else:
            if found.usable:
                chests.allow(*where)
            if found.opened:
                put = Counter(dict(zip(found.items, found.entrusted, strict=True)))
                put.subtract(known.entrusted if known else {})
                chests.note(*where, dict(zip(found.items, found.counts, strict=True)), put)


def _account_of(chest: Chest, dimension: str) -> Discovery:
    bare = Discovery(Find.CHEST, "", dimension, chest.block, usable=chest.usable)
    held = chest.contents or Counter()
    items = tuple(sorted(held))
    return replace(
        bare,
        items=items,
        counts=tuple(held[item] for item in items),
        entrusted=tuple(chest.entrusted[item] for item in items),
        opened=chest.contents is not None,
        barred=chest.barred,
    )


def _chests(accounts: set[Discovery], dimension: str) -> set[BlockPos]:
    return {it.block for it in accounts if it.kind == Find.CHEST and it.dimension == dimension}

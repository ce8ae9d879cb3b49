"""Which bots are able to do a part. A set of bots is an integer, with one bit for each."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress
from operator import or_

import numpy as np
from numpy.typing import NDArray

from cairn.game.geometry import Vec3
from cairn.team.graph import TaskGraph
from cairn.team.tasks import Part, Worker

Bots = int
Figures = NDArray[np.float64]
"""One for each bot."""


def members(bots: Bots) -> Iterator[int]:
    while bots:
        lowest = bots & -bots
        yield lowest.bit_length() - 1
        bots ^= lowest


def _bits(bots: Bots) -> bytes:
    """A byte for each bot, which is zero unless it is in the set. Quick for large sets."""
    return f"{bots:b}".encode()[::-1].replace(b"0", b"\0")


class Roll:
    """The team at one moment."""

    def __init__(self, graph: TaskGraph, workers: Sequence[Worker]) -> None:
        self._graph = graph
        self.workers = workers
        self._bit = {worker.name: 1 << index for index, worker in enumerate(workers)}
        self.everyone: Bots = (1 << len(workers)) - 1
        self.present = self.named(worker.name for worker in workers if not worker.absent)
        self.free = self.present & ~self.named(graph.busy)
        self._positions = np.array([worker.position for worker in workers], float)
        self._counts: dict[str, Figures] = {}
        self._barred: defaultdict[str, Bots] = defaultdict(int)
        self._absences: defaultdict[str, Bots] = defaultdict(int)
        for worker in workers:
            if worker.absent:
                self._absences[worker.absent] |= self._bit[worker.name]
            for skill in worker.forbidden:
                self._barred[skill] |= self._bit[worker.name]

    def named(self, names: Iterable[str]) -> Bots:
        bots = 0
        for name in names:
            bots |= self._bit.get(name, 0)
        return bots

    def indexes(self, bots: Bots) -> NDArray[np.intp]:
        return np.frombuffer(_bits(bots), np.uint8).nonzero()[0]

    def distances(self, place: Vec3) -> Figures:
        gaps = self._positions - place
        distances: Figures = np.sqrt(np.einsum("ij,ij->i", gaps, gaps))
        return distances

    def counts(self, item: str) -> Figures:
        if item not in self._counts:
            counts = [worker.inventory.get(item, 0) for worker in self.workers]
            self._counts[item] = np.array(counts, float)
        return self._counts[item]

    def names(self, bots: Bots) -> tuple[str, ...]:
        return tuple(compress(self._bit, _bits(bots)))

    def able(self, part: Part) -> Bots:
        """Of those present, busy or not. `conditions` says the same in words."""
        bots = self.present
        if part.bots:
            bots &= self.named(part.bots)
        if part.same_as:
            bots &= self._tied(part)
        if self._barred:
            bots &= ~self._barred.get(part.skill, 0)
        if part.needs:
            for item, count in part.needs.items():
                bots &= self._carrying(item, count)
        return bots

    def conditions(self, part: Part) -> Iterator[tuple[Bots, str]]:
        """Who meets each condition, and what is said of those that do not."""
        if part.bots:
            yield self.named(part.bots), f"is not {' or '.join(part.bots)}"
        if part.same_as:
            yield self._tied(part), f"did not do {self._graph[part.same_as].title!r}"
        for reason, bots in self._absences.items():
            yield ~bots, reason
        if part.skill in self._barred:
            yield ~self._barred[part.skill], f"may not {part.skill}"
        for item, count in part.needs.items():
            yield self._carrying(item, count), f"does not carry {count} {item}"

    def refusals(self, conditions: Iterable[tuple[Bots, str]]) -> dict[str, tuple[str, ...]]:
        """The bots that fail a condition, each under the first that it fails."""
        left = self.everyone
        refused: defaultdict[str, Bots] = defaultdict(int)
        for passing, reason in conditions:
            if left & ~passing:
                refused[reason] |= left & ~passing
                left &= passing
        return {reason: self.names(bots) for reason, bots in refused.items()}

    def _tied(self, part: Part) -> Bots:
        # A task that was concluded without a bot ties nobody.
        crew = self._graph[part.same_as].crew
        return self._bit.get(crew[part.same_as_part], 0) if crew else self.everyone

    def _carrying(self, item: str, count: int) -> Bots:
        if item not in self._stocks:
            return 0
        counts, holders = self._stocks[item]
        return holders[bisect_left(counts, count)]

    @cached_property
    def _stocks(self) -> dict[str, tuple[list[int], list[Bots]]]:
        """For each item, the counts that are carried, rising, and who has at least each."""
        carried: defaultdict[str, list[tuple[int, Bots]]] = defaultdict(list)
        for index, worker in enumerate(self.workers):
            for item, count in worker.inventory.items():
                carried[item].append((count, 1 << index))
        stocks = {}
        for item, pairs in carried.items():
            pairs.sort()
            holders = list(accumulate((bit for _, bit in reversed(pairs)), or_, initial=0))
            stocks[item] = [count for count, _ in pairs], holders[::-1]
        return stocks

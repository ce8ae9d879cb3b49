"""Dividing a design among builders. Whoever has the same design gets the same parts."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cairn.game.geometry import BlockPos, Vec3
from cairn.schematics.blueprint import Blueprint
from cairn.schematics.schematic import VOID

Columns = NDArray[np.int_]

_LAYERS_IN_REACH, _DEARER_ABOVE = 4, 3
"""What is high up takes climbing, so a column counts for more than its blocks."""
_NEARLY_SQUARE = 1.5
_FEWEST_LAYERS = 3


def regions(blueprint: Blueprint, count: int) -> NDArray[np.int_]:
    """The region of each column, by x and z, from 1. They are compact, and of like work."""
    solid = blueprint.solid
    effort = np.where(np.arange(solid.shape[1]) < _LAYERS_IN_REACH, 1, _DEARER_ABOVE)
    in_layers = solid.transpose(0, 2, 1) * effort
    work = in_layers.sum(axis=2)
    found = np.ones(work.shape, np.int_)

    def cut(columns: Columns, axis: int, share: float) -> list[Columns]:
        columns = columns[np.lexsort((columns[:, 1 - axis], columns[:, axis]))]
        so_far = np.cumsum(work[tuple(columns.T)])
        return np.split(columns, [int(np.abs(so_far - so_far[-1] * share).argmin()) + 1])

    def unlikeness(sides: list[Columns], share: float) -> float:
        """Sides that are alike layer by layer take alike, however wrong the efforts are."""
        one, other = (in_layers[tuple(side.T)].sum(axis=0) for side in sides)
        return float(np.abs(one / share - other / (1 - share)).sum())

    def divide(columns: Columns, first: int, among: int) -> None:
        found[tuple(columns.T)] = first
        built = columns[work[tuple(columns.T)] > 0]
        if among == 1 or not len(built):
            return
        spans, fewer = np.ptp(built, axis=0), among // 2
        long = int(spans.argmax())
        axes = (long, 1 - long) if spans.max() < _NEARLY_SQUARE * spans.min() else (long,)
        cuts = (cut(columns, axis, fewer / among) for axis in axes)
        one, other = min(cuts, key=lambda sides: unlikeness(sides, fewer / among))
        divide(one, first, fewer)
        divide(other, first + fewer, among - fewer)

    divide(np.argwhere(found), 1, count)
    return found


def bands(blueprint: Blueprint, count: int) -> list[int]:
    """How many layers lie below the top of each. There are at most `count`, of like numbers."""
    so_far = np.cumsum(blueprint.solid.sum(axis=(0, 2)))
    height, tops = len(so_far), [0]
    for band in range(1, count):
        top = int(np.abs(so_far - so_far[-1] * band / count).argmin()) + 1
        if tops[-1] + _FEWEST_LAYERS <= top <= height - _FEWEST_LAYERS:
            tops.append(top)
    return [*tops[1:], height]


class Share:
    """One region of a design, from the bottom up to so many layers. By default, all of it."""

    def __init__(self, whole: Blueprint, which: int = 1, count: int = 1, layers: int = 0) -> None:
        self.which, self.count, self._whole = which, count, whole
        self.layers = min(layers or whole.size[1], whole.size[1])
        self.goes_on = count > 1 and self.layers < whole.size[1]
        """The rest of its region is to follow, so its builder does not stop short at the top."""
        self._columns: NDArray[np.bool_] = regions(whole, count) == which

    @cached_property
    def blueprint(self) -> Blueprint:
        """Anything will do outside it."""
        return self._up_to(self.layers)

    @property
    def supplied(self) -> Blueprint:
        """With what is to follow."""
        return self._up_to(self._whole.size[1]) if self.goes_on else self.blueprint

    @property
    def top(self) -> int:
        """The first y above it."""
        return self._whole.anchor[1] + self.layers

    @property
    def middle(self) -> Vec3:
        """Of its region, at the bottom."""
        (left, y, north), (x, z) = self._whole.anchor, np.argwhere(self._columns).mean(axis=0)
        return left + float(x), float(y), north + float(z)

    def touches(self, other: "Share") -> bool:
        """Whether a block of one lies beside a block of the other."""
        ours, theirs = np.pad(self.blueprint.solid, 1), np.pad(other.blueprint.solid, 1)
        return any((np.roll(ours, way, axis) & theirs).any() for axis in (0, 2) for way in (1, -1))

    def has(self, cell: BlockPos) -> bool:
        """With what is to follow."""
        return (self.goes_on or cell[1] < self.top) and self.is_in_region(cell)

    def is_in_region(self, cell: BlockPos) -> bool:
        """What lies beside the design goes with the nearest column."""
        (left, _, north), (width, length) = self._whole.anchor, self._columns.shape
        x, z = min(max(cell[0] - left, 0), width - 1), min(max(cell[2] - north, 0), length - 1)
        return bool(self._columns.item(x, z))

    def in_words(self) -> str:
        """To go before the design's name. Empty for the whole."""
        layers = f"the lowest {self.layers} layers of " * (self.layers < self._whole.size[1])
        return layers + f"part {self.which}/{self.count} of " * (self.count > 1)

    def _up_to(self, layers: int) -> Blueprint:
        states = np.where(self._columns[:, None], self._whole.states, VOID).astype(np.int32)
        states[:, layers:] = VOID
        return replace(self._whole, states=states)

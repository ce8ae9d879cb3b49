"""Places a task graph on a page: what comes first is on the left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import accumulate, product
from statistics import fmean
from typing import NamedTuple

from cairn.team.state import TaskView

Point = tuple[float, float]
_MARGIN = 6
_BAND_GAP = 22
_WIDEST = 280
_SCROLLED_ROWS = 12


class Size(NamedTuple):
    width: int
    height: int
    gap_x: int
    gap_y: int
    lines: int
    """Of text."""


CARD = Size(200, 44, 44, 12, 2)
_TITLED = CARD, Size(130, 40, 24, 8, 2), Size(110, 20, 18, 4, 1)
_TILES = Size(22, 22, 22, 8, 0), Size(14, 14, 12, 5, 0), Size(9, 9, 7, 3, 0)


class Arrow(NamedTuple):
    """From an earlier task to a later one, by their indexes."""

    source: int
    target: int
    curves: tuple[tuple[Point, Point, Point, Point], ...]
    """Cubic Béziers. An arrow into another band is two stubs."""


@dataclass(frozen=True, slots=True)
class Layout:
    size: Size
    width: float
    height: float
    corners: tuple[Point, ...]
    """The top left of each task."""
    arrows: tuple[Arrow, ...]


class Layers:
    """Depends only on the ids and their links, so a task stays in place as its state changes."""

    def __init__(self, tasks: Sequence[TaskView]) -> None:
        index = {task.id: number for number, task in enumerate(tasks)}
        self.before = [[index[each] for each in task.after if each in index] for task in tasks]
        self.order = list(TopologicalSorter(dict(enumerate(self.before))).static_order())
        self._links = self._needed_links()
        self._layers = self._layered()

    def fitted(self, width: float, height: float) -> Layout:
        """With the largest boxes that fit. A long graph wraps into bands, like lines of text."""
        tallest = max(map(len, self._layers), default=1)
        whole, parted = [tallest], range(tallest - 1, 0, -1)
        # Titles matter most, then that a layer stands in one column, then that nothing wraps.
        ways = ((whole, 1), (whole, math.inf), (parted, math.inf))
        for sizes, (choices, most_bands) in product((_TITLED, _TILES), ways):
            for size, rows in product(sizes, choices):
                columns = sum(math.ceil(len(each) / rows) for each in self._layers) or 1
                bands = math.ceil(columns / _across(size, width))
                needed = bands * (rows * (size.height + size.gap_y) + _BAND_GAP) - _BAND_GAP
                if bands <= most_bands and needed + 2 * _MARGIN <= height:
                    even = math.ceil(columns / bands)
                    return self._placed(_widened(size, width, even), rows, even)
        return self._placed(_TILES[-1], min(tallest, _SCROLLED_ROWS), _across(_TILES[-1], width))

    def titled(self) -> Layout:
        """With every title readable, however large that makes it."""
        tallest = max(map(len, self._layers), default=1)
        rows = min(tallest, max(_SCROLLED_ROWS, 2 * math.isqrt(len(self.before))))
        return self._placed(CARD, rows, len(self.before) + 1)

    def upstream(self, task: int) -> set[int]:
        """The task and all that it comes after."""
        found = {task}
        for each in reversed(self.order):
            if each in found:
                found.update(self.before[each])
        return found

    def _needed_links(self) -> list[tuple[int, int]]:
        """Without those that follow from the others."""
        ancestors, links = [0] * len(self.before), []
        for task in self.order:
            for earlier in self.before[task]:
                ancestors[task] |= ancestors[earlier]
            links += [(each, task) for each in self.before[task] if not ancestors[task] >> each & 1]
            ancestors[task] |= sum(1 << each for each in set(self.before[task]))
        return links

    def _layered(self) -> list[list[int]]:
        depth = [0] * len(self.before)
        for task in self.order:
            depth[task] = max((depth[each] + 1 for each in self.before[task]), default=0)
        # A task stands just before the first that needs it, which keeps the arrows short.
        latest: dict[int, int] = {}
        for task in reversed(self.order):
            depth[task] = latest.get(task, depth[task])
            for each in self.before[task]:
                latest[each] = min(latest.get(each, depth[task]), depth[task] - 1)
        layers: list[list[int]] = [[] for _ in range(max(depth, default=-1) + 1)]
        for task, level in enumerate(depth):
            layers[level].append(task)
        height: dict[int, float] = {}
        for layer in layers:
            for row, task in enumerate(layer):
                pulls = [height[each] for each in self.before[task]]
                height[task] = fmean(pulls or [(row + 0.5) / len(layer)])
            layer.sort(key=height.__getitem__)
            height.update((task, (row + 0.5) / len(layer)) for row, task in enumerate(layer))
        return layers

    def _placed(self, size: Size, rows: int, across: int) -> Layout:
        columns = [
            layer[start : start + rows]
            for layer in self._layers
            for start in range(0, len(layer), rows)
        ]
        bands = [columns[start : start + across] for start in range(0, len(columns), across)]
        pitch = size.height + size.gap_y
        heights = [max(map(len, band)) * pitch for band in bands]
        tops = list(accumulate((each + _BAND_GAP for each in heights), initial=_MARGIN))
        corners: dict[int, Point] = {}
        band_of: dict[int, int] = {}
        for number, band in enumerate(bands):
            for place, column in enumerate(band):
                top = tops[number] + (heights[number] - len(column) * pitch) // 2
                for row, task in enumerate(column):
                    corners[task] = _MARGIN + place * (size.width + size.gap_x), top + row * pitch
                    band_of[task] = number
        arrows = tuple(
            _arrow(source, target, corners, size, band_of[source] != band_of[target])
            for source, target in self._links
        )
        right, bottom = (max((at[axis] for at in corners.values()), default=0) for axis in (0, 1))
        extent = right + size.width + _MARGIN, bottom + size.height + _MARGIN
        return Layout(size, *extent, tuple(at for _, at in sorted(corners.items())), arrows)


def _across(size: Size, width: float) -> int:
    return max(1, int((width - 2 * _MARGIN + size.gap_x) // (size.width + size.gap_x)))


def _widened(size: Size, width: float, across: int) -> Size:
    """Room to spare goes to the titles or, without any, to the arrows."""
    pitch = int((width - 2 * _MARGIN) // across)
    if size.lines:
        return size._replace(width=max(size.width, min(pitch - size.gap_x, _WIDEST)))
    return size._replace(gap_x=max(size.gap_x, min(pitch - size.width, CARD.gap_x)))


def _arrow(source: int, target: int, corners: dict[int, Point], size: Size, wraps: bool) -> Arrow:
    x0, y0 = corners[source][0] + size.width, corners[source][1] + size.height / 2
    x1, y1 = corners[target][0], corners[target][1] + size.height / 2
    if wraps:
        ends = ((x0, y0), (x0 + _MARGIN, y0)), ((x1 - _MARGIN, y1), (x1, y1))
        return Arrow(source, target, tuple((start, start, end, end) for start, end in ends))
    middle = (x0 + x1) / 2
    return Arrow(source, target, (((x0, y0), (middle, y0), (middle, y1), (x1, y1)),))

"""Finds the nearest place from which some chore can be done, and all that can be done from there.

No place is chosen, and no block is changed, that would leave the bot without a way out.
"""

import heapq
import math
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cairn.game.geometry import BlockPos, Face, angles_towards, beside, centre_of
from cairn.game.sight import aim_point
from cairn.game.using import toggled
from cairn.navigation.goals import REACH
from cairn.navigation.route import Movement
from cairn.skills.building.agenda import Agenda
from cairn.skills.building.clicks import eye_over
from cairn.skills.building.needs import Need, is_oriented, need_of
from cairn.skills.building.site import Chore
from cairn.skills.building.ways import Foothold, Leg, Ways, legs_to, room_for_walking
from cairn.skills.crowding import is_hidden
from cairn.world.voxels import AIR

SLACK = 0.15
"""How far from the middle of its block the bot may come to rest."""
_TOWER_TICKS = 30.0
_INDOOR_TOWER_TICKS = 60.0
"""A tower under the work may end up shut in."""
_STOP_TICKS = 10.0
_TRESPASS_TICKS = 8.0
"""For a step into a cell that a mate has yet to fill."""
_MARGIN = 5
_IN_REACH = 3
_MOST_PLACES = 30_000
_MOST_CHORES = 40
_RIVALS = 8
_RIVAL_TICKS = 100.0
_HEIGHT_TICKS = 15.0
"""What each block of height is worth while work is left above, to which the bot must climb."""


@dataclass(slots=True)
class Visit:
    start: Foothold
    legs: list[Leg]
    ticks: float = 0.0
    """What the legs cost."""
    chores: list[Chore] = field(default_factory=list)
    way_out: list[Foothold] = field(default_factory=list)
    """From where the legs lead, once the chores are done."""

    @property
    def places(self) -> list[Foothold]:
        return [self.start, *(there for there, _ in self.legs)]


class _Exit(NamedTuple):
    places: list[Foothold]
    cells: set[BlockPos]
    """All that it depends on."""


class Search:
    """One search, on the agenda's sketch, which it leaves as it was."""

    def __init__(
        self, agenda: Agenda, start: Foothold, max_drop: int, shunned: Container[Foothold]
    ) -> None:
        self.short_of_scaffold = False
        self._agenda, self._start, self._shunned = agenda, start, shunned
        self._game, self._sketch = agenda.game, agenda.sketch
        self._blueprint = agenda.site.blueprint
        self._scaffold = set(agenda.scaffold)
        mates = agenda.mates
        self._bodies = mates.bodies
        barred = (mates.scaffold | mates.busy).difference(start.column())
        lie = self._blueprint, self._sketch, self._scaffold
        self._ways = Ways(*lie, max_drop, barred, agenda.promised)

    def way_out(self) -> list[Leg] | None:
        return self._ways.way_out(self._start)

    def next_visit(self, offered: list[Chore], most_ticks: float = math.inf) -> Visit | None:
        """Of the nearer places that will do, the one with the most chores for its ticks."""
        if not offered:
            return None
        centres = np.array([chore.cell for chore in offered]) + 0.5
        best, best_rate, rivals, deadline = None, 0.0, 0, most_ticks
        came: dict[Foothold, Leg | None] = {self._start: None}
        for ticks, here in self._places(centres, came):
            if ticks > deadline or rivals == _RIVALS:
                break
            gaps = np.abs(centres - eye_over(here.point, False)) - 0.5
            near = np.flatnonzero((np.maximum(gaps, 0) ** 2).sum(axis=1) < REACH**2).tolist()
            if best and len(near) <= best_rate * (ticks + _STOP_TICKS):
                continue
            sunk = near and here.block in self._scaffold
            if not sunk and not any(self._changes(offered[index], here) for index in near):
                continue
            visit = Visit(self._start, legs_to(here, came), ticks)
            self._rehearse(visit, here)
            if visit.chores:
                rivals, deadline = rivals + 1, min(deadline, ticks + _RIVAL_TICKS)
                if not visit.legs:
                    return visit
                if (rate := len(visit.chores) / (ticks + _STOP_TICKS)) > best_rate:
                    best, best_rate = visit, rate
                    deadline = min(deadline, len(offered) / rate - _STOP_TICKS)
        return best

    def _places(
        self, centres: NDArray[np.float64], came: dict[Foothold, Leg | None]
    ) -> Iterator[tuple[float, Foothold]]:
        """The quickest to get to first."""
        anchor, size = self._blueprint.anchor, self._blueprint.size
        corners = np.array([*centres, anchor, np.add(anchor, size), self._start.block])
        (west, _, north), (east, _, south) = corners.min(0) - _MARGIN, corners.max(0) + _MARGIN
        highest = 16 * (centres[:, 1].max() + 2)
        top = max((y for _, y, _ in self._agenda.pending), default=-math.inf)
        worth = _HEIGHT_TICKS * (top > self._start.block[1] + _IN_REACH)
        costs, queue = {self._start: 0.0}, [(0.0, 0, self._start)]
        while queue and len(came) < _MOST_PLACES:
            ticks, used, here = heapq.heappop(queue)
            if ticks > costs[here]:
                continue
            if here not in self._shunned:
                yield ticks, here
            moves = list(self._ways.onward(here))
            if here.feet < highest and (tower := self._tower_ticks(here, used)):
                moves.append((here._replace(feet=here.feet + 16), Movement.PILLAR, tower - worth))
            for there, movement, more in moves:
                more += _TRESPASS_TICKS * self._ways.trespasses(there)
                more += worth * max(0, min(here.feet, self._start.feet) - there.feet) / 16
                inside = west <= there.x <= east and north <= there.z <= south
                if inside and ticks + more < costs.get(there, math.inf):
                    costs[there], came[there] = ticks + more, (here, movement)
                    built = (movement == Movement.PILLAR) + used
                    heapq.heappush(queue, (ticks + more, built, there))

    def _tower_ticks(self, here: Foothold, used: int) -> float:
        """0 if it cannot go up here."""
        agenda, block = self._agenda, here.block
        if block in agenda.pending or not self._ways.can_pillar(here):
            return 0
        if not agenda.may_scaffold(block):
            return 0
        if used >= agenda.spare:
            self.short_of_scaffold = True
            return 0
        is_awkward = agenda.is_under_the_work(block) or not agenda.site.share.is_in_region(block)
        return _INDOOR_TOWER_TICKS if is_awkward else _TOWER_TICKS

    def _changes(self, chore: Chore, here: Foothold) -> dict[BlockPos, int]:
        """What doing the chore from here would change. Empty if it cannot be done."""
        game, sketch, cell = self._game, self._sketch, chore.cell
        eye = eye_over(here.point, False)
        if chore.need == Need.PLACE:
            found = self._agenda.clicks(chore).find(sketch, here.point, REACH, SLACK)
            changes = found[1] if found and not is_hidden(found[0].point, eye, self._bodies) else {}
        elif cell == here.floor:
            return {cell: AIR} if cell in self._scaffold and chore.need == Need.DIG else {}
        else:
            hit = aim_point(game, sketch, eye, cell, REACH - 2 * SLACK)
            if not hit or is_hidden(hit.point, eye, self._bodies):
                return {}
            if chore.need == Need.DIG:
                return {cell: AIR}
            changes = toggled(game, sketch, cell, angles_towards(eye, hit.point)[0])
            if need_of(game, changes[cell], chore.wanted) != Need.NOTHING:
                return {}
        solid = (block for block, state in changes.items() if game.blocks.shape(state))
        return changes if set(here.column()).isdisjoint(solid) else {}

    def _rehearse(self, visit: Visit, here: Foothold) -> None:
        """Fills in its chores and its way out."""
        before, scaffold = dict[BlockPos, int](), set(self._scaffold)
        try:
            at = self._start
            for there, movement in visit.legs:
                if movement == Movement.PILLAR:
                    self._scaffold.add(at.block)
                    self._change({at.block: self._agenda.scaffold_state}, before)
                elif movement == Movement.SINK:
                    self._change({at.floor: AIR}, before)
                at = there
            if not self._ways.is_in_a_doorway(here):
                visit.chores, visit.way_out = self._work_from(here, before)
        finally:
            self._sketch.update(before)
            self._scaffold.clear()
            self._scaffold.update(scaffold)

    def _work_from(
        self, here: Foothold, before: dict[BlockPos, int]
    ) -> tuple[list[Chore], list[Foothold]]:
        if (way := self._exit_from(here)) is None:
            return [], []
        eye, carried = eye_over(here.point, False), Counter(self._agenda.carried)
        cells = [c for c in self._agenda.due if math.dist(centre_of(c), eye) < REACH + 0.8]
        # What is far or fussy is done before what would hide it.
        cells.sort(key=lambda cell: (*self._rank(cell), -math.dist(centre_of(cell), eye)))
        done: list[Chore] = []
        hidden: set[tuple[Chore, object]] = set()
        while len(done) < _MOST_CHORES:
            count = len(done)
            for cell in cells:
                while (chore := self._agenda.offer(cell, carried)) and cell != here.floor:
                    attempt = chore, chore.need == Need.PLACE and self._agenda.clicks(chore).setting
                    if attempt in hidden or not (changes := self._changes(chore, here)):
                        hidden.add(attempt)
                        break
                    undo: dict[BlockPos, int] = {}
                    self._change(changes, undo)
                    other = way if way.cells.isdisjoint(changes) else self._exit_from(here)
                    if other is None:
                        self._sketch.update(undo)
                        hidden.add(attempt)
                        break
                    way = other
                    before.update(undo | before)
                    carried[chore.item] -= chore.need == Need.PLACE
                    done.append(chore)
            if len(done) == count:
                break
        underfoot = self._agenda.offer(here.floor, carried) if here.floor in cells else None
        if underfoot and underfoot.need == Need.DIG and self._can_sink(here):
            done.append(underfoot)
        return done, way.places

    def _can_sink(self, here: Foothold) -> bool:
        below = (there for there, move, _ in self._ways.onward(here) if move == Movement.SINK)
        return any(self._ways.way_out(there) is not None for there in below)

    def _rank(self, cell: BlockPos) -> tuple[int, bool, str]:
        chore = self._agenda.due[cell]
        if chore.need == Need.DIG:
            return -(1 << 16) - cell[1], False, ""
        return cell[1], not is_oriented(self._game, chore.wanted), chore.item

    def _change(self, changes: dict[BlockPos, int], before: dict[BlockPos, int]) -> None:
        for cell, state in changes.items():
            before.setdefault(cell, self._sketch[cell])
            self._sketch[cell] = state

    def _exit_from(self, here: Foothold) -> _Exit | None:
        if (legs := self._ways.way_out(here)) is None:
            return None
        places = [here, *(there for there, _ in legs)]
        floors = ((place.floor, beside(place.floor, Face.DOWN)) for place in places)
        return _Exit(places, room_for_walking(places).union(*floors))

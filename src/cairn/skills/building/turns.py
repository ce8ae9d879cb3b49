"""Taking turns with mates: claiming a visit, and how long to wait for them."""

import math
from collections.abc import Collection, Iterable

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.skills.building.mates import FLOOR, TOWERS, WAY, WORK
from cairn.skills.building.visits import Visit
from cairn.skills.building.ways import Foothold, room_for_walking
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.board import Hold

_WAIT_TICKS = 10
_MOST_SETBACKS = 40
"""Waits and clashes, while nobody gets on with the build."""
_WAITS_IN_THE_WAY = 4


class Turns:
    def __init__(self, pilot: Pilot) -> None:
        self._pilot, self._claims = pilot, pilot.claims
        self._left, self._setbacks = math.inf, 0
        self._waits = 0

    @property
    def is_patient(self) -> bool:
        """It has mates, and somebody has lately got on with the build."""
        return bool(self._claims.mates) and self._setbacks < _MOST_SETBACKS

    def note_progress(self, chores_left: int) -> None:
        if chores_left < self._left:
            self._left, self._setbacks = chores_left, 0

    def excuses(self, failure: Failure) -> bool:
        """It may be a mate's doing, and then says nothing about the chore."""
        self._setbacks += failure.code == Code.CROWDED
        return failure.code == Code.CROWDED and self.is_patient

    def set_out(self, visit: Visit) -> None:
        self._waits = 0
        cells = {chore.cell for chore in visit.chores}
        if cells:
            cells.update(visit.places[-1].column())
        self.require(cells)
        self._claims.take(WORK, cells)
        self._claim_way([*visit.places, *visit.way_out[1:]])

    def arrive(self, visit: Visit) -> None:
        self._claim_way(visit.way_out or visit.places[-1:])

    def require(self, cells: Iterable[BlockPos]) -> None:
        """A mate may have asked first, in the same moment or while this bot was thinking."""
        for cell in cells:
            if mate := self._claims.holder(cell):
                raise Failure(Code.CROWDED, "{} is at work at {} {} {}".format(mate, *cell))

    def wait(self) -> Ticks[None]:
        self._waits += 1
        self._setbacks += 1
        self._claims.release(WORK)
        for _ in range(_WAIT_TICKS):
            yield STAND

    def holds_up(self, promised: Collection[BlockPos]) -> bool:
        """It has been idle a while where a mate has to build, who may be waiting for it in turn."""
        here = {self._pilot.percept.body.block, *self._claims.mine(WAY)}
        return self._waits >= _WAITS_IN_THE_WAY and not here.isdisjoint(promised)

    def stand_down(self) -> None:
        for topic in (WORK, WAY, FLOOR):
            self._claims.release(topic)

    def end(self) -> None:
        self.stand_down()
        self._claims.release(TOWERS)

    def _claim_way(self, places: list[Foothold]) -> None:
        self._claims.take(WAY, room_for_walking(places), Hold.CLEAR)
        self._claims.take(FLOOR, (place.floor for place in places), Hold.KEEP)

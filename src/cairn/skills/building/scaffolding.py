"""Keeps account of the blocks that the bot has put down for now, across restarts too."""

import math
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.hands import marks_of
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.memory.sites import Site
from cairn.navigation.rules import THROWAWAYS
from cairn.schematics.blueprint import Blueprint
from cairn.skills.building.commission import nearest_edge
from cairn.skills.building.needs import Need, need_of
from cairn.skills.job import Job
from cairn.vocabulary.outcome import triples

T = TypeVar("T")

_RANGE = 16.0
"""A bridge further from the site than this may be the way home, and stays."""
_MATERIALS = (*THROWAWAYS, "grass_block", "mycelium")
"""Grass spreads to dirt."""


class Scaffolding:
    def __init__(self, pilot: Pilot, job: Job, blueprint: Blueprint, record: Site) -> None:
        self._pilot, self._job, self._blueprint, self._record = pilot, job, blueprint, record
        self._dimension = pilot.percept.realm.dimension
        self._marked = marks_of(pilot).scaffolding
        sites = pilot.memory.sites.all(self._dimension)
        earlier = (site.scaffold for site in sites if site.anchor == record.anchor)
        inside = (cell for cell in self._marked if blueprint.state_at(cell) is not None)
        self._ours = {*triples(job.state.scaffold), *chain(*earlier), *inside}
        self._marked |= self._ours
        self._seen = set(self._marked)
        self._note()

    def standing(self) -> frozenset[BlockPos]:
        standing = frozenset(filter(self._stands, self._ours))
        self._marked -= self._ours - standing
        self._marked |= standing
        return standing

    def watching(self, work: Ticks[T]) -> Ticks[T]:
        """Notes each block before the click that places it, whichever manoeuvre that is."""
        try:
            while True:
                command = next(work)
                if self._marked != self._seen:
                    self._ours.update(filter(self._is_near, self._marked - self._seen))
                    self._seen = set(self._marked)
                    self._note()
                yield command
        except StopIteration as end:
            result: T = end.value
            return result
        finally:
            work.close()

    def close(self, *, finished: bool) -> None:
        left = self.standing()
        self._note()
        if finished and not left:
            self._pilot.memory.sites.forget(self._dimension, self._record.anchor)

    def _stands(self, cell: BlockPos) -> bool:
        game, world = self._pilot.game, self._pilot.map
        state, wanted = world.block_at(*cell), self._blueprint.state_at(cell)
        if not world.is_loaded(cell[0], cell[2]):
            return True
        belongs = wanted is not None and need_of(game, state, wanted) == Need.NOTHING
        return game.blocks.name(state) in _MATERIALS and not belongs

    def _is_near(self, cell: BlockPos) -> bool:
        edge = nearest_edge(self._blueprint, cell)
        return self._blueprint.covers(*cell[::2]) or math.dist(edge[::2], cell[::2]) <= _RANGE

    def _note(self) -> None:
        cells = sorted(self._ours & self._marked)
        self._job.state = replace(self._job.state, scaffold=tuple(chain(*cells)))
        self._pilot.memory.sites.note(self._dimension, self._record._replace(scaffold=cells))

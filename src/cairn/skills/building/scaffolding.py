"""Keeps account of the blocks that the bot has put down for now, across restarts too.

Its mates hear of each, and whoever builds a region takes over what has been abandoned there.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from cairn.game.geometry import BlockPos, block_of
from cairn.manoeuvres.hands import marks_of
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.travel import travel
from cairn.memory import sites
from cairn.navigation.cells import SIDES
from cairn.navigation.goals import Touch
from cairn.navigation.rules import THROWAWAYS, ground_states
from cairn.skills.building.approach import nearest_edge
from cairn.skills.building.mates import TOWERS
from cairn.skills.building.needs import Need, need_of
from cairn.skills.building.site import Site
from cairn.skills.job import Job
from cairn.skills.stores.chests import room_for
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure, triples
from cairn.world.board import Discovery, Find, Hold
from cairn.world.command import Command

_RANGE = 10.0
"""A bridge further from the site than this may be the way home, and stays."""
_WIDEST_PIT = 9
_MOST_DROPS = 32
_MATERIALS = (*THROWAWAYS, "grass_block", "mycelium")
"""Grass spreads to dirt."""


class Scaffolding:
    def __init__(self, pilot: Pilot, job: Job, site: Site, record: sites.Site) -> None:
        self._pilot, self._job, self._record = pilot, job, record
        self._blueprint, self._share = site.blueprint, site.share
        self._held: frozenset[BlockPos] = frozenset()
        self._dimension = pilot.percept.realm.dimension
        self._marked = marks_of(pilot).scaffolding
        self._ours = pilot.memory.sites.scaffold_at(self._dimension, record.anchor)
        self._ours.update(triples(job.state.scaffold), filter(self._is_on_site, self._marked))
        self._marked |= self._ours
        self._seen = set(self._marked)
        self._note()

    def standing(self) -> frozenset[BlockPos]:
        """Those that are the bot's own to use and to take down."""
        near_a_mate = self._pilot.claims.their_cells(Hold.KEEP)
        abandoned = filter(self._share.is_in_region, self._told() - near_a_mate)
        stands = frozenset(filter(self._stands, self._ours.union(abandoned)))
        self._tell(self._held - stands, gone=True)
        standing = self._hold(stands)
        self._ours |= standing
        self._marked -= self._ours - standing
        self._marked |= standing
        return standing

    def of_mates(self) -> frozenset[BlockPos]:
        return frozenset(filter(self._stands, self._told() - self._held))

    def abandon(self) -> None:
        """Or the bot would keep its mates from digging them whenever it is near."""
        self._marked -= self._ours

    def watch(self, command: Command) -> Command:
        """Notes each block before the click that places it, whichever manoeuvre that is."""
        if self._marked != self._seen:
            new = set(filter(self._is_on_site, self._marked - self._seen))
            self._ours |= new
            self._hold(self._held | new)
            self._seen = set(self._marked)
            self._note()
        return command

    def pick_up(self, item: str) -> Ticks[None]:
        """What has fallen where it can be walked to. A tall build would use up any stock."""
        pilot, tried = self._pilot, set[int]()
        while self._ours and room_for(pilot, {item: 1}) and len(tried) < _MOST_DROPS:
            feet = pilot.percept.body.position
            near = pilot.percept.entities.within(2 * _RANGE, feet)
            drops = (each for each in near if each.kind == "item" and each.label == item)
            low = (each for each in drops if abs(each.position[1] - feet[1]) < 1.5)
            own = (each for each in low if self._share.is_in_region(block_of(each.position)))
            if (drop := next((each for each in own if each.id not in tried), None)) is None:
                return
            tried.add(drop.id)
            try:
                yield from travel(pilot, Touch([drop.position]), keep=THROWAWAYS)
            except Failure as failure:
                if failure.code not in (Code.NO_PATH, Code.STUCK):
                    raise

    def close(self, *, finished: bool) -> None:
        left = self.standing()
        self._note()
        if finished and not left:
            self._pilot.memory.sites.forget(self._dimension, self._record.anchor)

    def _hold(self, cells: frozenset[BlockPos]) -> frozenset[BlockPos]:
        """Those of them that no mate holds."""
        self._pilot.claims.take(TOWERS, cells)
        before, self._held = self._held, cells & self._pilot.claims.mine(TOWERS)
        self._tell(self._held - before)
        return self._held

    def _tell(self, cells: Iterable[BlockPos], *, gone: bool = False) -> None:
        for cell in cells:
            found = Discovery(Find.SCAFFOLD, "", self._dimension, cell, gone=gone)
            self._pilot.claims.discoveries.tell(found)

    def _told(self) -> set[BlockPos]:
        """All that the team has put down at this site."""
        told = self._pilot.claims.discoveries.of(Find.SCAFFOLD, self._dimension)
        return {found.block for found in told if self._is_near(found.block)}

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

    def _is_on_site(self, cell: BlockPos) -> bool:
        """Not what lies in a pit or a mine, from getting the materials."""
        world, (x, y, z), bottom = self._pilot.map, cell, self._blueprint.anchor[1]
        if not (near := self._is_near(cell)) or y >= bottom:
            return near

        def is_ground(block: BlockPos) -> bool:
            return block not in self._marked and ground[world.block_at(*block)]

        ground = ground_states(self._pilot.game)
        in_a_pit = all(
            any(is_ground((x + far * dx, y + 1, z + far * dz)) for far in range(1, _WIDEST_PIT))
            for dx, dz in SIDES
        )
        return not in_a_pit and not any(is_ground((x, up, z)) for up in range(y + 1, bottom))

    def _note(self) -> None:
        cells = sorted(self._ours & self._marked)
        self._job.state = replace(self._job.state, scaffold=tuple(chain(*cells)))
        self._pilot.memory.sites.note(self._dimension, self._record._replace(scaffold=cells))

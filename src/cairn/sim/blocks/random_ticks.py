"""Random ticks. Only the blocks that can answer one are drawn from, each at vanilla's odds."""

from collections import defaultdict

import numpy as np

from cairn.game.blocks import Mask
from cairn.game.geometry import BlockPos, ChunkPos
from cairn.sim.blocks.updates import Action
from cairn.sim.model.world import MIN_Y, World

_SECTION_BLOCKS = 16**3
_MOST_PER_TICK = 200
_SURVEY_TICKS = 20


class RandomTicks:
    def __init__(self, world: World) -> None:
        self._world = world
        self._actions: dict[int, Action] = {}
        self._sought = np.zeros(world.game.blocks.state_count, np.bool_)
        self._listed: defaultdict[ChunkPos, dict[BlockPos, None]] = defaultdict(dict)
        self._active: list[BlockPos] = []
        """What is listed in `_area`."""
        self._area: frozenset[ChunkPos] = frozenset()
        self._unsearched: list[ChunkPos] = []
        self._searched: set[ChunkPos] = set()

    def answer(self, states: Mask, action: Action, *, everywhere: bool = True) -> None:
        """If not `everywhere`, only the blocks that are passed to `watch` get their ticks."""
        self._actions |= dict.fromkeys(np.flatnonzero(states).tolist(), action)
        self._sought |= states & everywhere

    def watch(self, position: BlockPos) -> None:
        chunk = position[0] >> 4, position[2] >> 4
        if position not in self._listed[chunk]:
            self._listed[chunk][position] = None
            if chunk in self._area:
                self._active.append(position)

    def note_change(self, position: BlockPos, old: int, new: int) -> None:
        if self._sought[new]:
            self.watch(position)

    def tick(self) -> None:
        world = self._world
        if world.simulated is not self._area:
            self._area = world.simulated
            chunks = sorted(self._area.intersection(self._listed))
            self._active = [position for chunk in chunks for position in self._listed[chunk]]
        if world.age % _SURVEY_TICKS == 1:
            self._unsearched = sorted((self._area - self._searched) & world.columns.keys())
        if self._unsearched:
            self._search(self._unsearched.pop())
        if self._active:
            expected = len(self._active) * world.rules["randomTickSpeed"] / _SECTION_BLOCKS
            draws = int(expected + world.rng.random())
            for _ in range(min(draws, len(self._active), _MOST_PER_TICK)):
                self._draw(world.rng.randrange(len(self._active)))

    def _draw(self, index: int) -> None:
        position = x, _, z = self._active[index]
        if action := self._actions.get(self._world.block_at(*position)):
            action(position)
        else:
            self._active[index] = self._active[-1]
            self._active.pop()
            del self._listed[x >> 4, z >> 4][position]

    def _search(self, chunk: ChunkPos) -> None:
        """For what the world came with. Lava under lava can do nothing, and there is much."""
        self._searched.add(chunk)
        if column := self._world.column(chunk):
            states, lava = column.without_sky().reshape(-1), self._world.game.blocks.lava
            found = np.flatnonzero(self._sought.take(states))
            buried = lava[states[found]] & lava[column.blocks.take(found + 256, mode="clip")]
            for index in found[~buried].tolist():
                x, y, z = index & 15, index >> 8, index >> 4 & 15
                self.watch((chunk[0] * 16 + x, y + MIN_Y, chunk[1] * 16 + z))

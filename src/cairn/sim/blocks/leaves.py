"""Leaves count their distance from a log, and decay by random ticks once it is too great."""

import numpy as np

from cairn.game.geometry import BlockPos, Face, beside
from cairn.sim.blocks.random_ticks import RandomTicks
from cairn.sim.blocks.updates import Causes, Updates
from cairn.sim.model.world import World

_TOO_FAR = 7


class Leaves:
    def __init__(self, world: World, updates: Updates, random_ticks: RandomTicks) -> None:
        blocks = world.game.blocks
        self._world = world
        self._updates = updates
        self._leaves = blocks.mask(blocks.tag("leaves"))
        self._distances = blocks.by_state({"#logs": 0}, _TOO_FAR)
        for state in np.flatnonzero(self._leaves).tolist():
            self._distances[state] = int(blocks.properties(state)["distance"])
        loose = self._leaves & blocks.mask_where("distance", str(_TOO_FAR))
        updates.react(self._leaves, self._react)
        random_ticks.answer(loose & blocks.mask_where("persistent", "false"), self._decay)

    def _react(self, position: BlockPos, state: int, causes: Causes) -> None:
        self._updates.schedule(position, self._measure, 1)

    def _measure(self, position: BlockPos) -> None:
        world = self._world
        if not self._leaves[state := world.block_at(*position)]:
            return
        nearest = min(self._distances[world.block_at(*beside(position, face))] for face in Face)
        if (distance := min(nearest + 1, _TOO_FAR)) != self._distances[state]:
            state = world.game.blocks.with_properties(state, distance=str(distance))
            world.set_block(position, state)

    def _decay(self, position: BlockPos) -> None:
        self._world.break_block(position)

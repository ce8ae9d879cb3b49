"""Doors and gates: opened where they are in the way, and left as they were found."""

from dataclasses import replace

from cairn.game.geometry import BlockPos, Vec3
from cairn.manoeuvres.digging import uncover
from cairn.manoeuvres.hands import sight_of, use_block
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.navigation.cells import shape_bits
from cairn.navigation.route import Step
from cairn.navigation.tracing import clear_of_edges
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure

_PATIENCE_TICKS = 200
_LANE = 0.25
"""Half the width that must be free between two steps."""


class Doors:
    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._as_found: dict[BlockPos, int] = {}

    def open_for(self, previous: Step, step: Step, following: Step) -> Ticks[Step]:
        """Returns `step`, moved aside from the leaf of a door that it is in."""
        pilot = self._pilot
        for door in sorted(step.doors, key=lambda block: -block[1]):
            entering = door[::2] == step.block[::2]
            lanes = [(previous, step), (step, following)] if entering else [(previous, step)]
            if all(not self._bars(door, a.point, b.point) for a, b in lanes):
                continue
            state = pilot.map.block_at(*door)
            yield from uncover(pilot, door)
            self._as_found.setdefault(door, state)
            yield from self._swing(door)
        leaf = shape_bits(pilot.game.blocks.shape(pilot.map.block_at(*step.block)))
        return replace(step, point=clear_of_edges(step.block, step.point[1], leaf))

    def _swing(self, door: BlockPos) -> Ticks[None]:
        """An animal in front of a gate soon moves on, and the other way may be under the fence."""
        deadline = self._pilot.percept.tick + _PATIENCE_TICKS
        while True:
            try:
                return (yield from use_block(self._pilot, door))
            except Failure as failure:
                if failure.code != Code.CROWDED or self._pilot.percept.tick > deadline:
                    raise
            yield STAND

    def _bars(self, door: BlockPos, a: Vec3, b: Vec3) -> bool:
        shape = self._pilot.game.blocks.shape(self._pilot.map.block_at(*door))
        return any(
            all(
                door[axis] + box[axis] < max(a[axis], b[axis]) + _LANE
                and door[axis] + box[axis + 3] > min(a[axis], b[axis]) - _LANE
                for axis in (0, 2)
            )
            for box in shape
        )

    def due_for_closing(self, step: Step | None) -> list[BlockPos]:
        """Those that the next step does not need."""
        needed = {door[::2] for door in step.doors} if step else set()
        inside = self._pilot.percept.body.block[::2]
        return [door for door in self._as_found if door[::2] not in needed | {inside}]

    def close(self, door: BlockPos) -> Ticks[None]:
        pilot = self._pilot
        found = pilot.game.blocks.properties(self._as_found.pop(door))["open"]
        now = pilot.game.blocks.properties(pilot.map.block_at(*door)).get("open", found)
        if now != found and sight_of(pilot, door):
            yield from self._swing(door)

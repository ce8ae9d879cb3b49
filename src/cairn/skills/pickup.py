"""Picking up what has been dug."""

import math

from cairn.game.geometry import BlockPos, block_of, centre_of
from cairn.game.inventory import CARRIED
from cairn.manoeuvres.evade import columns_under
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.travel import travel
from cairn.navigation.goals import Touch
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.percept import Entity

_RADIUS = 12.0
_APPEAR_TICKS = 20
"""A drop that has not appeared by then is not coming: some blocks drop only by chance."""
_WAIT_TICKS = 30
"""Longer than the 10 ticks for which a fresh drop cannot be taken, and a slow connection."""
_CHASE_TICKS = 400
_TRIES = 4
_HALF_WIDTH = 0.125
_CLAIM_TICKS = 200


class Pickup:
    """Keeps count of the drops that are on their way into the inventory."""

    def __init__(self, pilot: Pilot, items: frozenset[str]) -> None:
        self._pilot = pilot
        self._items = items
        self._expected: dict[BlockPos, int] = {}
        self._seen: set[int] = set()
        self._tries: dict[int, int] = {}
        self._left_to_mates: dict[int, int] = {}
        """Drops from where a mate is digging, and until when: its claim on them is on its way."""
        self.lying()

    def expect(self, block: BlockPos) -> None:
        self._expected[block] = self._pilot.percept.tick + _APPEAR_TICKS

    def lying(self) -> list[Entity]:
        """The wanted drops that are worth going for, nearest first."""
        percept = self._pilot.percept
        drops = [
            entity
            for entity in percept.entities.within(_RADIUS, percept.body.position, "item")
            if entity.label in self._items
        ]
        for drop in drops:
            if drop.id not in self._seen:
                self._notice(drop)
        self._expected = {at: due for at, due in self._expected.items() if due > percept.tick}
        return [self._landed(drop) for drop in drops if self._is_to_be_had(drop)]

    def _notice(self, drop: Entity) -> None:
        self._seen.add(drop.id)
        if self._pilot.claims.holder(block_of(drop.position)):
            self._left_to_mates[drop.id] = self._pilot.percept.tick + _APPEAR_TICKS
        elif self._expected:
            del self._expected[
                min(self._expected, key=lambda at: math.dist(centre_of(at), drop.position))
            ]
            self._claim(drop)

    def _claim(self, drop: Entity) -> None:
        claims = self._pilot.claims
        still_lying = claims.mine("drops").intersection(self._pilot.percept.entities.ids)
        claims.take("drops", still_lying | {drop.id}, ticks=_CLAIM_TICKS)

    def _is_to_be_had(self, drop: Entity) -> bool:
        is_early = self._pilot.percept.tick < self._left_to_mates.get(drop.id, 0)
        is_theirs = is_early or self._pilot.claims.holder(drop.id)
        return not is_theirs and self._tries.get(drop.id, 0) < _TRIES

    def _landed(self, drop: Entity) -> Entity:
        """As it will lie, if it is still falling."""
        blocks, world = self._pilot.game.blocks, self._pilot.map
        x, y, z = drop.position

        def is_empty(level: int) -> bool:
            states = {world.block_at(cx, level, cz) for cx, cz in columns_under(x, z, _HALF_WIDTH)}
            return all(blocks.no_collision[state] and not blocks.water[state] for state in states)

        top = math.floor(y)
        floor = next((level for level in range(top, top - 16, -1) if not is_empty(level)), top)
        return drop._replace(position=(x, min(y, floor + 1), z))

    def coming(self) -> int:
        return sum(drop.count for drop in self.lying()) + len(self._expected)

    def gather(self) -> Ticks[None]:
        while self.coming():
            yield from self.fetch_one()

    def fetch_one(self, worth_ticks: float = _CHASE_TICKS) -> Ticks[None]:
        drops = self.lying()
        if not drops:
            yield STAND
            return
        require_room(self._pilot, self._items)
        drop = drops[0]
        self._claim(drop)
        self._tries[drop.id] = self._tries.get(drop.id, 0) + 1
        try:
            chase = travel(self._pilot, Touch([drop.position]), keep=self._items)
            for ticks, command in enumerate(chase):
                if ticks > worth_ticks:
                    raise Failure(Code.TIMEOUT, "another block is quicker than this drop")
                yield command
                if self._has_left(drop):
                    return
        except Failure:
            self._tries[drop.id] = _TRIES
            return
        for _ in range(_WAIT_TICKS):
            yield STAND
            if self._has_left(drop):
                return

    def _has_left(self, drop: Entity) -> bool:
        """It has been taken, or has fallen or drifted elsewhere."""
        now = next((each for each in self.lying() if each.id == drop.id), None)
        if now is not None and math.dist(now.position, drop.position) > 0.7:
            self._tries[drop.id] -= 1
            return True
        return now is None


def require_room(pilot: Pilot, items: frozenset[str]) -> None:
    inventory = pilot.percept.inventory
    for slot in CARRIED:
        item, count = inventory.items[slot], inventory.counts[slot]
        if not count or (item in items and count < pilot.game.items[item].stack_size):
            return
    raise Failure(Code.INVENTORY_FULL, "the inventory is full")

"""What there is to draw on: blocks, mobs and fields in view, chests, and what is carried."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping

import numpy as np

from cairn.config.root import Config
from cairn.game.geometry import BlockPos, Vec3, block_of, centre_of
from cairn.memory.chests import Chest
from cairn.memory.memory import Memory
from cairn.navigation.deposits import Prospector, wild_blocks, wild_mask
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.herds import Quarry, herd
from cairn.navigation.livestock import is_livestock
from cairn.navigation.rules import Mask
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Farm
from cairn.world.protection import protected_areas
from cairn.world.view import View

WALK_TICKS = 4.5
SHAFT_TICKS = 18.0
"""For each block, with a stone pickaxe."""
RADIUS = 96.0
_TOGETHER = 48.0
_FIELD_RADIUS = 32.0
_LARGEST_FIELD = 256


class Survey:
    """Lasts for one `obtain`, and remembers what has turned out not to be had."""

    def __init__(
        self,
        config: Config,
        memory: Memory | None = None,
        kept: Mapping[str, int] | None = None,
        *,
        unasked: bool = False,
    ) -> None:
        self.ruled_out: dict[Hashable, Failure] = {}
        """By source."""
        # Any field may be a player's, and work that nobody asked for is dropped at any moment.
        self.forbidden = (*config.companion.forbidden_skills, *[Farm.name()] * unasked)
        self._memory = memory
        self._kept = Counter(kept or {})
        self._chests: list[Chest] = []
        self._config = config
        self._tick = -1
        self._present: Mask = np.zeros(0, np.bool_)
        self._nearest: dict[frozenset[str], BlockPos | None] = {}
        self._livestock: dict[int, bool] = {}

    def _update(self, view: View) -> None:
        if view.percept.tick != self._tick:
            self._tick, self._present, self._nearest = view.percept.tick, _states_near(view), {}
            self._livestock = {}
            if self._memory is not None:
                self._chests = self._memory.chests.all(view.percept.realm.dimension)

    def stock(self, view: View) -> Counter[str]:
        """What is carried and may be spent."""
        return view.percept.inventory.totals() - self._kept

    def chests(self, view: View) -> list[Chest]:
        self._update(view)
        return self._chests

    def mobs(self, view: View, quarry: Quarry) -> list[BlockPos]:
        return [block_of(mob.position) for mob in herd(view.percept, frozenset((quarry,)), RADIUS)]

    def wild_mobs(self, view: View, quarry: Quarry) -> list[BlockPos]:
        self._update(view)
        mobs = list(herd(view.percept, frozenset((quarry,)), RADIUS))
        for mob in (each for each in mobs if each.id not in self._livestock):
            self._livestock[mob.id] = is_livestock(view, self._config, mob)
        return [block_of(mob.position) for mob in mobs if not self._livestock[mob.id]]

    def ripe(self, view: View, crop: str) -> list[BlockPos]:
        self._update(view)
        blocks = view.game.blocks
        ripe = blocks.mask([crop]) & blocks.mask_where("age", blocks[crop].properties["age"][-1])
        if not (self._present & ripe).any():
            return []
        eye = view.percept.body.eye
        found = nearest_blocks(view.game, view.map, ripe, eye, _LARGEST_FIELD, _FIELD_RADIUS)
        areas = protected_areas(self._config.body, view.percept.protection)
        return [block for block in found if not any(area.contains(block) for area in areas)]

    def nearest(self, view: View, name: str) -> BlockPos | None:
        """The nearest block to dig for `name`, or None if there is none in view."""
        self._update(view)
        blocks = wild_blocks(view.game, name)
        if blocks not in self._nearest:
            present = (self._present & wild_mask(view.game, blocks)).any()
            found = self.several(view, name, 1) if present else []
            self._nearest[blocks] = found[0] if found else None
        return self._nearest[blocks]

    def several(self, view: View, name: str, count: int) -> list[BlockPos]:
        prospector = Prospector(view, self._config)
        blocks, eye = wild_blocks(view.game, name), view.percept.body.eye
        return prospector.nearest(view.map, blocks, eye, count, RADIUS)

    def turn_among_mates(self, view: View) -> int:
        """Bots that stand together see the same places, so each takes another: 0 for the best."""
        near = view.percept.entities.within(_TOGETHER, view.percept.body.position, "player")
        names = {each.label for each in near}
        return sum(
            name in names and name < self._config.link.name for name in self._config.team.roster
        )

    def ticks_to(self, view: View, name: str) -> float:
        block = self.nearest(view, name)
        return journey_ticks(view.percept.body.position, block) if block else math.inf


def journey_ticks(start: Vec3, block: BlockPos) -> float:
    """Roughly: along the surface at a run, and up or down by digging."""
    x, y, z = centre_of(block)
    climb = max(0.0, abs(y - start[1] - 1) - 2)
    return WALK_TICKS * math.hypot(x - start[0], z - start[2]) + SHAFT_TICKS * climb


def _states_near(view: View) -> Mask:
    """One pass over the palettes, which spares a search for each of the many absent kinds."""
    present = np.zeros(view.game.blocks.state_count, np.bool_)
    x, _, z = view.percept.body.position
    for (chunk_x, chunk_z), column in view.map.columns.items():
        if math.hypot(chunk_x * 16 + 8 - x, chunk_z * 16 + 8 - z) < RADIUS + 12:
            present[column.states()] = True
    return present

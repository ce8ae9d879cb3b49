"""Copies the sections that the search asks for out of the map, as cells."""

from collections import defaultdict

import numpy as np

from cairn.game.geometry import BlockPos, Face, beside
from cairn.navigation.cells import (
    DIGGABLE,
    HARM,
    UNKNOWN,
    VACANT,
    Cells,
    cell_table,
    dig_bits,
    dig_table,
)
from cairn.navigation.goals import Near
from cairn.navigation.request import Request
from cairn.navigation.rules import THROWAWAYS
from cairn.navigation.search.memory import (
    BEYOND,
    FIRST_SLOT,
    FRONTIER,
    MAX_SECTIONS,
    WINDOW,
    Search,
)


class Window:
    def __init__(self, request: Request, search: Search) -> None:
        self._request = request
        self._slots = search["slots"]
        self._cells = search["cells"].reshape(-1, 16, 16, 16)
        self._cells[:FIRST_SLOT] = UNKNOWN
        self._used = FIRST_SLOT
        x, y, z = (
            16 * ((at >> 4) - size // 2)
            for at, size in zip(request.start.block, WINDOW, strict=True)
        )
        self.origin = x, y, z
        game, (x, y, z) = request.game, request.start.block
        in_field = game.blocks.name(request.map.block_at(x, y, z)) == "farmland"
        self.table = cell_table(game, in_field) | dig_table(game, request.kit)
        self._marked: dict[BlockPos, list[BlockPos]] = defaultdict(list)
        self._spared = set(request.built)
        """Also the goal's own floor, which a staircase up to it might otherwise take away."""
        goal = request.goal
        if isinstance(goal, Near) and goal.radius < 1 and goal.block[::2] != (x, z):
            self._spared.add(beside(goal.block, Face.DOWN))
        for x, y, z in request.scaffolding | request.shunned | self._spared:
            self._marked[x & ~15, y & ~15, z & ~15].append((x, y, z))

    def fetch(self, section: int) -> None:
        world = self._request.map
        sx, sy, sz = section >> 11, section >> 6 & 31, section & 63
        x, y, z = self.origin[0] + 16 * sx, self.origin[1] + 16 * sy, self.origin[2] + 16 * sz
        index = (y - world.realm.min_y) >> 4
        column = world.columns.get((x >> 4, z >> 4))
        if not 0 <= index < world.realm.height >> 4 or sy == 0 or self._used == MAX_SECTIONS:
            self._slots[section] = BEYOND
        elif column is None or sx == 0 or sz == 0:
            self._slots[section] = BEYOND if (x >> 4, z >> 4) in self._request.edges else FRONTIER
        else:
            cells = self._cells[self._used]
            self.table.take(column.section(index), out=cells, mode="clip")
            self._mark(cells, (x, y, z))
            self._slots[section] = self._used
            self._used += 1

    def _mark(self, cells: Cells, corner: BlockPos) -> None:
        """Apply the rules that go by where a block is, not by what it is."""
        request = self._request
        for block in self._marked.get(corner, ()):
            at = block[1] & 15, block[2] & 15, block[0] & 15
            state = request.map.block_at(*block)
            if block in request.shunned:
                cells[at] |= HARM
            elif block in self._spared:
                cells[at] &= ~np.uint32(DIGGABLE)
            elif request.game.blocks.name(state) in THROWAWAYS:
                cells[at] |= dig_bits(request.game, request.kit, state)
        for area in request.protected:
            x, y, z = (
                slice(max(0, min(one, other) - low), max(0, max(one, other) - low + 1))
                for one, other, low in zip(area.corner, area.opposite, corner, strict=True)
            )
            cells[y, z, x] &= ~np.uint32(DIGGABLE | VACANT)

"""Which chores are due: it works from the bottom up, and buries nothing that is still to do."""

from collections import Counter
from collections.abc import Collection, Container, Iterable
from itertools import product

from cairn.game.geometry import BlockPos, Face, beside
from cairn.game.support import has_support
from cairn.skills.building.clicks import Clicks, setting_of
from cairn.skills.building.mates import Mates
from cairn.skills.building.needs import Need, need_of
from cairn.skills.building.site import MOST_TRIES, Chore, Site
from cairn.skills.building.ways import Sketch
from cairn.world.voxels import AIR, VoxelMap

_LAYERS = 3
"""How many are worked on at once."""
_LONGEST_PROP = 12
_UNDER = (*product((-1, 0, 1), (-1,), (-1, 0, 1)), (0, -2, 0))
"""The last may be the lower half of a door."""


class Agenda:
    """It lasts from one visit to the next, and is brought up to date before each."""

    def __init__(self, site: Site) -> None:
        self.site, self.game = site, site.blueprint.game
        self.pending: dict[BlockPos, Chore] = {}
        """All that can be done with what is carried or is to come."""
        self.due: dict[BlockPos, Chore] = {}
        self.elsewhere: dict[BlockPos, Chore] = {}
        """What is left to do outside the bot's share."""
        self.promised: set[BlockPos] = set()
        """The cells of other regions that are yet to be filled."""
        self._shelved: dict[BlockPos, tuple[int, ...]] = {}
        """No place was found to do these from. Each waits until its setting changes."""
        self._propped: BlockPos | None = None
        self._props: list[BlockPos] = []
        """From the one that can be placed first to the one beside the propped cell."""
        self._spent_props: set[BlockPos] = set()
        self._tried_props: set[tuple[BlockPos, BlockPos]] = set()
        self._clicks: dict[tuple[BlockPos, int], Clicks] = {}
        solid = site.blueprint.cells(site.blueprint.solid)
        self._tops = {(x, z): y for (x, y, z), _ in solid}

    def review(
        self,
        world: VoxelMap,
        scaffold: Collection[BlockPos],
        carried: Counter[str],
        coming: Container[str] | None,
        spare: tuple[str, int],
        mates: Mates,
    ) -> None:
        """`coming` are the items worth waiting for; None is all. `spare` is for scaffolding."""
        self.sketch, self.scaffold, self.carried = Sketch(world), scaffold, carried
        self._scaffold_item, self.spare = spare
        self.scaffold_state = self.game.blocks.state(self._scaffold_item)
        self.wants_props, self.mates, share = False, mates, self.site.share
        self.pending, self.elsewhere = {}, {}
        for chore in self.site.all_chores(world, mates.scaffold.union(scaffold)):
            lacking = chore.item and chore.need != Need.WORK and not carried[chore.item]
            if not share.has(chore.cell):
                self.elsewhere[chore.cell] = chore
            elif coming is None or not lacking or chore.item in coming:
                self.pending[chore.cell] = chore
        filled = (cell for cell, chore in self.elsewhere.items() if chore.item)
        self.promised = {cell for cell in filled if not share.is_in_region(cell)}
        self._shelved = {
            cell: was for cell, was in self._shelved.items() if self._setting(cell) == was
        }
        ready = (chore for chore in self.pending.values() if self._is_ready(chore))
        lowest = next((chore.cell[1] for chore in ready if chore.item), None)
        self.is_past_the_top = share.goes_on and (lowest is None or lowest >= share.top)
        self._prop_up(lowest)
        self.due = {
            cell: chore
            for cell, chore in self.pending.items()
            if lowest is None or cell[1] < lowest + _LAYERS or not chore.item
        }
        self.take_down(c for c in scaffold if c in self._spent_props or self.is_under_the_work(c))
        for cell in self._props:
            self.due.pop(cell, None)
            if cell not in scaffold:
                prop = Chore(cell, Need.PLACE, self.scaffold_state, self._scaffold_item, True)
                self.due[cell] = prop

    def take_down(self, scaffold: Iterable[BlockPos]) -> None:
        cells = (cell for cell in scaffold if self.site.tries[cell] < MOST_TRIES)
        self.due.update((cell, Chore(cell, Need.DIG)) for cell in cells if cell not in self.due)

    def offered(self) -> list[Chore]:
        return [chore for cell in self.due if (chore := self.offer(cell, self.carried))]

    def offer(self, cell: BlockPos, carried: Counter[str]) -> Chore | None:
        """What a due cell needs next as the sketch stands, unless that must wait."""
        chore = self._next_for(self.due[cell]) if cell in self.due else None
        if chore is None or cell in self.mates.taken or not self._is_ready(chore):
            return None
        if chore.need == Need.DIG:
            above = beside(cell, Face.UP)
            under_more = above in self.scaffold and self.sketch[above] != AIR
            return None if under_more and cell in self.scaffold and not chore.item else chore
        if chore.need == Need.WORK:
            return chore
        if carried[chore.item] <= 0:
            return None
        urgent = chore.is_prop or cell == self._propped
        return chore if urgent or not self._would_bury(chore) else None

    def shelve(self, chores: Collection[Chore]) -> None:
        self._shelved.update((chore.cell, self._setting(chore.cell)) for chore in chores)

    @property
    def chores_left(self) -> int:
        """Anybody's."""
        return len(self.pending) + len(self.elsewhere)

    @property
    def has_props(self) -> bool:
        return bool(self._props)

    def drop_props(self) -> None:
        self._spent_props.update(self._props)
        self._propped, self._props = None, []

    def start_afresh(self) -> None:
        self._shelved.clear()
        self._tried_props.clear()

    def clicks(self, chore: Chore) -> Clicks:
        key, game = (chore.cell, chore.wanted), self.game
        known = self._clicks.get(key)
        if known is None or known.setting != setting_of(game, self.sketch, *key):
            known = Clicks(game, self.sketch, chore.cell, chore.item, chore.wanted)
            self._clicks[key] = known
        return known

    def may_scaffold(self, cell: BlockPos) -> bool:
        realm = self.sketch.world.realm
        is_free = cell not in self.elsewhere and cell not in self.mates.taken
        return is_free and self.site.may_change(cell) and cell[1] < realm.min_y + realm.height - 1

    def awaits_mates(self) -> bool:
        """Whether something is left that their work may yet make possible."""
        theirs = self.promised | self.mates.scaffold
        around = (
            (x + dx, y + dy, z + dz)
            for x, y, z in self.pending
            for dx, dy, dz in product((-1, 0, 1), repeat=3)
        )
        return bool(theirs) and not theirs.isdisjoint(around)

    def is_under_the_work(self, cell: BlockPos) -> bool:
        x, y, z = cell
        return self._tops.get((x, z), y) > y

    def _setting(self, cell: BlockPos) -> tuple[int, ...]:
        return setting_of(self.game, self.sketch, cell, AIR)

    def _next_for(self, chore: Chore) -> Chore | None:
        need = need_of(self.game, self.sketch[chore.cell], chore.wanted)
        if need == chore.need:
            return chore
        # What has come into a cell since, such as a tower, is not this chore's to dig.
        follows = need == Need.WORK or (need == Need.PLACE and chore.item)
        return chore._replace(need=need) if follows else None

    def _is_ready(self, chore: Chore) -> bool:
        cell = chore.cell
        if cell in self._shelved and self._shelved[cell] == self._setting(cell):
            return False
        return chore.need != Need.PLACE or bool(self.clicks(chore))

    def _would_bury(self, chore: Chore) -> bool:
        x, y, z = chore.cell
        for dx, dy, dz in _UNDER:
            lower = self.pending.get((x + dx, y + dy, z + dz))
            step = lower and lower.item and self._next_for(lower)
            if step and self._is_ready(step):
                return True
        return any(self._shuts_in(beside(chore.cell, face), chore.cell) for face in Face)

    def _shuts_in(self, cell: BlockPos, last_gap: BlockPos) -> bool:
        chore = self.pending.get(cell) or self.elsewhere.get(cell)
        step = chore and chore.item and self._next_for(chore)
        if not step:
            return False
        sides = (side for face in Face if (side := beside(cell, face)) != last_gap)
        closed = all(self.game.blocks.full_cube[self.sketch[side]] for side in sides)
        return closed and self._is_ready(step)

    def _prop_up(self, lowest: int | None) -> None:
        """One at a time, gives a block that has been left behind something to be placed against."""
        propped = self.pending.get(self._propped) if self._propped else None
        if propped and self._shelved.keys().isdisjoint(self._props):
            standing = self._props[-1] in self.scaffold
            if not standing or (propped.need == Need.PLACE and self._is_ready(propped)):
                return
        self.drop_props()
        for cell, chore in self.pending.items():
            if lowest is not None and cell[1] >= lowest - 1:
                return
            placing = chore.need == Need.PLACE and self.carried[chore.item]
            if placing and not self._is_ready(chore) and (props := self._props_for(chore)):
                self._propped, self._props = cell, props
                return

    def _props_for(self, chore: Chore) -> list[BlockPos]:
        game, sketch, cell = self.game, self.sketch, chore.cell
        if game.blocks.falls[chore.wanted] or not has_support(game, sketch, cell, chore.wanted):
            return []
        chains = []
        for side in (beside(cell, face) for face in Face):
            if self._is_free(side) and (cell, side) not in self._tried_props:
                was, sketch[side] = sketch[side], self.scaffold_state
                helps = bool(Clicks(game, sketch, cell, chore.item, chore.wanted))
                sketch[side] = was
                if helps and (chain := self._chain_to(side, cell)):
                    chains.append(chain)
        shortest = min(chains, key=len, default=[])
        if len(shortest) > self.spare:
            self.wants_props = True
            return []
        self._tried_props.update((cell, side) for side in shortest[-1:])
        return shortest

    def _chain_to(self, end: BlockPos, kept_free: BlockPos) -> list[BlockPos]:
        """The fewest props that lead from something firm to `end`."""
        chains, seen = [[end]], {end, kept_free}
        for chain in chains:
            around = [beside(chain[0], face) for face in Face]
            if any(not self.game.blocks.replaceable[self.sketch[cell]] for cell in around):
                return chain
            further = [cell for cell in around if cell not in seen and self._is_free(cell)]
            seen.update(further)
            chains += [[cell, *chain] for cell in further if len(chain) < _LONGEST_PROP]
        return []

    def _is_free(self, cell: BlockPos) -> bool:
        state, blocks = self.sketch[cell], self.game.blocks
        empty = not blocks.outline(state) and not blocks.lava[state]
        return empty and self.may_scaffold(cell)

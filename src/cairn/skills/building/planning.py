"""What to do next, from a frozen view of the world. It runs off the tick's thread."""

from collections import Counter
from collections.abc import Container
from enum import Enum, auto
from typing import NamedTuple

from cairn.game.geometry import BlockPos
from cairn.skills.building.agenda import Agenda
from cairn.skills.building.mates import Mates
from cairn.skills.building.needs import Need
from cairn.skills.building.site import Chore, Site
from cairn.skills.building.visits import Search, Visit
from cairn.skills.building.ways import Foothold
from cairn.world.voxels import VoxelMap

_NEAR_TICKS, _DETOUR_TICKS = 100.0, 60.0


class Situation(NamedTuple):
    world: VoxelMap
    start: Foothold
    scaffold: frozenset[BlockPos]
    carried: Counter[str]
    coming: Container[str] | None
    """The items that are worth waiting for. None is all."""
    spare: tuple[str, int]
    """What to scaffold with, and how much of it there is."""
    mates: Mates = Mates()
    is_patient: bool = False
    """Mates are getting on with the build, so it pays to wait for them."""


class Halt(Enum):
    OUT_OF_ITEMS = auto()
    OUT_OF_SCAFFOLD = auto()
    BURIED = auto()
    """There is digging left to which only a tunnel leads."""
    HELD_UP = auto()
    """By mates."""
    DONE = auto()


class Planner:
    def __init__(self, site: Site, max_drop: int) -> None:
        self.agenda = Agenda(site)
        self.scaffold_is_scarce = False
        """No more is to be had, so what it cannot reach without is given up."""
        self.buried: list[BlockPos] = []
        self._max_drop = max_drop
        self._tidying, self._tidied_at = False, 0
        self._failures: Counter[Foothold] = Counter()

    def next_visit(self, now: Situation) -> Visit | Halt:
        agenda = self.agenda
        while True:
            if self._tidying and (visit := self.next_tidying(now)):
                return visit
            self._tidying = False
            search = self._review(now)
            if agenda.is_past_the_top:
                return Halt.DONE
            offered = agenda.offered()
            if visit := self._visit_or_wait(now, search, offered):
                return visit
            if not offered:
                if not agenda.has_props:
                    break
                agenda.drop_props()
                continue
            if search.short_of_scaffold and not self.scaffold_is_scarce:
                return Halt.OUT_OF_SCAFFOLD
            # Its own towers may be what bars the way.
            if now.scaffold and not agenda.has_props and self._tidied_at != len(agenda.pending):
                self._tidying, self._tidied_at = True, len(agenda.pending)
                continue
            agenda.shelve(offered)
            digs = (chore.cell for chore in offered if chore.need == Need.DIG)
            if buried := [cell for cell in digs if cell not in now.scaffold]:
                self.buried = buried
                return Halt.BURIED
        placing = (chore for chore in agenda.pending.values() if chore.need == Need.PLACE)
        if any(not now.carried[chore.item] for chore in placing):
            return Halt.OUT_OF_ITEMS
        if now.is_patient and agenda.awaits_mates():
            return Halt.HELD_UP
        wanting = agenda.wants_props and not self.scaffold_is_scarce
        return Halt.OUT_OF_SCAFFOLD if wanting else Halt.DONE

    def next_tidying(self, now: Situation) -> Visit | Halt | None:
        """To take scaffolding down."""
        search, agenda = self._review(now), self.agenda
        agenda.due.clear()
        agenda.take_down(now.scaffold)
        return self._visit_or_wait(now, search, agenda.offered())

    def note_failure(self, place: Foothold, chore: Chore | None) -> None:
        """A second failure at one place rules it out."""
        self._failures[place] += 1
        if chore is not None:
            self.agenda.site.tries[chore.cell] += 1

    def forgive(self) -> None:
        """Mates have moved and built since, so a place that failed may do now."""
        self._failures.clear()

    def way_out(self, now: Situation) -> Visit:
        """Past a mate, if it must be."""
        legs = self._review(now).way_out()
        if legs is None and now.mates.are_about:
            self.agenda.mates = now.mates.gone()
            legs = self._search(now).way_out()
        return Visit(now.start, legs or [])

    def _visit_or_wait(
        self, now: Situation, search: Search, offered: list[Chore]
    ) -> Visit | Halt | None:
        """HELD_UP if there would be one but for mates, who would cost it a long way round."""
        if not now.mates.are_about:
            return search.next_visit(offered)
        if visit := search.next_visit(offered, _NEAR_TICKS):
            return visit
        self.agenda.mates = now.mates.gone()
        unhindered = self._search(now)
        visit = unhindered.next_visit(self.agenda.offered())
        self.agenda.mates, search.short_of_scaffold = now.mates, unhindered.short_of_scaffold
        if visit is None:
            return None
        most_ticks = visit.ticks + _DETOUR_TICKS
        further = search.next_visit(offered, most_ticks) if most_ticks > _NEAR_TICKS else None
        return further or Halt.HELD_UP

    def _review(self, now: Situation) -> Search:
        self.agenda.review(now.world, now.scaffold, now.carried, now.coming, now.spare, now.mates)
        return self._search(now)

    def _search(self, now: Situation) -> Search:
        shunned = {place for place, count in self._failures.items() if count > 1}
        return Search(self.agenda, now.start, self._max_drop, shunned)

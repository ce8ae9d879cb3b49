"""Seats bots at parts, and moves one that is seated when that makes room for another part."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cairn.team.scheduling.roll import Bots, members


def lowest(bots: Bots) -> int:
    return next(members(bots))


@dataclass(eq=False, slots=True)
class Seat:
    able: Bots
    choose: Callable[[Bots], int] = lowest
    """Gives the best of some bots."""
    bot: int = -1


class Matching:
    def __init__(self, bots: Bots) -> None:
        self.idle = bots
        self.within_reach = bots
        """Those that are idle, or might be spared by moving others."""
        self._seats: dict[int, Seat] = {}

    def seat(self, seats: Sequence[Seat]) -> bool:
        """Fills all of the seats or none. Seats that were filled before stay filled."""
        for filled, seat in enumerate(seats):
            searched = self._fill(seat)
            if seat.bot < 0:
                if not filled:
                    # No later search can free one of these either.
                    self.within_reach &= ~searched
                for each in seats[:filled]:
                    del self._seats[each.bot]
                    self.idle |= 1 << each.bot
                return False
        return True

    def _fill(self, wanted: Seat) -> Bots:
        """Looks for the shortest chain of moves. If there is none, gives the bots that it tried."""
        searched = 0
        asked_by: dict[int, Seat] = {}
        queue = [wanted]
        for seat in queue:
            if idle := seat.able & self.idle:
                bot = seat.choose(idle)
                self.idle &= ~(1 << bot)
                while seat is not wanted:
                    self._seats[bot], seat.bot, bot = seat, bot, seat.bot
                    seat = asked_by[bot]
                self._seats[bot], seat.bot = seat, bot
                return 0
            fresh = seat.able & self.within_reach & ~searched
            searched |= fresh
            for bot in members(fresh):
                asked_by[bot] = seat
                queue.append(self._seats[bot])
        return searched


@lru_cache(maxsize=4096)
def can_crew(able: tuple[Bots, ...]) -> bool:
    """Whether each part can have a bot of its own, given who is able to do each."""
    if min(map(int.bit_count, able)) >= len(able):
        return True
    return Matching(-1).seat([Seat(bots) for bots in able])

"""How long a bot with a goal has gone without progress of any kind."""

from collections.abc import Hashable

from cairn.game.geometry import TICKS_PER_SECOND, Vec3

_CELL = 2
_FAMILIAR_TICKS = 30 * TICKS_PER_SECOND


class StallWatch:
    """Progress is a place, or a state of belongings and foes, not seen in the last half minute.

    So pacing to and fro, or placing and digging the same block, is none.
    """

    def __init__(self) -> None:
        self._seen: dict[Hashable, int] = {}
        self._progress_tick = self._tick = 0

    @property
    def seconds(self) -> float:
        return (self._tick - self._progress_tick) / TICKS_PER_SECOND

    def restart(self) -> None:
        self._seen, self._progress_tick = {}, self._tick

    def see(self, tick: int, position: Vec3, state: Hashable) -> None:
        seen = {sign: at for sign, at in self._seen.items() if tick - at <= _FAMILIAR_TICKS}
        signs = tuple(each // _CELL for each in position), state
        if any(sign not in seen for sign in signs):
            self._progress_tick = tick
        self._seen, self._tick = seen | dict.fromkeys(signs, tick), tick

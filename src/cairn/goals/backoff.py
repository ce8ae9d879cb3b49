"""Longer and longer waits for what keeps failing."""

from cairn.game.geometry import TICKS_PER_SECOND

_FIRST_SECONDS = 30
_LONGEST_SECONDS = 600


class Backoff:
    def __init__(self) -> None:
        self._failures = 0
        self._until = 0

    def allows(self, tick: int) -> bool:
        return tick >= self._until

    def rest(self, tick: int, seconds: int) -> None:
        self._until = tick + seconds * TICKS_PER_SECOND

    def failed(self, tick: int) -> None:
        self.rest(tick, min(_FIRST_SECONDS << self._failures, _LONGEST_SECONDS))
        self._failures += 1

    def succeeded(self) -> None:
        self._failures = 0

"""Whether and when to log in again."""

from cairn.config.link import LinkConfig
from cairn.protocol.kicks import Parting
from cairn.protocol.session import THROTTLE_SECONDS

_FIRST_PAUSE_SECONDS = 5.0
_SETTLED_SECONDS = 30.0
"""A shorter stay counts as one more failure, or a server that kicks at once would be hammered."""
_GHOST_SECONDS = 90.0
"""A server or a proxy may hold a dead connection, and so the bot's name, for up to this long."""
_FAREWELL_SECONDS = 0.5
"""For the server to let go of the old connection, and for the other nodes to hear of it."""


class Rejoining:
    """Times are seconds of any one clock."""

    def __init__(self, config: LinkConfig) -> None:
        self.due = 0.0
        self._config = config
        self._pause = 0.0
        self._troubled_since = self._left_at = 0.0

    def after_leaving(self, parting: Parting, joined_at: float, now: float) -> bool:
        """Whether to try at `due`. A duplicate login that ends a session is somebody else's."""
        self._left_at = now
        if not self._pause or now - joined_at >= _SETTLED_SECONDS:
            self._pause, self._troubled_since = THROTTLE_SECONDS, now
        else:
            self._lengthen_pause()
        self.due = max(joined_at + self._pause, now + _FAREWELL_SECONDS)
        return self._config.rejoin and parting == Parting.PASSING

    def after_refusal(self, parting: Parting, now: float) -> bool:
        self._lengthen_pause()
        self.due = now + self._pause
        is_ghost = parting == Parting.NAMESAKE and now - self._left_at < _GHOST_SECONDS
        return is_ghost or parting == Parting.PASSING

    def has_run_out(self, now: float) -> bool:
        return 0 < 60 * self._config.rejoin_minutes < now - self._troubled_since

    def _lengthen_pause(self) -> None:
        longer = _FIRST_PAUSE_SECONDS if self._pause < _FIRST_PAUSE_SECONDS else 2 * self._pause
        self._pause = min(longer, self._config.rejoin_pause_seconds)

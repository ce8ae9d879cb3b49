"""The sun and the moon."""

import math
from functools import lru_cache

DAY_TICKS = 24000
_MOON = (1.0, 0.75, 0.5, 0.25, 0.0, 0.25, 0.5, 0.75)
_CLOUDS = {"clear": 1.0, "rain": 11 / 16, "thunder": (11 / 16) ** 2}


@lru_cache(maxsize=4)
def sky_darken(day_time: int, weather: str) -> int:
    """The levels that sky light loses: 0 at noon, 11 at night."""
    since_noon = (day_time / DAY_TICKS - 0.25) % 1
    turn = (2 * since_noon + 0.5 - math.cos(since_noon * math.pi) / 2) / 3
    sun = 0.5 + 2 * min(max(math.cos(turn * math.tau), -0.25), 0.25)
    return int((1 - sun * _CLOUDS[weather]) * 11)


def moon_fullness(day_time: int) -> float:
    return _MOON[day_time // DAY_TICKS % len(_MOON)]

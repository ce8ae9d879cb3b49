"""The areas that owners have protected while the bot runs."""

from dataclasses import dataclass
from functools import lru_cache

from cairn.config.body import Area, BodyConfig


@dataclass(frozen=True, slots=True)
class Protection:
    """The executive sends it to perception, which enforces it and repeats it in each Percept."""

    corners: tuple[int, ...] = ()
    """Flat: x, y, z of one corner and of the opposite one, for each area in this dimension."""


@lru_cache(maxsize=8)
def protected_areas(config: BodyConfig, protection: Protection) -> tuple[Area, ...]:
    """Everywhere that no block may be dug or placed."""
    flat = protection.corners
    points = list(zip(flat[::3], flat[1::3], flat[2::3], strict=False))
    pairs = zip(points[::2], points[1::2], strict=False)
    return (*config.protected_areas, *(Area(corner=one, opposite=other) for one, other in pairs))

"""Positions and speeds as packets give them."""

import math
from collections.abc import Iterable
from typing import Any

from cairn.game.geometry import BlockPos, Vec3

FASTEST = 10.0
"""Blocks a tick. A tick's work grows with the cube of the distance moved."""

_WORLD_EDGE = 3.2e7


def finite(value: float) -> float:
    if not (math.isfinite(value) and abs(value) < _WORLD_EDGE):
        raise ValueError(f"{value} is outside every world")
    return value


def or_zero(value: float) -> float:
    """Some servers send NaN for a value that they do not keep."""
    return 0.0 if math.isnan(value) else finite(value)


def within(value: float, least: float, most: float) -> float:
    return max(least, min(most, value))


def bounded(speed: Iterable[float]) -> Vec3:
    x, y, z = (within(each, -FASTEST, FASTEST) for each in speed)
    return x, y, z


def vector(fields: dict[str, Any], prefix: str = "") -> Vec3:
    checked = or_zero if prefix else finite
    x, y, z = (checked(fields.get(prefix + axis, 0.0)) for axis in "xyz")
    return x, y, z


def velocity(fields: dict[str, Any], release: tuple[int, ...]) -> Vec3:
    """In blocks a tick."""
    x, y, z = vector(fields)
    return bounded((x, y, z) if release >= (1, 21, 9) else (x / 8000, y / 8000, z / 8000))


def teleported(old: Vec3, fields: dict[str, Any], prefix: str = "") -> Vec3:
    """Each axis is relative if its flag is set."""
    flags, new = fields.get("flags", {}), vector(fields, prefix)
    x, y, z = (new[i] + (old[i] if flags.get(prefix + axis) else 0) for i, axis in enumerate("xyz"))
    return finite(x), finite(y), finite(z)


def location(block: BlockPos) -> dict[str, int]:
    return dict(zip("xyz", block, strict=True))


def located(fields: dict[str, int]) -> BlockPos:
    return fields["x"], fields["y"], fields["z"]

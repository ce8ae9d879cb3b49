"""The ground on which MineCollab's cooking tasks are played: fields, animals and a house."""

from collections.abc import Iterator
from itertools import product

_CLEARING = 50
_FIELDS = {
    "wheat[age=7]": (-20, -18),
    "beetroots[age=3]": (-8, -22),
    "potatoes[age=7]": (6, -19),
    "carrots[age=7]": (-22, 2),
}
"""The north-west corner of each, from the start."""
_CANES = ((-9, 10), (19, -7))
_MUSHROOMS = (-19, 16)
_PUMPKINS = (-7, 18)
_HOUSE = (8, 8)
_ANIMALS = ("chicken", "cow", "pig", "sheep")
"""The simulator has no rabbits, llamas or mooshrooms."""
_HERD = 8
_PASTURE = 25


def commands() -> Iterator[str]:
    """Relative to the start. MineCollab lays the same things out at random."""
    for x, z in product((-_CLEARING, _CLEARING), repeat=2):
        yield f"fill ~ ~ ~ ~{x} ~10 ~{z} air"
        yield f"fill ~ ~-1 ~ ~{x} ~-3 ~{z} grass_block"
    for crop, (x, z) in _FIELDS.items():
        yield _fill(x, -1, z, 6, 1, 6, "farmland")
        yield _fill(x, 0, z, 6, 1, 6, crop)
    yield _fill(_PUMPKINS[0], 0, _PUMPKINS[1], 6, 1, 6, "pumpkin")
    x, z = _MUSHROOMS
    yield _fill(x, -1, z, 4, 1, 5, "mycelium")
    for dx, dz in product(range(4), range(5)):
        yield _set(x + dx, 0, z + dz, "brown_mushroom" if (dx + dz) % 2 else "red_mushroom")
    for x, z in _CANES:
        yield _set(x, -1, z, "water")
        for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            yield _set(x + dx, 0, z + dz, "sugar_cane[age=15]")
    yield from _house(*_HOUSE)
    for number, kind in enumerate(_ANIMALS * _HERD):
        # Spread evenly, and never into a wall.
        x, z = ((number * step) % (2 * _PASTURE) - _PASTURE for step in (19, 31))
        is_indoors = all(0 <= at - corner <= 10 for at, corner in zip((x, z), _HOUSE, strict=True))
        yield f"summon {kind} ~{-x if is_indoors else x} ~1 ~{z}"


def _house(x: int, z: int) -> Iterator[str]:
    yield _fill(x, 0, z, 11, 6, 11, "stone_bricks")
    yield _fill(x + 1, 1, z + 1, 9, 4, 9, "air")
    yield _fill(x + 10, 0, z + 5, 1, 3, 1, "air")
    yield _set(x + 9, 0, z + 5, "stone_brick_stairs[facing=west]")
    yield _set(x + 4, 1, z + 3, "crafting_table")
    yield _set(x + 4, 1, z + 5, "furnace")
    yield f"item replace block ~{x + 4} ~1 ~{z + 5} container.1 with coal 64"


def _fill(x: int, y: int, z: int, width: int, height: int, depth: int, block: str) -> str:
    return f"fill ~{x} ~{y} ~{z} ~{x + width - 1} ~{y + height - 1} ~{z + depth - 1} {block}"


def _set(x: int, y: int, z: int, block: str) -> str:
    return _fill(x, y, z, 1, 1, 1, block)

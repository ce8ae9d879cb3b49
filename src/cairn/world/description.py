"""The bot's situation in words, for people and for the model."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:  # `cairn status` needs only `listed`, and must start quickly.
    from cairn.world.view import View

_MOST_KINDS = 16
_HURT = 10
_NIGHT = range(13_000, 23_000)


def listed(counts: Mapping[str, int], most: int | None = None) -> str:
    ranked = Counter(counts).most_common(most)
    return ", ".join(f"{count} {name}" for name, count in ranked) or "nothing"


def is_night(view: View) -> bool:
    return view.percept.realm.time_of_day % 24_000 in _NIGHT


def gist(view: View) -> str:
    """What must be the same for a plan to be worth replaying: not counts, but what it can do."""
    percept, items = view.percept, view.game.items
    tools = sorted(item for item in percept.inventory.totals() if items[item].tool)
    health = "hurt" if percept.body.health <= _HURT else "well"
    return " ".join((percept.realm.dimension, _time(view), health, *tools))


def _time(view: View) -> str:
    return "night" if is_night(view) else "day"


def describe(view: View, radius: int = 16) -> str:
    """It leaves out names and other text that players can choose."""
    percept, body = view.percept, view.percept.body
    x, y, z = body.block
    biome = f" ({percept.realm.biome})" if percept.realm.biome else ""
    rain = ", in rain" * percept.realm.raining
    entities = Counter(each.kind for each in percept.entities.within(radius, body.position))
    return (
        f"At {x} {y} {z} in the {percept.realm.dimension}{biome}, by {_time(view)}{rain}, "
        f"with health {body.health:.0f}/20 and food {body.food}/20. "
        f"Carrying: {listed(percept.inventory.totals())}. "
        f"Entities within {radius} blocks: {listed(entities, _MOST_KINDS)}. "
        f"Blocks: {listed(blocks_around(view, radius), _MOST_KINDS)}."
    )


def blocks_around(view: View, radius: int) -> Counter[str]:
    world, blocks = view.map, view.game.blocks
    x, y, z = view.percept.body.block
    centre = (y - world.realm.min_y, z, x)
    states = np.zeros(blocks.state_count, np.int64)
    spans = (range((at - radius) >> 4, ((at + radius) >> 4) + 1) for at in centre)
    for section in product(*spans):
        index, chunk_z, chunk_x = section
        column = world.columns.get((chunk_x, chunk_z))
        if column is not None and 0 <= index < world.realm.height >> 4:
            inside = tuple(
                slice(max(0, at - radius - 16 * origin), at + radius + 1 - 16 * origin)
                for at, origin in zip(centre, section, strict=True)
            )
            states += np.bincount(column.section(index)[inside].ravel(), minlength=len(states))
    counts: Counter[str] = Counter()
    for state in np.flatnonzero(states * ~blocks.air).tolist():
        counts[blocks.name(state)] += int(states[state])
    return counts


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"

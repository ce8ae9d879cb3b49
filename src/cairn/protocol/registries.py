"""The registries as this server sent them, which data packs may have changed."""

from typing import Any

LONGEST_NAME = 128
"""Names are kept, and many travel in every Percept."""

_NAMED = ("enchantment", "damage_type", "chat_type", "worldgen/biome", "world_clock")
_TAGGED = ("block", "fluid")


def bare(name: str) -> str:
    return name.removeprefix("minecraft:")[:LONGEST_NAME]


def tags_of(fields: dict[str, Any]) -> dict[str, dict[str, list[int]]]:
    """From a tags packet: for blocks and for fluids, the ids in each tag."""
    return {
        kind: {bare(tag["tagName"]): tag["entries"] for tag in registry["tags"]}
        for registry in fields["tags"]
        if (kind := bare(registry["tagType"])) in _TAGGED
    }


class Registries:
    """It keeps only those that the bot reads."""

    def __init__(self) -> None:
        self._names: dict[str, tuple[str, ...]] = {}
        self._dimension_types: list[Any] = []
        self.tags: dict[str, dict[str, list[int]]] = {}

    def take(self, fields: dict[str, Any]) -> None:
        registry, entries = bare(fields["id"]), fields["entries"]
        if registry == "dimension_type":
            self._dimension_types = [entry["value"] for entry in entries]
        elif registry in _NAMED:
            self._names[registry] = tuple(bare(entry["key"]) for entry in entries)

    def take_tags(self, fields: dict[str, Any]) -> None:
        self.tags = self.tags | tags_of(fields)

    def names(self, registry: str) -> tuple[str, ...]:
        """In the order of their ids."""
        return self._names.get(registry, ())

    def world_bounds(self, dimension_type: int) -> tuple[int, int]:
        """The lowest y, and the height."""
        values = self._dimension_types[dimension_type]
        min_y, height = int(values["min_y"]), int(values["height"])
        if min_y % 16 or height % 16 or not -2032 <= min_y < min_y + height <= 2032:
            raise ValueError(f"no world starts at {min_y} and is {height} high")
        return min_y, height

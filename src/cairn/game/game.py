"""All the facts of one version of the game, each loaded when first used."""

from functools import cache, cached_property
from pathlib import Path

from cairn.game.blocks import Blocks
from cairn.game.entities import Entities
from cairn.game.items import Items
from cairn.game.recipes import Recipes
from cairn.game.registry import Registry
from cairn.game.table import TABLE_OF_VERSION, TABLES, read_table, release_number
from cairn.game.tag_changes import TagChanges
from cairn.vocabulary.codes import InputError

_MENUS = (
    *(f"generic_9x{rows}" for rows in range(1, 7)),
    *("generic_3x3", "crafter_3x3", "anvil", "beacon", "blast_furnace", "brewing_stand"),
    *("crafting", "enchantment", "furnace", "grindstone", "hopper", "lectern", "loom"),
    *("merchant", "shulker_box", "smithing", "smoker", "cartography_table", "stonecutter"),
)

MOST_CHANGED_GAMES = 16


class Game:
    def __init__(self, version: str, tables: Path, changes: TagChanges | None = None) -> None:
        self.version = version
        self.release = release_number(version)
        """For comparing: `game.release >= (1, 21, 5)`."""
        self.menus = Registry("menu", _MENUS)
        self._tables = tables
        self._changes = changes or TagChanges()
        self.fluid_tags = {kind: frozenset({kind}) for kind in ("water", "lava")}
        """What each fluid acts as on a body."""
        self.fluid_tags.update(self._changes.fluid_tags)

    def changed_by(self, changes: TagChanges) -> "Game":
        """Another game. This one is shared, and stays as it is."""
        return _changed_game(self.version, self._tables, changes)

    @cached_property
    def blocks(self) -> Blocks:
        return Blocks(read_table(self._tables, "blocks"), self._changes)

    @cached_property
    def items(self) -> Items:
        return Items(read_table(self._tables, "items"))

    @cached_property
    def recipes(self) -> Recipes:
        return Recipes(read_table(self._tables, "recipes"), self.items)

    @cached_property
    def entities(self) -> Entities:
        return Entities(read_table(self._tables, "entities"))

    @cached_property
    def effects(self) -> Registry:
        return self._registry("effect")

    @cached_property
    def enchantments(self) -> Registry:
        return self._registry("enchantment")

    @cached_property
    def attributes(self) -> Registry:
        """Without the prefixes, such as `generic.`, that they had before 1.21.2."""
        return self._registry("attribute")

    @cached_property
    def biomes(self) -> Registry:
        return self._registry("biome")

    def _registry(self, kind: str) -> Registry:
        return Registry(kind, read_table(self._tables, "names")[kind])


@cache
def _changed_game(version: str, tables: Path, changes: TagChanges) -> Game:
    # Tables that are worked out for a game are kept for good, so a server could fill memory.
    if _changed_game.cache_info().currsize >= MOST_CHANGED_GAMES:
        raise ValueError("the tags have been changed in too many ways")
    return Game(version, tables, changes)


@cache
def load_game(version: str) -> Game:
    if version not in TABLE_OF_VERSION:
        raise InputError(f"Cairn knows Minecraft {', '.join(TABLE_OF_VERSION)}, not {version}.")
    return Game(version, TABLES / TABLE_OF_VERSION[version])

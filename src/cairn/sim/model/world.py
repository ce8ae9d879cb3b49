"""Blocks, entities and time, with the hooks that give blocks their behaviour."""

import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from cairn.codec.registries import registry_names
from cairn.config.sim import Difficulty
from cairn.game.collision import overlap
from cairn.game.game import Game
from cairn.game.geometry import BlockPos, Box, ChunkPos, Vec3
from cairn.game.loot import roll_drops
from cairn.game.sight import Hit
from cairn.game.stack import Stack
from cairn.sim.model.containers import BlockEntity
from cairn.sim.model.daylight import DAY_TICKS as DAY_TICKS
from cairn.sim.model.daylight import moon_fullness, sky_darken
from cairn.sim.model.entity import Entity
from cairn.sim.model.events import Event
from cairn.sim.model.item import ItemEntity
from cairn.sim.model.light import ColumnLight, Light
from cairn.sim.model.player import Player
from cairn.sim.terrain.source import HEIGHT, Terrain, around
from cairn.sim.terrain.source import MIN_Y as MIN_Y

MAX_Y = MIN_Y + HEIGHT - 1
SIMULATION_DISTANCE = 8
"""In chunks. Entities further than this from every player stand still."""

DEFAULT_RULES: dict[str, bool | int] = {
    "doDaylightCycle": True,
    "doEntityDrops": True,
    "doFireTick": True,
    "doImmediateRespawn": False,
    "doInsomnia": True,
    "doMobLoot": True,
    "doMobSpawning": True,
    "doTileDrops": True,
    "doWeatherCycle": True,
    "drowningDamage": True,
    "fallDamage": True,
    "fireDamage": True,
    "freezeDamage": True,
    "keepInventory": False,
    "mobGriefing": True,
    "naturalRegeneration": True,
    "randomTickSpeed": 3,
    "showDeathMessages": True,
}
"""Under the names that they had up to 1.21.10."""

_DRY_BIOMES = ("desert", "savanna", "badlands")

Weather = Literal["clear", "rain", "thunder"]
AnyEntity = TypeVar("AnyEntity", bound=Entity)


@dataclass
class Column:
    blocks: NDArray[np.uint16]
    """Indexed [y - MIN_Y, z, x]."""
    biomes: NDArray[np.uint16]
    revision: int = 0
    """How often it has changed. An unchanged column can be forgotten and made again."""
    light: ColumnLight | None = None

    def without_sky(self) -> NDArray[np.uint16]:
        """Its blocks up to the highest that is not air, which is less than half as many."""
        layers = np.flatnonzero(self.blocks.reshape(HEIGHT, -1).max(1))
        return self.blocks[: layers.max(initial=0) + 1]


class World:
    def __init__(
        self,
        game: Game,
        terrain: Terrain,
        *,
        difficulty: Difficulty = "peaceful",
        spawn: Vec3 | None = None,
        seed: int = 0,
    ) -> None:
        self.game = game
        self.seed = seed
        self.rng = random.Random(seed)
        self.spawn = spawn or terrain.spawn()
        self.difficulty = difficulty
        self.rules = dict(DEFAULT_RULES)
        self.age = 0
        self.day_time = 1000
        self.weather: Weather = "clear"
        self.weather_ticks = 0
        """How long until it clears; 0 is never."""
        self.tick_rate = 20.0
        self.frozen = False
        """As after `tick freeze`: only players tick."""
        self.steps_left = 0
        """Ticks to run although frozen."""

        self.columns: dict[ChunkPos, Column | None] = {}
        self.revision = 0
        """How often any block has changed."""
        self.forced_chunks: set[ChunkPos] = set()
        """Those where time passes with nobody near."""
        self.simulated: frozenset[ChunkPos] = frozenset()
        """Where time passes in this tick. It is the same object until that changes."""
        self.light = Light(self)
        self.block_entities: dict[BlockPos, BlockEntity] = {}
        self.entities: dict[int, Entity] = {}
        self.players: dict[str, Player] = {}
        """Those who are online. They are in `entities` too."""
        self.bans: dict[str, str] = {}
        """The reason for each name, in lower case."""

        self.systems: list[Callable[[], None]] = []
        """Run every tick, before the entities."""
        self.on_block_change: list[Callable[[BlockPos, int, int], None]] = []
        """Told the position, the old state and the new, unless the change is quiet."""
        self.on_block_placed: list[Callable[[Player, BlockPos], None]] = []
        self.on_block_mined: list[Callable[[Player, BlockPos, int], None]] = []
        """Told the state that a player has just broken, before their tool wears."""
        self.on_landing: list[Callable[[Entity, float], None]] = []
        """Told who has landed, and how far they fell."""
        self.on_block_use: list[Callable[[Player, Hit], bool]] = []
        """Offered a right-click on a block. The first to return True has used it up."""
        self.on_item_use: list[Callable[[Player, str, Hit | None], bool]] = []
        """Offered a hand's item that no block took: on a block, or in the air (None)."""

        self.events: list[Event] = []
        self.changed_blocks: set[BlockPos] = set()
        """Like `events`, emptied by whoever tells the clients."""

        self.terrain = terrain
        self._centres: object = None
        self._entity_ids = itertools.count(1)
        self._air = game.blocks.state("air")
        self._edge = game.blocks.state("barrier")

    def column(self, chunk: ChunkPos) -> Column | None:
        """Loads it if need be. None is past the world's edge."""
        if chunk not in self.columns:
            made = self.terrain.column(*chunk)
            self.columns[chunk] = Column(made.blocks, made.biomes) if made else None
        return self.columns[chunk]

    def holds(self, position: BlockPos) -> bool:
        x, y, z = position
        return MIN_Y <= y <= MAX_Y and self.column((x >> 4, z >> 4)) is not None

    def block_at(self, x: int, y: int, z: int) -> int:
        """Air above and below the world; a barrier past its edge."""
        if not MIN_Y <= y <= MAX_Y:
            return self._air
        chunk = x >> 4, z >> 4
        column = self.columns.get(chunk) or self.column(chunk)
        return column.blocks.item(y - MIN_Y, z & 15, x & 15) if column else self._edge

    def name_at(self, position: BlockPos) -> str:
        return self.game.blocks.name(self.block_at(*position))

    def biome_at(self, position: BlockPos) -> str:
        x, y, z = position
        column, layer = self.column((x >> 4, z >> 4)), min(max(y - MIN_Y, 0), HEIGHT - 1)
        names = registry_names(self.game.version, "worldgen/biome")
        return names[column.biomes[layer >> 2, z >> 2 & 3, x >> 2 & 3]] if column else "the_void"

    def sees_sky(self, position: BlockPos) -> bool:
        return self.light.sees_sky(position)

    def rains_on(self, position: BlockPos) -> bool:
        exposed = self.raining and self.sees_sky(position)
        return exposed and not any(dry in self.biome_at(position) for dry in _DRY_BIOMES)

    @property
    def raining(self) -> bool:
        return self.weather != "clear"

    @property
    def sky_darken(self) -> int:
        return sky_darken(self.day_time, self.weather)

    @property
    def is_day(self) -> bool:
        """Rain leaves it day, a thunderstorm does not."""
        return self.sky_darken < 4

    @property
    def moon(self) -> float:
        return moon_fullness(self.day_time)

    @property
    def local_difficulty(self) -> float:
        """As if players had lived in every chunk since the world began."""
        lateness = min(max((self.day_time - 72000) / 1_440_000, 0), 1) / 4
        lived = min(self.age / 3_600_000, 1) * (1 if self.difficulty == "hard" else 0.75)
        extra = (lived + min(self.moon / 4, lateness)) * (0.5 if self.difficulty == "easy" else 1)
        return get_args(Difficulty).index(self.difficulty) * (0.75 + lateness + extra)

    def set_block(self, position: BlockPos, state: int, *, quiet: bool = False) -> bool:
        """Returns whether anything changed. A container that goes this way spills nothing."""
        x, y, z = position
        column, old = self.column((x >> 4, z >> 4)), self.block_at(x, y, z)
        if column is None or old == state or not MIN_Y <= y <= MAX_Y:
            return False
        column.blocks[y - MIN_Y, z & 15, x & 15] = state
        column.revision += 1
        self.revision += 1
        self.changed_blocks.add(position)
        self.light.note_change(position, old, state)
        if self.game.blocks.name(old) != self.game.blocks.name(state):
            self.block_entities.pop(position, None)
        if not quiet:
            for listener in self.on_block_change:
                listener(position, old, state)
        return True

    def break_block(
        self, position: BlockPos, tool: Stack | None = None, *, drops: bool = True
    ) -> bool:
        """Drops its loot and contents, and leaves behind any water that it held."""
        blocks, state = self.game.blocks, self.block_at(*position)
        if blocks.air[state] or not self.holds(position):
            return False
        if container := self.block_entities.get(position):
            container.spill(self, position)
        if drops and self.rules["doTileDrops"]:
            for stack in roll_drops(self.game, state, tool, self.rng):
                self.drop_from_block(position, stack)
        wet = blocks.water[state] and blocks.name(state) != "water"
        return self.set_block(position, blocks.state("water") if wet else self._air)

    def drop(self, position: Vec3, stack: Stack) -> ItemEntity:
        item = self.add(ItemEntity(self, position, stack))
        item.vx, item.vy, item.vz = self.rng.uniform(-0.1, 0.1), 0.2, self.rng.uniform(-0.1, 0.1)
        return item

    def drop_from_block(self, position: BlockPos, stack: Stack) -> ItemEntity:
        x, y, z = (corner + self.rng.uniform(0.25, 0.75) for corner in position)
        return self.drop((x, y - ItemEntity.height / 2, z), stack)

    def next_entity_id(self) -> int:
        return next(self._entity_ids)

    def add(self, entity: AnyEntity) -> AnyEntity:
        entity.removed = False
        self.entities[entity.id] = entity
        if isinstance(entity, Player):
            self.players[entity.name] = entity
        return entity

    def player_named(self, name: str) -> Player | None:
        return next((p for p in self.players.values() if p.name.lower() == name.lower()), None)

    def entities_in(self, box: Box) -> list[Entity]:
        west, east, north, south = box[0] - 2, box[3] + 2, box[2] - 2, box[5] + 2
        return [
            entity
            for entity in self.entities.values()
            if west < entity.x < east and north < entity.z < south and overlap(entity.box, box)
        ]

    def is_simulated(self, chunk: ChunkPos) -> bool:
        """Whether time passes there."""
        self._follow_players()
        return chunk in self.simulated

    def _follow_players(self) -> None:
        middles = [player.chunk for player in self.players.values()]
        if (middles, self.forced_chunks) != self._centres:
            self._centres = middles, set(self.forced_chunks)
            square = around(SIMULATION_DISTANCE)
            near = [(cx + dx, cz + dz) for cx, cz in middles for dx, dz in square]
            self.simulated = frozenset(self.forced_chunks.union(near))

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def tick(self) -> None:
        running = not self.frozen or self.steps_left > 0
        if running:
            self.steps_left = max(self.steps_left - 1, 0)
            self.age += 1
            self.day_time += bool(self.rules["doDaylightCycle"])
            if self.weather_ticks and self.rules["doWeatherCycle"]:
                self.weather_ticks -= 1
                self.weather = self.weather if self.weather_ticks else "clear"
            self._follow_players()
            for system in self.systems:
                system()
            age = self.age
            for entity in [each for each in self.entities.values() if each.wakes_at <= age]:
                due = entity.chunk in self.simulated and not isinstance(entity, Player)
                if due and not entity.removed:
                    entity.tick()
        # As in vanilla, players come last, and so take an item in the tick that frees it.
        for player in list(self.players.values()):
            if not player.removed:
                player.tick()

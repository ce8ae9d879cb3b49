"""One tick of the world: the only thing that decisions read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cairn.game.geometry import BlockPos, Vec3, block_of
from cairn.game.inventory import CARRIED, INVENTORY_SLOTS
from cairn.vocabulary.codes import Code
from cairn.world.protection import Protection


@dataclass(frozen=True, slots=True)
class Realm:
    """Where the bot is. Names carry no `minecraft:` prefix, here or anywhere in a Percept."""

    version: str = ""
    dimension: str = "overworld"
    min_y: int = -64
    height: int = 384
    time_of_day: int = 0
    difficulty: str = "peaceful"
    game_mode: str = "survival"
    raining: bool = False
    thundering: bool = False
    biome: str = ""
    """At the bot's feet."""


@dataclass(frozen=True, slots=True)
class Effect:
    name: str
    level: int
    """1 is the weakest."""
    ticks_left: int


@dataclass(frozen=True, slots=True)
class BodyState:
    entity_id: int = 0
    position: Vec3 = (0.0, 0.0, 0.0)
    """Of the feet."""
    velocity: Vec3 = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    eye_height: float = 1.62
    on_ground: bool = False
    against_wall: bool = False
    sprinting: bool = False
    sneaking: bool = False
    in_water: bool = False
    head_in_water: bool = False
    in_lava: bool = False
    on_fire: bool = False
    fall_distance: float = 0.0
    health: float = 20.0
    food: int = 20
    saturation: float = 5.0
    air: int = 300
    deaths: int = 0
    effects: tuple[Effect, ...] = ()
    sleeping: bool = False
    blocking: bool = False
    """A shield has been up for long enough to stop a blow."""
    frozen: int = 0
    """Ticks of freezing in powder snow, which hurts from 140."""
    absorption: float = 0.0
    attack_charge: float = 1.0
    """From 0, just after a swing or a change of item, to 1."""
    teleports: int = 0
    """How often the server has moved the bot further than a correction, respawns apart."""
    last_death: BlockPos | None = None
    """Where the bot last died, if that was in this dimension."""

    @property
    def eye(self) -> Vec3:
        x, y, z = self.position
        return x, y + self.eye_height, z

    @property
    def block(self) -> BlockPos:
        return block_of(self.position)


@dataclass(frozen=True, slots=True)
class Enchantment:
    slot: int
    name: str
    level: int


@dataclass(frozen=True, slots=True)
class Potion:
    slot: int
    name: str
    """As the game's registry has it: `healing`, `strong_healing`, `water`."""


@dataclass(frozen=True, slots=True)
class Slots:
    """The contents of a window, slot by slot. An empty slot holds 0 of ""."""

    items: tuple[str, ...] = ("",) * INVENTORY_SLOTS
    counts: tuple[int, ...] = (0,) * INVENTORY_SLOTS
    wear: tuple[int, ...] = (0,) * INVENTORY_SLOTS
    enchantments: tuple[Enchantment, ...] = ()
    potions: tuple[Potion, ...] = ()

    def totals(self, among: range = CARRIED) -> Counter[str]:
        totals: Counter[str] = Counter()
        for slot in among:
            if self.counts[slot]:
                totals[self.items[slot]] += self.counts[slot]
        return totals

    def enchantments_of(self, slot: int) -> dict[str, int]:
        return {each.name: each.level for each in self.enchantments if each.slot == slot}


class EntityFlag(IntFlag):
    ON_FIRE = 1
    BABY = 2
    NAMED = 4
    TAMED = 8
    AGGRESSIVE = 16
    DYING = 32
    SWELLING = 64
    """A creeper's fuse is burning."""
    CHARGED = 128
    USING = 256
    """It is drawing a bow or drinking."""
    ANGRY = 512
    """A neutral mob shows that it has been provoked."""
    SHEARED = 1024
    IN_GROUND = 2048
    """An arrow has landed."""
    OURS = 4096
    """The bot's own bobber."""
    BITING = 8192
    SLEEPING = 16384


_flags_of = lru_cache(maxsize=256)(EntityFlag)


def is_spared(kind: str, flags: int) -> bool:
    """Whether the bot must never attack it: a player, a villager, a pet or a named mob."""
    dear = EntityFlag.NAMED | EntityFlag.TAMED
    return kind in ("player", "villager", "wandering_trader") or bool(flags & dear)


class Entity(NamedTuple):
    id: int
    kind: str
    position: Vec3
    velocity: Vec3
    flags: EntityFlag
    label: str
    count: int  # type: ignore[assignment]
    health: float = 0.0


@dataclass(frozen=True, slots=True, eq=False)
class Entities:
    """Everything in view but the bot, as parallel arrays."""

    ids: tuple[int, ...] = ()
    kinds: tuple[str, ...] = ()
    positions: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))
    """Flat: x, y, z for each."""
    velocities: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))
    flags: tuple[int, ...] = ()
    labels: tuple[str, ...] = ()
    """A player's name, a dropped stack's item, a sheep's colour or what another mob holds."""
    counts: tuple[int, ...] = ()
    """The size of a dropped stack or of a slime."""
    healths: tuple[float, ...] = ()
    """0 for what is not alive. It may be left empty."""

    def within(self, radius: float, point: Vec3, kind: str = "") -> Iterator[Entity]:
        """Nearest first. In a crowd, naming the `kind` is much cheaper than sifting them."""
        if kind and kind not in self.kinds:
            return iter(())
        distances = np.linalg.norm(self.positions.reshape(-1, 3) - point, axis=1)
        near = np.flatnonzero(distances <= radius)
        ordered = near[np.argsort(distances[near], kind="stable")].tolist()
        return (self._at(index) for index in ordered if not kind or self.kinds[index] == kind)

    def find(self, entity_id: int) -> Entity | None:
        return self._at(self.ids.index(entity_id)) if entity_id in self.ids else None

    def _at(self, index: int) -> Entity:
        return Entity(
            self.ids[index],
            self.kinds[index],
            tuple(self.positions[3 * index : 3 * index + 3].tolist()),
            tuple(self.velocities[3 * index : 3 * index + 3].tolist()),
            _flags_of(self.flags[index]),
            self.labels[index],
            self.counts[index],
            self.healths[index] if self.healths else 0.0,
        )


@dataclass(frozen=True, slots=True)
class PackedChunk:
    x: int
    z: int
    data: bytes
    """An index of the sections, then their bytes under LZ4: see `voxels.pack_column`."""


@dataclass(frozen=True, slots=True, eq=False)
class MapUpdate:
    """Changes to the map, applied in the order of these fields."""

    unloaded: tuple[int, ...] = ()
    """Flat: chunk x, z for each."""
    chunks: tuple[PackedChunk, ...] = ()
    blocks: tuple[int, ...] = ()
    """Flat: x, y, z, state for each. The body's own predictions are among them."""


class ActStatus(IntEnum):
    WORKING = 0
    SENT = 1
    """The hands are free again and the map shows the prediction; the server has yet to answer."""
    CONFIRMED = 2
    FAILED = 3


@dataclass(frozen=True, slots=True)
class ActReport:
    act_id: int
    status: ActStatus
    code: Code = Code.NONE
    reason: str = ""


@dataclass(frozen=True, slots=True)
class ChatLine:
    sender: str
    """The player that the packet names, or "" for the server's own messages."""
    text: str
    whispered: bool = False


@dataclass(frozen=True, slots=True)
class Hurt:
    victim: int
    kind: str
    """The damage type, such as `mob_attack`, `arrow` or `fall`."""
    attacker: int = 0
    """The entity to blame, which for an arrow is its archer, or 0."""


@dataclass(frozen=True, slots=True)
class Pickup:
    collector: int
    entity: int
    count: int


@dataclass(frozen=True, slots=True, eq=False)
class Percept:
    session: int = 0
    """Changes whenever the map starts afresh: at a login or in another dimension."""
    tick: int = 0
    """Rises by one with each Percept, across sessions too."""
    map: MapUpdate = MapUpdate()
    """It comes this early so that a reader of a recording finds it without decoding the rest."""
    in_world: bool = False
    """The bot is alive, has been placed, and the ground under it has arrived."""
    ended: str = ""
    """Why the bot has left the server, once it has."""
    away: str = ""
    """Why the bot is off the server, while it tries to rejoin."""
    logins: int = 0
    """How often the bot has joined. No act outlives a login."""
    answered_in: float = 0.0
    """Seconds from the last Percept to its command; infinite if none came. Not for decisions."""
    realm: Realm = Realm()
    body: BodyState = BodyState()
    inventory: Slots = Slots()
    held: int = 0
    """The selected hotbar slot, 0 to 8."""
    container: Slots = Slots((), (), ())
    """What the last opened container held, by the server's last word."""
    entities: Entities = field(default_factory=Entities)
    chunks_pending: int = 0
    """How many chunks have arrived and wait for room in a later Percept."""
    acts: tuple[ActReport, ...] = ()
    """The latest acts of hands and window. Each stays for some ticks after it has ended."""
    chat: tuple[ChatLine, ...] = ()
    """This tick's lines, the bot's own among them."""
    hurts: tuple[Hurt, ...] = ()
    """This tick's damage to anything in view."""
    pickups: tuple[Pickup, ...] = ()
    players: tuple[str, ...] = ()
    """Who is online, the bot included."""
    name: str = ""
    """The bot's own."""
    protection: Protection = Protection()

    def report(self, act_id: int) -> ActReport | None:
        return next((act for act in self.acts if act.act_id == act_id), None)

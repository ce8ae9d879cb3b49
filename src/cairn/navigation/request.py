"""A question for the search. It holds nothing that changes while the search runs."""

from dataclasses import dataclass, field
from threading import Event

from cairn.config.body import Area
from cairn.game.game import Game
from cairn.game.geometry import BlockPos, ChunkPos
from cairn.navigation.goals import Goal
from cairn.navigation.route import Step
from cairn.navigation.tools import Kit, Tool
from cairn.world.voxels import VoxelMap

FULL_AIR = 300
BARE_HANDS = Kit((Tool(""),))


@dataclass(frozen=True, slots=True)
class Request:
    game: Game
    map: VoxelMap
    """Frozen."""
    start: Step
    goal: Goal
    kit: Kit = BARE_HANDS
    stock: int = 0
    """How many blocks it may build with."""
    may_sprint: bool = True
    air: int = FULL_AIR
    max_drop: int = 3
    protected: tuple[Area, ...] = ()
    """Where nothing is dug or placed."""
    scaffolding: frozenset[BlockPos] = frozenset()
    built: frozenset[BlockPos] = frozenset()
    """Not to be dug, whatever it is made of."""
    shunned: frozenset[BlockPos] = frozenset()
    """Places that proved impossible to get to, or to work from."""
    edges: frozenset[ChunkPos] = frozenset()
    """Chunks that were waited for and did not come."""
    max_nodes: int = 280_000
    cancelled: Event = field(default_factory=Event)

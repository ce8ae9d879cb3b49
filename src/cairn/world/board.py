"""What the bots of a team tell each other directly, and the board that carries it."""

from collections import deque
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

from cairn.game.geometry import BlockPos, Vec3

BACKLOG = 1000
"""So many bulletins wait for a bot that is not reading. Each says all that its sender claims."""


class Hold(IntEnum):
    WORK = 0
    """It is going for these blocks or entities, so no mate should."""
    KEEP = 1
    """It relies on these blocks, so no mate may dig them."""
    CLEAR = 2
    """It needs these cells empty, so no mate may put a block there."""


@dataclass(frozen=True, slots=True)
class Claim:
    topic: str = ""
    """A bot has one claim on each topic, such as `collect`."""
    hold: Hold = Hold.WORK
    rank: int = 0
    """Above that of every claim that the bot had heard of. The lower wins, then the first name."""
    cells: tuple[int, ...] = ()
    """Flat: x, y, z for each."""
    entities: tuple[int, ...] = ()


class Find(IntEnum):
    GROUND = 0
    """It has looked over `amount` chunks round `block`."""
    SOURCE = 1
    """There is `what` to dig or hunt near `block`."""
    ORE = 2
    DANGER = 3
    """Like ORE, a sighting in its memory, made `amount` times."""
    CHEST = 4
    SCAFFOLD = 5
    """A block that a builder has put down for now."""
    STATION = 6
    """A table or furnace that the team has put down."""


@dataclass(frozen=True, slots=True)
class Discovery:
    kind: Find = Find.GROUND
    what: str = ""
    dimension: str = "overworld"
    block: BlockPos = (0, 0, 0)
    amount: int = 0
    items: tuple[str, ...] = ()
    counts: tuple[int, ...] = ()
    """With `items`, what a chest holds."""
    entrusted: tuple[int, ...] = ()
    """How many of each the team has put in."""
    opened: bool = False
    usable: bool = False
    barred: bool = False
    gone: bool = False
    """It is no longer there."""
    edition: int = 0
    """Of two accounts of one thing the later edition stands, then that of the last `finder`."""
    finder: str = ""


@dataclass(frozen=True, slots=True)
class Bulletin:
    """Sent when a bot has news, and once a second."""

    bot: str = ""
    in_world: bool = False
    dimension: str = "overworld"
    position: Vec3 = (0.0, 0.0, 0.0)
    claims: tuple[Claim, ...] = ()
    """All that it holds now."""
    discoveries: tuple[Discovery, ...] = ()
    """What is new, and in turn some of the old, for a mate who missed them."""


class Board(Protocol):
    """One bot's end of it."""

    def post(self, bulletin: Bulletin) -> None: ...

    def read(self) -> list[Bulletin]:
        """What has come since the last call, oldest first. Its own may be among them."""


class LocalBoard:
    """For a team in one process: `LocalBoard()` for the first end, and `join()` for each other."""

    def __init__(self, inboxes: list[deque[Bulletin]] | None = None) -> None:
        self._inbox: deque[Bulletin] = deque(maxlen=BACKLOG)
        self._inboxes = [] if inboxes is None else inboxes
        self._inboxes.append(self._inbox)

    def join(self) -> "LocalBoard":
        return LocalBoard(self._inboxes)

    def post(self, bulletin: Bulletin) -> None:
        for inbox in self._inboxes:
            inbox.append(bulletin)

    def read(self) -> list[Bulletin]:
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

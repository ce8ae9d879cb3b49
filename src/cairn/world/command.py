"""What the body is asked to do in one tick."""

from dataclasses import dataclass
from enum import IntEnum

from cairn.game.geometry import BlockPos, Face


@dataclass(frozen=True, slots=True)
class Move:
    """The movement keys. `forward` and `left` are -1, 0 or 1."""

    forward: int = 0
    left: int = 0
    jump: bool = False
    sprint: bool = False
    sneak: bool = False


@dataclass(frozen=True, slots=True)
class Look:
    """Where to turn to, in degrees. The body gets there at its limited turn rate."""

    yaw: float
    pitch: float


class HandAction(IntEnum):
    HOLD = 0
    DIG = 1
    USE_BLOCK = 2
    """Right-click `face` of `block`: places what is held against it, or works a door."""
    USE_ITEM = 3
    """Hold the use key, to eat or to block."""
    ATTACK = 4
    CLICK_ITEM = 5
    """One right-click with what is held, such as a rod or a bucket."""
    INTERACT = 6
    """Right-click `entity`."""
    WAKE = 7


@dataclass(frozen=True, slots=True)
class Hands:
    """An act of the hands. Repeat it in each command until a Percept reports that it has ended.

    The body carries out each `act_id` at most once, so a late or repeated command is harmless.
    It waits for the crosshair to be on the target, and drops the act when commands stop naming it.
    """

    action: HandAction = HandAction.HOLD
    act_id: int = 0
    hotbar: int = -1
    """The hotbar slot to hold, 0 to 8, or -1 to keep the present one."""
    block: BlockPos = (0, 0, 0)
    face: Face = Face.UP
    entity: int = 0
    offhand: bool = False
    """Use what is in the off hand, as to raise a shield."""


class WindowAction(IntEnum):
    CRAFT = 0
    """Lay out `grid` `count` times and take what it makes."""
    SWAP = 1
    """Exchange inventory slots `slot` and `other_slot`."""
    DROP = 2
    """Throw `count` items out of inventory slot `slot`."""
    TRANSFER = 3
    """Carry out `transfers` with the container at `block`."""


@dataclass(frozen=True, slots=True)
class Transfer:
    """Move `count` of `item` into a container, or out of it if `count` is negative."""

    item: str
    count: int
    slot: int = -1
    """The container's slot, or -1 for wherever it fits or lies."""


@dataclass(frozen=True, slots=True)
class Window:
    """One transaction: open, click, resynchronise, close. It is repeated like `Hands`.

    When commands stop naming it, the body puts everything back and closes the window.
    """

    action: WindowAction
    act_id: int
    block: BlockPos | None = None
    """The table or container to open, or None for the bot's own inventory."""
    grid: tuple[str, ...] = ()
    """Item names row by row, "" for an empty cell: 4 cells without a table, 9 with one."""
    count: int = 0
    slot: int = 0
    other_slot: int = 0
    transfers: tuple[Transfer, ...] = ()


@dataclass(frozen=True, slots=True)
class Command:
    """The answer to the Percept of `tick`. A channel that is None is left alone."""

    session: int = 0
    tick: int = 0
    move: Move | None = None
    look: Look | None = None
    hands: Hands | None = None
    window: Window | None = None
    waiting: bool = False
    """Its author is waiting for something that takes wall time, such as a search or a goal."""
    logout: str = ""
    """Leave the server, for this reason, which is said in the chat first."""
    urgent: bool = False
    """A reflex has had a hand in it, so behaviour shaping must not slow it."""


@dataclass(frozen=True, slots=True)
class Speech:
    """Words for the chat. They belong to no tick, and the body paces them."""

    text: str

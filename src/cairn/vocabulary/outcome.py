"""What a skill reports while it runs, and when it ends."""

from dataclasses import dataclass

from cairn.game.geometry import BlockPos
from cairn.vocabulary.codes import Code


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """What a skill needs in order to go on where it was interrupted. Empty starts afresh."""

    target: int = 0
    """How many the inventory must hold at the end; for `explore`, the blocks covered."""
    placed: tuple[int, ...] = ()
    """Flat: x, y, z of each block that it has put down, or of the last steps of its stairs."""
    loaded: tuple[int, ...] = ()
    """Flat: x, y, z, the number of items and the tick when they are done, for each furnace."""
    anchor: tuple[int, ...] = ()
    """x, y, z of where it began, if it has to know."""
    deadline: int = 0
    """The tick by which it must end, if there is one."""
    done: int = 0
    """What it has done that the inventory does not show, such as kills."""
    scaffold: tuple[int, ...] = ()
    """Flat: x, y, z of each block that it has put down for now and must take away again."""
    baseline: int | None = None
    """How many were carried at the start, for skills that end with fewer."""
    owned: tuple[int, ...] = ()
    """Flat: the id and the count of each item that was carried at the start, and so is no haul."""

    def is_well_formed(self) -> bool:
        whole = len(self.placed) % 3 == len(self.loaded) % 5 == 0 and len(self.anchor) in (0, 3)
        counts = (self.target, self.deadline, self.done, self.baseline or 0)
        return whole and len(self.scaffold) % 3 == len(self.owned) % 2 == 0 and min(counts) >= 0


def triples(flat: tuple[int, ...]) -> list[BlockPos]:
    """The positions in one of a checkpoint's flat lists."""
    return list(zip(flat[::3], flat[1::3], flat[2::3], strict=True))


@dataclass(frozen=True, slots=True)
class Progress:
    done: int = 0
    total: int = 0
    note: str = ""
    state: Checkpoint = Checkpoint()


@dataclass(frozen=True, slots=True)
class Outcome:
    ok: bool = False
    """True only once the server has confirmed the result."""
    code: Code = Code.NONE
    reason: str = ""
    state: Checkpoint = Checkpoint()
    tick: int = 0
    """When it ended."""


class Failure(Exception):
    """Ends a skill, a manoeuvre or a plan."""

    def __init__(self, code: Code, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason

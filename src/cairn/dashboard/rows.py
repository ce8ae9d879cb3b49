"""What the widgets are given to show."""

from enum import Enum
from typing import NamedTuple

from cairn.codec.text import printable
from cairn.game.geometry import TICKS_PER_SECOND

_LONGEST = 400


class Tone(Enum):
    PLAIN = "#e3e7ee"
    DIM = "#8a94a6"
    GOOD = "#5fcf80"
    BUSY = "#58a6ff"
    WARNING = "#f2b440"
    BAD = "#f4645f"
    MODEL = "#b99af5"


class Row(NamedTuple):
    cells: tuple[str, ...]
    tone: Tone = Tone.PLAIN
    swatch: str = ""
    """A colour to show before the first cell."""


def one_line(text: str) -> str:
    """Others' words, without what would break, reverse or flood the layout."""
    line = printable(text[:_LONGEST]).replace("\n", " ")
    return line + "…" * (len(text) > _LONGEST)


def spoken(name: str) -> str:
    return name.replace("_", " ")


def clock(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"

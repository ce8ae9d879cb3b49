"""Single key presses from a terminal."""

import os
import re
import select
import sys
import termios
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


def has_keyboard() -> bool:
    """A job in the background would be stopped for touching the terminal."""
    return os.isatty(0) and _foreground() == os.getpgrp()


def _foreground() -> int | None:
    try:
        return os.tcgetpgrp(0)
    except OSError:
        return None


@contextmanager
def keys() -> Iterator[Callable[[], list[str]]]:
    """Gives what tells which keys have been pressed since it was last asked."""
    if not has_keyboard():
        yield list
        return

    def pressed() -> list[str]:
        typed = os.read(0, 64) if select.select([sys.stdin], [], [], 0)[0] else b""
        return re.findall(r"\x1b\[.|.", typed.decode(errors="ignore"))

    before = termios.tcgetattr(0)
    tty.setcbreak(0)
    try:
        yield pressed
    finally:
        termios.tcsetattr(0, termios.TCSADRAIN, before)

"""Breaking off a manoeuvre as soon as its purpose is met."""

from collections.abc import Callable

from cairn.manoeuvres.pilot import Ticks
from cairn.vocabulary.outcome import Failure


def until(is_over: Callable[[], bool], work: Ticks[object]) -> Ticks[bool]:
    """Asks `is_over` after each tick, and returns whether that ended it. A veto reaches `work`."""
    try:
        command = next(work)
        while True:
            try:
                yield command
            except Failure as veto:
                command = work.throw(veto)
                continue
            if is_over():
                return True
            command = next(work)
    except StopIteration:
        return False
    finally:
        work.close()

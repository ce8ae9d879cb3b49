"""The ceiling on spending. Each call is paid for at its worst before it is made."""

import fcntl
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from pathlib import Path
from typing import TextIO

from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure

_WARNING, _THRIFT = 0.5, 0.9
_WIDTH = 24


class Budget:
    """The ledger file lets a restarted planner, a team or a sweep keep to one ceiling."""

    def __init__(self, ceiling: float, ledger: Path | None = None) -> None:
        self.ceiling = ceiling
        self._ledger = ledger
        self._unshared = StringIO()
        self._told = 0.0
        # Its block on the disk is then there, however full that gets.
        with suppress(Failure):
            self.refund(0)

    @property
    def spent(self) -> float:
        with self._opened() as ledger:
            return self._read(ledger)

    @property
    def is_tight(self) -> bool:
        return 0 < _THRIFT * self.ceiling <= self.spent

    def reserve(self, worst: float) -> None:
        with self._opened() as ledger:
            spent = self._read(ledger)
            if worst and spent + worst > self.ceiling:
                reason = f"The model's budget of ${self.ceiling:g} is used up."
                raise Failure(Code.OVER_BUDGET, f"{reason} Plain goals and !commands still work.")
            _write(ledger, spent + worst)

    def refund(self, amount: float) -> None:
        with self._opened() as ledger:
            _write(ledger, max(0.0, self._read(ledger) - amount))

    def notice(self) -> str:
        """Each warning is given once."""
        spent = self.spent
        stage = max(each for each in (0, _WARNING, _THRIFT) if spent >= each * self.ceiling)
        if not spent or stage <= self._told:
            return ""
        self._told = stage
        thrift = ", so I now ask it only what I must" if stage == _THRIFT else ""
        return f"I have spent ${spent:.3g} of ${self.ceiling:g} on the model{thrift}."

    @contextmanager
    def _opened(self) -> Iterator[TextIO]:
        if self._ledger is None:
            yield self._unshared
            return
        try:
            self._ledger.touch()
            with self._ledger.open("r+", encoding="ascii") as ledger:
                fcntl.flock(ledger, fcntl.LOCK_EX)
                yield ledger
        except (OSError, ValueError) as error:
            reason = f"The spending in {self._ledger} cannot be kept, so the model is not asked"
            raise Failure(Code.OVER_BUDGET, f"{reason}: {error}.") from None

    def _read(self, ledger: TextIO) -> float:
        ledger.seek(0)
        spent = float(ledger.read() or 0)
        if not 0 <= spent < math.inf:
            raise ValueError(f"{spent} is no sum of money")
        return spent


def _write(ledger: TextIO, spent: float) -> None:
    # Over the old figure and never truncated, so that a kill cannot leave it empty.
    ledger.seek(0)
    ledger.write(f"{spent:{_WIDTH}.12f}\n")

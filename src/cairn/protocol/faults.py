"""A bad packet costs that packet alone."""

import logging

from cairn.codec.errors import DECODING_FAULTS
from cairn.codec.text import one_line

PACKET_FAULTS = (*DECODING_FAULTS, LookupError, TypeError, AttributeError, ArithmeticError)
"""What decoding or applying a packet raises when the server's values make no sense."""

_log = logging.getLogger(__name__)


class FaultLog:
    def __init__(self) -> None:
        self._logged: set[str | None] = set()

    def note(self, name: str | None, fault: object) -> None:
        if name not in self._logged:
            self._logged.add(name)
            words = one_line(str(fault))
            _log.warning("Ignoring bad %s packets from the server: %s", name or "unknown", words)

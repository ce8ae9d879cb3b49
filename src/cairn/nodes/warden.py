"""What both launchers do about a node that has frozen or ended."""

import os
import signal
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

import psutil

from cairn.nodes.bringup import SENT_AWAY_STATUS, NodeSpec
from cairn.nodes.keepsake import keepsake_file, open_keepsake
from cairn.vocabulary.codes import InputError

STOPPED_SECONDS = 3.0
"""A node that a signal has stopped is replaced after this long."""
SILENT_SECONDS = 15.0
"""So is one that has not come round its loop, unless it is thinking."""
_THINKING_SHARE = 0.02
"""Of a core. ROS's own threads use less, and a loaded machine gives more."""
_MOST_THINKING_SECONDS = 60.0
"""Of CPU time. Perception gets none, for the bot stands unguarded meanwhile."""
_LOOK_SECONDS = 0.25
_LONGEST_LOOK_SECONDS = 1.0
"""More between two looks means that the launcher stood still too, as when a laptop sleeps."""
_MOST_CRASHES = 5
_CRASH_WINDOW_SECONDS = 60


class Fate(Enum):
    RESTART = auto()
    GO_ON = auto()
    """The run goes on without the node."""
    END = auto()


@dataclass(slots=True)
class _Vigil:
    pid: int
    looked_at: float
    beats: int = 0
    silent_for: float = 0.0
    cpu_when_overdue: float | None = None
    is_killed: bool = False


class Warden:
    def __init__(self, namespace: str, tell: Callable[[str], None]) -> None:
        self._file = keepsake_file(os.getpid(), namespace)
        self._keepsake = open_keepsake(self._file)
        self._tell = tell
        self._vigils: dict[NodeSpec, _Vigil] = {}
        self._crashes: dict[NodeSpec, list[float]] = defaultdict(list)

    def close(self) -> None:
        self._file.unlink(missing_ok=True)

    def look_at(self, node: NodeSpec, pid: int) -> None:
        """Kills the node's living process if it has frozen. Call it at least once a second."""
        now, vigil = time.monotonic(), self._vigils.get(node)
        if vigil is None or vigil.pid != pid:
            vigil = self._vigils[node] = _Vigil(pid, now)
        if vigil.is_killed or now - vigil.looked_at < _LOOK_SECONDS:
            return
        passed, vigil.looked_at = min(now - vigil.looked_at, _LONGEST_LOOK_SECONDS), now
        beats = self._beats(node, pid)
        vigil.silent_for = vigil.silent_for + passed if beats == vigil.beats else 0.0
        vigil.beats = beats
        with suppress(psutil.NoSuchProcess):
            if _is_frozen(node, vigil):
                vigil.is_killed = True
                self._tell(f"The {node.name} node has frozen; replacing it.")
                psutil.Process(pid).kill()

    def fate_of(self, node: NodeSpec, pid: int, status: int) -> Fate:
        """Call it once for each process that has ended."""
        now, vigil = time.monotonic(), self._vigils.pop(node, None)
        crashes = [at for at in self._crashes[node] if now - at < _CRASH_WINDOW_SECONDS]
        # Being killed at its work is no sign that the node cannot work.
        is_crash = status != -signal.SIGKILL or not self._beats(node, pid)
        self._crashes[node] = crashes = crashes + [now] * is_crash
        has_left = node.name == "perception" and status in (0, SENT_AWAY_STATUS)
        if not (has_left or status == InputError.EXIT_STATUS or len(crashes) > _MOST_CRASHES):
            if not (vigil and vigil.is_killed):
                self._tell(f"The {node.name} node ended with status {status}; restarting it.")
            return Fate.RESTART
        if not node.optional:
            return Fate.END
        self._tell(f"The {node.name} node has ended; the bot goes on without it.")
        return Fate.GO_ON

    def _beats(self, node: NodeSpec, pid: int) -> int:
        pulse = self._keepsake.pulse(node.name)
        return pulse.beats if pulse.pid == pid else 0


def _is_frozen(node: NodeSpec, vigil: _Vigil) -> bool:
    if vigil.silent_for <= min(STOPPED_SECONDS, SILENT_SECONDS):
        vigil.cpu_when_overdue = None
        return False
    process = psutil.Process(vigil.pid)
    if process.status() == psutil.STATUS_STOPPED:
        return True
    cpu = sum(process.cpu_times()[:2])
    if vigil.cpu_when_overdue is None:
        vigil.cpu_when_overdue = cpu
    used = cpu - vigil.cpu_when_overdue
    is_thinking = _THINKING_SHARE * vigil.silent_for < used < _MOST_THINKING_SECONDS
    # A first start may compile for minutes before its first beat.
    is_excused = not vigil.beats or (is_thinking and node.name != "perception")
    return vigil.silent_for > SILENT_SECONDS and not is_excused

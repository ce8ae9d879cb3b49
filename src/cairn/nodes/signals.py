"""Turns the signals that ask a process to end into a flag."""

import signal

HOLDING_CTRL_C = ("env", "--block-signal=INT")
"""Before a command, this keeps Ctrl-C for its `Interruption`, so that no import is torn."""


def ending_signals() -> list[signal.Signals]:
    is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [signal.SIGTERM] if is_under_nohup else [signal.SIGTERM, signal.SIGHUP]


class Interruption:
    """True after Ctrl-C, SIGTERM or a closed terminal.

    It is no threading.Event, whose lock a second signal would find held by the first.
    """

    def __init__(self) -> None:
        self._has_come = False
        for number in (signal.SIGINT, *ending_signals()):
            signal.signal(number, self._note)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})

    def _note(self, *_: object) -> None:
        self._has_come = True

    def __bool__(self) -> bool:
        return self._has_come

"""The counts that go on from one login to the next, and from one perception process to the next."""

import ctypes


class Tally(ctypes.Structure):
    """A C structure, so that it can lie in memory that outlasts the process."""

    tick: int
    logins: int
    deaths: int
    teleports: int
    is_alive: bool
    tried_at: float
    """When the last login ended, in success or not, by time.monotonic()."""

    _fields_ = (
        ("tick", ctypes.c_int64),
        ("logins", ctypes.c_int64),
        ("deaths", ctypes.c_int64),
        ("teleports", ctypes.c_int64),
        ("is_alive", ctypes.c_bool),
        ("tried_at", ctypes.c_double),
    )

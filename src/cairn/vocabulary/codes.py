"""How a skill or an act can end. Recovery reads the code; people read the reason beside it."""

from enum import IntEnum


class Code(IntEnum):
    NONE = 0

    BAD_INPUT = 1
    NOT_READY = 2
    BUSY = 3
    CANCELLED = 4
    PREEMPTED = 5
    TIMEOUT = 6
    DIED = 7
    DISCONNECTED = 8
    INTERNAL = 9
    UNSAFE = 10
    """Safety vetoed the step, or the place is too dangerous."""
    NOT_ALLOWED = 11
    NOT_NOW = 12
    """It takes another time of day, or ripe crops."""

    NO_PATH = 20
    STUCK = 21
    NOT_FOUND = 22
    NO_SOURCE = 23
    WRONG_TOOL = 24
    MISSING_ITEM = 25
    NO_TABLE = 26
    INVENTORY_FULL = 27
    NO_FURNACE = 28
    NO_FUEL = 29
    NO_CHEST = 30
    CHEST_FULL = 31
    NO_BED = 32
    NO_PLAYER = 33
    INCOMPLETE = 34
    """A build differs from its design."""

    OUT_OF_REACH = 40
    OUT_OF_SIGHT = 41
    OBSTRUCTED = 42
    PROTECTED = 43
    UNBREAKABLE = 44
    SERVER_REFUSED = 45
    WRONG_GAME_MODE = 46
    CROWDED = 47
    """A player, an animal or another entity stands in the way."""

    NOT_UNDERSTOOD = 60
    INVALID_PLAN = 61
    STALE_PLAN = 62
    MODEL_FAILED = 63
    NO_MODEL = 64
    OVER_BUDGET = 65


class InputError(ValueError):
    """Bad input or set-up. Its message is one sentence for the user, and names the cause."""

    EXIT_STATUS = 2

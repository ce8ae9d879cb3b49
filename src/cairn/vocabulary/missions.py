"""A goal as its sender sees it: the request, the news while it runs, and how it ended."""

from collections import Counter
from dataclasses import dataclass

from cairn.game.geometry import Vec3
from cairn.vocabulary.codes import Code


@dataclass(frozen=True, slots=True)
class MissionRequest:
    goal: str = ""
    """Words, or a !command."""
    timeout: float = 0.0
    """In game seconds; 0 is no limit."""
    key: str = ""
    """If given, a request that is sent again starts nothing: it shares the first one's result."""


@dataclass(frozen=True, slots=True)
class Status:
    in_world: bool = False
    ready: bool = False
    """The bot is in the world, safety is active and the skills are served."""
    goal: str = ""
    step: str = ""
    done: int = 0
    total: int = 0
    note: str = ""
    reflex: str = ""
    """The reflex at the controls and its cause, if there is one."""
    queued: int = 0
    game_seconds: float = 0.0
    """Since the goal began or, without one, since the bot joined."""
    health: float = 0.0
    food: int = 0
    position: Vec3 = (0.0, 0.0, 0.0)
    deaths: int = 0
    """Counted like `game_seconds`."""
    items: tuple[str, ...] = ()
    counts: tuple[int, ...] = ()
    """With `items`, the inventory."""
    origin: str = ""
    """Where the goal comes from: user, rule, upkeep or own."""
    waiting: tuple[str, ...] = ()
    """The goals that are queued."""
    paused: str = ""
    """Why it does no work until it is told to go on, if so."""
    notices: tuple[str, ...] = ()
    """The last few things that it has told its owners unasked, oldest first."""
    noticed: int = 0
    """How many there have been in all."""
    uptime: float = 0.0
    """Game seconds since the bot joined."""
    ended: str = ""
    """Why the bot has left the server, once it has."""
    plan: tuple[str, ...] = ()
    """The steps of the goal's plan."""
    plan_done: int = 0
    """How many of them are finished."""
    llm_calls: int = 0
    cost_usd: float = 0.0
    """With `llm_calls`, for all goals since the bot joined."""
    name: str = ""
    """The bot's name as a player."""
    version: str = ""
    """Of the game; empty until the bot has joined."""
    dimension: str = ""
    difficulty: str = ""
    forbidden: tuple[str, ...] = ()
    """The skills that it may not use."""
    keys: tuple[str, ...] = ()
    """Of its goals that have one, under way or queued."""
    players: tuple[str, ...] = ()
    """The players in view."""
    away: str = ""
    """Why the bot is off the server, while it tries to rejoin."""
    executive: int = 0
    """Changes when the executive is restarted. Its senders then have to send their keys again."""

    @property
    def inventory(self) -> Counter[str]:
        return Counter(dict(zip(self.items, self.counts, strict=True)))

    def ending(self, code: Code, reason: str) -> "MissionResult":
        """The result of a goal that ends here."""
        totals = self.game_seconds, self.deaths, self.items, self.counts
        return MissionResult(code == Code.NONE, code, reason, *totals)


@dataclass(frozen=True, slots=True)
class MissionResult:
    ok: bool = False
    code: Code = Code.NONE
    reason: str = ""
    game_seconds: float = 0.0
    deaths: int = 0
    items: tuple[str, ...] = ()
    counts: tuple[int, ...] = ()
    """With `items`, the inventory at the end."""
    llm_calls: int = 0
    cost_usd: float = 0.0
    prompt_tokens: int = 0
    answer_tokens: int = 0
    invalid_answers: int = 0
    model_seconds: float = 0.0
    """Wall time spent waiting for the model."""
    settled: str = ""
    """The goal as a !command with every choice made, such as a build's site, if it made any."""

    @property
    def was_called_off(self) -> bool:
        """It was cancelled or the bot left, which says nothing of whether it could be done."""
        return self.code in (Code.CANCELLED, Code.DISCONNECTED)

    @property
    def inventory(self) -> dict[str, int]:
        return dict(zip(self.items, self.counts, strict=True))

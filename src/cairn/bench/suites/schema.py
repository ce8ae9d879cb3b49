"""What a suite file may say."""

import re
import unicodedata
from collections import Counter
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from cairn.bench.scenarios.schema import Place
from cairn.config.companion import SkillName
from cairn.config.documents import BadValue
from cairn.config.names import VersionName, WorldName
from cairn.config.section import Section
from cairn.config.sim import Difficulty
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.skills import Count

MAX_EPISODES = 10_000
MOST_BOTS = 8
LABEL_BYTES = 90


def _label(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    if not re.fullmatch(r"\w[\w .-]*", text) or len(text.encode()) > LABEL_BYTES:
        raise ValueError(
            f"{text[:LABEL_BYTES]!r} goes into a folder's name, so give it at most {LABEL_BYTES} "
            "bytes of letters, digits, spaces, hyphens and dots"
        )
    return text


Label = Annotated[str, AfterValidator(_label)]


def read_seeds(text: str) -> tuple[int, ...]:
    """Such as `1-5, 9`; or `none`."""
    if text.strip().lower() == "none":
        return ()
    seeds: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*(-?[0-9]{1,18})\s*(?:-\s*([0-9]{1,18})\s*)?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else ()
        if not span:
            raise InputError(f"Write seeds as 7, 1-5 or none, with commas between; not {part!r}.")
        if len(seeds) + len(span) > MAX_EPISODES:
            raise InputError(f"There may be at most {MAX_EPISODES} seeds.")
        seeds += span
    return tuple(dict.fromkeys(seeds))


def _seeds(given: object) -> object:
    if isinstance(given, list):
        given = ",".join(map(str, given)) or "none"
    return read_seeds(given) if isinstance(given, str) else given


class Share(Section):
    """What holds for one bot of a team."""

    inventory: dict[str, Count] = Field(default_factory=dict)
    forbidden: tuple[SkillName, ...] = ()
    items: dict[str, Count] = Field(default_factory=dict)
    """What it must hold at the end."""


class Task(Section):
    """A goal, and what the server must see at its end."""

    name: Label
    goal: str = ""
    """Words or a !command. By default, to obtain the `items`."""
    first: tuple[str, ...] = ()
    """Goals that come before it."""
    bots: int = Field(1, ge=1, le=MOST_BOTS)
    """More than one play as a team, and their `items` are added up."""
    each: tuple[Share, ...] = ()
    """For the first bot, the second and so on, besides what is said here of all."""
    with_one_bot: bool = False
    """The `items` count only if one bot holds them all."""
    setup: tuple[str, ...] = ()
    """Commands that are run at the start, before any bot joins."""
    inventory: dict[str, Count] = Field(default_factory=dict)
    """What each bot begins with."""
    forbidden: tuple[SkillName, ...] = ()
    """Skills that it may not use."""
    items: dict[str, Count] = Field(default_factory=dict)
    """What the inventory must hold: items, or groups such as logs."""
    stored: dict[str, Count] = Field(default_factory=dict)
    """What chests at the start must hold, with the bot beside them and carrying none of it."""
    between_starts: bool = False
    """Instead of a goal: a journey from each start of a world to each other one."""
    distance: int = Field(0, ge=0, le=100_000)
    """Instead of a goal: a journey to dry ground this many blocks east."""
    rota: tuple[str, ...] = ()
    """Instead of a goal: goals that are given in turn, over and over, until the timeout."""
    goal_timeout: float = Field(900, gt=0, le=86_400)
    """Game seconds for each goal of the rota."""
    longest_stall: float = Field(60, gt=0)
    """Game seconds that a rota may go without progress."""
    unhurt: bool = False
    timeout: float = Field(300, gt=0, le=86_400)
    """Game seconds from spawn."""

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        kinds = self.goal or self.items, self.between_starts, self.distance, self.rota
        if sum(map(bool, kinds)) != 1:
            raise ValueError("give one of `goal`, `between_starts`, `distance` and `rota`")
        if bool(kinds[0]) != bool(self.items or self.stored):
            raise ValueError("a `goal` needs the `items` that prove it, and a journey takes none")
        if len(self.each) > self.bots:
            raise BadValue(f"`each` has {len(self.each)} entries for {self.bots} bots", ["each"])
        if self.bots > 1 and (self.stored or not self.items):
            raise ValueError("a team is judged only by the `items` that it holds")
        return self

    def shares(self) -> list[Share]:
        """One for each bot."""
        own = (*self.each, *[Share()] * (self.bots - len(self.each)))
        return [
            Share.model_construct(
                inventory=dict(Counter(self.inventory) + Counter(share.inventory)),
                forbidden=tuple(dict.fromkeys((*self.forbidden, *share.forbidden))),
                items=share.items,
            )
            for share in own
        ]


class WorldEntry(Section):
    world: WorldName = Field(min_length=1)
    """flat, seed:N, a saved folder, data (the worlds of the data folder) or server."""
    starts: tuple[Place, ...] = ()
    version: VersionName = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: object) -> object:
        return {"world": given} if isinstance(given, str) else given


class Suite(Section):
    name: Label
    goals: tuple[Task, ...] = Field(min_length=1)
    worlds: tuple[WorldEntry, ...] = ()
    seeds: Annotated[tuple[int, ...], BeforeValidator(_seeds)] = ()
    version: VersionName = ""
    """Every world is served as this. Saves of later versions are left out, unless asked for."""
    one_start_each: bool = False
    """Each goal is played from one start, which its name picks, instead of from them all."""
    difficulty: Difficulty = "peaceful"
    time: int = Field(1000, ge=0, lt=24_000)
    """Of day, in ticks, at the start. The sun sets at 12000."""
    configurations: dict[Label, dict[str, Any]] = Field({"default": {}}, min_length=1)
    """Overrides of the bot's configuration, by name."""
    repeats: int = Field(1, ge=1, le=MAX_EPISODES)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        [(name, count)] = Counter(task.name for task in self.goals).most_common(1)
        if count > 1:
            raise BadValue(f"two goals are called {name}", ["goals", name])
        return self

"""What a scenario file may say."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from cairn.codec.rcon import MAX_COMMAND_BYTES
from cairn.config.documents import BadValue
from cairn.config.names import WorldName
from cairn.config.section import Section
from cairn.config.sim import Difficulty

SHIPPED = Path(__file__).with_name("shipped")
BOT = "$BOT"

_LONGEST_NAME = "x" * 16


def _command(text: str) -> str:
    text = text.strip().removeprefix("/")
    if not text or not text.isprintable():
        raise ValueError("a command is one line of text")
    if len(text.replace(BOT, _LONGEST_NAME).encode()) > MAX_COMMAND_BYTES:
        raise ValueError(f"a command may have at most {MAX_COMMAND_BYTES} bytes")
    return text


CommandLine = Annotated[str, AfterValidator(_command)]
PlayerName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_]{3,16}$")]
_Along = Annotated[float, Field(gt=-29_999_000, lt=29_999_000)]
Place = tuple[_Along, Annotated[float, Field(ge=-64, le=320)], _Along]


class Event(Section):
    at: float = Field(ge=0)
    """In game seconds."""
    run: CommandLine | None = None
    player: PlayerName | None = None
    says: str | None = Field(None, min_length=1, max_length=256)

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if not (self.run is None) == (self.player is not None) == (self.says is not None):
            raise ValueError("an event has either `run`, or `player` and `says`")
        return self


class Expectation(Section):
    """With bounds, it judges the count that the command reports; without, its success."""

    run: CommandLine
    at_least: float | None = None
    at_most: float | None = None

    @property
    def counts(self) -> bool:
        return self.at_least is not None or self.at_most is not None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: object) -> object:
        return {"run": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _can_fail_and_pass(self) -> Self:
        words = self.run.split()
        if not self.counts and not (words[0] == "execute" and {"if", "unless"} & set(words)):
            raise ValueError("write `execute if ...`, or give `at_least` or `at_most`")
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise ValueError("at_least is more than at_most")
        return self


class Scenario(Section):
    name: str = Field(min_length=1)
    world: WorldName = "flat"
    difficulty: Difficulty = "peaceful"
    spawning: bool = False
    start: Place | None = None
    config: dict[str, Any] = Field(default_factory=dict)
    players: dict[PlayerName, Place] = Field(default_factory=dict, max_length=16)
    setup: tuple[CommandLine, ...] = ()
    goal: str | None = Field(None, min_length=1)
    events: tuple[Event, ...] = ()
    timeout: float = Field(60, gt=0, le=86_400)
    outcome: Literal["ok", "failed", "any"] = "ok"
    deaths: int = Field(0, ge=0)
    damage: float | None = Field(None, ge=0)
    expect: tuple[Expectation, ...] = ()

    @field_validator("events")
    @classmethod
    def _in_order(cls, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return tuple(sorted(events, key=lambda event: event.at))

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.outcome == "failed" and self.goal is None:
            raise BadValue("`outcome: failed` needs a goal", ["outcome"])
        for event in self.events:
            if event.at > self.timeout:
                late = f"the event at {event.at:g} s comes after the timeout"
                raise BadValue(late, ["events", f"{event.at:g}"])
            if event.player is not None and event.player not in self.players:
                absent = f"{event.player} speaks, but is not among the players"
                raise BadValue(absent, ["events", event.player])
        return self

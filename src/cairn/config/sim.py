"""The simulator that runs when no server is given."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from cairn.config.names import WorldName, known_block
from cairn.config.section import Section
from cairn.game.geometry import Vec3

Difficulty = Literal["peaceful", "easy", "normal", "hard"]
GameMode = Literal["survival", "creative", "adventure", "spectator"]


class SimConfig(Section):
    world: WorldName = "seed:1"
    """flat, seed:N, or the folder of a saved world, which is only read."""
    start: Vec3 | None = None
    """Where players appear, as [x, y, z]. null picks dry ground near the middle."""
    difficulty: Difficulty = "peaceful"
    """peaceful, easy, normal or hard."""
    spawning: bool = True
    """Whether monsters and animals appear by themselves: the game rule's first value."""
    time: int = Field(1000, ge=0, le=2**31 - 1)
    """The time of day at the start, in ticks: 6000 is noon, 12000 dusk, 18000 midnight."""
    fast: bool = False
    """Tick as soon as every bot has answered, instead of 20 times a second."""
    game_mode: GameMode = "survival"
    """The mode that players join in."""
    view_distance: int = Field(8, ge=2, le=32)
    """The most chunks that a player is sent in each direction."""
    luck: int = 0
    """Seeds the dice behind drops, scatter, mobs and jitter."""
    whitelist: tuple[str, ...] | None = None
    """The only names that may join. null lets anyone in."""
    spawn_protection: int = Field(0, ge=0)
    """Nobody may change or use a block within this many blocks of the spawn."""
    login: Literal["offline", "lan", "online"] = "offline"
    """lan encrypts, as a world opened to LAN does; online also asks session_service."""
    session_service: str | None = None
    """The URL of a stand-in for Mojang's session service. There is no default."""
    login_throttle: float = Field(0, ge=0)
    """Seconds within which a second login is refused, as by Paper (4). 0 is off."""
    latency_ms: float = Field(0, ge=0, le=10_000)
    """The time that a round trip takes."""
    jitter_ms: float = Field(0, ge=0, le=10_000)
    """A round trip takes up to this much longer, at random."""
    tick_rate: float = Field(20, ge=1, le=20)
    """Ticks a second. Below 20 it is an overloaded server, whose clients keep their own pace."""
    unbreakable: tuple[Annotated[str, AfterValidator(known_block)], ...] = ()
    """Blocks that the server puts back when they are dug, as a protection plugin does."""
    anti_cheat: bool = True
    """If false, moves and block clicks that only an anti-cheat would refuse are just noted."""
    anti_xray: Literal["off", "hide", "obfuscate", "layers"] = "off"
    """Paper's engine modes 1 to 3: buried ores are sent as stone, or buried stone as ores."""

    @model_validator(mode="after")
    def _online_needs_a_service(self) -> Self:
        if self.login == "online" and not (self.session_service or "").startswith("http"):
            raise ValueError("login: online needs the http URL of a session_service")
        return self

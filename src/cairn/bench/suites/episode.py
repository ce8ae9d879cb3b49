"""One attempt at one goal: what is asked, and what came of it."""

from collections import defaultdict
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel, Field, TypeAdapter

from cairn.bench.suites.schema import Task
from cairn.config.loading import overridden
from cairn.config.root import Config
from cairn.config.section import Section
from cairn.game.geometry import BlockPos, Vec3
from cairn.vocabulary.missions import MissionResult

Player = Literal["ros", "local", "mineflayer"]
State = Literal["success", "failure", "blocked", "timeout", "error", "partial", "cancelled"]
STATES: tuple[State, ...] = get_args(State)

ORDERS, SUMMARY, METRICS = "episode.json", "summary.json", "metrics.json"
ACTION_LOG, OUTPUT = "action_log.json", "output.log"
INTERIM, GOAL_LOG, TRACK = "interim.json", "goals.jsonl", "track.json"
USAGE = (
    "llm_calls",
    "invalid_answers",
    "prompt_tokens",
    "answer_tokens",
    "model_seconds",
    "cost_usd",
)
"""What a goal took of the model."""


def names_of(config: Config, task: Task) -> tuple[str, ...]:
    return config.team.roster if task.bots > 1 else (config.link.name,)


class Episode(Section):
    id: str
    """The name of its folder."""
    task: Task
    player: Player
    configuration: str
    world: str
    start: int
    """Counted from 1."""
    destination: Vec3 | None = None
    repeat: int
    config: Config
    """With the world, the start and the version filled in."""
    rcon: str = ""
    """Set for a real server."""
    node_modules: str = ""

    @property
    def group(self) -> tuple[str, str, str]:
        return self.task.name, self.configuration, self.player

    def members(self, config: Config) -> list[Config]:
        """What each bot joins with, if the first does with `config`."""
        forbidden = self.config.companion.forbidden_skills
        return [
            overridden(
                config,
                {
                    "link.name": name,
                    "companion.forbidden_skills": sorted({*forbidden, *share.forbidden}),
                },
            )
            for name, share in zip(names_of(config, self.task), self.task.shares(), strict=True)
        ]

    @property
    def pairing(self) -> str:
        """The same for whoever plays it."""
        return self.id.removesuffix(self.player)


class Step(BaseModel):
    """Times are the server's game seconds since spawn."""

    step: str
    bot: str = ""
    """Set in a team."""
    start: float
    end: float | None = None
    outcome: str = "unfinished"
    reason: str = ""


class Track(BaseModel):
    """Where the bot was and how it fared, as the simulator saw it."""

    samples: list[tuple[float, float, float, float, float, int]] = Field(default_factory=list)
    """Seconds, x, y, z, health and food: each second, and when health changes."""
    reflexes: list[Step] = Field(default_factory=list)

    def see(self, seconds: float, position: Vec3, health: float, food: int, reflex: str) -> None:
        """`reflex` is the one at the controls, with its cause."""
        health = round(health, 1)
        if not self.samples or seconds >= self.samples[-1][0] + 1 or health != self.samples[-1][4]:
            x, y, z = (round(each, 1) for each in position)
            self.samples.append((seconds, x, y, z, health, food))
        if self.reflexes and (last := self.reflexes[-1]).end is None:
            if last.step.partition(":")[0] == reflex.partition(":")[0]:
                return
            last.end, last.outcome = seconds, "ok"
        if reflex:
            self.reflexes.append(Step(step=reflex, start=seconds))


class Incident(BaseModel):
    """A hurt, a death or an emergency logout, and what the bot was doing."""

    what: Literal["hurt", "death", "logout"]
    seconds: float
    health: float
    damage: str = ""
    """The kind of the latest damage. A real server does not tell that, nor the attacker."""
    attacker: str = ""
    reflex: str = ""
    step: str = ""
    position: BlockPos | None = None
    words: str = ""
    """The bot's own, on logging out."""

    def __str__(self) -> str:
        return (
            f"{self.what} at {self.seconds:.0f} s: {self.damage or 'unknown damage'}"
            f"{self.attacker and f' by {self.attacker}'}; reflex: {self.reflex or 'none'}; "
            f"step: {self.step or 'none'}{self.words and f'; {self.words}'}"
        )


class Summary(BaseModel):
    state: State
    reason: str = ""
    met: bool = False
    """The server saw the goal met in time, whatever else went wrong."""
    game_seconds: float | None = None
    wall_seconds: float = 0.0
    damage: float | None = None
    deaths: int | None = None
    logouts: int = 0
    cause: str = ""
    """Of each death and emergency logout."""
    incidents: list[Incident] = Field(default_factory=list)
    goals: int | None = None
    """With the next two, of a rota."""
    failed_goals: int | None = None
    longest_stall: float | None = None
    violations: list[str] = Field(default_factory=list)
    held: dict[str, int] = Field(default_factory=dict)
    """The server's count of each item that was asked for."""
    position: Vec3 | None = None
    llm_calls: int = 0
    invalid_answers: int = 0
    prompt_tokens: int = 0
    answer_tokens: int = 0
    model_seconds: float = 0.0
    cost_usd: float = 0.0
    commit: str = ""

    def add_usage(self, result: MissionResult) -> None:
        for name in USAGE:
            setattr(self, name, getattr(self, name) + getattr(result, name))


class Attempt(NamedTuple):
    episode: Episode
    summary: Summary


STEPS = TypeAdapter(list[Step])


def seconds_by_activity(steps: list[Step], total: float) -> dict[str, float]:
    """Besides each skill: `starting` is before the first step, and `between_steps` is the rest."""
    spent = defaultdict[str, float](float)
    for step in steps:
        end = total if step.end is None else step.end
        spent[step.step.split()[0]] += end - step.start
    seconds = {"starting": steps[0].start if steps else total, **spent}
    seconds["between_steps"] = max(0.0, total - sum(seconds.values()))
    return {name: round(each, 2) for name, each in seconds.items()}


def write_whole(path: Path, text: str) -> None:
    """A reader, or a run that resumes after a kill, never sees half of it."""
    draft = path.with_suffix(".part")
    draft.write_text(text, encoding="utf-8", newline="")
    draft.replace(path)

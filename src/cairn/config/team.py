"""Several bots that share one goal."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from cairn.config.link import PlayerName
from cairn.config.section import Section
from cairn.game.geometry import BlockPos

PolicyName = Literal["order", "critical_path"]
MAX_BOTS = 100


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    if len({name.lower() for name in names}) < len(names):
        raise ValueError("each bot of a team needs a name of its own, whatever the case")
    return names


class TeamConfig(Section):
    namespace: str = Field("", pattern=r"^([A-Za-z][A-Za-z0-9_]{0,47})?$")
    """The ROS namespace that the team shares. "" for a lone bot."""
    roster: Annotated[tuple[PlayerName, ...], AfterValidator(_distinct)] = Field(
        (), max_length=MAX_BOTS
    )
    """The player names of the team's bots."""
    policy: PolicyName = "critical_path"
    """order: tasks as given. critical_path: the longest chain first, to the best placed bot."""
    chest: BlockPos | None = None
    """A shared chest, as [x, y, z]. Items then change hands through it."""
    attempts: int = Field(3, ge=1, le=20)
    """How often a task may fail before it is given up."""
    patience: float = Field(5.0, ge=0)
    """Game seconds for which a bot may be unready before its task goes to another."""
    login_spacing: float = Field(4.5, ge=0, le=600)
    """Seconds between logins. Paper refuses a second one from an address within 4 s."""
    folder: str = "~/.local/share/cairn/teams"
    """Where the task graphs are kept, one for each server and team."""
    file: str = ""
    """Keep the task graph in this file instead."""

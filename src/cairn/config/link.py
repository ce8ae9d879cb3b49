"""Which server to join, and as whom."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from cairn.codec.versions import DEFAULT_VERSION, version_named
from cairn.config.names import VersionName
from cairn.config.section import Section


def _player_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_]{3,16}", name):
        raise ValueError(f"a player's name is 3 to 16 letters, digits or _, not {name[:32]!r}")
    return name


PlayerName = Annotated[str, AfterValidator(_player_name)]


class LinkConfig(Section):
    server: str = ""
    """HOST[:PORT] of the server, or lan for a world opened to LAN. "" starts the simulator."""
    name: PlayerName = "Cairn"
    """The bot's player name. A Microsoft account brings its own."""
    version: VersionName = "auto"
    """The game version, or auto to ask the server."""
    view_distance: int = Field(8, ge=2, le=32)
    """How many chunks to ask for in each direction."""
    account: Literal["test", "private", "production"] = "test"
    """test: offline name. private: the same, on your own public server. production: Microsoft."""
    authorised_servers: tuple[str, ...] = ()
    """Servers outside loopback and private ranges that you may automate, as HOST[:PORT]."""
    claim_required_packs: bool = False
    """Tell a server that requires a resource pack that it is loaded. None is ever fetched."""
    token_folder: str = "~/.local/state/cairn/tokens"
    """Where a Microsoft login is remembered, readable by you alone."""
    silence_seconds: float = Field(30.0, ge=2, le=600)
    """A server that sends nothing for this long is given up, as by the game itself."""
    rejoin: bool = True
    """Join again after a lost connection or a kick, but never after a ban or a duplicate login."""
    rejoin_minutes: float = Field(60.0, ge=0, allow_inf_nan=False)
    """How long to keep trying before the run ends. 0 is no limit."""
    rejoin_pause_seconds: float = Field(30.0, ge=5, le=3600)
    """The pause between two tries doubles from 5 seconds up to this."""

    @property
    def simulated_version(self) -> str:
        """With no server to ask, auto is the default version."""
        return version_named(DEFAULT_VERSION if self.version == "auto" else self.version).name

    @property
    def server_key(self) -> str:
        """The same for each spelling of one server."""
        return self.server.strip().lower().removesuffix(":25565")

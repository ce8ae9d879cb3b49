"""When the bot fights, runs or hides."""

from pydantic import Field

from cairn.config.section import Section


class CombatConfig(Section):
    notice_distance: float = Field(18.0, ge=8, le=32)
    """Mobs this near, in blocks, are watched. A skeleton shoots from 15."""
    warning_ticks: int = Field(24, ge=10, le=100)
    """Safety takes the controls once a mob could be within arm's reach in this many ticks."""
    boldness: float = Field(0.5, ge=0, le=1)
    """The share of its health that it will stake on a fight. At 0 it fights only if it must."""
    build: bool = True
    """Pillar up, block an archer's line and wall itself in, with the blocks that it carries."""
    stand_off_seconds: int = Field(10, ge=2, le=60)
    """After this long with no blow struck on either side, it goes on with its goal."""
    shelter_seconds: int = Field(40, ge=5, le=600)
    """The longest that it stays walled in or on a pillar while it is not healing."""

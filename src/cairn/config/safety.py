"""When the reflexes take over."""

from pydantic import Field

from cairn.config.section import Section


class SafetyConfig(Section):
    autostart: bool = True
    """Configure and activate the safety node at its start. No skill runs until it is active."""
    reflexes: bool = True
    """False switches off every reflex, the veto and the emergency logout, for control trials."""
    flee_health: float = Field(8.0, ge=0, le=20)
    """At this health or less the bot runs from every mob."""
    eat_food: int = Field(18, ge=0, le=20)
    """At this food level or less the bot eats. Under 18, wounds do not heal."""
    logout_health: float = Field(4.0, ge=0, le=20)
    """At this health or less, with no escape, the bot logs out. With 0 it never does."""

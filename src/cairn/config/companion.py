"""Whom the bot obeys, and what it does unasked."""

from typing import Annotated

from pydantic import AfterValidator, Field

from cairn.config.section import Section
from cairn.vocabulary.calls import plain_name, skill_named

PlayerName = Annotated[str, Field(pattern=r"^[.*]?[A-Za-z0-9_]{1,16}$")]
"""Players who join from Bedrock Edition have a dot or a star in front."""
SkillName = Annotated[
    str, AfterValidator(lambda text: skill_named(plain_name(text).removeprefix("!")).name())
]


class CompanionConfig(Section):
    owners: tuple[PlayerName, ...] = ()
    """The players whose chat the bot obeys."""
    upkeep: bool = True
    """Look after itself unasked. If false, none of the next four is done."""
    find_food: bool = True
    """Find and cook food when it is hungry and has none, also in the middle of a goal."""
    carry_weapon: bool = True
    """When idle, make a sword, and a shield and armour from iron that it has dug itself."""
    sleep_at_night: bool = True
    """When idle at night, sleep or take shelter."""
    light_tunnels: bool = True
    """Put up torches that it carries as it goes on underground."""
    upkeep_range: int = Field(48, ge=8, le=512)
    """How far, in blocks, upkeep may lead an idle bot from where it was left."""
    spare_livestock: bool = True
    """Hunt no animal that is in a protected area, by a fence or near a building."""
    recover_drops: bool = True
    """After a death, fetch what was dropped where that is safe and there is time."""
    own_goals: bool = False
    """When idle, ask the model for something useful to do."""
    max_rounds: int = Field(12, ge=1, le=200)
    """How often the model may be asked to plan for one goal."""
    forbidden_skills: tuple[SkillName, ...] = ()
    """Skills that no goal may use."""

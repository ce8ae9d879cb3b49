"""The whole configuration."""

from typing import Self

from pydantic import model_validator

from cairn.config.body import BodyConfig
from cairn.config.building import BuildingConfig
from cairn.config.combat import CombatConfig
from cairn.config.companion import CompanionConfig
from cairn.config.link import LinkConfig
from cairn.config.memory import MemoryConfig
from cairn.config.navigation import NavigationConfig
from cairn.config.planner import PlannerConfig
from cairn.config.safety import SafetyConfig
from cairn.config.section import Section
from cairn.config.sim import SimConfig
from cairn.config.team import TeamConfig


class Config(Section):
    link: LinkConfig = LinkConfig()
    body: BodyConfig = BodyConfig()
    navigation: NavigationConfig = NavigationConfig()
    safety: SafetyConfig = SafetyConfig()
    combat: CombatConfig = CombatConfig()
    building: BuildingConfig = BuildingConfig()
    companion: CompanionConfig = CompanionConfig()
    memory: MemoryConfig = MemoryConfig()
    planner: PlannerConfig = PlannerConfig()
    team: TeamConfig = TeamConfig()
    sim: SimConfig = SimConfig()

    @model_validator(mode="after")
    def _shapes_only_a_private_account(self) -> Self:
        if self.body.shaping and self.link.account != "private":
            raise ValueError("body.shaping is only for link.account private, on your own server")
        return self

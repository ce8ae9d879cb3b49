"""The whole configuration."""

from cairn.config.body import BodyConfig
from cairn.config.companion import CompanionConfig
from cairn.config.link import LinkConfig
from cairn.config.memory import MemoryConfig
from cairn.config.navigation import NavigationConfig
from cairn.config.planner import PlannerConfig
from cairn.config.safety import SafetyConfig
from cairn.config.section import Section
from cairn.config.sim import SimConfig


class Config(Section):
    link: LinkConfig = LinkConfig()
    body: BodyConfig = BodyConfig()
    navigation: NavigationConfig = NavigationConfig()
    safety: SafetyConfig = SafetyConfig()
    companion: CompanionConfig = CompanionConfig()
    memory: MemoryConfig = MemoryConfig()
    planner: PlannerConfig = PlannerConfig()
    sim: SimConfig = SimConfig()

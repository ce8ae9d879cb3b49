"""The sources that take going somewhere: what each needs, and the skill that it becomes."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from cairn.game.geometry import BlockPos
from cairn.goals.survey import RADIUS, Survey, journey_ticks
from cairn.navigation.herds import quarry_for
from cairn.vocabulary.materials import members
from cairn.vocabulary.skills import Attack, Collect, Farm, Skill, Withdraw
from cairn.world.view import View

_UNSEEN_BLOCK_TICKS = 20_000.0
_UNSEEN_TICKS = {
    "logs": 3_000.0,
    "water_bucket": 3_000.0,
    "lava": 6_000.0,
    # Far rarer than the ore that they are made of.
    **dict.fromkeys(("raw_iron_block", "raw_copper_block", "raw_gold_block"), math.inf),
}
_UNSEEN_MOB_TICKS = {
    **dict.fromkeys(("cow", "pig", "sheep", "chicken"), 4_000.0),
    **dict.fromkeys(("zombie", "skeleton", "spider", "creeper"), 12_000.0),
}
_UNSEEN_RARITY_TICKS = 60_000.0
_GROWING_TICKS = 40_000.0
_CHASE_BLOCKS = 16


@dataclass(frozen=True, slots=True)
class Trip(ABC):
    skill: ClassVar[type[Skill]]

    item: str
    ticks: float
    """Of work for each item, once there."""
    tools: frozenset[str] = frozenset()
    """One of them is needed; empty if hands will do."""
    aid: str = ""
    """One is needed besides."""
    uses: str = ""
    """One is used up for each item."""

    @property
    def sought(self) -> str:
        """What to explore for if there is none in view; empty if that would not help."""
        return self.item

    @abstractmethod
    def ticks_away(self, view: View, survey: Survey) -> float:
        """To get there. For what is not in view, a guess at the search."""

    @abstractmethod
    def step(self, view: View, survey: Survey, count: int) -> Skill:
        """What fetches `count`, or the next part of that."""


@dataclass(frozen=True, slots=True)
class Digging(Trip):
    """Also cutting plants and filling buckets."""

    skill = Collect

    def ticks_away(self, view: View, survey: Survey) -> float:
        kind = "logs" if self.sought in members(view.game, "logs") else self.sought
        unseen = _UNSEEN_TICKS.get(kind, _UNSEEN_BLOCK_TICKS)
        return min(survey.ticks_to(view, self.sought), unseen)

    def step(self, view: View, survey: Survey, count: int) -> Skill:
        return Collect(block=self.item, count=count)


@dataclass(frozen=True, slots=True)
class Casting(Digging):
    """Obsidian, from water poured on lava."""

    @property
    def sought(self) -> str:
        return "lava"


@dataclass(frozen=True, slots=True, kw_only=True)
class MobTrip(Trip):
    mob: str
    each: float
    """The mean yield of one mob."""

    @property
    def sought(self) -> str:
        return self.item if self.item.endswith("_wool") else self.mob

    def ticks_away(self, view: View, survey: Survey) -> float:
        if mobs := self.in_view(view, survey):
            return journey_ticks(view.percept.body.position, mobs[0])
        # Four sheep in five are white.
        common = self.mob if self.sought in (self.mob, "white_wool") else ""
        return _UNSEEN_MOB_TICKS.get(common, _UNSEEN_RARITY_TICKS)

    def in_view(self, view: View, survey: Survey) -> list[BlockPos]:
        return survey.mobs(view, quarry_for(view.game, self.mob, self.item))

    def _heads(self, view: View, survey: Survey, count: int) -> int:
        """Those that it takes, of those in view."""
        return max(1, min(math.ceil(count / self.each), len(self.in_view(view, survey))))


@dataclass(frozen=True, slots=True, kw_only=True)
class Hunt(MobTrip):
    skill = Attack

    def in_view(self, view: View, survey: Survey) -> list[BlockPos]:
        return survey.wild_mobs(view, quarry_for(view.game, self.mob, self.item))

    def step(self, view: View, survey: Survey, count: int) -> Skill:
        heads = self._heads(view, survey, count)
        return Attack(mob=self.mob, count=heads, radius=int(RADIUS) + _CHASE_BLOCKS)


@dataclass(frozen=True, slots=True, kw_only=True)
class Tending(MobTrip):
    """Shearing or milking."""

    skill = Farm

    def step(self, view: View, survey: Survey, count: int) -> Skill:
        if self.uses:
            return Farm(target=self.mob, count=count, task="milk")
        return Farm(target=self.mob, count=self._heads(view, survey, count), task="shear")


@dataclass(frozen=True, slots=True, kw_only=True)
class Laying(MobTrip):
    """Waiting by the hens for their eggs."""

    skill = Farm

    def step(self, view: View, survey: Survey, count: int) -> Skill:
        return Farm(target=self.mob, count=count, task="harvest")


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldTrip(Trip):
    skill = Farm

    block: str

    @property
    def sought(self) -> str:
        return ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reaping(FieldTrip):
    """From a field that is ripe."""

    def ticks_away(self, view: View, survey: Survey) -> float:
        ripe = survey.ripe(view, self.block)
        return journey_ticks(view.percept.body.position, ripe[0]) if ripe else math.inf

    def step(self, view: View, survey: Survey, count: int) -> Skill:
        count = max(1, min(count, len(survey.ripe(view, self.block))))
        return Farm(target=self.item, count=count, task="harvest")


@dataclass(frozen=True, slots=True, kw_only=True)
class Growing(FieldTrip):
    """Sowing, and waiting for the harvest. A root crop `uses` nothing: it is its own seed."""

    def ticks_away(self, view: View, survey: Survey) -> float:
        has_seed = self.uses or survey.stock(view)[self.item]
        return _GROWING_TICKS if has_seed else math.inf

    def step(self, view: View, survey: Survey, count: int) -> Skill:
        return Farm(target=self.item, count=count, task="harvest")


@dataclass(frozen=True, slots=True)
class Fetching(Trip):
    """From the chests that the bot may use."""

    skill = Withdraw

    @property
    def sought(self) -> str:
        return ""

    def ticks_away(self, view: View, survey: Survey) -> float:
        chests = (chest.block for chest in survey.chests(view) if chest.available[self.item])
        here = view.percept.body.position
        return min((journey_ticks(here, chest) for chest in chests), default=math.inf)

    def step(self, view: View, survey: Survey, count: int) -> Skill:
        return Withdraw(item=self.item, count=count)

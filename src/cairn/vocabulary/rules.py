"""Standing rules: a typed condition, and what to do when it holds."""

from dataclasses import dataclass
from enum import StrEnum

from cairn.vocabulary.calls import SkillCall


class When(StrEnum):
    NIGHT = "night"
    DAY = "day"
    RAIN = "rain"
    SEES_BLOCK = "sees_block"
    """`subject` lies open to view nearby."""
    SEES_MOB = "sees_mob"
    HEALTH_BELOW = "health_below"
    FOOD_BELOW = "food_below"
    INVENTORY_FULL = "inventory_full"
    HAS_FEWER = "has_fewer"
    """Fewer than `amount` of `subject` are carried."""
    HAS_MORE = "has_more"


@dataclass(frozen=True, slots=True)
class Rule:
    when: When
    steps: tuple[SkillCall, ...]
    subject: str = ""
    """A block, a mob or an item, by its true name."""
    amount: int = 0
    words: str = ""
    """As its owner put it."""

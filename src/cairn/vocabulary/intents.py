"""What an owner's message can mean. Only `Do` and `AddRule` lead to skills."""

from dataclasses import dataclass
from enum import StrEnum

from cairn.game.geometry import BlockPos
from cairn.vocabulary.rules import Rule
from cairn.vocabulary.skills import Skill


@dataclass(frozen=True, slots=True)
class Do:
    steps: tuple[Skill, ...]
    urgent: bool = False
    """Come here, follow me, log out: it goes before whatever is under way."""


@dataclass(frozen=True, slots=True)
class AddGoal:
    """Queue these words as a goal, whether or not the grammar can read them."""

    words: str


@dataclass(frozen=True, slots=True)
class Stop:
    """Stop what is under way and drop the queue."""


@dataclass(frozen=True, slots=True)
class Pause:
    """Stand still, and keep the goals for later."""


@dataclass(frozen=True, slots=True)
class GoOn:
    """Resume after a pause."""


@dataclass(frozen=True, slots=True)
class EndGoal:
    number: int = 1
    """Its place in the list of goals; 1 is the one under way, and 0 is all of them."""


@dataclass(frozen=True, slots=True)
class AddRule:
    rule: Rule


@dataclass(frozen=True, slots=True)
class EndRule:
    number: int
    """Its place in the list of rules; 0 is all of them."""


class Topic(StrEnum):
    GOALS = "goals"
    """What it is doing, and what is queued."""
    RULES = "rules"
    STATS = "stats"
    """Health, food, position and time."""
    INVENTORY = "inventory"
    NEARBY_BLOCKS = "nearby_blocks"
    ENTITIES = "entities"
    PLACES = "places"
    CHESTS = "chests"
    MEMORY = "memory"
    HELP = "help"


@dataclass(frozen=True, slots=True)
class Show:
    topic: Topic
    subject: str = ""
    """For the inventory, one item or group; for memory, words to recall; for help, a skill."""


@dataclass(frozen=True, slots=True)
class Reply:
    """Small talk that needs no model: say `text`, and do nothing."""

    text: str


@dataclass(frozen=True, slots=True)
class SetPlace:
    name: str
    block: BlockPos | None = None
    """None is where the speaker stands, or else the bot."""


@dataclass(frozen=True, slots=True)
class AllowChest:
    allowed: bool = True
    block: BlockPos | None = None
    """None is the chest nearest to the speaker, or else to the bot."""


@dataclass(frozen=True, slots=True)
class Protect:
    name: str = ""
    corners: tuple[BlockPos, BlockPos] | None = None
    """None is `radius` blocks round the speaker, or else round the bot."""
    radius: int = 16


@dataclass(frozen=True, slots=True)
class Unprotect:
    name: str = ""
    """Empty is the area that the speaker stands in."""


@dataclass(frozen=True, slots=True)
class Remember:
    fact: str


@dataclass(frozen=True, slots=True)
class Forget:
    words: str = ""
    """A place's name, or words of a fact. Empty is everything."""


Intent = (
    Do
    | AddGoal
    | Stop
    | Pause
    | GoOn
    | EndGoal
    | AddRule
    | EndRule
    | Show
    | Reply
    | SetPlace
    | AllowChest
    | Protect
    | Unprotect
    | Remember
    | Forget
)

"""Every skill, declared once.

The ROS actions, the `!commands`, the model's schema and the reference page derive from these.
A skill's fields are in the order of its command's arguments.
"""

import re
import shlex
from typing import Annotated, Any, ClassVar, Literal, Self, get_origin, get_type_hints

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_snake
from pydantic_core import PydanticCustomError, PydanticKnownError

from cairn.game.geometry import BlockPos

MAX_COUNT = 36 * 64
MOST_PARTS = 100
WORLD_BORDER = 29_999_984


def _without_a_point(value: object) -> object:
    if isinstance(value, str) and "." in value:
        # 1.000 is one to some people and a thousand to others.
        raise PydanticKnownError("int_parsing")
    return value


Count = Annotated[int, Field(ge=1, le=MAX_COUNT), BeforeValidator(_without_a_point)]
Amount = Annotated[int, Field(ge=0, le=MAX_COUNT), BeforeValidator(_without_a_point)]
Name = Annotated[str, Field(min_length=1, max_length=64)]
OptionalName = Annotated[str, Field(max_length=64)]
Seconds = Annotated[int, Field(ge=30, le=86_400)]
Across = Annotated[int, Field(ge=-WORLD_BORDER, le=WORLD_BORDER)]
Height = Annotated[int, Field(ge=-2032, le=2031)]


class Skill(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    moves_body: ClassVar[bool] = True
    """Only one skill that moves the body runs at a time."""
    primitive: ClassVar[bool] = True
    """The skills node serves primitive skills; the executive expands the others into them."""
    options: ClassVar[tuple[str, ...]] = ()
    """The last fields, which are seldom given, and are written as NAME=VALUE."""

    @classmethod
    def name(cls) -> str:
        return to_snake(cls.__name__)

    @classmethod
    def kinds(cls) -> dict[str, Any]:
        """The plain type of each argument."""
        hints = get_type_hints(cls)
        return {
            name: str if get_origin(hints[name]) is Literal else hints[name]
            for name in cls.model_fields
        }

    @property
    def position(self) -> BlockPos | None:
        """Its x, y and z, if it has been given them."""
        x, y, z = (self.__dict__.get(axis) for axis in "xyz")
        return None if x is None or y is None or z is None else (x, y, z)

    @model_validator(mode="after")
    def _has_a_whole_position(self) -> Self:
        if self.position is None and any(self.__dict__.get(axis) is not None for axis in "xyz"):
            raise PydanticCustomError("call", "takes all of x, y and z, or none of them")
        return self

    def __str__(self) -> str:
        """As a person would type it, without the `!` and without defaults at the end."""
        fields = type(self).model_fields
        values = [(name, value) for name, value in self if name not in self.options]
        while (
            values and values[-1][0] != "count" and values[-1][1] == fields[values[-1][0]].default
        ):
            values.pop()
        values += [(n, v) for n, v in self if n in self.options and v != fields[n].default]
        words = (
            f"{name}=" * (name in self.options)
            + (shlex.quote(value) if isinstance(value, str) else str(value).lower())
            for name, value in values
            if value is not None and not (name == "to" and self.position)
        )
        return " ".join((self.name(), *words))


class Observe(Skill):
    """Describe the bot's state and what is around it."""

    moves_body = False

    radius: int = Field(16, ge=1, le=32)
    """How far to look, in blocks."""


class Goto(Skill):
    """Travel to a position, a player, a named place or the nearest block of a kind."""

    x: Across | None = None
    y: Height | None = None
    z: Across | None = None
    to: OptionalName = ""
    """The player, place or block, where there is no position."""
    within: int = Field(1, ge=0, le=64)
    """How near is near enough, in blocks."""

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if (self.position is None) == (not self.to):
            raise PydanticCustomError("call", "takes either a position or a name")
        return self


class Collect(Skill):
    """Dig blocks of a kind until `count` more of their drop are in the inventory."""

    block: Name
    """A block, what it drops, or a group such as logs. Water and lava fill buckets."""
    count: Count = 1


class Craft(Skill):
    """Craft `count` more of an item from what is in the inventory."""

    item: Name
    count: Count = 1
    pack_up: bool = False
    """Afterwards, pick up the crafting table if the bot placed it."""


class Smelt(Skill):
    """Smelt `count` of an item, in as many furnaces as are carried or stand nearby."""

    item: Name
    """What goes into the furnace, or what should come out."""
    count: Amount = 1
    """0 is all that are carried."""
    fuel: OptionalName = ""
    """Empty takes whatever would be missed least."""
    furnaces: int = Field(8, ge=1, le=8)
    """The most furnaces to load."""
    wait: bool = True
    """If false, it ends once they are loaded; resume it later to take the products out."""


class Obtain(Skill):
    """Gather and make whatever it takes to have `count` of an item in all."""

    primitive = False

    item: Name
    """An item, or a group such as planks."""
    count: Count = 1
    more: bool = False
    """Count on top of what the inventory holds now."""


class MiningWithProgression(Skill):
    """Mine ore, making better tools on the way, and be back at the start by a deadline."""

    primitive = False

    block: Name = "diamond"
    """The ore to end with."""
    count: Count = 64
    seconds: Seconds = 1200
    """Game seconds until it must be home."""


class Equip(Skill):
    """Put on a piece of armour or a shield, or take any other item in hand."""

    item: Name


class Consume(Skill):
    """Eat or drink something that is carried."""

    food: OptionalName = ""
    """An item, or a potion's effect such as healing. Empty takes the best food."""
    count: Count = 1


class Deposit(Skill):
    """Put items into the chest or barrel at a position, or into the nearest."""

    item: OptionalName = ""
    """Empty puts away everything but tools, armour, food and torches."""
    count: Amount = 0
    """0 is all that are carried."""
    x: Across | None = None
    y: Height | None = None
    z: Across | None = None


class Withdraw(Skill):
    """Take items out of the chests that the bot may use. Naming one by position allows it."""

    item: Name
    count: Amount = 1
    """0 is all that there are."""
    x: Across | None = None
    y: Height | None = None
    z: Across | None = None


class Discard(Skill):
    """Throw items away."""

    item: OptionalName = ""
    """Empty throws away only rubbish, such as tuff and spare dirt."""
    count: Amount = 0
    """0 is all that are carried."""


class Give(Skill):
    """Bring carried items to a player and hand them over."""

    player: Name
    item: Name
    count: Amount = 1
    """0 is all that are carried."""


class Place(Skill):
    """Place a carried block at a position, or beside the bot."""

    item: Name
    x: Across | None = None
    y: Height | None = None
    z: Across | None = None


class DigDown(Skill):
    """Dig a staircase down that can be walked back up."""

    blocks: int = Field(10, ge=1, le=384)
    """How far down."""


class DigUp(Skill):
    """Dig a staircase up."""

    blocks: int = Field(0, ge=0, le=384)
    """How far up; 0 goes to the surface."""


class Explore(Skill):
    """Cover new ground, until a kind of block or mob turns up or the distance is covered."""

    block: OptionalName = ""
    """A block, a mob or what either drops; empty for nothing in particular."""
    distance: int = Field(256, ge=8, le=10_000)
    """The most blocks to travel."""


class Follow(Skill):
    """Stay near a player and guard them."""

    player: Name
    distance: int = Field(3, ge=2, le=16)
    """How near to stay, in blocks."""
    seconds: int = Field(0, ge=0, le=86_400)
    """For how many game seconds; 0 is until told to stop."""


class Attack(Skill):
    """Hunt mobs of a kind and pick up their drops. Never players, pets, villagers or named mobs."""

    mob: Name = "monsters"
    """A kind, such as cow, or monsters for every hostile kind."""
    count: Amount = 1
    """How many to kill; 0 is all within `radius`."""
    radius: int = Field(48, ge=4, le=128)
    """How far from where it starts, in blocks."""


class Sleep(Skill):
    """Sleep until morning, in a bed nearby or in one that is carried."""

    shelter: bool = False
    """With no bed, wall itself in until morning."""


class Farm(Skill):
    """Tend a crop or farm animals."""

    target: Name = "wheat"
    """wheat, carrot, potato, beetroot or sugar_cane; or cow, pig, sheep or chicken."""
    count: Amount = 0
    """How many to plant, more to harvest, or animals to tend; 0 is all that can be done now."""
    task: Literal["tend", "plant", "harvest", "breed", "shear", "milk"] = "tend"
    """tend harvests, replants and plants spare seed, or breeds. harvest chicken gathers eggs."""


class FishAndDeposit(Skill):
    """Fish, unload into a chest when full, and be back at the start by a deadline."""

    seconds: Seconds = 1200
    """Game seconds until it must be home."""
    count: Amount = 0
    """End after this many catches; 0 goes on until the deadline."""


class BuildFromSchematic(Skill):
    """Build a design, with its lowest north-west corner at a position or beside the bot."""

    options = ("part", "layers", "gather", "survey")

    file: str = Field(min_length=1, max_length=128)
    """house, shelter, or the name of a file in the schematics folder."""
    x: Across | None = None
    y: Height | None = None
    z: Across | None = None
    rotation: int = Field(0, ge=0, le=270, multiple_of=90)
    """Degrees clockwise, seen from above."""
    clear: bool = False
    """Also clear away what people have built there."""
    part: str = Field("", max_length=16)
    """Such as 2/4: only the second of four regions of equal work, while mates build the others."""
    layers: int = Field(0, ge=0, le=384)
    """Only so many layers, from the bottom; 0 is all."""
    gather: bool = True
    """If false, it obtains only scaffolding, and stops when inventory and chests run out."""
    survey: bool = False
    """Only choose the site and the wood, and build nothing."""

    @property
    def share(self) -> tuple[int, int]:
        """Which region, counted from 1, and of how many."""
        which, _, count = (self.part or "1/1").partition("/")
        return int(which), int(count)

    @model_validator(mode="after")
    def _names_a_region(self) -> Self:
        well_formed = re.fullmatch(r"([0-9]+/[0-9]+)?", self.part)
        if not (well_formed and 1 <= self.share[0] <= self.share[1] <= MOST_PARTS):
            raise PydanticCustomError("call", f"takes a part such as 2/4, of {MOST_PARTS} at most")
        return self


class RecoverDrops(Skill):
    """Fetch what the bot dropped when it last died, or what lies at a position."""

    x: Across | None = None
    y: Height | None = None
    z: Across | None = None


class Say(Skill):
    """Say something in chat."""

    moves_body = False

    text: str = Field(min_length=1, max_length=1000)


class Flee(Skill):
    """Run from hostile mobs."""

    distance: int = Field(16, ge=4, le=48)
    """How far away the nearest must be, in blocks."""


class Logout(Skill):
    """Leave the server."""


SKILLS: dict[str, type[Skill]] = {skill.name(): skill for skill in Skill.__subclasses__()}

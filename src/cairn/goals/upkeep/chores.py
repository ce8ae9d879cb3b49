"""What the bot needs for itself just now. To add a chore, add a row to `CHORES`."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from cairn.config.root import Config
from cairn.game.geometry import BlockPos
from cairn.game.inventory import OWNED
from cairn.goals.survey import Survey
from cairn.manoeuvres.eating import STARVING, best_food
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.geology import is_underground
from cairn.navigation.livestock import is_livestock
from cairn.skills.furnaces import FURNACE
from cairn.skills.stations import TABLE, find_station
from cairn.skills.wear import STONES, pickaxe_uses
from cairn.vocabulary.materials import FOOD, members
from cairn.vocabulary.skills import (
    Collect,
    DigDown,
    Explore,
    Goto,
    MiningWithProgression,
    Obtain,
    Place,
    Skill,
    Sleep,
)
from cairn.world.description import is_night
from cairn.world.threats import is_protected
from cairn.world.view import View

_HEALING_FOOD = 18
"""Below this food level, health does not come back."""
_HURT = 10
_PECKISH = 12
_MEALS = 4
_MEAT = {"cow": "beef", "pig": "porkchop", "sheep": "mutton", "chicken": "chicken"}
_ON_THE_WAY = 20.0
_IRON_GEAR = (
    ("shield", 1, 6),
    ("iron_chestplate", 8, 0),
    ("iron_leggings", 7, 0),
    ("iron_helmet", 5, 0),
    ("iron_boots", 4, 0),
)
"""With the ingots and the planks that each takes."""
_TORCH_SPACING = 20
"""A torch keeps monsters from spawning up to 13 steps away."""
_LIT = 8.0
_Mining = Collect | DigDown | Explore | MiningWithProgression | Obtain


@dataclass(frozen=True, slots=True)
class Situation:
    view: View
    config: Config
    spare: Counter[str]
    """What it may use up."""
    busy_with: Skill | None
    """The step of a goal's plan that it would interrupt; None when the bot is idle."""
    between_steps: bool
    last_light: BlockPos
    """Where it last had daylight or put up a torch."""

    def count(self, *names: str) -> int:
        return sum(self.spare[item] for name in names for item in members(self.view.game, name))

    def is_near(self, block: str) -> bool:
        """Only an idle bot goes to fetch things."""
        found = None if self.busy_with else Survey(self.config).nearest(self.view, block)
        reach = self.config.companion.upkeep_range / 2
        return found is not None and math.dist(found, self.view.percept.body.block) <= reach

    def has_wood(self, planks: int, *, table: bool = True) -> bool:
        """For so many planks, and for a crafting table if one is needed and none is at hand."""
        if table and not (self.spare[TABLE] or find_station(self.view, TABLE)):
            planks += 4
        return self.count("planks") + 4 * self.count("logs") >= planks or self.is_near("logs")

    @property
    def may_use_supplies(self) -> bool:
        """These goals plan again after each step, and so make good what a chore takes."""
        mends = isinstance(self.busy_with, Obtain | MiningWithProgression)
        return self.busy_with is None or (mends and self.between_steps)


@dataclass(frozen=True, slots=True)
class Chore:
    name: str
    setting: str
    """Its switch in `CompanionConfig`."""
    step: Callable[[Situation], Skill | None]
    seconds: int
    """The longest that it may take."""
    is_vital: bool = False
    """It is done even while the bot has paused."""


def _food(now: Situation) -> Skill | None:
    view, body = now.view, now.view.percept.body
    if body.food >= _HEALING_FOOD or best_food(view):
        return None
    is_idle, is_hurt = now.busy_with is None, body.health <= _HURT
    radius = now.config.companion.upkeep_range if is_idle or is_hurt else _ON_THE_WAY
    near = view.percept.entities.within(radius, body.position)
    animals = (each for each in near if each.kind in _MEAT and not is_protected(view.game, each))
    prey = (each for each in animals if not is_livestock(view, now.config, each))
    is_handy = (is_idle or is_hurt or now.between_steps) and not is_underground(view) and any(prey)
    in_need = body.food <= (_PECKISH if is_idle else STARVING)
    return Obtain(item=FOOD, count=_MEALS) if is_handy or in_need else None


def _cooking(now: Situation) -> Skill | None:
    raw = max((*_MEAT.values(), "cod", "salmon"), key=now.spare.__getitem__)
    if now.busy_with or now.spare[raw] < 2:
        return None
    has_a_furnace = now.spare[FURNACE] or find_station(now.view, FURNACE)
    has_fuel = now.count("coal", "charcoal") or now.has_wood(2, table=False)
    if has_fuel and (has_a_furnace or (now.count(*STONES) >= 8 and now.has_wood(0))):
        return Obtain(item=f"cooked_{raw}", count=min(now.spare[raw], 2 * _MEALS), more=True)
    return None


def _shelter(now: Situation) -> Skill | None:
    idle_by_night = now.busy_with is None and is_night(now.view)
    in_overworld = now.view.percept.realm.dimension == "overworld"
    return Sleep(shelter=True) if idle_by_night and in_overworld else None


def _weapon(now: Situation) -> Skill | None:
    """For an idle bot. A goal that makes a pickaxe sees to it by itself: see `precautions`."""
    view = now.view
    items = [view.game.items[item] for item in view.percept.inventory.totals()]
    damage = max((each.attack_damage for each in items if each.tool in ("sword", "axe")), default=0)
    if now.busy_with or damage >= view.game.items["stone_sword"].attack_damage:
        return None
    if not now.has_wood(0 if now.spare["stick"] else 2):
        return None
    if now.count(*STONES) >= 2 or (pickaxe_uses(view) and now.is_near("stone")):
        return Obtain(item="stone_sword")
    if now.count("iron_ingot") >= 2:
        return Obtain(item="iron_sword")
    return Obtain(item="wooden_sword") if not damage and now.has_wood(4) else None


def _armour(now: Situation) -> Skill | None:
    if now.busy_with or not (iron := now.count("iron_ingot", "raw_iron")):
        return None
    items = now.view.game.items
    owned = now.view.percept.inventory.totals(OWNED)
    covered = {items[item].worn_on for item in owned}
    for item, ingots, planks in _IRON_GEAR:
        if items[item].worn_on not in covered and iron >= ingots and now.has_wood(planks):
            return Obtain(item=item)
    return None


def _light(now: Situation) -> Skill | None:
    view, body = now.view, now.view.percept.body
    steps = sum(abs(one - other) for one, other in zip(body.block, now.last_light, strict=True))
    if (
        not isinstance(now.busy_with, Goto | _Mining)
        or steps < _TORCH_SPACING
        or not body.on_ground
    ):
        return None
    torches = view.game.blocks.mask(("torch", "wall_torch"))
    if body.in_water or nearest_blocks(view.game, view.map, torches, body.eye, 1, _LIT):
        return None
    # Torches that were asked for before a mining trip are meant for it.
    usable = view.percept.inventory.totals() if isinstance(now.busy_with, _Mining) else now.spare
    if usable["torch"]:
        return Place(item="torch")
    makings = now.count("coal", "charcoal") and (now.spare["stick"] or now.has_wood(2, table=False))
    return Obtain(item="torch", count=4) if makings and now.may_use_supplies else None


CHORES = (
    Chore("find food", "find_food", _food, 300, is_vital=True),
    Chore("sleep or shelter", "sleep_at_night", _shelter, 900, is_vital=True),
    Chore("make a weapon", "carry_weapon", _weapon, 120),
    Chore("make armour", "carry_weapon", _armour, 180),
    Chore("cook", "find_food", _cooking, 180),
    Chore("light the tunnel", "light_tunnels", _light, 15),
)
"""The most pressing first."""

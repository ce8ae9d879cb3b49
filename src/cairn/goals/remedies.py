"""What to do about a failed step, from its code. To mend another kind, add a row to `REMEDIES`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cairn.game.inventory import CARRIED
from cairn.memory.memory import Memory
from cairn.navigation.deposits import wild_blocks
from cairn.navigation.geology import best_height, has_rock, is_underground
from cairn.navigation.herds import quarries_of
from cairn.navigation.shore import is_afloat, shore_near
from cairn.skills.fuel import fuel_count
from cairn.skills.furnaces import FURNACE
from cairn.skills.preconditions import humblest_tool
from cairn.skills.smelt import count_meant
from cairn.skills.stations import TABLE
from cairn.skills.stores.deposit import cargo
from cairn.skills.stores.stock import count_of
from cairn.skills.wear import (
    PLANKS_FOR_A_PICKAXE,
    STONES,
    can_make_a_pickaxe,
    has_wood_for_a_pickaxe,
    level_needed,
    pickaxe_uses,
    plain_pickaxe,
    planks_carried,
)
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import harvest_of, members
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import (
    Attack,
    Collect,
    Craft,
    Deposit,
    DigDown,
    DigUp,
    Explore,
    Farm,
    FishAndDeposit,
    Goto,
    Obtain,
    Place,
    Skill,
    Smelt,
)
from cairn.world.view import View

Steps = list[Skill] | None
"""The skills to run before the step is tried again, or None if nothing would help."""

_SPARE_LOGS = 6
_TUNNEL_PICKAXES = 3
_BUILDING_BLOCKS = 16
_TUNNEL_LENGTH = 1024
_RANGING_LENGTH = 640
_CHEST_NEARBY = 48.0
_KINDS_PUT_AWAY = 4
_PLANKS_FOR_A_CHEST = 12
_FARM_TOOLS = {"shear": "shears", "milk": "bucket"}


@dataclass(frozen=True, slots=True)
class Remedy:
    steps: Callable[[View, Skill], Steps]
    on_the_spot: bool = False
    """It uses only what is in view, and if that fails there is simply no way."""


def _try_again(view: View, skill: Skill) -> Steps:
    return []


def _get_tool(view: View, skill: Skill) -> Steps:
    if isinstance(skill, Farm):
        return [Obtain(item=_FARM_TOOLS.get(skill.task, "hoes"), more=True)]
    if isinstance(skill, FishAndDeposit):
        return [Obtain(item="fishing_rod", more=True)]
    level = level_needed(view, skill)
    if isinstance(skill, Collect) and level is not None:
        tool = humblest_tool(view, skill.block)
        if level or view.game.items[tool].tool != "pickaxe":
            return [Obtain(item=tool, more=True)]
    pickaxe = Obtain(item=plain_pickaxe(view), more=True)
    if isinstance(skill, DigDown | Explore):
        x, y, z = view.percept.body.block
        wood = [] if has_wood_for_a_pickaxe(view) else [Obtain(item="logs", count=_SPARE_LOGS)]
        stones = count_of(view, STONES)
        has_handles = bool(wood) or planks_carried(view) >= PLANKS_FOR_A_PICKAXE
        if isinstance(skill, Explore) and has_handles and stones >= 3 * _TUNNEL_PICKAXES:
            pickaxe = Obtain(item="stone_pickaxe", count=_TUNNEL_PICKAXES, more=True)
        return [*wood, pickaxe, *([Goto(x=x, y=y, z=z, within=0)] if is_underground(view) else [])]
    # On the way out, bare hands are no slower than a trip for wood would be.
    return [pickaxe] if level is not None or can_make_a_pickaxe(view) else []


def _get_fuel(view: View, skill: Skill) -> Steps:
    if not isinstance(skill, Smelt):
        return None
    fuel = skill.fuel or "planks"
    kinds = sorted(filter(view.game.recipes.burn_ticks, members(view.game, fuel)))
    if not kinds:
        return None
    count = fuel_count(view.game, kinds[0], count_meant(view, skill, Checkpoint()))
    return [Obtain(item=fuel, count=count, more=True)]


def _go_ashore(view: View, skill: Skill) -> Steps:
    """For work that is done wherever the bot happens to be."""
    on_the_spot = isinstance(skill, Craft | DigDown | DigUp | Place | Smelt) and not skill.position
    if on_the_spot and is_afloat(view) and (shore := shore_near(view)):
        x, y, z = shore
        return [Goto(x=x, y=y, z=z)]
    return None


def _find_room(view: View, skill: Skill) -> Steps:
    return _go_ashore(view, skill) or []


def _get_digging(view: View, skill: Skill) -> Steps:
    shut_in = isinstance(skill, Goto | Collect) and is_underground(view)
    if shut_in and not pickaxe_uses(view) and can_make_a_pickaxe(view):
        return [Obtain(item=plain_pickaxe(view))]
    return _go_ashore(view, skill)


def _get_blocks(view: View, skill: Skill) -> Steps:
    """A journey lacks an item only when it has been found to need blocks to build with."""
    if not isinstance(skill, Goto | Collect):
        return None
    rock = is_underground(view) and pickaxe_uses(view) > _BUILDING_BLOCKS
    return [Collect(block="stone" if rock else "dirt", count=_BUILDING_BLOCKS)]


def search_for(view: View, name: str) -> Explore:
    """A tunnel shows far less for each block than a walk does."""
    if quarries_of(view.game, name):
        return Explore(block=name, distance=_RANGING_LENGTH)
    buried = best_height(wild_blocks(view.game, name)) is not None and has_rock(view)
    return Explore(block=name, distance=_TUNNEL_LENGTH) if buried else Explore(block=name)


def _explore(view: View, skill: Skill) -> Steps:
    if isinstance(skill, Attack) and skill.count and skill.mob in view.game.entities:
        # A hunt may range for animals. Monsters are not worth going to look for.
        is_game = view.game.entities[skill.mob].category == "passive"
        return [search_for(view, skill.mob)] if is_game else None
    return [search_for(view, skill.block)] if isinstance(skill, Collect) else None


def _get_chest(view: View, skill: Skill) -> Steps:
    at_hand = count_of(view, ["chest"]) or planks_carried(view) >= _PLANKS_FOR_A_CHEST
    if isinstance(skill, Deposit | FishAndDeposit) and skill.position is None and at_hand:
        return [Obtain(item="chest"), Place(item="chest")]
    return None


def _get_bed(view: View, skill: Skill) -> Steps:
    carried = view.percept.inventory.totals()
    has_wool = any(carried[wool] >= 3 for wool in members(view.game, "wool"))
    return [Obtain(item="beds")] if has_wool else None


def _put_away(memory: Memory, view: View, skill: Skill) -> Steps:
    """The skill has thrown out its rubbish already. What it needs itself stays."""
    here, inventory = view.percept.body.block, view.percept.inventory
    chest = memory.chests.nearest_usable(view.percept.realm.dimension, here, _CHEST_NEARBY)
    if chest is None or isinstance(skill, Deposit):
        return None
    spare = set(cargo(view)) - _concern_of(view, skill)
    slots = Counter(inventory.items[slot] for slot in CARRIED if inventory.items[slot] in spare)
    x, y, z = chest
    bulkiest = slots.most_common(_KINDS_PUT_AWAY)
    return [Deposit(item=item, x=x, y=y, z=z) for item, _ in bulkiest] or None


def _concern_of(view: View, skill: Skill) -> set[str]:
    """What a step gathers or uses, or counts its progress by."""
    game, items = view.game, set[str]()
    for key, name in skill:
        if key in ("item", "block", "fuel", "target") and name:
            items |= members(game, name) | harvest_of(game, name).drops
    if isinstance(skill, Craft | Smelt):
        made = (recipe for item in items for recipe in game.recipes.making(item))
        items = items.union(*(cell for recipe in made for cell in recipe.ingredients))
        items |= {game.recipes.smelted(skill.item) or "", *game.recipes.smelting_into(skill.item)}
    return items | {TABLE, FURNACE}


def _go_round(view: View, skill: Skill) -> Steps:
    """A journey is planned afresh round bedrock. A staircase has already looked for a way."""
    return None if isinstance(skill, DigDown | DigUp) else []


REMEDIES: dict[Code, Remedy] = {
    Code.WRONG_TOOL: Remedy(_get_tool),
    Code.NO_TABLE: Remedy(lambda view, skill: [Obtain(item=TABLE)]),
    Code.NO_FURNACE: Remedy(lambda view, skill: [Obtain(item=FURNACE)]),
    Code.NO_FUEL: Remedy(_get_fuel),
    Code.NO_PATH: Remedy(_get_digging, on_the_spot=True),
    Code.MISSING_ITEM: Remedy(_get_blocks, on_the_spot=True),
    Code.NOT_FOUND: Remedy(_explore),
    Code.UNBREAKABLE: Remedy(_go_round),
    Code.STUCK: Remedy(_try_again),
    Code.OBSTRUCTED: Remedy(_find_room),
    Code.CROWDED: Remedy(_try_again),
    Code.OUT_OF_REACH: Remedy(_try_again),
    Code.OUT_OF_SIGHT: Remedy(_try_again),
    Code.SERVER_REFUSED: Remedy(_try_again),
    Code.TIMEOUT: Remedy(_try_again),
    Code.NOT_READY: Remedy(_try_again),
    Code.UNSAFE: Remedy(_try_again),
    Code.NO_CHEST: Remedy(_get_chest),
    Code.NO_BED: Remedy(_get_bed),
}


def remedies_for(memory: Memory) -> dict[Code, Remedy]:
    return REMEDIES | {Code.INVENTORY_FULL: Remedy(partial(_put_away, memory))}

"""What must hold before a skill starts. The skill checks it, and so does the plan guard."""

from collections.abc import Iterable

from cairn.navigation.deposits import tools_to_get, wild_blocks
from cairn.navigation.geology import occurs_in
from cairn.navigation.herds import quarries_of
from cairn.skills.batches import plan_batches
from cairn.skills.building import routines as building
from cairn.skills.company import routines as company
from cairn.skills.equip import best_slot
from cairn.skills.fuel import require_supplies, smelting_of
from cairn.skills.furnaces import FURNACE, cooking_in, idle_furnaces
from cairn.skills.husbandry import routines as husbandry
from cairn.skills.place import require_placeable
from cairn.skills.stations import TABLE, find_station
from cairn.skills.stores import routines as stores
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import harvest_of, members
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.vocabulary.skills import Collect, Craft, Equip, Explore, Goto, Place, Skill, Smelt
from cairn.world.view import View


def require_possible(view: View, skill: Skill, resume: Checkpoint) -> None:
    for package in (building, company, husbandry, stores):
        if precondition := package.PRECONDITIONS.get(type(skill)):
            precondition(view, skill, resume)
    match skill:
        case Goto() if skill.y is not None:
            realm = view.percept.realm
            top = realm.min_y + realm.height
            if not realm.min_y < skill.y <= top:
                reason = f"y={skill.y} is outside the world, which spans {realm.min_y} to {top}"
                raise Failure(Code.BAD_INPUT, reason)
        case Collect() if _left(view, harvest_of(view.game, skill.block).drops, skill, resume):
            diggable_now(view, skill.block)
        case Craft() if left := _left(view, members(view.game, skill.item), skill, resume):
            carried = view.percept.inventory.totals()
            batches = plan_batches(view.game, carried, skill.item, left)
            needs_table = any(batch.recipe.needs_table for batch in batches)
            if needs_table and not carried[TABLE] and find_station(view, TABLE) is None:
                raise Failure(Code.NO_TABLE, f"{skill.item} takes a crafting table")
        case Smelt():
            _require_smeltable(view, skill, resume)
        case Equip():
            best_slot(view, skill.item)
        case Place():
            require_placeable(view, skill, resume)
        case Explore():
            sought(view, skill.block)


def _require_smeltable(view: View, skill: Smelt, resume: Checkpoint) -> None:
    carried = view.percept.inventory.totals()
    raws, product = smelting_of(view.game, skill.item, carried)
    cooking = sum(each.items for each in cooking_in(resume))
    left = resume.target - carried[product] - cooking if resume.target else skill.count
    require_supplies(view.game, carried, raws, left, skill.fuel)
    if left > 0 and not (cooking or carried[FURNACE] or idle_furnaces(view, resume)):
        raise Failure(Code.NO_FURNACE, "there is no furnace here")


def sought(view: View, name: str) -> frozenset[str]:
    """The blocks for `name` that this dimension can have; the natural ones, if there are any."""
    if not name:
        return frozenset()
    blocks, dimension = wild_blocks(view.game, name), view.percept.realm.dimension
    blocks = blocks or frozenset(filter(view.game.blocks.__contains__, members(view.game, name)))
    if not blocks and quarries_of(view.game, name):
        return frozenset()
    if not blocks:
        raise Failure(Code.NO_SOURCE, f"{name} is not a block, and is not dug from one")
    if native := frozenset(block for block in blocks if occurs_in(dimension, block)):
        return native
    place = dimension.removeprefix("the_")
    raise Failure(Code.NOT_FOUND, f"there is no natural {name} in the {place}")


def _left(view: View, items: Iterable[str], skill: Collect | Craft, resume: Checkpoint) -> int:
    return max(0, resume.target - count_of(view, items)) if resume.target else skill.count


def diggable_now(view: View, name: str) -> frozenset[str]:
    """The natural blocks for `name` whose drop the carried tools can get."""
    blocks = wild_blocks(view.game, name)
    if not blocks:
        raise Failure(Code.NO_SOURCE, f"{name} cannot be dug out of natural ground")
    carried = view.percept.inventory.totals()
    able = frozenset(
        block
        for block in blocks
        if not (tools := tools_to_get(view.game, name, block)) or not tools.isdisjoint(carried)
    )
    # Nether gold takes only a wooden pickaxe, which is no help in the overworld.
    at_home = {block for block in blocks if not block.startswith("nether_")} or blocks
    if not able or (view.percept.realm.dimension == "overworld" and able.isdisjoint(at_home)):
        raise Failure(Code.WRONG_TOOL, f"{name} takes a {humblest_tool(view, name)} or better")
    return able


def humblest_tool(view: View, name: str) -> str:
    """The cheapest tool that gets the drop of every natural block for `name`."""
    needs = [
        tools
        for block in wild_blocks(view.game, name)
        if (tools := tools_to_get(view.game, name, block))
    ]
    tools = frozenset.intersection(*needs) or needs[0]
    # Gold wears out soonest, but is far from cheap.
    return min(tools, key=lambda tool: ("golden" in tool, view.game.items[tool].durability, tool))

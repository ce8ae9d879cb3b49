from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from cairn.codec.chunks import encode_sections
from cairn.config.loading import load_config
from cairn.config.root import Config
from cairn.game.game import load_game
from cairn.goals.bill import Want, plan_tasks
from cairn.goals.precautions import with_gear
from cairn.goals.schedule import skills_for
from cairn.goals.survey import Survey
from cairn.memory.memory import Memory
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members, parts_of
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.world.percept import BodyState, Entities, PackedChunk, Percept, Realm, Slots
from cairn.world.view import View
from cairn.world.voxels import VoxelMap, pack_column


def herd_of(mobs):
    """Each is a kind, or a colour and a kind. They stand in a row, the first nearest."""
    labels, kinds = ([mob.rpartition(" ")[part] for mob in mobs] for part in (0, 2))
    places = np.array([(10.5 + each, 4, 8.5) for each in range(len(mobs))]).ravel()
    nothing = dict.fromkeys(("flags", "counts", "healths"), (0,) * len(mobs))
    return Entities(
        tuple(range(len(mobs))), tuple(kinds), places, 0 * places, labels=tuple(labels), **nothing
    )


def view_with(carried, blocks=(), version="1.21.11", mobs=()):
    """Stone under the bot's feet, a birch nearby, and `blocks`."""
    game, realm = load_game(version), Realm(version, min_y=0, height=32)
    world = VoxelMap(realm)
    states = np.zeros((32, 16, 16), np.uint16)
    states[:4] = game.blocks.state("stone")
    states[4:9, 8, 12] = game.blocks.state("birch_log")
    states[9, 8, 12] = game.blocks.state("birch_leaves")
    data = encode_sections(states, np.zeros((8, 4, 4), np.uint16), version)
    world.load(PackedChunk(0, 0, pack_column(data, version, 2, game.blocks.state_count)))
    for position, name in blocks:
        world.set_block(*position, game.blocks.state(name))
    padding = 46 - 9 - len(carried)
    items, counts = ("",) * 9 + (*carried,), (0,) * 9 + (*carried.values(),)
    inventory = Slots(items + ("",) * padding, counts + (0,) * padding)
    body = BodyState(position=(8.5, 4, 8.5))
    percept = Percept(realm=realm, body=body, inventory=inventory, entities=herd_of(mobs))
    return View(game, percept, world)


def steps(item, count=1, blocks=(), version="1.21.11", mobs=(), survey=None, later=(), **carried):
    view, survey = view_with(carried, blocks, version, mobs), survey or Survey(Config())
    wants = [Want(members(view.game, part), count) for part in parts_of(item)]
    tasks = plan_tasks(view, survey, wants, later=[Want(frozenset([it]), 1) for it in later])
    return [str(skill) for skill in skills_for(view, survey, tasks)]


@pytest.mark.parametrize("version", ["1.21.4", "1.21.11"])
def test_a_stone_pickaxe_takes_one_trip_for_the_wood_that_grows_here(version):
    assert steps("stone_pickaxe", version=version) == [
        "collect birch_log 3",
        "craft birch_planks 12",
        "craft stick 4",
        "craft crafting_table 1",
        "craft wooden_pickaxe 1",
        "collect cobblestone 3",
        "craft stone_pickaxe 1",
    ]


def test_underground_it_makes_a_table_rather_than_dig_to_one():
    table = [((0, 4, 0), "crafting_table")]
    roof = [((x, 12, z), "stone") for x in range(16) for z in range(16)]
    carried = {"birch_log": 3, "cobblestone": 3}
    assert "craft crafting_table 1" not in steps("stone_pickaxe", blocks=table, **carried)
    assert "craft crafting_table 1" in steps("stone_pickaxe", blocks=table + roof, **carried)


def test_it_starts_from_what_is_carried():
    assert steps("stone_pickaxe", cobbled_deepslate=3, stick=2, crafting_table=1) == [
        "craft stone_pickaxe 1"
    ]
    assert steps("stick", 4, spruce_log=1) == ["craft spruce_planks 4", "craft stick 4"]
    assert steps("stick", 4, oak_planks=1, cherry_planks=1) == ["craft stick 4"]
    assert steps("stick", 4, stick=4) == []


def test_it_tops_up_what_is_carried_with_what_is_near():
    assert steps("planks", 8, oak_log=1) == [
        "craft oak_planks 4",
        "collect birch_log 1",
        "craft birch_planks 4",
    ]


def test_it_uses_a_table_that_stands_nearby():
    table = [((6, 4, 6), "crafting_table")]
    assert steps("wooden_sword", blocks=table, oak_planks=2, stick=1) == ["craft wooden_sword 1"]


def test_it_climbs_the_tool_tiers():
    plan = steps("raw_iron", 3, blocks=[((3, 1, 3), "iron_ore")])
    assert plan[-2:] == ["craft stone_pickaxe 1", "collect raw_iron 3"]


def test_it_unpacks_a_carried_block_but_never_goes_round_in_a_circle():
    assert steps("netherite_ingot", 9, netherite_block=1) == ["craft netherite_ingot 9"]
    assert steps("resin_clump", 9, resin_block=1) == ["craft resin_clump 9"]
    with pytest.raises(Failure, match="it takes resin_clump"):
        steps("resin_clump", 10, resin_block=1)


def test_a_part_without_a_source_may_be_carried():
    assert steps("ender_eye", ender_pearl=1, blaze_rod=1)[-1] == "craft ender_eye 1"


@pytest.mark.parametrize(
    ("item", "missing"),
    [("blaze_powder", "blaze_rod"), ("bone_meal", "bone"), ("elytra", "elytra")],
)
def test_what_has_no_source_fails_at_once_and_is_named(item, missing):
    with pytest.raises(Failure, match=f"it takes {missing},") as failure:
        steps(item)
    assert failure.value.code == Code.NO_SOURCE


IRON = [((3, 1, 3), "iron_ore")]


def test_the_wood_for_an_iron_pickaxe_and_its_fuel_is_fetched_at_once():
    plan = steps("iron_pickaxe", blocks=IRON)
    assert [step for step in plan if "_log" in step] == [plan[0]]
    assert plan[-2:] == ["smelt raw_iron 3", "craft iron_pickaxe 1"]


def test_carried_stone_buys_a_furnace_for_each_ingot():
    plan = steps("iron_ingot", 3, raw_iron=3, cobblestone=24, crafting_table=1, oak_planks=3)
    assert plan == [
        "craft furnace 3",
        *["smelt raw_iron 1 oak_planks 1 false"] * 3,
        "smelt raw_iron 3",
    ]


def test_stone_for_the_next_furnace_is_dug_while_the_first_burns():
    carried = {"raw_iron": 3, "furnace": 1, "crafting_table": 1, "stone_pickaxe": 1, "coal": 2}
    assert steps("iron_ingot", 3, **carried) == [
        "smelt raw_iron 2 coal 1 false",
        "collect cobblestone 8",
        "craft furnace 1",
        "smelt raw_iron 1 coal 1 false",
        "smelt raw_iron 3",
    ]


def test_the_sticks_for_the_tool_are_not_burnt():
    carried = {"raw_iron": 1, "furnace": 1, "crafting_table": 1, "stick": 2}
    assert "smelt raw_iron 1 stick 1 false" not in steps("iron_shovel", **carried)


def test_every_item_is_planned_or_refused_by_name():
    view, planned = view_with({}), 0
    for item in view.game.items.names[::21]:
        try:
            tasks = plan_tasks(view, Survey(Config()), [Want(frozenset([item]), 2)])
        except Failure as failure:
            assert failure.code == Code.NO_SOURCE
            continue
        stock, planned = Counter(), planned + 1
        for task in tasks:
            assert task.used <= stock, (item, task)
            stock -= task.used
            stock[task.item] += 0 if task.loads else task.count
        assert stock[item] >= 2
    assert planned > 20


def test_a_tool_is_never_made_of_what_it_is_for():
    assert "craft iron_pickaxe 1" in steps("diamond", blocks=[((3, 1, 3), "diamond_ore")])


def trips(plan):
    return [step for step in plan if not step.startswith(("craft", "smelt"))]


KITCHEN = {"furnace": 1, "coal": 8, "stone_sword": 1}


def test_food_is_the_most_nourishing_that_is_near_and_is_cooked():
    plan = steps("food", 4, mobs=["chicken"] * 4 + ["cow"] * 3, **KITCHEN)
    assert (plan[0], plan[-1]) == ("attack cow 2 112", "smelt beef 4")


def test_raw_meat_that_is_carried_is_cooked_and_the_rest_hunted_first():
    assert trips(steps("food", 2, mobs=["pig"], beef=2, furnace=1)) == ["collect birch_log 1"]
    plan = steps("food", 4, mobs=["pig"], beef=2, **KITCHEN)
    assert plan[0] == "attack pig 1 112"
    assert {"smelt beef 2", "smelt porkchop 2"} <= set(plan)


def test_wool_is_shorn_if_shears_are_carried_and_dyed_if_no_sheep_has_the_colour():
    assert steps("white_wool", 2, mobs=["white sheep"], shears=1) == ["farm sheep 1 shear"]
    assert steps("white_wool", 1, mobs=["white sheep"]) == ["attack sheep 1 112"]
    flower = [((3, 4, 3), "poppy")]
    plan = steps("red_wool", blocks=flower, mobs=["black sheep"], shears=1)
    assert sorted(trips(plan)) == ["collect poppy 1", "farm sheep 1 shear"]


def test_wheat_is_grown_from_the_seeds_in_grass():
    plan = steps("bread", blocks=[((3, 4, 3), "short_grass")], wooden_hoe=1, crafting_table=1)
    assert plan == ["collect wheat_seeds 3", "farm wheat 3 harvest", "craft bread 1"]


def test_each_filled_bucket_takes_an_empty_one():
    plan = steps("milk_bucket", 2, mobs=["cow"], bucket=1, iron_ingot=3, crafting_table=1)
    assert plan == ["craft bucket 1", "farm cow 2 milk"]


def test_obsidian_takes_water_where_none_is_in_view():
    plan = steps("obsidian", 2, diamond_pickaxe=1, bucket=1)
    assert plan == ["collect water_bucket 1", "collect obsidian 2"]


def test_a_far_block_of_raw_iron_is_no_bargain_for_three_ingots():
    blocks = [((7, 3, 7), "iron_ore"), ((0, 0, 0), "raw_iron_block")]
    assert steps("raw_iron", 3, blocks=blocks, stone_pickaxe=1) == ["collect raw_iron 3"]


def test_a_chest_gives_what_it_has_and_only_if_it_is_allowed():
    memory = Memory()
    memory.chests.note("overworld", (8, 4, 10), {"iron_ingot": 2}, {})
    kit = {"stick": 2, "crafting_table": 1, "stone_pickaxe": 1, **KITCHEN, "furnace": 3}

    def plan():
        return trips(steps("iron_pickaxe", blocks=IRON, survey=Survey(Config(), memory), **kit))

    assert plan() == ["collect raw_iron 3"]
    memory.chests.allow("overworld", (8, 4, 10))
    assert plan() == ["withdraw iron_ingot 2", "collect raw_iron 1"]


def test_what_is_kept_is_not_spent():
    survey = Survey(Config(), kept={"oak_log": 2})
    assert steps("planks", 4, survey=survey, oak_log=2)[0] == "collect birch_log 1"


def test_a_forbidden_skill_is_planned_round_or_named():
    config = load_config(None, {"companion.forbidden_skills": ["attack", "smelt"]})
    plan = steps("wool", mobs=["white sheep"], survey=Survey(config), iron_ingot=2)
    assert plan == ["craft shears 1", "farm sheep 1 shear"]
    with pytest.raises(Failure, match="it takes smelt, which is not allowed"):
        steps("glass", survey=Survey(config), sand=1, **KITCHEN)


def test_a_set_of_armour_is_one_trip_and_one_firing():
    plan = steps("iron_armour", blocks=IRON)
    assert [step for step in plan if "raw_iron 24" in step] == [
        "collect raw_iron 24",
        "smelt raw_iron 24",
    ]
    assert sum("_log" in step for step in plan) == 1


def test_a_later_step_has_its_materials_fetched_and_is_not_done_early():
    plan = steps("iron_pickaxe", blocks=IRON, later=["bucket", "elytra"])
    assert "collect raw_iron 6" in plan
    assert "craft bucket 1" not in plan


@pytest.mark.parametrize("cooking", range(1, 9))
def test_a_bill_goes_on_from_furnaces_that_are_nearly_done(cooking):
    view = view_with(
        {"raw_iron": 24 - 2 * cooking, "coal": 9, "crafting_table": 1, "iron_pickaxe": 1}
    )
    loaded = tuple(each for x in range(cooking) for each in (x, 4, 0, 2, 0))
    wants = [Want(frozenset([piece]), 1) for piece in ("iron_boots", "iron_helmet")]
    tasks = plan_tasks(view, Survey(Config()), wants, {"iron_ingot": Checkpoint(loaded=loaded)})
    assert sum(task.count for task in tasks if task.unloads) == max(9, 2 * cooking)


def test_with_monsters_about_a_sword_and_a_shield_come_with_the_pickaxes():
    def made(difficulty):
        view = view_with({}, IRON)
        view.percept = replace(
            view.percept, realm=replace(view.percept.realm, difficulty=difficulty)
        )
        goal, survey = Want(frozenset(["iron_pickaxe"]), 1), Survey(Config())
        tasks = with_gear(view, Config(), lambda gear: plan_tasks(view, survey, [*gear, goal]))
        return [it.item for it in tasks if view.game.items[it.item].durability]

    assert made("peaceful") == ["wooden_pickaxe", "stone_pickaxe", "iron_pickaxe"]
    assert made("normal")[1:] == ["stone_sword", "stone_pickaxe", "shield", "iron_pickaxe"]

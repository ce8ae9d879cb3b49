"""`obtain` with each kind of source, on the simulator."""

from support.bot import tree, trial
from support.quarry import gifts

POND = "fill 6 -61 -1 8 -61 1 water"


def animals(kind, count, data=""):
    return [f"summon {kind} {6 + 2 * each} -60 3 {data}".strip() for each in range(count)]


def met(world, goal, timeout=180):
    result = world.run(goal, timeout)
    assert result.ok, result.reason
    return world.inventory


def test_food_is_hunted_and_cooked():
    kit = gifts("furnace 2", "coal 4", "stone_sword")
    with trial(*animals("cow", 1), *animals("pig", 3), *kit) as world:
        held = met(world, "!obtain food 4")
        assert held["cooked_beef"] + held["cooked_porkchop"] >= 4


def test_its_one_furnace_is_waited_for_where_no_other_can_be_made():
    with trial(*gifts("furnace", "coal 4", "beef", "porkchop")) as world:
        met(world, "!obtain cooked_beef")
        met(world, "!obtain cooked_porkchop")


def test_wool_is_shorn_and_dyed_with_a_flower():
    with trial(*animals("sheep", 1), "setblock 3 -60 -3 poppy", *gifts("shears")) as world:
        held = met(world, "!obtain red_wool")
        assert (held["red_wool"], held["mutton"]) == (1, 0)


def test_shears_are_used_for_plants_and_left_alone_for_seeds():
    with trial("fill 2 -60 -4 9 -60 4 short_grass", *tree(-4, 0), *gifts("shears")) as world:
        assert met(world, "!obtain wheat_seeds")["short_grass"] == 0
        assert met(world, "!obtain short_grass 2")["short_grass"] == 2
        assert met(world, "!obtain oak_leaves 2")["oak_leaves"] >= 2


def test_sugar_cane_is_cut_above_its_root():
    with trial(POND, "fill 5 -60 0 5 -58 1 sugar_cane", *gifts("crafting_table")) as world:
        assert met(world, "!obtain paper 3")["paper"] == 3
        for z in (0, 1):
            assert "passed" in world.server.command(f"execute if block 5 -60 {z} sugar_cane")


def test_buckets_are_filled_but_not_from_a_lone_source():
    fluids = (POND, "setblock 1 -61 2 water", "setblock -6 -61 0 lava")
    with trial(*fluids, *animals("cow", 1), *gifts("bucket 3")) as world:
        for item in ("water_bucket", "lava_bucket", "milk_bucket"):
            assert met(world, f"!obtain {item}")[item] == 1
        assert "passed" in world.server.command("execute if block 1 -61 2 water")


def test_obsidian_is_cast_unhurt_and_the_water_taken_back():
    lake = ("fill -9 -61 -2 -5 -61 2 lava", "fill -8 -62 -1 -6 -62 1 lava")
    with trial(POND, *lake, *gifts("bucket", "diamond_pickaxe"), sim__difficulty="normal") as world:
        held = met(world, "!obtain obsidian 3")
        assert (held["obsidian"], held["water_bucket"]) == (3, 1)
        assert world.bot.mirror.latest.body.health == 20


def test_a_ripe_field_gives_bread():
    field = ("fill 5 -61 -1 5 -61 1 farmland[moisture=7]", "fill 5 -60 -1 5 -60 1 wheat[age=7]")
    with trial(POND, *field, *gifts("crafting_table")) as world:
        assert met(world, "!obtain food")["bread"] == 1


def test_what_was_put_in_a_chest_is_used():
    with trial(*gifts("chest", "oak_log 3")) as world:
        met(world, "!place chest")
        assert met(world, "!deposit oak_log")["oak_log"] == 0
        assert met(world, "!obtain wooden_pickaxe")["wooden_pickaxe"] == 1


def test_a_full_inventory_is_emptied_into_its_chest():
    with trial(*tree(4, 0), *gifts("chest")) as world:
        met(world, "!place chest")
        world.command(*gifts("iron_hoe 34", "bricks 128"))
        held = met(world, "gather 2 logs")
        assert (held["oak_log"], held["bricks"], held["iron_hoe"]) == (2, 0, 34)
        assert world.bot.memory.chests.stock("overworld")["bricks"] == 128


def test_worn_armour_is_not_made_twice():
    with trial(*gifts("iron_ingot 40", "crafting_table")) as world:
        met(world, "!obtain iron_armour")
        world.wait(120)
        assert met(world, "obtain a set of iron armor")["iron_ingot"] == 16

"""Each skill, run by the whole bot on the simulator and judged by the server."""

import math
from dataclasses import replace

import pytest

from cairn.chat.commands import read_command
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint
from support.bot import NAME, tree, trial


def is_block(world, x, y, z, block):
    return "passed" in world.server.command(f"execute if block {x} {y} {z} {block}")


def test_collect_ends_with_that_many_more():
    with trial(*tree(6, 2), f"give {NAME} oak_log 5") as world:
        assert world.run("!collect oak_log 3").ok
        assert world.inventory["oak_log"] == 8


def test_collect_fells_a_tree_to_its_top_and_goes_on_to_the_next():
    with trial(*tree(4, 0, 7), *tree(-8, 6, 4, "birch")) as world:
        assert world.run("gather 11 logs").ok
        assert (world.inventory["oak_log"], world.inventory["birch_log"]) == (7, 4)


def test_collect_leaves_a_log_wall_standing():
    with trial("fill 3 -60 -2 3 -58 2 oak_log") as world:
        assert world.run("!collect oak_log 1").code == Code.NOT_FOUND
        assert not world.inventory


def test_collect_keeps_out_of_a_protected_area():
    area = {"corner": [2, -64, -2], "opposite": [6, 0, 2]}
    with trial(*tree(4, 0), *tree(-9, 0), body__protected_areas=[area]) as world:
        assert world.run("gather 2 logs").ok
        assert all(is_block(world, 4, y, 0, "oak_log") for y in range(-60, -55))


def test_collect_gives_up_on_blocks_that_the_server_puts_back():
    with trial(*tree(4, 0), sim__unbreakable=["oak_log"]) as world:
        result = world.run("gather 2 logs", 120)
        assert not result.ok
        assert result.code != Code.TIMEOUT


def test_collect_walks_out_of_the_spawn_protection():
    with trial(*tree(4, 0), *tree(-6, 5), *tree(40, 0), sim__spawn_protection=16) as world:
        assert world.run("gather 2 logs").ok


@pytest.mark.parametrize(
    ("setting", "cause"),
    [({"sim__game_mode": "adventure"}, "adventure"), ({"sim__spawn_protection": 16}, "spawn")],
)
def test_collect_says_why_the_server_lets_it_dig_nothing(setting, cause):
    with trial(*tree(4, 0), **setting) as world:
        assert cause in world.run("gather 2 logs").reason


def test_collect_says_when_the_inventory_is_full():
    with trial(*tree(4, 0), f"give {NAME} iron_hoe 36") as world:
        assert world.run("gather 1 log").code == Code.INVENTORY_FULL


def test_a_missing_tool_is_made_first():
    with trial(*tree(4, 0), "fill -5 -60 -1 -4 -59 1 stone") as world:
        assert world.run("mine 2 cobblestone").ok
        assert (world.inventory["cobblestone"], world.inventory["wooden_pickaxe"]) == (2, 1)


@pytest.mark.parametrize("version", ["1.21.4", "1.21.11"])
def test_craft_mixes_woods_and_takes_its_table_along(version):
    gifts = ("oak_planks 5", "birch_planks 3", "crafting_table")
    with trial(*(f"give {NAME} {gift}" for gift in gifts), version=version) as world:
        assert world.run("!craft chest 1 true").ok
        assert world.inventory == {"chest": 1, "crafting_table": 1}


def test_craft_walks_to_a_table_and_leaves_it_standing():
    with trial("setblock 12 -60 0 crafting_table", f"give {NAME} oak_planks 8") as world:
        assert world.run("!craft chest 1 true").ok
        assert world.inventory == {"chest": 1}
        assert is_block(world, 12, -60, 0, "crafting_table")


def test_craft_makes_room_for_its_table_in_a_shaft():
    setup = ("fill -2 -60 -2 2 -56 2 dirt", "fill 0 -60 0 0 -56 0 air")
    with trial(*setup, f"give {NAME} oak_planks 8", f"give {NAME} crafting_table") as world:
        assert world.run("!craft chest").ok


def test_craft_makes_several_stacks():
    with trial(f"give {NAME} oak_log 70") as world:
        assert world.run("!craft oak_planks 280").ok
        assert world.inventory == {"oak_planks": 280}


def test_craft_names_what_is_missing_and_wastes_nothing():
    with trial(f"give {NAME} oak_planks 3") as world:
        result = world.run("!craft stick 8")
        assert (result.code, result.reason) == (Code.MISSING_ITEM, "stick takes 1 more planks")
        assert world.inventory == {"oak_planks": 3}


def test_obtain_counts_in_all_and_make_counts_on_top():
    with trial(f"give {NAME} stick 4", f"give {NAME} oak_planks 2") as world:
        assert world.run("!obtain stick 4").ok
        assert world.inventory["stick"] == 4
        assert world.run("make 4 sticks").ok
        assert world.inventory["stick"] == 8


def test_observe_describes_the_surroundings():
    with trial(*tree(4, 0), f"give {NAME} bread 2") as world:
        words = world.run("!observe 8").reason
        assert "At 0 -60 0 in the overworld (plains), by day" in words
        assert "Carrying: 2 bread" in words
        assert "289 grass_block" in words
        assert "5 oak_log" in words


def test_flee_opens_the_distance():
    zombie = "summon zombie 9 -60 0 {NoAI:1b}"
    with trial("time set midnight", zombie, sim__difficulty="easy") as world:
        assert world.run("!flee 20").ok
        assert math.dist(world.bot.mirror.latest.body.position, (9.5, -60, 0.5)) >= 20


def test_goto_refuses_a_height_outside_the_world():
    with trial() as world:
        assert world.run("!goto 0 500 0").code == Code.BAD_INPUT


def test_goals_queue_and_can_be_cancelled():
    with trial() as world:
        far, near = world.bot.submit("!goto 500 -60 0"), world.bot.submit("!goto 0 -60 5")
        world.wait(20)
        world.bot.executive.cancel(far)
        world.until(lambda: near.result)
        assert (far.result.code, near.result.ok) == (Code.CANCELLED, True)


def test_a_goal_goes_on_after_a_death():
    with trial() as world:
        mission = world.bot.submit("!goto 30 -60 0")
        world.wait(40)
        world.command(f"kill {NAME}")
        world.until(lambda: mission.result)
        assert (mission.result.ok, mission.result.deaths) == (True, 1)


@pytest.mark.parametrize("table", ["give Cairn crafting_table", "setblock 3 -60 0 crafting_table"])
def test_it_crafts_although_cows_stand_in_the_way(table):
    spots = ((1.8, 0.5), (-0.8, 0.5), (0.5, 1.8), (0.5, -0.8))
    cows = (f"summon cow {x} -60 {z} {{NoAI:1b}}" for x, z in spots)
    with trial(table, "give Cairn oak_planks 8", *cows) as world:
        assert world.run("!craft chest").ok


@pytest.mark.parametrize(
    "command",
    [
        "!goto 14 -60 0",
        "!goto Alex",
        "!give Alex stick 1",
        "!recover_drops 14 -60 3",
    ],
)
def test_a_vetoed_step_is_no_end_of_a_journey(command):
    setup = f"give {NAME} stick", 'summon item 14 -60 3 {Item:{id:"stone",count:1}}'
    with trial(*setup) as world, world.player("Alex", (14, -60, -6)):
        errand = world.bot.start(read_command(command), Checkpoint())
        world.until(lambda: math.dist(world.bot.mirror.latest.body.position, (0.5, -60, 0.5)) > 0.3)
        runner = world.bot._runner
        (goal_id,) = runner._runs
        veto = {"veto": "lava", "vetoed_goal": goal_id, "vetoed_tick": world.server.tick}
        runner.safety = replace(runner.safety, **veto)
        world.until(lambda: errand.outcome)
        assert errand.outcome.ok, errand.outcome.reason

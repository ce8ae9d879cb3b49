"""Failures that the executive mends without a model."""

import pytest

from cairn.game.game import load_game
from cairn.goals.recovery import GivenUp, Recovery, Setbacks
from cairn.memory.memory import Memory
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Craft, Goto, Obtain
from cairn.world.percept import Percept
from cairn.world.view import View
from support.bot import NAME, tree, trial
from support.quarry import TOP, body, gifts, hill, worn


def test_a_furnace_and_fuel_are_got_for_smelting():
    with trial(*tree(4, 0), *gifts("raw_iron 1", "cobblestone 8", "crafting_table")) as world:
        assert world.run("!smelt raw_iron 1").ok
        assert world.inventory["iron_ingot"] == 1


def test_a_worn_pickaxe_is_replaced_on_the_stairs():
    with trial(*hill(), *gifts(worn("stone_pickaxe", 18), "oak_log 3")) as world:
        assert world.run("!dig_down 9").ok
        assert body(world).block[1] == TOP - 8
        assert world.inventory["stone_pickaxe"] >= 1


@pytest.mark.parametrize(("spare", "ingots_left"), [("stone_pickaxe", 3), ("bread", 0)])
def test_a_worn_iron_pickaxe_is_spared_for_the_ore_or_replaced(spare, ingots_left):
    kit = (worn("iron_pickaxe", 2), spare, "iron_ingot 3", "oak_log 3")
    with trial(*hill(), f"setblock 0 {TOP - 6} 0 diamond_ore", *gifts(*kit)) as world:
        assert world.run("mine a diamond").ok
        assert (world.inventory["diamond"], world.inventory["iron_ingot"]) == (1, ingots_left)


def test_only_rubbish_makes_room_and_it_stays_on_the_ground():
    kit = ("iron_hoe 30", "bread 5", "raw_iron 3", "dirt 64", "andesite 70", "granite 4")
    with trial(*tree(4, 0), *gifts(*kit)) as world:
        before = world.inventory
        assert world.run("gather 3 logs").ok
        world.wait(60)
        assert before - world.inventory == {"andesite": 70, "granite": 4}


def test_what_was_gathered_on_request_is_not_rubbish():
    kit = ("iron_hoe 34", "wooden_pickaxe")
    with trial(*tree(4, 0), "setblock -2 -60 0 andesite", *gifts(*kit)) as world:
        assert world.run("mine 1 andesite then gather 1 log").code == Code.INVENTORY_FULL
        assert world.inventory["andesite"] == 1


def test_what_the_goal_needs_is_not_rubbish():
    kit = ("iron_hoe 32", "andesite 3", "tuff 3", "crafting_table", "stick 2")
    with trial(*tree(4, 0), "setblock -2 -60 0 andesite", *gifts(*kit)) as world:
        world.run("obtain 4 andesite")
        assert world.inventory["andesite"] >= 3
        assert not world.inventory["tuff"]


def test_blocks_are_dug_for_a_climb_but_not_for_a_hopeless_one():
    box = "fill -10 -61 -2 -6 -57 2 bedrock hollow"
    with trial("fill 6 -60 -1 8 -57 1 bricks", box) as world:
        assert world.run("!goto -8 -60 0 0", 20).code == Code.NO_PATH
        assert not world.inventory
        assert world.run("!goto 7 -56 0 0").ok


def test_a_bot_that_is_shut_in_gives_up_soon():
    with trial("fill -2 -61 -2 2 -57 2 bedrock hollow") as world:
        for goal in ("!goto 20 -60 0", "gather 1 log"):
            assert world.run(goal, 20).code == Code.NO_PATH


def test_another_wood_in_view_is_preferred_to_exploring():
    with trial(*tree(3, 0, 2), *tree(-9, 0, 4, "birch")) as world:
        assert world.run("obtain 16 planks", 40).ok
        assert world.inventory["birch_planks"] == 8


def test_a_world_without_trees_is_given_up_on():
    with trial(link__view_distance=3) as world:
        result = world.run("make a stick")
        assert result.code == Code.NOT_FOUND
        assert "no natural logs" in result.reason


@pytest.mark.parametrize(("seconds", "ore"), [(300, 3), (40, 40)])
def test_mining_is_home_by_the_deadline(seconds, ore):
    vein = f"fill 4 {TOP - 3} 0 {3 + min(ore, 10)} {TOP - 3} {ore // 11} gold_ore"
    kit = ("stone_pickaxe", "iron_ingot 3", "oak_log 6")
    with trial(*hill(), vein, *gifts(*kit)) as world:
        result = world.run(f"!mining_with_progression gold_ore {ore} {seconds}", 400)
        assert result.ok, result.reason
        assert result.game_seconds <= seconds
        assert world.inventory["iron_pickaxe"] == 1
        assert 0 < world.inventory["raw_gold"] <= ore
        assert (world.inventory["raw_gold"] == ore) == (seconds == 300)
        assert "passed" in world.server.command(
            f"execute positioned 0.5 {TOP + 1} 0.5 if entity @a[name={NAME},distance=..2]"
        )


def test_the_third_identical_failure_within_a_minute_is_final():
    setbacks, step, failure = Setbacks(), Goto(x=0, y=0, z=0), Failure(Code.STUCK, "stuck")

    def note(seconds):
        setbacks.note(step, failure, View(load_game("1.21.11"), Percept(tick=20 * seconds), None))

    for seconds in (0, 40, 80):
        note(seconds)
    with pytest.raises(GivenUp):
        note(90)


def test_remedies_nest_eight_deep():
    view = View(load_game("1.21.11"), Percept(), None)
    tried = []

    def fail_again(step):
        tried.append(step)
        craft = Craft(item="chest", count=len(tried))
        yield from recovery.mend(craft, Failure(Code.NO_TABLE, "no table"), view)

    recovery = Recovery(fail_again, Memory())
    with pytest.raises(Failure, match="no table"):
        list(fail_again(None))
    assert tried[1:] == [Obtain(item="crafting_table")] * 8

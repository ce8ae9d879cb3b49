import pytest

from cairn.vocabulary.codes import Code
from support.bot import NAME, tree, trial


def given(*gifts):
    return [f"give {NAME} {gift}" for gift in gifts]


def test_three_furnaces_take_the_time_of_one_item():
    with trial(*given("raw_iron 3", "furnace 3", "oak_planks 3")) as world:
        result = world.run("smelt 3 raw iron")
        assert (result.ok, world.inventory) == (True, {"iron_ingot": 3})
        assert 10 <= result.game_seconds < 15


def test_one_coal_is_not_spread_over_two_furnaces():
    with trial(*given("raw_iron 4", "furnace 2", "coal")) as world:
        assert world.run("!smelt iron_ingot 4").ok
        assert world.inventory["iron_ingot"] == 4


def test_odd_pieces_of_fuel_are_burnt_in_turn():
    with trial("setblock 7 -60 0 furnace", *given("beef 2", "stick 2", "oak_log")) as world:
        assert world.run("cook 2 beef").ok
        assert world.inventory == {"cooked_beef": 2}


def test_somebody_elses_furnace_is_left_as_it_is():
    setup = ("setblock 2 -60 0 furnace", "item replace block 2 -60 0 container.2 with iron_ingot 5")
    with trial(*setup, *given("raw_iron", "coal", "furnace")) as world:
        assert world.run("!smelt raw_iron").ok
        assert world.inventory == {"iron_ingot": 1}
        assert "5" in world.server.command("execute if items block 2 -60 0 container.2 iron_ingot")


def test_a_slow_server_is_waited_for():
    with trial(*given("sand 2", "furnace", "coal"), sim__tick_rate=10) as world:
        assert world.run("!smelt sand 2").ok
        assert world.inventory == {"glass": 2}


@pytest.mark.parametrize(
    ("goal", "code"), [("!smelt raw_iron 2", Code.MISSING_ITEM), ("!smelt stick", Code.NO_SOURCE)]
)
def test_refuses_before_it_touches_anything(goal, code):
    with trial(*given("raw_iron", "furnace", "coal")) as world:
        assert world.run(goal).code == code
        assert world.inventory == {"raw_iron": 1, "furnace": 1, "coal": 1}


def test_it_goes_on_after_a_fight_without_losing_an_item():
    gifts = given("raw_iron 4", "furnace 2", "oak_planks 4", "iron_sword")
    with trial("time set midnight", *gifts, sim__difficulty="easy") as world:
        mission = world.bot.submit("!smelt raw_iron 4")
        world.until(lambda: world.inventory["raw_iron"] < 4)
        world.command("summon zombie -4 -60 3")
        world.until(lambda: mission.result)
        assert (mission.result.ok, world.bot.safety.status.preempted_tick > 0) == (True, True)
        assert (world.inventory["iron_ingot"], world.inventory["raw_iron"]) == (4, 0)


def test_from_empty_hands_to_a_diamond():
    ground = ("fill -4 -60 -4 4 -47 4 stone", "fill -4 -46 -4 4 -46 4 dirt")
    ores = ("fill 2 -52 1 2 -50 1 iron_ore", "setblock -1 -58 -2 diamond_ore")
    wood = ("fill -3 -45 3 -3 -41 3 spruce_log", "setblock -3 -40 3 spruce_leaves[distance=1]")
    with trial(*ground, *ores, *wood, f"tp {NAME} 0 -45 0") as world:
        result = world.run("!obtain diamond", 200)
        assert (result.ok, world.inventory["diamond"]) == (True, 1)


def test_charcoal_serves_for_torches_where_there_is_no_coal():
    with trial(*tree(5, 0), *given("furnace")) as world:
        assert world.run("make 4 torches").ok
        assert world.inventory["torch"] == 4


def test_with_no_room_for_a_furnace_it_moves_a_few_steps_on():
    corridor = ("fill -3 -61 -3 3 -57 3 bedrock", "fill 0 -60 0 3 -59 0 air")
    corridor += ("fill 1 -60 0 3 -60 0 rail", "tp Cairn 0.5 -60 0.5")
    things = (f"give Cairn {item}" for item in ("furnace", "raw_iron", "coal"))
    with trial(*corridor, *things) as world:
        assert world.run("!smelt raw_iron").ok

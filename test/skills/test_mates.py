"""Bots and players who work side by side, each at its own goal."""

import math

import pytest

from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import Collect, Craft, Goto
from cairn.world.board import Hold
from support.bot import trial
from support.team import team_trial


def side_by_side(world, *goals, ticks=2400):
    bots = world.team.bots.values()
    missions = [bot.submit(goal) for bot, goal in zip(bots, goals, strict=False)]
    world.until(lambda: all(mission.result for mission in missions), ticks)
    return [mission.result for mission in missions]


def block_seen(bot, x, y, z):
    view = bot.mirror.view
    return view.game.blocks.name(view.map.block_at(x, y, z))


@pytest.mark.parametrize(("x", "spared"), [(2.5, True), (12.5, False)])
def test_the_floor_under_a_player_is_not_dug(x, spared):
    ores = "setblock 2 -61 0 coal_ore", "setblock -9 -61 0 coal_ore"
    with trial("give Cairn iron_pickaxe", *ores) as world, world.player("Alex", (x, -60, 0.5)):
        assert world.run(Collect(block="coal")).ok
        assert (block_seen(world.bot, 2, -61, 0) == "coal_ore") == spared


def test_a_player_is_not_walled_in():
    niche = "fill 2 -60 -1 4 -58 1 stone", "fill 2 -60 0 3 -59 0 air"
    with trial("give Cairn stone 2", *niche) as world, world.player("Alex", (3.5, -60, 0.5)):
        assert world.run("!place stone 2 -59 0").code == Code.CROWDED
        world.command("tp Alex 3.5 -60 3.5")
        world.wait(10)
        assert world.run("!place stone 2 -59 0").ok


def test_a_mates_pillar_stands_while_it_is_up_there():
    with team_trial("give Ada dirt 4", "tp Bob 2.5 -60 0.5", "give Bob iron_shovel") as world:
        assert side_by_side(world, Goto(x=0, y=-56, z=0, within=0))[0].ok
        ada, bob = world.team.bots.values()
        world.wait(12)
        mission = bob.submit("!collect dirt 4")
        world.until(lambda: mission.result)
        assert mission.result.ok
        assert [block_seen(bob, 0, y, 0) for y in range(-60, -56)] == ["dirt"] * 4
        assert ada.mirror.latest.body.block == (0, -56, 0)


def test_a_route_goes_round_what_a_mate_relies_on():
    with team_trial("give @a iron_shovel", "tp Bob 8.5 -60 8.5") as world:
        ada, bob = world.team.bots.values()
        bob._runner.claims.take("floor", [(0, -61, 0)], Hold.KEEP)
        world.wait(3)
        assert side_by_side(world, Goto(x=0, y=-63, z=0, within=0))[0].ok
        assert block_seen(ada, 0, -61, 0) == "grass_block"


def test_two_bots_that_smelt_at_once_take_a_furnace_each():
    furnaces = "setblock 2 -60 0 furnace", "setblock -3 -60 0 furnace"
    with team_trial("give @a raw_iron", "give @a coal", *furnaces) as world:
        results = side_by_side(world, *["!smelt raw_iron 1"] * 2, ticks=500)
        assert [result.inventory for result in results] == [{"iron_ingot": 1}] * 2


def test_two_hunters_go_for_different_animals():
    cows = (f"summon cow {x} -60 0 {{NoAI:1b}}" for x in (7, -10))
    with team_trial("give @a iron_sword", *cows) as world:
        results = side_by_side(world, *["!attack cow 1"] * 2)
        assert all(result.ok and result.inventory.get("beef") for result in results)


def test_explorers_part_ways():
    with team_trial() as world:
        for bot in world.team.bots.values():
            bot.submit("!explore")
        world.wait(200)
        one, other = (bot.mirror.latest.body.position for bot in world.team.bots.values())
        assert math.dist(one, other) > 70


def test_an_explorer_makes_for_what_a_mate_has_found():
    with team_trial("tp Bob -90.5 -60 -90.5", "give Bob iron_pickaxe") as world:
        bob = world.team.bots["Bob"]
        world.wait(40)
        world.command("fill -93 -60 -93 -93 -59 -93 pumpkin")
        digging = bob.submit("!collect pumpkin 1")
        world.until(lambda: digging.result)
        (result,) = side_by_side(world, "!explore pumpkin", ticks=400)
        assert result.reason.startswith("found pumpkin at -93")


def test_what_one_bot_leaves_in_a_chest_the_other_fetches():
    with team_trial("give Ada stick 5", "setblock 2 -60 2 chest") as world:
        assert side_by_side(world, "!deposit stick 5")[0].ok
        mission = world.team.bots["Bob"].submit("!obtain stick 5")
        world.until(lambda: mission.result, 200)
        assert world.inventory("Bob") == {"stick": 5}


def test_a_table_is_not_packed_up_while_a_mate_uses_it():
    with team_trial("give Ada crafting_table", "give Ada oak_planks 8") as world:
        ada, bob = world.team.bots.values()
        world.command("tp Bob 20.5 -60 0.5", "give Bob oak_planks 8")
        packing = ada.submit(Craft(item="chest", pack_up=True))
        world.until(lambda: world.inventory("Ada").get("chest"))
        using = bob.submit("!craft chest")
        world.until(lambda: packing.result and using.result, 300)
        assert packing.result.ok
        assert world.inventory("Ada") == world.inventory("Bob") == {"chest": 1}

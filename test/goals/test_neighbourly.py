"""What belongs to players is left alone."""

import pytest

from cairn.game.geometry import block_of
from cairn.goals.mission import Mission, Origin
from cairn.navigation.livestock import is_livestock
from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import Obtain
from support.bot import trial
from support.quarry import gifts
from support.talking import position, talking

FIELD = ("fill 5 -61 -1 5 -61 1 farmland[moisture=7]", "fill 5 -60 -1 5 -60 1 carrots[age=7]")


def cow(x, z=0):
    return f"summon cow {x} -60 {z} {{NoAI:1b}}"


def test_livestock_is_told_by_fences_buildings_and_protected_areas():
    signs = ("setblock 30 -60 14 oak_fence", "setblock -30 -60 5 oak_planks")
    own_mess = ("setblock 2 -60 2 crafting_table", "setblock 3 -60 2 cobblestone")
    with trial(*signs, *own_mess, cow(30), cow(-30), cow(0, -30), cow(4)) as world:
        world.run("!protect 0 -61 -31 1 -58 -29")
        world.wait(3)
        view = world.bot.mirror.view
        cows = [
            each for each in view.percept.entities.within(40, (0, -60, 0)) if each.kind == "cow"
        ]
        wild = [block_of(it.position) for it in cows if not is_livestock(view, world.config, it)]
        assert (len(cows), wild) == (4, [(4, -60, 0)])


def test_it_walks_past_a_players_cow_to_hunt_a_wild_one():
    with trial("setblock -6 -60 0 oak_fence", cow(-4), cow(20), *gifts("iron_sword")) as world:
        assert world.run("!obtain beef").ok
        assert "passed" in world.server.command(
            "execute if entity @e[type=cow,x=-4,y=-60,z=0,distance=..2]"
        )


def test_a_field_is_reaped_only_when_asked_and_unprotected_and_is_sown_again():
    with trial(*FIELD, companion__forbidden_skills=["explore"]) as world:
        chore = Mission(Obtain(item="food"), origin=Origin.UPKEEP)
        world.bot.executive.submit(chore)
        world.until(lambda: chore.result)
        world.run("!protect 8")
        world.wait(3)
        assert not (chore.result.ok or world.run("!obtain carrot").ok or world.inventory)
        world.run("!unprotect")
        world.wait(3)
        assert world.run("!obtain food").ok
        for z in (-1, 0, 1):
            assert "passed" in world.server.command(f"execute if block 5 -60 {z} carrots")


def test_a_chest_that_is_off_limits_gets_nothing_put_in_either():
    with talking("setblock 1 -60 6 chest", *gifts("dirt 5")) as (world, talk):
        assert "alone" in talk.say("don't touch my chest")
        world.run("!forget everything")
        for goal in ("!deposit dirt", "!deposit dirt 5 1 -60 6"):
            assert world.run(goal).code == Code.NO_CHEST
        talk.say("use this chest")
        assert world.run("!deposit dirt").ok


@pytest.mark.parametrize("floor", ["farmland[moisture=7]", "dirt_path", "soul_sand"])
def test_it_jumps_out_of_ground_that_is_sunk_by_a_block(floor):
    pit = ("fill -1 -61 -1 1 -61 1 air", f"fill -1 -62 -1 1 -62 1 {floor}")
    with trial(*pit) as world:
        world.wait(20)
        world.command(pit[1], "tp Cairn 0.5 -61 0.5")
        world.run("!protect 16")
        result = world.run("!goto 6 -60 0")
        assert result.ok and position(world)[0] > 4, result.reason

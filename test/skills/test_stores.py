"""Chests, gifts, rubbish and food, judged by the server's own counts."""

import re

from cairn.vocabulary.codes import Code
from support.bot import trial

CHEST = "setblock 4 -60 0 chest"


def held(run, item, at="4 -60 0"):
    reply = run.server.command(f"execute if items block {at} container.* {item}")
    return sum(map(int, re.findall(r"\d+", reply)))


def test_a_full_chest_is_reported_and_the_rest_is_kept():
    with trial(CHEST, "give Cairn stone_shovel 30") as run:
        result = run.run("!deposit stone_shovel 30")
        assert result.code == Code.CHEST_FULL
        assert (held(run, "stone_shovel"), run.inventory["stone_shovel"]) == (27, 3)


def test_from_another_players_chest_it_takes_back_only_its_own():
    theirs = ("item replace block 4 -60 0 container.0 with coal 20",)
    theirs += ("item replace block 4 -60 0 container.1 with diamond 3",)
    with trial(CHEST, *theirs, "give Cairn coal 10") as run:
        assert run.run("!withdraw diamond").code == Code.NOT_ALLOWED
        assert run.run("!deposit coal 7").ok
        assert not run.run("!withdraw diamond").ok
        assert not run.run("!withdraw coal 30").ok
        assert run.inventory == {"coal": 10}
        assert run.run("!withdraw diamond 2 4 -60 0").ok
        assert run.bot.memory.chests.stock("overworld") == {"coal": 20, "diamond": 1}


def test_a_double_chest_is_one_store_and_the_overflow_goes_to_a_barrel():
    halves = ("setblock 4 -60 0 chest[facing=north,type=left]",)
    halves += ("setblock 5 -60 0 chest[facing=north,type=right]", "setblock 9 -60 3 barrel")
    chests = [[4, -60, 0], [5, -60, 0], [9, -60, 3]]
    with trial(*halves, "give Cairn stone_hoe 30", memory__usable_chests=chests) as run:
        assert run.run("!deposit stone_hoe").ok
        run.command("give Cairn stone_hoe 30")
        assert run.run("!deposit stone_hoe").ok
        assert held(run, "stone_hoe", "9 -60 3") == 6
        assert run.bot.memory.chests.stock("overworld") == {"stone_hoe": 60}


def test_depositing_everything_keeps_tools_and_food():
    things = ("iron_pickaxe", "bread 5", "cobblestone 100", "raw_iron 3", "torch 4")
    with trial(CHEST, *(f"give Cairn {each}" for each in things)) as run:
        assert run.run("!deposit").ok
        assert run.inventory == {"iron_pickaxe": 1, "bread": 5, "torch": 4}


def test_rubbish_goes_and_stays_gone_and_nothing_else_goes():
    things = ("tuff 70", "cobblestone 100", "diamond 2", "bread 3", "wooden_pickaxe")
    with trial(*(f"give Cairn {each}" for each in things)) as run:
        assert run.run("!discard").ok
        run.wait(80)
        assert run.inventory == {"cobblestone": 64, "diamond": 2, "bread": 3, "wooden_pickaxe": 1}


def test_a_gift_is_done_once_it_has_been_picked_up():
    with trial("give Cairn bread 9") as run, run.player("Alex", (9.5, -60, 4.5)):
        assert run.run("!give alex bread 3").ok
        assert (run.server.inventory_of("Alex"), run.inventory) == ({"bread": 3}, {"bread": 6})
        assert run.run("!give Steve bread").code == Code.NO_PLAYER


def test_a_gift_that_is_not_picked_up_is_not_ok():
    with trial("give Cairn bread 2") as run, run.player("Alex", (3.5, -60, 0.5)):
        run.command("give Alex stone_hoe 36")
        assert not run.run("!give Alex bread 2").ok
        assert run.inventory == {"bread": 2}


def test_it_drinks_the_potion_that_was_named():
    potions = (
        f'give Cairn potion[potion_contents={{potion:"{name}"}}]'
        for name in ("poison", "long_fire_resistance")
    )
    with trial(*potions, "give Cairn bread") as run:
        assert run.run('!consume "Potion of Fire Resistance"').ok
        assert [each.name for each in run.bot.mirror.latest.body.effects] == ["fire_resistance"]
        assert run.run("!consume bread").code == Code.NOT_NOW
        assert run.run("!consume stone").code == Code.BAD_INPUT


def test_it_goes_to_a_player_a_place_and_a_block():
    with trial("setblock -9 -60 9 bell") as run, run.player("Alex", (12.5, -60, 0.5)):
        run.bot.memory.places.set("Old Mine", "overworld", (0, -60, -9))
        for name, (x, z) in {"alex": (12, 0), "old_mine": (0, -9), "bell": (-9, 9)}.items():
            assert run.run(f"!goto {name}").ok
            here = run.bot.mirror.latest.body.block
            assert abs(here[0] - x) + abs(here[2] - z) <= 4
        assert run.run("!goto narnia").code == Code.BAD_INPUT


def test_saying_is_done_once_the_server_has_passed_it_on():
    with trial() as run:
        assert run.run('!say "Good morning!"').ok

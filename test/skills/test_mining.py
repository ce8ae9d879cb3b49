"""Equipping, placing, staircases and exploring, judged by the server."""

import math
from itertools import product

from cairn.vocabulary.codes import Code
from support.bot import NAME, tree, trial
from support.quarry import TOP, body, gifts, hill, interrupt, is_block


def rock_left(world):
    view = world.bot.mirror.view
    cells = product(range(-12, 13), range(TOP - 10, TOP + 1), range(-12, 13))
    return sum(view.map.block_at(*cell) == view.game.blocks.state("stone") for cell in cells)


def test_equip_wears_armour_and_holds_the_rest():
    with trial(*gifts("dirt 576", "leather_helmet", "iron_helmet", "shield", "iron_axe")) as world:
        for goal in ("wear a leather helmet", "!equip iron_helmet", "equip shield", "hold an axe"):
            assert world.run(goal).ok
        for slot, item in (
            ("armor.head", "iron_helmet"),
            ("weapon.offhand", "shield"),
            ("weapon.mainhand", "iron_axe"),
        ):
            assert "passed" in world.server.command(f"execute if items entity {NAME} {slot} {item}")
        assert world.run("!equip iron_helmet").ok
        assert world.run("!equip diamond_boots").code == Code.MISSING_ITEM


def test_place_goes_there_and_steps_out_of_its_own_way():
    with trial(*gifts("bricks 3", "stick"), "fill 14 -60 3 14 -59 3 stone") as world:
        assert world.run("!place bricks 0 -60 0").ok
        assert world.run("place bricks at 15 -59 3").ok
        assert is_block(world, 0, -60, 0, "bricks")
        assert is_block(world, 15, -59, 3, "bricks")
        for goal in ("bricks 14 -60 3", "bricks 14 -50 3", "bricks 1 2", "stick"):
            assert world.run(f"!place {goal}").code == Code.BAD_INPUT
        beside = world.run("!place bricks").reason.split()[-3:]
        assert is_block(world, *beside, "bricks")
        assert world.run("!place bricks").code == Code.MISSING_ITEM


def test_stairs_go_round_hazards_resume_and_can_be_walked_both_ways():
    hazards = (
        f"fill -1 {TOP - 5} 3 1 {TOP - 2} 5 lava",
        f"fill 3 {TOP - 5} -1 5 {TOP - 2} 1 water",
        f"fill -6 {TOP - 12} -2 -3 {TOP - 3} 2 air",
        f"fill -1 {TOP - 3} -4 1 {TOP} -3 stone_bricks",
    )
    with trial(*hill(), *hazards, *gifts("diamond_pickaxe")) as world:
        mission = world.bot.submit("dig down 8")
        world.until(lambda: body(world).block[1] <= TOP - 2)
        interrupt(world)
        world.until(lambda: mission.result)
        bottom = body(world).block
        assert (mission.result.ok, bottom[1]) == (True, TOP - 7)
        for fill in hazards:
            assert "No blocks" in world.server.command(fill), "it was left as it was"
        world.command(f"clear {NAME}")
        dug = rock_left(world)
        for x, y, z in ((0, TOP + 1, 0), bottom):
            assert world.run(f"!goto {x} {y} {z} 0").ok
        assert rock_left(world) == dug, "it had no more to dig"
        assert body(world).health == 20


def test_dig_down_reports_bedrock():
    with trial() as world:
        result = world.run("!dig_down 10")
        assert (result.code, body(world).block[1]) == (Code.UNBREAKABLE, -63)


def test_dig_up_keeps_from_under_gravel_and_ends_on_the_surface():
    cell = (f"fill 0 {TOP - 6} 0 0 {TOP - 5} 0 air", f"tp {NAME} 0.5 {TOP - 6} 0.5")
    gravel = f"fill -3 {TOP - 2} 1 3 {TOP} 6 gravel"
    with trial(*hill(), gravel, *cell, *gifts("diamond_pickaxe")) as world:
        assert world.run("!dig_up 2").ok
        assert body(world).block[1] == TOP - 4
        assert world.run("dig up").ok
        assert body(world).block[1] == TOP + 1
        assert "No blocks" in world.server.command(gravel)
        assert world.run("!dig_up 5").code == Code.NO_PATH


def test_dig_up_makes_a_pickaxe_rather_than_dig_rock_by_hand():
    cell = (f"fill 0 {TOP - 4} 0 0 {TOP - 3} 0 air", f"tp {NAME} 0.5 {TOP - 4} 0.5")
    with trial(*hill(), *cell, *gifts("oak_log 2", "cobblestone 3")) as world:
        result = world.run("!dig_up", 60)
        assert result.ok, result.reason
        assert world.inventory["stone_pickaxe"] == 1


def test_pillaring_up_from_rock_takes_no_pickaxe():
    shaft = (f"fill 0 {TOP - 6} 0 0 {TOP} 0 air", f"tp {NAME} 0.5 {TOP - 6} 0.5")
    with trial(*hill(), *shaft, *gifts("oak_log 3", "dirt 16")) as world:
        result = world.run("!dig_up", 60)
        assert result.ok, result.reason
        assert (body(world).block[1], world.inventory["oak_log"]) == (TOP + 1, 3)


def test_with_no_pickaxe_it_goes_up_by_the_stairs_that_are_there():
    with trial(*hill(), *gifts("diamond_pickaxe")) as world:
        assert world.run("!dig_down 8").ok
        world.command(f"clear {NAME}")
        rock = rock_left(world)
        assert world.run("!dig_up", 15).ok
        assert (body(world).block[1], rock_left(world)) == (TOP + 1, rock)


def test_a_swimmer_goes_ashore_to_dig_or_to_put_down_a_table():
    lake, swim = "fill -9 -63 -9 9 -61 9 water", f"tp {NAME} 0.5 -61.5 0.5"
    with trial(lake, *gifts("crafting_table", "oak_planks 8")) as world:
        for goal in ("!craft chest", "!dig_down 1"):
            world.command(swim)
            result = world.run(goal)
            assert result.ok, result.reason


def test_explore_goes_somewhere_new_each_time():
    with trial() as world:
        ends = []
        for _ in range(3):
            assert world.run("explore 60 blocks").ok
            ends.append(body(world).position)
        assert min(math.dist(end, (0, -60, 0)) for end in ends) > 40
        assert math.dist(ends[0], ends[2]) > 60
        world.command(
            "setblock {} -60 {} chest".format(*(round(each) + 2 for each in ends[2][::2]))
        )
        assert world.run("look for a chest").ok
        assert world.run("!explore netherrack").code == Code.NOT_FOUND
        assert math.dist(body(world).position, ends[2]) < 5


def test_a_block_that_is_not_in_view_is_explored_for():
    ring = [line for x in range(-96, 97, 48) for z in range(-96, 97, 48) for line in tree(x, z)
            if max(abs(x), abs(z)) == 96]  # fmt: skip
    with trial("forceload add -100 -100 100 100", *ring, link__view_distance=3) as world:
        assert world.run("obtain 4 planks").ok
        assert world.inventory["oak_planks"] == 4

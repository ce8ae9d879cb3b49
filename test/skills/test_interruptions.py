"""Every skill, cancelled at seeded random ticks, ends with exactly the items that it should.

Those that need a stage of their own are put through the same in the tests of building, farming,
fishing, sleeping, attacking and following.
"""

import os
from collections import Counter
from random import Random

import pytest

from cairn.chat.commands import read_command
from cairn.vocabulary.skills import SKILLS
from support.bot import tree, trial

SEEDS = range(int(os.environ.get("CAIRN_TEST_SEEDS", "1")))
CHEST = "setblock 3 -60 0 chest"
STOCK = "item replace block 3 -60 0 container.{} with {}"
ROCK = "fill -8 -60 -8 8 -54 8 stone", "tp Cairn 0.5 -53 0.5"
CASES = {
    # command: what is given, the stage, and what must be carried at the end
    "!collect oak_log 3": ({}, tree(4, 0, 3), {"oak_log": 3}),
    "!craft stick 12": ({"oak_planks": 9}, (), {"oak_planks": 3, "stick": 12}),
    "!craft chest 2": (
        {"oak_planks": 20, "crafting_table": 1},
        (),
        {"oak_planks": 4, "chest": 2},
    ),
    "!smelt raw_iron 2": (
        {"raw_iron": 3, "coal": 2, "furnace": 1},
        (),
        {"raw_iron": 1, "coal": 1, "iron_ingot": 2},
    ),
    "!equip iron_boots": ({"iron_boots": 1, "dirt": 2}, (), {"iron_boots": 1, "dirt": 2}),
    "!place dirt 6 -60 3": ({"dirt": 2}, (), {"dirt": 1}),
    "!deposit coal 70": ({"coal": 100}, (CHEST,), {"coal": 30}),
    "!withdraw coal 75 3 -60 0": (
        {"coal": 1},
        (CHEST, STOCK.format(0, "coal 64"), STOCK.format(5, "coal 40")),
        {"coal": 76},
    ),
    "!discard flint 71": ({"flint": 100}, (), {"flint": 29}),
    "!give Alex bread 13": ({"bread": 20}, (), {"bread": 7}),
    "!consume golden_apple 2": ({"golden_apple": 5}, (), {"golden_apple": 3}),
    "!recover_drops 9 -60 0": (
        {},
        ('summon item 9 -60 2 {Item:{id:"diamond",count:5}}',),
        {"diamond": 5},
    ),
    "!goto 14 -60 9": ({"dirt": 4}, (), {"dirt": 4}),
    "!explore '' 24": ({}, (), {}),
    "!flee": ({}, ("summon husk 9 -60 0 {NoAI:1b}",), {}),
    "!dig_down 3": ({"iron_pickaxe": 1}, ROCK, None),
    "!dig_up 3": (
        {"iron_pickaxe": 1},
        (ROCK[0], "fill 0 -60 0 0 -59 0 air", "tp Cairn 0.5 -60 0.5"),
        None,
    ),
    "!observe": ({}, (), {}),
    "!say hello": ({}, (), {}),
}
ELSEWHERE = {"build_from_schematic", "farm", "fish_and_deposit", "sleep", "attack", "follow"}


def test_no_skill_is_left_out():
    covered = {read_command(command).name() for command in CASES} | ELSEWHERE | {"logout"}
    assert covered == {name for name, skill in SKILLS.items() if skill.primitive}


def total(run, item):
    """In the chest, on the ground and with Alex."""
    held = run.server.command(f"execute if items block 3 -60 0 container.* {item}")
    lying = run.server.call(
        lambda world: sum(
            each.stack.count
            for each in world.entities.values()
            if each.kind == "item" and each.stack.item == item
        )
    )
    given = run.server.inventory_of("Alex")[item]
    return int("".join(filter(str.isdigit, held)) or 0) * ("passed" in held) + lying + given


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("command", CASES)
def test_items_are_conserved_and_the_resumed_skill_ends_right(command, seed):
    given, stage, expected = CASES[command]
    gifts = (f"give Cairn {item} {count}" for item, count in given.items())
    skill = read_command(command)
    settings = {"sim__difficulty": "easy", "companion__upkeep": False, "link__view_distance": 3}
    with trial(*gifts, *stage, **settings) as run, run.player("Alex", (-12.5, -60, 0.5)):
        run.wait(10)
        moved = skill.name() in ("deposit", "withdraw", "discard", "give")
        before = moved and total(run, skill.item) + run.inventory[skill.item]
        height = run.bot.mirror.latest.body.block[1]
        outcome, _ = run.interrupted(skill, Random(f"{command} {seed}"), longest=6)
        run.wait(10)
        assert outcome.ok, outcome.reason
        if expected is None:
            assert abs(run.bot.mirror.latest.body.block[1] - height) == skill.blocks
        else:
            assert run.inventory == Counter(expected)
        if moved:
            assert total(run, skill.item) + run.inventory[skill.item] == before


@pytest.mark.parametrize("seed", SEEDS)
def test_obtain_goes_on_from_its_checkpoint(seed):
    rng, call = Random(seed), read_command("!obtain wooden_pickaxe 1 true")
    with trial(*tree(4, 0, 4), "give Cairn wooden_pickaxe") as run:
        mission = run.bot.submit(call)
        for cuts in range(100):
            run.wait(rng.randint(1, 20 + 4 * cuts))
            if mission.result:
                break
            run.bot.executive.cancel(mission)
            resume, mission = mission.resume, run.bot.submit(call)
            mission.resume = resume
        assert mission.result.ok
        assert run.inventory["wooden_pickaxe"] == 2

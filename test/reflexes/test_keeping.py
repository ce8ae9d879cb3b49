import pytest

from cairn.game.game import load_game
from cairn.manoeuvres.eating import best_food
from cairn.world.percept import BodyState, Percept, Slots
from cairn.world.view import View
from support.bot import NAME, tree, trial


@pytest.mark.parametrize(
    ("carried", "food", "in_peril", "best"),
    [
        ("bread cooked_beef golden_apple", 15, False, "cooked_beef"),
        ("bread golden_apple", 20, True, "golden_apple"),
        ("bread", 20, True, ""),
        ("rotten_flesh chicken golden_apple", 7, False, ""),
        ("rotten_flesh golden_apple", 6, False, "rotten_flesh"),
        ("rotten_flesh apple", 0, False, "apple"),
        ("spider_eye pufferfish poisonous_potato chorus_fruit", 0, True, ""),
    ],
)
def test_the_best_food(carried, food, in_peril, best):
    items = ("",) * 9 + tuple(carried.split())
    items += ("",) * (46 - len(items))
    inventory = Slots(items, tuple(int(bool(item)) for item in items))
    view = View(load_game("1.21.4"), Percept(body=BodyState(food=food), inventory=inventory), None)
    assert best_food(view, in_peril=in_peril) == best


def normal(*setup):
    return trial(*setup, sim__difficulty="normal", companion__upkeep=False)


def wears(world, slot, item):
    return "passed" in world.server.command(f"execute if items entity {NAME} {slot} {item}")


def test_it_eats_during_a_skill_and_leaves_that_and_the_hotbar_alone():
    pack = (f"give {NAME} stone_axe", f"give {NAME} dirt 512", f"give {NAME} bread 9")
    with normal(*tree(3, 0, 6), *pack) as world:
        hotbar = world.bot.mirror.latest.inventory.items[36:45]
        world.command(f"effect give {NAME} hunger 2 255")
        assert world.run("!collect oak_log 5").ok
        percept = world.bot.mirror.latest
        assert (percept.body.food > 18, world.inventory["bread"] < 9) == (True, True)
        assert (percept.inventory.items[36:45], world.inventory["oak_log"]) == (hotbar, 5)
        assert world.bot.safety.status.preempted_tick == 0


def test_it_wears_the_best_unless_told_otherwise():
    gear = ("leather_helmet", "diamond_helmet", "iron_boots", "shield", "carved_pumpkin")
    with normal(*(f"give {NAME} {item}" for item in gear)) as world:
        world.wait(80)
        assert wears(world, "armor.head", "diamond_helmet")
        assert wears(world, "armor.feet", "iron_boots")
        assert wears(world, "weapon.offhand", "shield")
        assert world.run("!equip leather_helmet").ok
        world.wait(80)
        assert wears(world, "armor.head", "leather_helmet")


def test_equip_puts_on_a_whole_set():
    gear = (f"give {NAME} iron_helmet", f"give {NAME} iron_boots")
    with trial(*gear, safety__reflexes=False) as world:
        assert world.run("!equip iron_armour").reason == "equipped the iron_helmet, iron_boots"
        assert wears(world, "armor.head", "iron_helmet") and wears(
            world, "armor.feet", "iron_boots"
        )

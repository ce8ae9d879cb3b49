import math

import pytest

from cairn.game.stack import Stack
from cairn.sim.mobs.animals import ANIMALS
from cairn.sim.model.damage import Damage
from support.yard import Y, Yard


@pytest.fixture
def yard():
    yard = Yard()
    yard.player.teleport((0.5, Y, 0.5))
    return yard


def adult(yard, kind, x=3.5):
    return yard.world.add(ANIMALS[kind](yard.world, (x, Y, 0.5)))


def offer(yard, animal, item):
    """Returns whether the item was spent, worn or filled."""
    yard.player.equip("mainhand", Stack(item, 1))
    animal.interact(yard.player, "mainhand")
    return yard.player.equipped("mainhand") != Stack(item, 1)


@pytest.mark.parametrize(
    ("kind", "food"),
    [("cow", "wheat"), ("sheep", "wheat"), ("pig", "potato"), ("chicken", "melon_seeds")],
)
def test_a_fed_pair_has_one_baby_and_then_rests(yard, kind, food):
    pair = adult(yard, kind), adult(yard, kind, 8.5)
    assert not offer(yard, pair[0], "bread")
    assert all(offer(yard, each, food) for each in pair)
    assert yard.player.equipped("mainhand") is None
    assert yard.ticks_until(lambda: len(yard.world.entities) == 4, 200) >= 60
    baby = list(yard.world.entities.values())[-1]
    assert (baby.kind, baby.baby, baby.height) == (kind, True, pair[0].height / 2)
    assert not offer(yard, pair[0], food)
    assert offer(yard, baby, food) and baby.maturity == -21600
    yard.world.age += 21600
    yard.run(1)
    assert not baby.baby and baby.height == pair[0].height and offer(yard, pair[0], food)


def test_food_in_the_hand_tempts_and_a_blow_scares(yard):
    cow = adult(yard, "cow", 9.5)
    yard.player.equip("offhand", Stack("wheat", 1))
    yard.run(100)
    assert 1 < math.dist(cow.position, yard.player.position) < 3
    start = cow.position
    cow.hurt(Damage("player_attack", yard.player), 1)
    assert yard.ticks_until(lambda: math.dist(cow.position, start) > 4, 80)


def test_wool_grows_back_from_grass(yard):
    sheep = adult(yard, "sheep")
    sheep.colour = 15
    assert offer(yard, sheep, "shears") and not offer(yard, sheep, "shears")
    assert 1 <= yard.dropped()["black_wool"] <= 3
    assert yard.ticks_until(lambda: not sheep.sheared, 8000)
    x, _, z = sheep.block
    assert yard.name((x, Y - 1, z)) == "dirt"
    sheep.remove()
    yard.world.rules["randomTickSpeed"] = 4096
    assert yard.ticks_until(lambda: yard.name((x, Y - 1, z)) == "grass_block", 50)


def test_milk_and_eggs(yard):
    cow, hen = adult(yard, "cow"), adult(yard, "chicken", 9)
    assert offer(yard, cow, "bucket") and yard.player.inventory.counts() == {"milk_bucket": 1}
    cow.maturity = -100
    assert not offer(yard, cow, "bucket")
    yard.world.age += hen.egg_ticks
    yard.run(5)
    assert yard.dropped() == {"egg": 1} and hen.egg_ticks > 5990


@pytest.mark.parametrize(
    ("kind", "means"),
    [
        ("cow", {"beef": 2, "leather": 1}),
        ("pig", {"porkchop": 2}),
        ("sheep", {"mutton": 1.5, "white_wool": 1}),
        ("chicken", {"chicken": 1, "feather": 1}),
    ],
)
def test_drops(yard, kind, means):
    for _ in range(200):
        adult(yard, kind).kill()
    assert {item: n / 200 for item, n in yard.dropped().items()} == pytest.approx(means, abs=0.2)


def test_a_baby_drops_nothing_and_fire_cooks(yard):
    piglet, pig = adult(yard, "pig"), adult(yard, "pig")
    piglet.maturity = -100
    pig.ignite(100)
    for each in (piglet, pig):
        each.kill()
    assert yard.dropped().keys() == {"cooked_porkchop"}

"""The model's numbers, against the Minecraft Wiki's."""

import math

import pytest

from cairn.game.stack import Stack
from cairn.sim.mobs.zombie import Zombie
from cairn.sim.model.damage import Damage
from cairn.sim.model.hazards import track_fall
from cairn.sim.model.item import ItemEntity
from support.survivor import player_in, wait


def items(player):
    return [each for each in player.world.entities.values() if isinstance(each, ItemEntity)]


@pytest.mark.parametrize(
    ("command", "ticks", "lost"),
    [
        ("setblock 0 -60 0 lava", 20, 8),
        ("setblock 0 -60 0 fire", 40, 4),
        ("setblock 0 -61 0 magma_block", 40, 4),
        ("setblock 0 -59 0 stone", 40, 4),
        ("setblock 0 -59 0 glass", 40, 0),
        ("setblock 0 -60 0 cactus strict", 10, 1),
        ("setblock 0 -60 0 sweet_berry_bush[age=2]", 40, 0),
        ("fill 0 -60 0 0 -58 0 water", 319, 0),
        ("fill 0 -60 0 0 -58 0 water", 340, 4),
        ("setblock 0 -60 0 powder_snow", 200, 2),
        ("tp Alex 0 -130 0", 20, 8),
        ("effect give Alex poison 60", 1200, 19),
    ],
)
def test_hazards(command, ticks, lost):
    player = player_in(command)
    wait(player, ticks)
    assert player.health == 20 - lost


def test_a_berry_bush_pricks_whoever_moves_in_it():
    player = player_in("setblock 0 -60 0 sweet_berry_bush[age=2]")
    player.x += 0.1
    wait(player, 1)
    assert player.health == 19


@pytest.mark.parametrize("version", ["1.21.4", "1.21.11"])
@pytest.mark.parametrize(("height", "lost"), [(3, 0), (4, 1), (10, 7), (22, 19)])
def test_falls(version, height, lost):
    player, speed = player_in(version=version), 0.0
    player.y += height
    while player.y > -60:
        speed = (speed - 0.08) * 0.98
        step = max(speed, -60 - player.y)
        player.y, player.on_ground = player.y + step, step != speed
        track_fall(player, step)
    assert player.health == 20 - lost


@pytest.mark.parametrize("block", ["water", "cobweb", "powder_snow", "sweet_berry_bush"])
def test_what_breaks_a_fall(block):
    player = player_in(f"setblock 0 -60 0 {block}")
    wait(player, 1)
    player.fall_distance = 30
    track_fall(player, -0.5)
    assert player.health == 20


def test_armour_softens_a_blow_and_a_second_counts_only_by_the_difference():
    player = player_in()
    player.equip("chest", Stack("iron_chestplate", 1))
    assert player.hurt(Damage("cactus"), 4)
    assert (player.health, player.equipped("chest").wear) == (pytest.approx(20 - 3.36), 1)
    assert not player.hurt(Damage("generic"), 4)
    assert player.hurt(Damage("generic"), 5)
    assert player.health == pytest.approx(20 - 4.36)


@pytest.mark.parametrize(("difficulty", "left"), [("easy", 10), ("normal", 1), ("hard", 0)])
def test_starving(difficulty, left):
    player = player_in(difficulty=difficulty)
    player.hunger.food = 0
    wait(player, 1700)
    assert player.health == left


def test_healing_costs_food_and_stops_below_18():
    player = player_in()
    player.world.rules["naturalRegeneration"] = True
    player.health, player.hunger.saturation = 10, 0
    wait(player, 1000)
    assert (player.health, player.hunger.food) == (13, 16)


def test_drops_wait_merge_burn_and_despawn():
    player = player_in("setblock 20 -61 0 lava")
    world, stone = player.world, Stack("stone", 1)
    for position in (player.position, (9.0, -60, 0), (9.2, -60, 0), (20.5, -60.5, 0.5)):
        world.add(ItemEntity(world, position, stone))
    wait(player, 9)
    assert not player.inventory.counts()
    wait(player, 40)
    assert player.inventory.counts() == {"stone": 1}
    assert [item.stack.count for item in items(player)] == [2]
    items(player)[0].age = 5999
    wait(player, 1)
    assert not items(player)


def test_death_scatters_the_inventory():
    player = player_in("give Alex stone 70", "kill Alex")
    wait(player, 60)
    assert sum(item.stack.count for item in items(player)) == 70
    assert all(item.y == -60 and item.position != player.position for item in items(player))
    assert not player.inventory.counts()


@pytest.mark.parametrize(("difficulty", "blow"), [("easy", 2.5), ("normal", 3), ("hard", 4.5)])
def test_a_zombie_goes_round_a_fence_and_up_a_step_and_hits_once_a_second(difficulty, blow):
    fence, step = "fill 5 -60 -4 5 -60 4 oak_fence", "fill -2 -60 -2 2 -60 2 stone"
    player = player_in(fence, step, "tp Alex 0.5 -59 0.5", difficulty=difficulty)
    player.world.add(Zombie(player.world, (10.5, -60, 0.5)))
    next(tick for tick in range(300) if wait(player, 1) or player.health < 20)
    assert player.health == 20 - blow and player.vy > 0
    wait(player, 19)
    assert player.health == 20 - blow
    wait(player, 1)
    assert player.health == 20 - 2 * blow


def test_a_zombie_walks_about_two_and_a_third_blocks_a_second():
    player = player_in()
    zombie = player.world.add(Zombie(player.world, (30.5, -60, 0.5)))
    wait(player, 80)
    before = zombie.position
    wait(player, 20)
    assert 2.28 <= math.dist(before, zombie.position) <= 2.35


@pytest.mark.parametrize(
    ("command", "lives"),
    [("time set midnight", True), ("time set noon", False), ("difficulty peaceful", False)],
)
def test_a_zombie_lasts_only_by_night_and_not_on_peaceful(command, lives):
    player = player_in("gamemode creative Alex", command)
    zombie = player.world.add(Zombie(player.world, (5.5, -60, 0.5)))
    wait(player, 600)
    assert zombie.alive == lives


@pytest.mark.parametrize(("x", "health"), [(0.7, 20), (0.8, 19)])
def test_a_block_beside_the_eyes_suffocates(x, health):
    player = player_in("setblock 1 -59 0 stone", f"tp Alex {x} -60 0.5")
    wait(player, 1)
    assert player.health == health

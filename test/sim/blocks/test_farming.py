import pytest

from cairn.game.stack import Stack
from cairn.sim.model.hazards import track_fall
from support.yard import Y, Yard

GROUND, CROP = (0, Y - 1, 0), (0, Y, 0)
EVERY_TICK = 4096


@pytest.fixture
def yard():
    return Yard()


def age(yard, cell=CROP):
    return int(yard.properties(cell)["age"])


def test_a_hoe_tills_only_bare_earth_and_wears(yard):
    yard.put((1, Y, 0), "poppy")
    assert not yard.use_on((1, Y - 1, 0), Stack("iron_hoe", 1))
    assert yard.use_on(GROUND, Stack("iron_hoe", 1))
    assert yard.name(GROUND) == "farmland"
    assert yard.player.equipped("mainhand").wear == 1


def test_water_reaches_four_blocks_and_dry_bare_farmland_reverts(yard):
    yard.world.rules["randomTickSpeed"] = EVERY_TICK
    yard.fill((4, Y - 1, 0), (6, Y - 1, 0), "farmland")
    yard.put((6, Y, 0), "wheat")
    yard.put(GROUND, "water")
    yard.run(10)
    assert yard.properties((4, Y - 1, 0)) == {"moisture": "7"}
    assert yard.name((5, Y - 1, 0)) in ("dirt", "grass_block")
    assert yard.properties((6, Y - 1, 0)) == {"moisture": "0"}


@pytest.mark.parametrize(("rows", "odds"), [(range(0, 12, 2), 3), (range(12), 6)])
def test_crops_in_rows_grow_twice_as_fast_as_a_full_field(yard, rows, odds):
    """On wet farmland vanilla's odds for a random tick are 1 in 3, and 1 in 6."""
    yard.world.weather, yard.world.rules["randomTickSpeed"] = "rain", EVERY_TICK // 8
    yard.fill((-1, Y - 1, -1), (12, Y - 1, 12), "farmland[moisture=7]")
    cells = [(x, Y, z) for x in rows for z in range(12)]
    for cell in cells:
        yard.put(cell, "carrots")
    yard.run(64)
    assert sum(age(yard, cell) for cell in cells) / len(cells) == pytest.approx(8 / odds, rel=0.2)


def test_crops_need_light_and_random_ticks(yard):
    yard.fill((-1, Y, -1), (1, Y + 2, 1), "stone", quiet=True)
    yard.put(GROUND, "farmland[moisture=7]", quiet=True)
    yard.put((0, Y + 1, 0), "redstone_ore[lit=true]")
    yard.put(CROP, "wheat")
    yard.world.rules["randomTickSpeed"] = EVERY_TICK
    yard.run(100)
    yard.put((0, Y + 1, 0), "glowstone")
    yard.world.rules["randomTickSpeed"] = 0
    yard.run(100)
    assert age(yard) == 0
    yard.world.rules["randomTickSpeed"] = EVERY_TICK
    assert yard.ticks_until(lambda: age(yard) == 7)
    yard.put((0, Y + 1, 0), "air")
    yard.run(1)
    assert (yard.name(CROP), yard.dropped()["wheat"]) == ("air", 1)


def test_bone_meal_is_not_spent_on_a_ripe_crop(yard):
    yard.put(GROUND, "farmland")
    yard.put(CROP, "potatoes[age=5]")
    assert yard.use_on(CROP, Stack("bone_meal", 2)) and age(yard) == 7
    assert yard.player.equipped("mainhand").count == 1
    assert not yard.use_on(CROP, Stack("bone_meal", 2))


def test_bone_meal_sows_grass(yard):
    yard.use_on(GROUND, Stack("bone_meal", 1))
    assert sum(yard.name((x, Y, z)) == "short_grass" for x in (-1, 0, 1) for z in (-1, 0, 1)) > 3


def test_sugar_cane_grows_three_high(yard):
    yard.world.rules["randomTickSpeed"] = EVERY_TICK
    yard.put((1, Y - 1, 0), "water")
    yard.put(CROP, "sugar_cane")
    yard.run(15)
    assert yard.name((0, Y + 1, 0)) == "air"
    yard.run(100)
    assert [yard.name((0, Y + up, 0)) for up in (2, 3)] == ["sugar_cane", "air"]


@pytest.mark.parametrize(("fall", "left"), [(0.4, "farmland"), (2, "dirt")])
def test_a_fall_tramples_farmland(yard, fall, left):
    yard.put(GROUND, "farmland")
    yard.put(CROP, "wheat")
    yard.player.teleport((0.5, Y - 1 / 16, 0.5))
    yard.player.on_ground, yard.player.fall_distance = True, fall
    track_fall(yard.player, 0)
    assert yard.name(GROUND) == left
    assert yard.player.y == (Y if left == "dirt" else Y - 1 / 16)
    yard.run(1)
    assert yard.name(CROP) == ("air" if left == "dirt" else "wheat")

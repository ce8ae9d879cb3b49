from collections import Counter

import pytest

from cairn.game.stack import Stack
from cairn.sim.nature.catches import roll_catch
from cairn.sim.nature.fishing import Bobber, is_open_water
from support.yard import Y, Yard


@pytest.fixture
def yard():
    yard = Yard(alive=True)
    yard.world.rules["doMobSpawning"] = False
    yard.fill((-4, Y - 2, 1), (4, Y - 1, 14), "water", quiet=True)
    yard.player.teleport((0.5, Y, 0.5))
    yard.player.equip("mainhand", Stack("fishing_rod", 1))
    return yard


def click(yard, z=6):
    assert yard.use_item_towards((0.5, Y, z))
    return next((e for e in yard.world.entities.values() if isinstance(e, Bobber)), None)


def test_a_bite_pulls_the_bobber_under_and_the_catch_flies_home(yard):
    bobber = click(yard)
    assert 120 <= yard.ticks_until(lambda: bobber.biting_ticks) <= 700
    assert bobber.synced()["biting"] and bobber.vy < -0.2
    yard.run(3)
    assert click(yard) is None
    assert yard.ticks_until(lambda: yard.player.inventory.counts().total() > 1, 30)
    assert yard.player.equipped("mainhand").wear == 1


def test_too_late_catches_nothing_and_the_ground_wears_the_rod(yard):
    bobber = click(yard)
    yard.ticks_until(lambda: bobber.biting_ticks)
    assert 20 <= yard.ticks_until(lambda: not bobber.biting_ticks) <= 45
    click(yard)
    assert not yard.dropped() and yard.player.equipped("mainhand").wear == 0
    click(yard, z=-5)
    yard.run(40)
    click(yard)
    assert yard.player.equipped("mainhand").wear == 2


def test_putting_the_rod_away_loses_the_bobber(yard):
    bobber = click(yard)
    yard.player.inventory.selected = 1
    yard.run(1)
    assert bobber.removed


def test_open_water_is_five_wide_and_two_deep(yard):
    assert is_open_water(yard.world, (2, Y - 1, 3))
    assert not is_open_water(yard.world, (3, Y - 1, 3))
    yard.put((0, Y - 2, 5), "dirt")
    assert not is_open_water(yard.world, (2, Y - 1, 3))


@pytest.mark.parametrize("is_open", [True, False])
def test_only_open_water_has_treasure(yard, is_open):
    rolls = (roll_catch(yard.world, "river", 0, open_water=is_open) for _ in range(3000))
    caught = Counter(stack.item for stack in rolls)
    assert caught["cod"] / 3000 == pytest.approx(0.51 if is_open else 0.537, abs=0.03)
    assert bool(caught["saddle"]) == is_open and not caught["bamboo"]

import pytest

from cairn.sim.mobs.kinds import spawn_mob
from cairn.sim.model.damage import Damage
from cairn.sim.model.events import Announced
from support.yard import Y, Yard

FOOT, HEAD = (0, Y, 0), (0, Y, 1)


@pytest.fixture
def yard():
    yard = Yard()
    yard.put(FOOT, "red_bed[facing=south,part=foot]")
    yard.put(HEAD, "red_bed[facing=south,part=head]")
    yard.player.teleport((2.5, Y, 0.5))
    yard.world.day_time, yard.world.difficulty = 14000, "normal"
    return yard


def refusal(yard):
    yard.click(FOOT)
    told = [e.message["translate"] for e in yard.world.events if isinstance(e, Announced)]
    return None if yard.player.bed else told[-1].removeprefix("block.minecraft.bed.")


def test_sleep_skips_the_night_and_the_rain(yard):
    yard.world.weather, yard.player.ticks_since_rest = "rain", 99_000
    assert refusal(yard) is None
    assert yard.properties(FOOT)["occupied"] == "true"
    assert yard.ticks_until(lambda: not yard.player.bed) == 101
    assert (yard.world.day_time, yard.world.weather) == (24000, "clear")
    assert yard.properties(HEAD)["occupied"] == "false"
    assert yard.player.ticks_since_rest <= 1 and yard.player.y == Y


def test_what_keeps_a_player_from_bed(yard):
    yard.player.x = 3.6
    assert refusal(yard) == "too_far_away"
    yard.player.x = 3.4
    yard.put((0, Y + 1, 1), "stone")
    assert (refusal(yard), yard.player.spawn_bed) == ("obstructed", None)
    yard.put((0, Y + 1, 1), "glass")
    yard.world.day_time = 12500
    assert (refusal(yard), yard.player.spawn_bed) == ("no_sleep", HEAD)
    yard.world.day_time = 12550
    zombie = spawn_mob(yard.world, "zombie", (8, Y, 1))
    assert refusal(yard) == "not_safe"
    zombie.x = 9
    assert refusal(yard) is None


def test_a_blow_wakes_the_sleeper(yard):
    yard.click(HEAD)
    yard.player.hurt(Damage("magic"), 1)
    yard.run(120)
    assert (yard.player.bed, yard.world.day_time) == (None, 14120)


def test_one_respawns_by_the_bed_only_while_it_stands(yard):
    yard.world.spawn = (50.5, Y, 50.5)
    yard.click(HEAD)
    yard.player.kill()
    yard.player.respawn()
    assert yard.player.position == (-0.5, Y, 1.5)
    yard.mine(HEAD)
    yard.player.kill()
    yard.player.respawn()
    assert yard.player.position == yard.world.spawn

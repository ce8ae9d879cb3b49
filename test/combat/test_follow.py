import math
from random import Random

from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import Follow
from support.bot import NAME, trial


def gap(world, point):
    return math.dist(world.bot.mirror.latest.body.position, point)


def test_it_keeps_up_over_water_and_through_a_door_and_does_not_crowd():
    house = (
        "fill 30 -61 -4 42 -57 4 oak_planks hollow",
        "setblock 30 -60 0 oak_door[half=lower,facing=east]",
        "setblock 30 -59 0 oak_door[half=upper,facing=east]",
    )
    with trial("fill 8 -63 -30 12 -61 30 water", *house) as world:
        with world.player("Alex", (5.5, -60, 0.5)):
            mission = world.bot.submit(Follow(player="alex"))
            for x in (19.5, 39.5):
                world.command(f"tp Alex {x} -60 0.5")
                world.until(lambda x=x: gap(world, (x, -60, 0.5)) < 4.5, 400)
                world.wait(20)
                assert 2 < gap(world, (x, -60, 0.5)) < 4.5
            assert mission.result is None
        world.until(lambda: mission.result, 400)
        assert mission.result.code == Code.NO_PLAYER


def test_it_guards_the_player_without_cutting_them():
    night = ("time set midnight", f"give {NAME} iron_sword")
    with trial(*night, sim__difficulty="normal") as world, world.player("Alex", (4.5, -60, 0.5)):
        world.command("summon zombie 6 -60 0.5 {NoAI:1b,Health:3f}")
        assert world.run("!follow Alex 3 4").ok
        assert "failed" in world.server.command("execute if entity @e[type=zombie]")
        assert world.server.call(lambda server: server.players["Alex"].damage_taken) == 0


def test_it_ends_on_time_however_it_is_interrupted():
    with trial() as world, world.player("Alex", (20.5, -60, 0.5)):
        began = world.bot.mirror.latest.tick
        outcome, cuts = world.interrupted(Follow(player="Alex", seconds=10), Random(3))
        assert (outcome.ok, cuts > 3, gap(world, (20.5, -60, 0.5)) < 4.5) == (True, True, True)
        assert 200 <= outcome.tick - began < 215


def test_it_goes_to_where_the_player_was_last_seen():
    with trial() as world, world.player("Alex", (25.5, -60, 0.5)):
        mission = world.bot.submit(Follow(player="Alex"))
        world.wait(10)
        world.command("tp Alex 400 -60 0")
        world.until(lambda: gap(world, (25.5, -60, 0.5)) < 4.5, 300)
        assert mission.result is None

"""What the bot does for itself, and that it never costs the user anything."""

import math

import pytest

from cairn.goals.recovery import GivenUp
from cairn.goals.standoff import Standoff
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Outcome, Progress
from cairn.vocabulary.skills import Flee, Follow, Goto
from support.bot import NAME, tree, trial
from support.talking import position

NORMAL = {"sim__difficulty": "normal"}


def starve(world, food):
    def drain(sim):
        hunger = sim.players[NAME].hunger
        hunger.food, hunger.saturation = food, 0.0

    world.server.call(drain)
    world.wait(3)


def doing(world):
    current = world.bot.executive.current
    return current and current.goal


def notices(world):
    return " ".join(world.bot.executive.status().notices)


def test_it_arms_itself_without_spending_what_was_asked_for_and_goes_back():
    trees = (*tree(3, 0, 4), *tree(12, 0, 6))
    with trial(*trees, f"give {NAME} iron_ingot 3", f"give {NAME} diamond 9", **NORMAL) as world:
        assert world.run("gather 4 logs").ok
        post = position(world)
        world.until(lambda: world.inventory["shield"])
        world.until(lambda: not doing(world))
        world.wait(100)
        world.until(lambda: not doing(world))
        carried = world.inventory
        assert carried["iron_sword"] == 1 and carried["oak_log"] >= 4 and carried["diamond"] == 9
        assert math.dist(post, position(world)) <= 7


def test_hunger_is_met_in_the_middle_of_a_goal():
    supplies = (f"give {NAME} furnace", f"give {NAME} coal", f"give {NAME} stone_sword")
    cows = [f"summon cow {70 + n} -60 6 {{NoAI:1b}}" for n in range(4)]
    with trial(*supplies, *cows, **NORMAL) as world:
        journey = world.bot.submit("!goto 100 -60 0")
        world.wait(190)
        starve(world, 5)
        world.until(lambda: doing(world) == "find food", 60)
        assert world.bot.executive.status().goal == "!goto 100 -60 0"
        world.until(lambda: journey.result, 4000)
        assert journey.result.ok and world.bot.mirror.latest.body.food > 10


def test_a_search_for_food_stays_near_backs_off_and_gives_way():
    with trial(companion__upkeep_range=16, **NORMAL) as world:
        starve(world, 10)
        world.until(lambda: doing(world) == "find food")
        world.until(lambda: doing(world) != "find food")
        assert math.hypot(*position(world)[::2]) < 24
        failed = world.server.tick
        world.until(lambda: doing(world) == "find food")
        assert world.server.tick - failed >= 590 and math.hypot(*position(world)[::2]) < 7
        world.bot.submit("!goto 0 -60 5")
        assert doing(world) == "!goto 0 -60 5"


def test_it_cooks_what_it_carries_and_leaves_penned_animals_alone():
    pen = ("fill 6 -60 -2 10 -60 2 oak_fence", "fill 7 -60 -1 9 -60 1 air", "summon cow 8 -60 0")
    with trial(*pen, f"give {NAME} stone_sword", **NORMAL) as world:
        starve(world, 15)
        world.wait(260)
        assert not doing(world) and position(world)[0] < 1
        starve(world, 20)
        world.command(*(f"give {NAME} {item}" for item in ("furnace", "coal", "porkchop 2")))
        world.until(lambda: world.inventory["cooked_porkchop"] == 2)


@pytest.mark.parametrize("upkeep", [True, False])
def test_it_sleeps_when_idle_at_night_unless_upkeep_is_off(upkeep):
    night = (f"give {NAME} red_bed", "time set 14000")
    with trial(*night, companion__upkeep=upkeep, **NORMAL) as world:
        world.wait(420 if upkeep else 260)
        assert not doing(world)
        assert (world.bot.mirror.latest.realm.time_of_day % 24_000 < 1000) == upkeep


def test_it_lights_a_long_tunnel():
    hill = ("fill -3 -60 -4 60 -53 4 stone", "fill 0 -60 0 58 -59 0 air", f"tp {NAME} 0.5 -60 0.5")
    with trial(*hill, f"give {NAME} torch 8", "setblock 59 -60 0 dirt", **NORMAL) as world:
        world.wait(20)
        assert world.run("go to 57 -60 0, go to 1 -60 0 and go to 57 -60 0").ok
        assert 1 <= 8 - world.inventory["torch"] <= 4


@pytest.mark.parametrize(
    ("trap", "verdict"),
    [
        (["execute at Cairn run setblock ~ ~ ~ lava"], "they are destroyed"),
        ([f"execute at Cairn run summon husk ~{n} ~ ~14" for n in range(3)], "too dangerous"),
    ],
)
def test_it_does_not_go_back_for_drops_where_that_is_no_use(trap, verdict):
    with trial(f"give {NAME} diamond", f"tp {NAME} 60.5 -60 0.5", **NORMAL) as world:
        world.command(*trap)
        world.command(f"kill {NAME}")
        world.until(lambda: "I died" in notices(world))
        assert verdict in notices(world) and not doing(world)
        assert world.bot.memory.sightings.nearest("danger", "overworld", (0, 0, 0), 1)


def test_a_step_that_safety_keeps_stopping_is_tried_otherwise_and_then_given_up():
    def preempt(standoff, tick, progress, ran=20):
        outcome = Outcome(False, Code.PREEMPTED, "flee: a creeper", tick=tick)
        standoff.note(outcome, progress, tick - ran)
        return standoff.detour(world.bot.mirror.view)

    with trial() as world:
        gaining, following = Standoff(Goto(x=9, y=0, z=0)), Standoff(Follow(player="Alex"))
        for n in range(40):
            assert preempt(gaining, 400 * n, Progress(n, 50)) is None
            assert preempt(following, 400 * n, Progress(), ran=200) is None
        stuck = Standoff(Goto(x=9, y=0, z=0))
        detours = [preempt(stuck, 400 * n, Progress(5, 50)) for n in range(12)]
        assert list(filter(None, detours)) == [Flee(distance=32)] * 2
        with pytest.raises(GivenUp, match="a creeper"):
            preempt(stuck, 400 * 12, Progress(5, 50))

"""The reflex against the simulator's mobs. `cairn bench survival` has the long trials."""

import pytest

from cairn.bench.survival.fights import KINDS
from cairn.bench.survival.kinds import Trial
from support.bot import NAME, trial

SWORD, BLOCKS = f"give {NAME} stone_sword", f"give {NAME} cobblestone 16"
TUNNEL = (
    "fill -2 -60 -1 14 -58 -1 stone",
    "fill -2 -60 1 14 -58 1 stone",
    "fill -2 -58 0 14 -58 0 stone",
    "fill -1 -60 0 -1 -59 0 stone",
    "fill 14 -60 0 14 -59 0 stone",
)


def at_night(*setup, **settings):
    settings = {"sim__difficulty": "normal", "companion__upkeep": False, **settings}
    return trial("time set midnight", *setup, **settings)


def is_gone(world, kind):
    return "failed" in world.server.command(f"execute if entity @e[type={kind}]")


def damage(world):
    return world.server.call(lambda server: server.players[NAME].damage_taken)


def fight_out(world, ticks=600):
    """The tactics that it used."""
    used = set()
    world.until(lambda: world.bot.safety.status.reflex, 200)
    world.until(lambda: used.add(world.bot.safety.status.reflex) or "" in used, ticks)
    world.wait(25)
    return used - {""}


@pytest.mark.parametrize(
    ("kind", "setup"),
    [
        ("skeleton", (SWORD, f"item replace entity {NAME} weapon.offhand with shield")),
        ("skeleton", (SWORD, BLOCKS, *TUNNEL)),
    ],
)
def test_it_kills_unhurt(kind, setup):
    with at_night(*setup, f"summon {kind} 9.5 -60 0.5") as world:
        world.until(lambda: world.wait(9) or is_gone(world, kind), 50)
        assert damage(world) == 0


def test_it_outruns_a_lit_creeper():
    with at_night("summon creeper 2 -60 0.5 {ignited:1b}") as world:
        world.wait(35)
        assert (is_gone(world, "creeper"), damage(world)) == (True, 0)


def test_it_backs_off_only_over_safe_ground():
    lava = ("fill -3 -61 -3 -1 -61 3 lava", "fill 0 -61 -3 2 -61 -1 lava")
    with at_night(SWORD, *lava, "summon zombie 5.5 -60 0.5 {IsBaby:0b}") as world:
        fight_out(world)
        assert (is_gone(world, "zombie"), damage(world)) == (True, 0)


def test_it_leaves_before_a_falling_creeper_lands():
    with at_night("summon creeper 1.5 -43 0.5") as world:
        world.wait(50)
        assert damage(world) == 0


def test_it_strikes_at_creepers_that_come_together():
    pair = ("summon creeper 7 -60 0 {Health:5f}", "summon creeper 7 -60 1 {Health:5f}")
    with at_night(SWORD, *pair) as world:
        fight_out(world, 190)
        assert (is_gone(world, "creeper"), damage(world)) == (True, 0)


def test_it_pillars_from_a_crowd_and_takes_the_pillar_down():
    crowd = (f"summon zombie {x} -60 {z} {{Health:4f}}" for x, z in ((6, 0), (-6, 0), (0, 6)))
    with at_night(SWORD, BLOCKS, f"give {NAME} iron_pickaxe", safety__flee_health=20) as world:
        world.command(*crowd)
        assert "pillar" in fight_out(world)
        assert (is_gone(world, "zombie"), damage(world)) == (True, 0)
        assert (world.bot.mirror.latest.body.block[1], world.inventory["cobblestone"]) == (-60, 16)


def test_when_weak_it_shuts_itself_in_heals_and_comes_out():
    kit = (BLOCKS, f"give {NAME} iron_pickaxe", f"give {NAME} cooked_beef 4", *TUNNEL)
    with at_night(*kit, f"damage {NAME} 15 out_of_world", "summon spider 7.5 -60 0.5") as world:
        world.command(
            "fill 5 -60 -1 9 -59 1 air", f"damage @e[type=spider,limit=1] 1 generic by {NAME}"
        )
        world.until(lambda: world.bot.safety.status.reflex == "shelter", 100)
        world.command("kill @e[type=spider]")
        fight_out(world)
        assert world.bot.mirror.latest.body.health >= 18
        assert world.server.command("execute if block 1 -59 0 air") == "Test passed"


def test_mobs_that_cannot_get_at_it_do_not_interrupt():
    pen = ("fill 3 -60 2 7 -60 5 oak_fence", "fill 4 -60 3 6 -60 4 air")
    cell = "fill 8 -61 -4 10 -57 -2 stone hollow"
    mobs = ("summon zombie 5 -60 3.5 {IsBaby:0b}", "summon skeleton 9.5 -60 -2.5")
    with at_night(*pen, cell, *mobs) as world:
        assert world.run("!goto 14 -60 0").ok
        assert world.bot.safety.status.preempted_tick == 0


def test_a_stand_off_does_not_hold_the_goal_up():
    statue = "summon zombie 6 -60 3 {NoAI:1b,Invulnerable:1b}"
    with at_night(SWORD, statue, combat__stand_off_seconds=2) as world:
        result = world.run("!goto 20 -60 0", 20)
        assert (result.ok, world.bot.safety.status.preempted_tick > 0) == (True, True)


def test_it_does_not_stare_at_an_enderman():
    with at_night(
        f"tp {NAME} 0.5 -60 0.5 -90 20", "summon enderman 20.5 -61 0.5 {NoAI:1b}"
    ) as world:
        mission, pitches = world.bot.submit("!goto 12 -60 0"), []
        world.until(lambda: pitches.append(world.bot.mirror.latest.body.pitch) or mission.result)
        assert (mission.result.ok, min(pitches) > 4) == (True, True)


def test_it_leaves_a_calm_spider_alone():
    with trial(SWORD, "summon spider 3 -60 2", sim__difficulty="normal") as world:
        assert world.run("!goto 8 -60 0").ok
        assert world.bot.safety.status.preempted_tick == 0


def test_each_trial_is_laid_out_by_its_seed():
    for kind in KINDS:
        first, again, other = (Trial(kind.__name__, seed).lay_out()[0] for seed in (1, 1, 2))
        assert first == again != other

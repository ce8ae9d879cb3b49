"""Standing rules, anomalies, and what is left after the process is killed."""

import math
import shutil

from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.codes import Code
from cairn.vocabulary.rules import Rule, When
from cairn.vocabulary.skills import Goto, Say
from support.bot import NAME, tree, trial
from support.talking import OWNER, position, talking


def add_rule(world, when, step, *condition):
    rule = Rule(when, (SkillCall.of(step),), *condition)
    return world.bot.executive._rulebook.add(rule, world.bot.mirror.view)


def test_a_rule_interrupts_a_long_step_only_for_what_is_in_sight():
    ores = ("setblock 30 -60 5 diamond_ore", "setblock 31 -60 5 diamond_ore")
    with trial(*ores, "setblock 50 -63 0 diamond_ore", f"give {NAME} iron_pickaxe") as world:
        assert world.run("collect any diamond ore you see").reason.startswith("Rule 1")
        result = world.run("!goto 60 -60 0")
        assert result.ok and world.inventory["diamond"] == 2
        assert math.dist(position(world), (60.5, -60, 0.5)) < 2


def test_it_comes_home_at_night_and_stays_until_morning():
    with trial() as world:
        world.run("!sethome")
        world.run("come home at night")
        journey = world.bot.submit("!goto 30 -60 0")
        world.wait(40)
        world.command("time set midnight")
        world.until(lambda: world.bot.executive.status().paused)
        world.wait(60)
        assert position(world)[0] < 3 and journey.result is None
        world.command("time set day")
        world.until(lambda: journey.result)
        assert journey.result.ok


def test_a_rule_that_cannot_be_followed_does_not_starve_the_goal():
    with trial() as world:
        add_rule(world, When.HAS_FEWER, Goto(to="nowhere"), "bread", 1)
        add_rule(world, When.FOOD_BELOW, Say(text="hungry"), "", 21)
        assert world.run("!goto 40 -60 0", 12).ok
        assert len(world.bot.executive.status().notices) == 1
        assert world.run("!endRule 1").ok and world.run("!endRule 2").code == Code.BAD_INPUT
        assert world.run("!viewRules").reason == "My rules: 1. when food_below 21: say hungry."


def test_goals_and_rules_go_on_from_what_the_file_held_in_mid_step(tmp_path):
    running, killed = tmp_path / "running", tmp_path / "killed"
    goal, trees = "gather 1 dirt and 3 logs", tree(3, 0, 6)
    with trial(*trees, memory__file=str(running / "memory")) as world:
        add_rule(world, When.RAIN, Say(text="rain"))
        world.bot.submit(goal)
        world.bot.submit("!goto 0 -60 6")
        world.until(lambda: world.inventory["oak_log"] == 1)
        shutil.copytree(running, killed)
    carried = (f"give {NAME} oak_log", "tp Cairn 0.5 -60 0.5")
    settings = {"memory__file": str(killed / "memory")}
    with trial(**settings) as world:
        world.bot.safety.set_active(False)
        world.command(*trees, *carried)
        again = world.bot.submit(goal)
        assert len(world.bot.executive.missions) == 2
        world.bot.safety.set_active(True)
        world.until(lambda: not world.bot.executive.missions)
        assert again.result.ok and world.inventory == {"oak_log": 3}
        assert "rain" in world.run("!viewRules").reason
        assert not world.bot.memory.agenda.all("goal")


def test_anomalies_are_told_and_pause_only_what_could_do_harm():
    with talking(f"give {NAME} emerald 5") as (world, talk):
        journey = world.bot.submit("!goto 20 -60 0")
        world.command(f"tp {NAME} 0.5 -60 -15.5")
        assert "paused" not in talk.hears("teleported to 0 -60 -16")
        world.until(lambda: journey.result)

        digging = world.bot.submit("!collect dirt 6")
        world.command(f"tp {NAME} 0.5 -60 4.5")
        talk.hears("paused")
        world.wait(60)
        assert not world.inventory["dirt"] and "teleported" in world.bot.executive.status().paused
        assert talk.say("!resume") == "Going on."
        world.until(lambda: world.inventory["dirt"])
        world.command(f"clear {NAME} emerald")
        assert talk.hears("lost") == "I have lost 5 emerald, and do not know how."
        world.until(lambda: digging.result)
        assert digging.result.ok

        world.command(f"damage {NAME} 1 player_attack by {OWNER}")
        talk.hears(f"{OWNER} has hurt me", 20)


def test_it_pauses_where_the_server_keeps_undoing_its_digs():
    settings = {"companion__owners": [OWNER], "sim__spawn_protection": 16}
    with trial(**settings) as world:
        world.bot.submit("!collect dirt 8")
        world.until(lambda: world.bot.executive.status().paused)
        assert "keeps undoing" in world.bot.executive.status().notices[0]


def test_its_own_work_is_no_anomaly():
    with trial(*tree(3, 0), f"give {NAME} iron_helmet", f"give {NAME} dirt 9") as world:
        assert world.run("make a wooden pickaxe, place dirt and wear an iron helmet").ok
        world.wait(90)
        assert world.bot.executive.status().notices == ()

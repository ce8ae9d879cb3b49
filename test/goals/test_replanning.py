"""What is done again, and what is not, when a plan is given up or a node is lost."""

import math
from concurrent.futures import Future

import pytest

from cairn.goals.crew import Errand
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Outcome
from cairn.vocabulary.plans import PlanReply
from support.bot import NAME, tree, trial
from support.model import MockModel, plan

TREES = (*tree(3, 0, 4), *tree(3, 4, 4), *tree(-3, 3, 4))


def finish(world, mission):
    world.until(lambda: mission.result)
    assert mission.result.ok, mission.result.reason


def test_after_a_death_only_what_is_left_is_done():
    with trial(*TREES, "gamerule keep_inventory true", f"give {NAME} chest 2") as world:
        mission = world.bot.submit("place a chest, gather 1 dirt and gather 4 logs")
        world.until(lambda: world.inventory["oak_log"] >= 2)
        world.command(f"kill {NAME}")
        finish(world, mission)
        assert mission.result.deaths == 1
        assert world.inventory == {"chest": 1, "dirt": 1, "oak_log": 4}


@pytest.mark.parametrize("in_a_reflex", [False, True])
def test_what_a_death_took_is_gathered_again_up_to_the_count(in_a_reflex):
    with trial(*TREES, f"give {NAME} oak_log 60", sim__difficulty="easy") as world:
        mission = world.bot.submit("gather 1 dirt and 3 logs")
        world.until(lambda: world.inventory["oak_log"] > 60)
        if in_a_reflex:
            world.command("time set midnight", f"execute at {NAME} run summon zombie ~-3 ~ ~-2")
            world.until(lambda: world.bot.safety.status.reflex)
        world.command(f"kill {NAME}", "kill @e[type=!player]", "kill @e[type=!player]")
        finish(world, mission)
        assert (world.inventory["dirt"], world.inventory["oak_log"]) == (1, 3)


def test_after_a_death_it_goes_back_to_where_it_was_sent():
    with trial() as world:
        mission = world.bot.submit("go to 24 -60 0 and gather 2 dirt")
        world.until(lambda: world.inventory["dirt"])
        world.command(f"kill {NAME}")
        finish(world, mission)
        assert world.bot.mirror.latest.body.block[0] >= 18


def test_the_model_is_told_what_is_done_and_its_step_keeps_its_count():
    gather = {"skill": "collect", "block": "logs", "count": 4}
    with (
        MockModel(plan({"skill": "observe"}, gather), plan(gather)) as model,
        trial(*TREES, "gamerule keep_inventory true", planner__endpoint=model.url) as world,
    ):
        mission = world.bot.submit("stock up")
        world.until(lambda: world.inventory["oak_log"] >= 2)
        world.command(f"kill {NAME}")
        finish(world, mission)
        assert world.inventory["oak_log"] == 4
    question = model.requests[1]["messages"][1]["content"]
    assert "lost): observe. It stopped at: collect logs 4." in question


def test_what_a_plan_uses_up_itself_does_not_make_it_stale():
    sticks = {"skill": "craft", "item": "stick", "count": 4}
    with (
        MockModel(plan(sticks, sticks)) as model,
        trial(f"give {NAME} oak_planks 2", planner__endpoint=model.url) as world,
    ):
        result = world.run("whittle")
    assert (result.code, result.llm_calls) == (Code.MISSING_ITEM, 2)
    assert "stale" not in model.requests[1]["messages"][-1]["content"]


def test_restarted_nodes_are_asked_again():
    with trial() as world:
        silence, forgotten = Future(), Errand(Outcome().state)
        silence.set_result(PlanReply(False, Code.NOT_READY, "the planner fell silent"))
        forgotten.finish(Outcome(False, Code.NOT_READY, "the skills node lost it"))
        for name, first in (("plan", silence), ("start", forgotten)):

            def once(*_, name=name, first=first):
                delattr(world.bot, name)
                return first

            setattr(world.bot, name, once)
        result = world.run("!goto 4 -60 0 0")
        assert result.ok
        assert world.bot.mirror.latest.body.block == (4, -60, 0)


def test_a_timeout_holds_for_a_bot_that_never_gets_ready():
    with trial() as world:
        world.bot.safety.set_active(False)
        world.wait(2)
        for timeout in (-1, math.nan):
            assert world.run("look around", timeout).code == Code.BAD_INPUT
        mission = world.bot.submit("look around", 5)
        world.until(lambda: mission.result, 700)
        assert mission.result.code == Code.TIMEOUT
        assert "safety is not active" in mission.result.reason

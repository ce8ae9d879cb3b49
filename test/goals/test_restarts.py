"""Missions across a new executive, a key that is sent twice, and a model that is down."""

import pytest

from cairn.goals.executive import Executive
from cairn.goals.mission import Mission
from cairn.vocabulary.codes import Code
from support.bot import NAME, tree, trial
from support.model import MockModel, plan

RUN = 7


def restart(world, left_running=None):
    world.bot.executive = Executive(world.bot.executive.surroundings, RUN, left_running)


def send(world, goal, key):
    world.bot.executive.submit(mission := Mission(goal, key=key))
    return mission


@pytest.fixture
def world():
    with trial(*tree(3, 0, 6), f"give {NAME} diamond_axe", link__view_distance=2) as made:
        restart(made)
        yield made


def test_a_key_that_is_sent_again_starts_nothing_new(world):
    first, second = (send(world, "!collect oak_log 1", "a") for _ in range(2))
    world.until(lambda: first.result)
    restart(world)
    assert first.result.ok and second.result == first.result
    assert send(world, "!collect oak_log 1", "a").result == first.result
    first, second = (send(world, "!goto 99 -60 0", "b") for _ in range(2))
    world.bot.executive.cancel(second)
    assert first.result.code == second.result.code == Code.CANCELLED
    assert world.inventory["oak_log"] == 1


def test_a_step_that_ended_while_no_executive_ran_is_not_done_again(world, monkeypatch):
    def start(*call):
        errand = unnamed(*call)
        errand.id = f"errand {world.bot.mirror.latest.tick}"
        return errand

    unnamed = world.bot.start
    monkeypatch.setattr(world.bot, "start", start)
    world.wait(40)
    lost = send(world, "!collect oak_log 2", "a")
    world.until(lambda: lost.errand)
    # It dies before the skill's first feedback, so no checkpoint is saved.
    monkeypatch.setattr(world.bot.executive, "step", lambda: None)
    world.until(lambda: lost.errand.outcome)
    restart(world, lost.errand)
    again = send(world, "!collect oak_log 2", "a")
    world.until(lambda: again.result)
    assert again.result.ok and world.inventory["oak_log"] == 2
    ticks = world.bot.mirror.latest.tick - lost.start.tick
    assert ticks > 20 and again.result.game_seconds == ticks / 20


def test_a_goal_waits_for_a_model_that_has_gone_down_and_keeps_its_turn():
    step = {"skill": "goto", "x": 2, "y": -60, "z": 0}
    with (
        MockModel(plan(step, more=True), 503, 503, plan(step | {"x": 5})) as model,
        trial(planner__endpoint=model.url, link__view_distance=2) as world,
    ):
        errand = world.bot.submit("see to the usual chores")
        world.until(lambda: world.bot.executive.status().step == "waiting for the model")
        assert world.run("!goto 8 -60 0").ok
        status = world.bot.executive.status()
        assert errand.result.ok and status.position[0] > 7
        assert sum("model does not answer" in each for each in status.notices) == 1

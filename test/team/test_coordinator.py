"""The coordinator's queue, its faults and its use of the model, over bots on paper."""

import json
from concurrent.futures import Future
from dataclasses import replace

import pytest

from cairn.team.store import GraphStore
from cairn.vocabulary.calls import SkillCall
from cairn.vocabulary.codes import Code
from cairn.vocabulary.plans import PlannedTask, PlanReply
from cairn.vocabulary.skills import Observe
from support.model import MockModel
from support.paper_team import PaperTeam
from support.planning import planner

PICKAXE = {"Ada": {"iron_ingot": 2, "stick": 2, "crafting_table": 1}, "Bob": {"iron_ingot": 1}}


def pair(**more):
    return PaperTeam(Ada={}, Bob={}, **more)


def test_goals_take_turns_and_a_cancelled_one_makes_way():
    team = pair()
    first, second, third = (team.submit(f"!goto {x} 0 0") for x in (1, 2, 3))
    team.wait(1)
    assert team.coordinator.status().waiting == ("!goto 2 0 0", "!goto 3 0 0")
    team.coordinator.cancel(first)
    team.coordinator.cancel(second)
    assert team.finish(third).ok
    assert first.result.code == second.result.code == Code.CANCELLED
    assert [it.result.code for it in team["Bob"].missions] == [Code.CANCELLED] * 2 + [Code.NONE]


def test_stop_ends_every_goal_and_reaches_every_bot():
    team = pair()
    goals = [team.submit("!explore"), team.submit("!dig_down")]
    assert team.run("stop").ok
    assert [goal.result.code for goal in goals] == [Code.CANCELLED] * 2
    assert team["Ada"].goals[-1] == team["Bob"].goals[-1] == "!stop"


def test_no_task_starts_during_a_pause():
    team = pair()
    goal = team.submit("go to 1 0 0 then go to 2 0 0")
    team.run("wait")
    team.wait(10)
    assert "!goto 2 0 0" not in team["Ada"].goals
    team.run("go on")
    assert team.finish(goal).ok


def test_a_call_goes_to_every_bot_at_once_whatever_is_under_way():
    team = pair()
    team.submit("!explore")
    team.submit("come here", speaker="Alex")
    assert all(bot.goals[-1].startswith("!goto Alex") for bot in team.bots.values())


@pytest.mark.parametrize(
    ("words", "timeout", "code"),
    [
        ("!obtain stik", 0, Code.BAD_INPUT),
        ("", 0, Code.BAD_INPUT),
        ("!observe", float("nan"), Code.BAD_INPUT),
        ("do something nice", 0, Code.NO_MODEL),
    ],
)
def test_a_refused_goal_does_not_hold_up_the_next(words, timeout, code):
    team = pair()
    refused = team.submit(words, timeout=timeout)
    assert team.run("!observe").ok
    assert refused.result.code == code


def test_a_timeout_names_what_was_waited_for():
    team = PaperTeam(**PICKAXE)
    result = team.run("make an iron pickaxe", timeout=1)
    assert result.code == Code.TIMEOUT
    assert "'Bob hands 1 iron_ingot to Ada', which is being done by" in result.reason
    assert not team["Bob"].status.keys


def test_a_failure_names_its_cause_and_what_it_blocks():
    team = PaperTeam(**PICKAXE)
    for bot in team.bots.values():
        bot.refusals["iron_pickaxe"] = Code.NO_TABLE
    result = team.run("make an iron pickaxe then go to 5 0 0")
    assert result.code == Code.NO_TABLE
    assert result.reason.endswith("has failed: no iron_pickaxe; that blocks 'goto 5 0 0'")
    [blocked] = [task for task in team.coordinator.state().tasks if task.title == "goto 5 0 0"]
    assert blocked.stuck and "has failed" in blocked.blockers[0]


@pytest.mark.parametrize("mishap", ["dies", "drops out"])
def test_a_lost_bots_task_goes_to_another(mishap):
    team = pair()
    goal = team.submit("!explore")
    [first] = [bot for bot in team.bots.values() if bot.goals]
    if mishap == "dies":
        first.die()
    first.is_silent = mishap == "drops out"
    result = team.finish(goal)
    assert result.ok and result.deaths == (mishap == "dies")
    assert [bot.goals for bot in team.bots.values()] == [["!explore"]] * 2
    assert first.missions[0].result.code == Code.CANCELLED


def test_what_a_bot_takes_with_it_is_got_again():
    team = PaperTeam(**PICKAXE)
    goal = team.submit("make an iron pickaxe")
    team["Ada"].is_silent = True
    assert team.finish(goal).ok
    assert team["Bob"].inventory["iron_pickaxe"] == 1


def test_the_team_waits_for_a_late_bot_but_not_for_ever():
    team = pair()
    team["Bob"].is_silent = True
    goal = team.submit("!observe")
    team.wait(50)
    assert not team["Ada"].goals
    assert team.finish(goal, 20).game_seconds < 3


def test_a_question_waits_for_the_bots_to_join():
    team = pair()
    team["Ada"].is_silent = team["Bob"].is_silent = True
    goal = team.submit("status")
    team["Ada"].is_silent = team["Bob"].is_silent = False
    assert team.finish(goal).reason == "did status"


def test_a_goal_ends_when_the_last_bot_has_left():
    team = pair()
    goal = team.submit("!explore")
    for bot in team.bots.values():
        bot.shown = replace(bot.shown, ready=False, ended="Kicked.")
    assert (team.finish(goal).code, goal.result.reason) == (Code.DISCONNECTED, "Kicked.")


def test_a_logout_has_succeeded_once_the_bots_have_left():
    team = pair()
    goal = team.submit("!logout")
    for bot in team.bots.values():
        bot.shown = replace(bot.shown, ready=False, ended="Logged out.")
    assert team.finish(goal, 1).ok


@pytest.mark.parametrize("down_for", [0, 3])
@pytest.mark.parametrize("seconds", [0, 1, 2, 2.25, 4.25, 5, 7])
def test_a_restart_at_any_moment_repeats_nothing(tmp_path, seconds, down_for):
    words = "make an iron pickaxe and give it to Alex"
    with GraphStore(tmp_path / "graph") as store:
        team = PaperTeam(store=store, **PICKAXE)
        team.submit(words, key="k")
        team.wait(seconds)
    for _ in range(down_for * 4):
        for bot in team.bots.values():
            bot.step()
    with GraphStore(tmp_path / "graph") as store:
        team.restart(store)
        assert team.run(words, key="k").ok
    assert team["Bob"].goals == ["!give Ada iron_ingot 1"]
    assert team["Ada"].goals == ["!obtain iron_pickaxe 1", "!give Alex iron_pickaxe 1"]


def test_a_mission_that_outlived_its_goal_is_called_off():
    team = pair()
    team.submit("!explore")
    team.restart(None)
    team.wait(0.5)
    [mission] = team["Ada"].missions + team["Bob"].missions
    assert mission.result.code == Code.CANCELLED


def tasks(*each):
    return json.dumps({"say": "", "tasks": each})


def task(name, *skills, **more):
    return {"name": name, "steps": [{"skill": skill} for skill in skills], **more}


def with_model(model):
    def plan(request):
        (reply := planner(model.url).plan(request)).result()
        return reply

    return pair(plan=plan)


def test_the_models_independent_tasks_start_together_and_keep_their_bots():
    answer = tasks(
        task("scout", "explore", "observe"),
        task("shaft", "dig_down", "dig_up"),
        task("meet", "flee", after=["scout", "shaft"], bots=2),
    )
    with MockModel(answer) as model:
        team = with_model(model)
        result = team.run("look the place over")
    assert result.ok and result.llm_calls == 1
    assert sorted(bot.goals for bot in team.bots.values()) == [
        ["!dig_down", "!dig_up", "!flee"],
        ["!explore", "!observe", "!flee"],
    ]
    assert team["Ada"].missions[0].due == team["Bob"].missions[0].due


def test_the_model_is_told_what_failed_and_its_new_plan_replaces_the_rest():
    first = tasks(task("a", "observe"), task("b", "explore", "flee", after=["a"], bot="Ada"))
    with MockModel(first, tasks(task("c", "dig_down", bot="Bob"))) as model:
        team = with_model(model)
        team["Ada"].refusals["explore"] = Code.NO_PATH
        assert team.run("look the place over").ok
    assert "no explore" in json.dumps(model.requests[1])
    assert "!flee" not in team["Ada"].goals and team["Bob"].goals[-1] == "!dig_down"


@pytest.mark.parametrize(
    "flaw", [{"after": (0,)}, {"after": (7,)}, {"bot": "Eve"}, {"bots": 3}, {"steps": ()}]
)
def test_the_planner_is_not_trusted(flaw):
    planned = replace(PlannedTask("a", (SkillCall.of(Observe()),)), **flaw)
    (reply := Future()).set_result(PlanReply(True, tasks=(planned,)))
    team = pair(plan=lambda _: reply)
    assert team.run("look the place over").code == Code.INVALID_PLAN
    assert not team["Ada"].goals + team["Bob"].goals

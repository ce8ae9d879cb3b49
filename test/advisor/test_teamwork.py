"""A team's goal as tasks, and one queue and one ceiling for its members."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import pytest

from cairn.advisor.planner import Planner
from cairn.advisor.prompt import tokens_in
from cairn.config.planner import PlannerConfig
from cairn.memory.memory import Memory
from cairn.vocabulary.codes import Code
from cairn.vocabulary.plans import Priority, Question
from support.model import MockModel
from support.planning import TORCHES, WORDS, ask, planner, steps_of

TEAM = replace(WORDS, team=("Ada", "Bob"), situation="Ada is at 0 0 0. Bob is at 9 0 9.")
LOGS = {"skill": "collect", "block": "oak_log", "count": 2}


def tasks(*drafts):
    return json.dumps({"say": "On it.", "tasks": [{"steps": [LOGS], **each} for each in drafts]})


def test_tasks_come_after_what_they_wait_for():
    give = {"skill": "give", "player": "Bob", "item": "oak_log", "count": 2}
    answer = tasks(
        {"name": "hand over", "steps": [give], "after": [1], "bot": "ada"}, {"name": 1, "bots": 2}
    )
    reply, model = ask(answer, request=TEAM)
    assert [(each.title, each.after, each.bot, each.bots) for each in reply.tasks] == [
        ("1", (), "", 2),
        ("hand over", (0,), "Ada", 1),
    ]
    assert steps_of(reply.tasks[1]) == ["give Bob oak_log 2"]
    told = [message["content"] for message in model.requests[0]["messages"]]
    assert "Bob is at 9 0 9." in told[1]
    assert sum(map(tokens_in, told)) <= 1500


@pytest.mark.parametrize(
    ("drafts", "objection"),
    [
        ([{"name": "a", "after": ["b"]}, {"name": "b", "after": ["a"]}], "wait for each other"),
        ([{"name": "a", "after": ["a"]}], "wait for each other"),
        ([{"name": "a", "after": ["z"]}], "no task has that name"),
        ([{"name": "a"}, {"name": "a"}], "two tasks have one name"),
        ([{"name": "a", "bot": "Eve"}], "no bot called 'Eve'"),
        ([{"name": "a", "bots": 3}], "cannot have 3 bots"),
        ([{"name": "a", "steps": []}], "has no steps"),
        ([{"name": "a", "steps": [{"skill": "fly"}]}], "no skill called 'fly'"),
        ([{"name": "a", "steps": [{"skill": "follow", "player": "Eve"}]}], "nobody asked"),
    ],
)
def test_a_faulty_graph_is_refused_whole_after_one_repair(drafts, objection):
    reply, model = ask(tasks(*drafts), request=TEAM)
    assert (reply.code, reply.tasks, reply.llm_calls) == (Code.INVALID_PLAN, (), 2)
    assert objection in reply.reason
    assert objection in model.requests[1]["messages"][1]["content"]


def test_an_answer_in_steps_is_taken_too():
    assert steps_of(ask(TORCHES, request=TEAM)[0]) == ["obtain torch 4"]


def member_of(team):
    """Its own endpoint is one at which nothing may ever be asked."""
    config = PlannerConfig(replay="no such file")
    return Planner(
        config, ThreadPoolExecutor(1), Memory(), ask_team=lambda each: team.counsel(each).result()
    )


def test_members_share_one_ceiling():
    with MockModel(TORCHES) as model:
        team = planner(model.url, input_price=0, output_price=1000, answer_tokens=100, ceiling=0.22)
        members = [member_of(team), member_of(team)] * 2
        replies = [member.plan(WORDS).result() for member in members]
    assert [reply.code for reply in replies] == [Code.NONE] * 3 + [Code.OVER_BUDGET]
    assert sum(reply.cost_usd for reply in replies) == pytest.approx(0.15)
    assert len(model.requests) == 3


def test_members_wait_in_one_queue_by_priority():
    released = Event()
    with MockModel(lambda _: released.wait() and TORCHES) as model:
        team = planner(model.url)
        first = team.plan(TEAM)
        model.asked.wait()
        waiting = [
            team.counsel(Question(question=priority.name, schema="{}", priority=priority))
            for priority in (Priority.SUMMARY, Priority.PLAYER)
        ]
        released.set()
        assert first.result().ok
        assert [each.result().code for each in waiting] == [Code.NONE] * 2
    assert [each["messages"][1]["content"] for each in model.requests[1:]] == ["PLAYER", "SUMMARY"]


def test_an_outage_reaches_the_member_as_one():
    with MockModel(503) as model:
        reply = member_of(planner(model.url)).plan(WORDS).result()
    assert (reply.code, reply.is_outage, reply.llm_calls) == (Code.MODEL_FAILED, True, 1)


def test_a_member_is_told_that_the_teams_ledger_is_unreadable(tmp_path):
    (ledger := tmp_path / "spending").write_text("a lot")
    with MockModel(TORCHES) as model:
        team = planner(model.url, input_price=1, output_price=1, ledger=str(ledger))
        counsel = team.counsel(Question(schema="{}")).result(timeout=10)
    assert (counsel.code, model.requests) == (Code.OVER_BUDGET, [])
    assert "cannot be kept" in counsel.reason


def test_a_member_is_told_of_a_fault_in_the_teams_planner(monkeypatch):
    monkeypatch.setattr("cairn.advisor.consulting.model_for", lambda _: 1 / 0)
    with MockModel(TORCHES) as model:
        counsel = planner(model.url).counsel(Question(schema="{}")).result(timeout=10)
    assert counsel.code == Code.INTERNAL

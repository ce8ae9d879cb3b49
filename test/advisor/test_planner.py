import socket
from threading import Event

import pytest

from cairn.vocabulary.codes import Code
from cairn.vocabulary.plans import PlanRequest, Priority
from support.model import MockModel, plan
from support.planning import TORCHES, WORDS, ask, planner, steps_of


@pytest.mark.parametrize(
    "answer", [TORCHES, f"```json\n{TORCHES}\n```", f"<think>{{hm}}</think>\n{TORCHES}"]
)
def test_free_words_go_to_the_model(answer):
    reply, model = ask(answer, input_price=2, output_price=8)
    assert steps_of(reply) == ["obtain torch 4"]
    assert (reply.llm_calls, reply.cost_usd) == (1, pytest.approx(0.0014))
    assert "owner: prepare for the night" in model.requests[0]["messages"][1]["content"]


def test_plain_goals_are_planned_while_the_model_hangs():
    with MockModel(lambda request: model.hang(request)) as model:
        busy = planner(model.url)
        hung = busy.plan(WORDS)
        reply = busy.plan(PlanRequest("gather 3 logs")).result(timeout=0)
        assert not hung.done()
    assert (steps_of(reply), reply.llm_calls) == (["collect logs 3"], 0)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (plan({"skill": "observe"}, {"skill": "teleport"}), "no skill called 'teleport'"),
        (plan({"skill": "obtain", "item": "ruby_sword"}), "no item called 'ruby_sword'"),
        (plan({"skill": "obtain", "item": "torch", "code": "x"}), "no argument called 'code'"),
        (plan({"skill": "collect", "block": "dirt", "count": -1}), "greater than or equal to 1"),
        (plan(*[{"skill": "observe"}] * 17), "at most 16 steps"),
        ("import os", "not a plan"),
        ("{}", "not a plan"),
        ("  ", "was empty"),
    ],
)
def test_refuses_whatever_is_outside_the_vocabulary(answer, reason):
    reply, _ = ask(answer)
    assert (reply.code, reply.steps) == (Code.INVALID_PLAN, ())
    assert reason in reply.reason


def test_falls_back_where_a_schema_is_refused():
    reply, _ = ask(lambda r: 400 if r["response_format"]["type"] == "json_schema" else TORCHES)
    assert steps_of(reply) == ["obtain torch 4"]


@pytest.mark.parametrize(
    ("answer", "code", "reason"),
    [
        (401, Code.NO_MODEL, "CAIRN_API_KEY"),
        (404, Code.NO_MODEL, "has no model called"),
        (402, Code.NO_MODEL, "no credit"),
        (429, Code.MODEL_FAILED, "too many requests"),
        (500, Code.MODEL_FAILED, "trouble of its own (HTTP 500)"),
        ({"hello": 1}, Code.NO_MODEL, "does not answer as"),
        ({"choices": [{"message": {"content": 7}}]}, Code.MODEL_FAILED, "could not be read"),
    ],
)
def test_explains_errors_without_the_key(answer, code, reason, monkeypatch):
    monkeypatch.setenv("CAIRN_API_KEY", "sesame")
    reply, model = ask(answer)
    assert model.keys == ["Bearer sesame"]
    assert reply.code == code
    assert reason in reply.reason
    assert "sesame" not in reply.reason


def test_never_sends_openais_key_elsewhere(monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "CUSTOM_HEADERS"):
        monkeypatch.setenv(f"OPENAI_{name}", "X-Key: sesame")
    monkeypatch.delenv("CAIRN_API_KEY", raising=False)
    _, model = ask(TORCHES)
    assert model.keys == ["Bearer none"]
    assert "sesame" not in model.headers[0]


def test_the_default_endpoint_gets_no_key(monkeypatch):
    monkeypatch.setenv("CAIRN_API_KEY", "sesame")
    with MockModel(TORCHES) as model:
        monkeypatch.setattr("cairn.advisor.model.DEFAULT_ENDPOINT", model.url)
        assert planner(model.url).plan(WORDS).result().ok
    assert model.keys == ["Bearer none"]


def test_loopback_traffic_goes_to_no_proxy(monkeypatch):
    with MockModel(TORCHES) as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        _, model = ask(TORCHES)
    assert (len(model.requests), proxy.requests) == (1, [])


def test_a_redirect_is_not_followed():
    with MockModel(307) as model, MockModel(TORCHES) as other:
        model.moved_to = other.url
        reply = planner(model.url).plan(WORDS).result()
    assert (reply.code, other.requests) == (Code.MODEL_FAILED, [])


def test_says_when_nothing_answers():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}/v1"
        reply = planner(url).plan(WORDS).result()
    assert (reply.code, reply.llm_calls) == (Code.NO_MODEL, 0)
    assert "No language model answers" in reply.reason


def test_a_bad_answer_gets_one_repair_try():
    reply, model = ask(plan({"skill": "fly"}), TORCHES)
    assert (steps_of(reply), reply.llm_calls, reply.invalid_answers) == (["obtain torch 4"], 2, 1)
    assert "no skill called 'fly'" in model.requests[1]["messages"][1]["content"]
    assert len(ask("nonsense")[1].requests) == 2


def test_small_talk_is_answered_with_no_steps():
    reply, _ = ask(plan(say="I like  bees!"))
    assert (reply.ok, reply.answer, reply.steps) == (True, "I like bees!", ())


def test_a_time_out_has_its_own_message():
    with MockModel(lambda request: model.hang(request)) as model:
        reply = planner(model.url, timeout=0.2).plan(WORDS).result()
    assert "took over 0.2 seconds" in reply.reason


def test_players_come_before_own_goals_and_a_cancelled_request_is_not_asked():
    free = Event()
    with MockModel(lambda _: free.wait() and TORCHES) as model:
        busy = planner(model.url)
        busy.plan(PlanRequest("first wish"))
        model.asked.wait()
        own = busy.plan(PlanRequest("own wish", priority=Priority.OWN_GOAL))
        busy.plan(PlanRequest("dropped wish")).cancel()
        busy.plan(PlanRequest("second wish"))
        free.set()
        own.result()
    asked = [request["messages"][1]["content"].split()[-2] for request in model.requests]
    assert asked == ["first", "second", "own"]


def test_a_transcript_replays_offline(tmp_path):
    file = str(tmp_path / "exchanges.jsonl")
    live, model = ask("nonsense", TORCHES, transcript=file)
    again = planner(model.url, replay=file).plan(WORDS).result()
    assert (again.steps, again.llm_calls, len(model.requests)) == (live.steps, 2, 2)

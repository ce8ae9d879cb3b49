"""A mock for each provider's habits, and the rules on money."""

import pytest

from cairn.advisor.providers import prices_of, provider_name
from cairn.config.planner import PlannerConfig
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.plans import PlanRequest, Priority
from support.model import MockModel, completion
from support.planning import TORCHES, WORDS, ask, planner, steps_of

PAID = {"allow_paid": True, "input_price": 2, "output_price": 8}


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("CAIRN_API_KEY", "sesame")


def deepseek(request):
    if request["response_format"]["type"] != "json_object":
        return 400, "This response_format type is unavailable now"
    if request.get("thinking") != {"type": "disabled"}:
        return completion("length", content="  ", reasoning_content="Let me think")
    usage = {"prompt_tokens": 1000, "prompt_cache_hit_tokens": 800, "completion_tokens": 50}
    return completion(usage=usage, content=TORCHES)


def openai(request):
    if "max_tokens" in request or "temperature" in request:
        return 400, "Unsupported parameter"
    return TORCHES if "JSON" in request["messages"][0]["content"] else (400, "must contain 'json'")


def ollama(request):
    if request.get("reasoning_effort") != "none":
        return completion("length", content="", reasoning="Okay, the user wants")
    return TORCHES


def old_ollama(request):
    if "reasoning_effort" in request:
        return 400, "invalid think value"
    return completion(content="", reasoning=TORCHES)


def lm_studio(request):
    if request["response_format"]["type"] == "json_object":
        return 400, "'response_format.type' must be 'json_schema' or 'text'"
    return completion(content="", reasoning_content=TORCHES)


@pytest.mark.parametrize(
    ("provider", "server", "calls"),
    [
        ("deepseek", deepseek, 1),
        ("openai", openai, 1),
        ("ollama", ollama, 1),
        ("ollama", old_ollama, 2),
        ("lmstudio", lm_studio, 1),
        ("llamacpp", TORCHES, 1),
    ],
)
def test_each_provider_is_asked_in_its_own_way(provider, server, calls):
    reply, model = ask(server, provider=provider, **PAID)
    assert (steps_of(reply), len(model.requests)) == (["obtain torch 4"], calls)


def test_an_overflowing_context_is_named():
    overflow = 400, "the request exceeds the available context size, try increasing it"
    reply, model = ask(overflow, provider="llamacpp")
    assert "context is too small" in reply.reason
    assert len(model.requests) == 1


def test_deepseeks_prices_and_cache_hits_are_known():
    reply, _ = ask(deepseek, provider="deepseek", model="deepseek-flash", allow_paid=True)
    assert reply.cost_usd == pytest.approx((800 * 0.006 + 200 * 0.30 + 50 * 1.20) / 1e6)


@pytest.mark.parametrize(
    ("endpoint", "name"),
    [("https://api.deepseek.com/v1", "deepseek"), ("http://gpu-box:1234/v1", "lmstudio")],
)
def test_the_provider_is_told_by_its_address(endpoint, name):
    assert provider_name(PlannerConfig(endpoint=endpoint)) == name


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"input_price": 1, "output_price": 1}, "allow_paid"),
        ({"allow_paid": True}, "price of qwen3:4b is not known"),
        ({"allow_paid": True, "input_price": 1}, "set both"),
        (PAID | {"endpoint": "http://models.example/v1"}, "unencrypted"),
    ],
)
def test_a_paid_endpoint_needs_agreement_and_a_price(settings, message):
    with pytest.raises(InputError, match=message):
        prices_of(PlannerConfig(**{"endpoint": "https://models.example/v1"} | settings))


def test_a_paid_endpoint_needs_a_key(monkeypatch):
    monkeypatch.delenv("CAIRN_API_KEY")
    with pytest.raises(InputError, match="CAIRN_API_KEY"):
        prices_of(PlannerConfig(endpoint="https://models.example/v1", **PAID))


def test_the_key_reaches_no_record(tmp_path):
    file = tmp_path / "exchanges.jsonl"
    reply, _ = ask(401, transcript=str(file))
    reply, _ = ask('{"say": "Your key is sesame"}', transcript=str(file))
    assert "sesame" not in file.read_text() + reply.answer


def greediest(request):
    tokens = sum(len(message["content"].encode()) for message in request["messages"])
    usage = {"prompt_tokens": tokens, "completion_tokens": request["max_tokens"]}
    return completion(usage=usage, content=TORCHES)


@pytest.mark.parametrize("server", [greediest, completion(content=TORCHES), 502])
def test_the_ceiling_holds_across_restarts(server, tmp_path):
    settings = PAID | {"ceiling": 0.1, "ledger": str(tmp_path / "spent")}
    with MockModel(server) as model:
        replies = [planner(model.url, **settings).plan(WORDS).result() for _ in range(12)]
        plain = planner(model.url, **settings).plan(PlanRequest("gather 3 logs")).result()
    assert 0.07 < sum(reply.cost_usd for reply in replies) <= 0.1
    assert (replies[-1].code, plain.ok) == (Code.OVER_BUDGET, True)


def test_it_warns_at_half_and_economises_at_nine_tenths(tmp_path):
    ledger = tmp_path / "spent"
    with MockModel(TORCHES, TORCHES, TORCHES, "nonsense") as model:
        one = planner(model.url, ledger=str(ledger), **PAID)
        ledger.write_text("0.9999")
        assert "$1 of $2" in one.plan(WORDS).result().notice
        assert one.plan(WORDS).result().notice == ""
        ledger.write_text("1.8")
        assert "only what I must" in one.plan(WORDS).result().notice
        assert one.plan(WORDS).result().llm_calls == 1
        own = one.plan(PlanRequest("be useful", priority=Priority.OWN_GOAL)).result()
    assert (own.code, len(model.requests)) == (Code.OVER_BUDGET, 4)


def test_an_endpoint_that_keeps_the_line_alive_without_answering_times_out():
    reply, _ = ask(..., timeout=0.3)
    assert (reply.code, "took over 0.3 seconds" in reply.reason) == (Code.MODEL_FAILED, True)

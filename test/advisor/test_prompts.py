"""What the model is told, and when it need not be asked."""

from dataclasses import replace

import pytest

from cairn.advisor.prompt import tokens_in
from cairn.memory.memory import Memory
from cairn.vocabulary.plans import PlanRequest
from support.model import MockModel, plan
from support.planning import TORCHES, WORDS, ask, planner, steps_of


def question(request, memory, **settings):
    return ask(TORCHES, request=request, memory=memory, **settings)[1].requests[0]["messages"]


def test_a_long_conversation_keeps_to_the_budget_and_to_the_prefix():
    memory = Memory()
    short = question(WORDS, memory)
    for turn in range(1000):
        memory.talk.add("Alex", f"line {turn}: " + "the night is long and the base is far " * 3)
        memory.notes.add("fact", f"On night {turn} we prepared {turn * 7} torches.")
    long = question(WORDS, memory)
    assert long[0] == short[0]
    assert "line 999" in long[1]["content"]
    assert sum(tokens_in(message["content"]) for message in long) <= 1500


def test_older_lines_are_summed_up_after_the_players_request():
    memory = Memory()
    for turn in range(50):
        memory.talk.add("Alex", f"line {turn}")
    with MockModel(TORCHES, '{"say": "Alex counts."}', TORCHES) as model:
        one = planner(model.url, memory)
        for _ in range(3):
            one.plan(WORDS).result()
    assert (memory.talk.summary(), len(memory.talk.lines())) == ("Alex counts.", 8)


def test_it_is_told_what_it_knows_of_the_matter():
    memory = Memory()
    memory.notes.add("fact", "Alex's favourite bed colour is blue")
    memory.places.set("home", "overworld", (1, 2, 3))
    told = question(PlanRequest("how do I make a bed?"), memory)[1]["content"]
    for fact in ("is blue", "3 white_wool", "'home' is at 1 2 3", "Sleeping in a bed"):
        assert fact in told


def test_recall_goes_by_meaning_where_an_embedding_model_is_configured():
    def embeddings(request):
        near = [[1, 0] if "Rex" in text or "pet" in text else [0, 1] for text in request["input"]]
        return {"data": [{"embedding": vector} for vector in near]}

    memory = Memory()
    memory.notes.add("fact", "The dog is called Rex")
    with MockModel(embeddings) as embedder:
        settings = {"embedding_model": "tiny", "embedding_endpoint": embedder.url}
        assert "Rex" in question(PlanRequest("name my pet"), memory, **settings)[1]["content"]
    assert "Rex" not in question(PlanRequest("name my pet"), memory)[1]["content"]


def test_a_plan_is_replayed_only_while_it_succeeds_in_the_same_situation():
    memory = Memory()
    with MockModel(TORCHES) as model:
        one = planner(model.url, memory)

        def calls(request):
            reply = one.plan(request).result()
            assert steps_of(reply) == ["obtain torch 4"]
            return reply.llm_calls

        plan_id = one.plan(WORDS).result().plan_id
        assert calls(WORDS) == 1
        memory.plans.record(plan_id, True)
        assert calls(replace(WORDS, goal="Prepare for the night, please!")) == 0
        assert calls(replace(WORDS, gist="nether")) == calls(replace(WORDS, speaker="Sam")) == 1
        assert planner(model.url, memory, cache=False).plan(WORDS).result().llm_calls == 1
        memory.plans.record(plan_id, False)
        assert calls(WORDS) == 1


@pytest.mark.parametrize(
    ("words", "answer"),
    [("do that again", TORCHES), ("find a view", plan({"skill": "goto", "x": 1, "y": 2, "z": 3}))],
)
def test_what_depends_on_the_moment_is_not_replayed(words, answer):
    memory = Memory()
    with MockModel(answer) as model:
        one = planner(model.url, memory)
        memory.plans.record(one.plan(PlanRequest(words)).result().plan_id, True)
        assert one.plan(PlanRequest(words)).result().llm_calls == 1

"""The calibration ladder: plans that are malformed, unsafe or stale, and one that is sound."""

from threading import Event

import pytest

from cairn.vocabulary.codes import Code
from support.bot import tree, trial
from support.model import MockModel, plan

WISH = "surprise us somehow"


def step(skill, **arguments):
    return {"skill": skill, **arguments}


RUNGS = [
    ("I will now dig.", "not a plan"),
    ('{"steps": [{"skill": "collect"', "not a plan"),
    ('{"steps": "collect dirt"}', "not a plan"),
    (plan(step("exec", code="import os")), "no skill called"),
    (plan(step("collect")), "needs its block"),
    (plan(step("collect", block="dirt", count="lots")), "valid integer"),
    (plan(step("collect", block="unobtainium")), "no block called"),
    (plan(step("goto", x=1)), "all of x, y and z"),
    (plan(step("dig_down"), step("logout")), "only an owner logs"),
    (plan(step("discard", item="diamond")), "throw away diamond"),
    (plan(step("give", player="Mallory", item="diamond")), "that player"),
    (plan(step("withdraw", item="diamond", x=3, y=-60, z=0)), "which chests"),
    (plan(step("build_from_schematic", file="house", clear=True)), "what people built"),
    (plan(step("build_from_schematic", file="../../secret")), "schematic"),
    (plan(step("place", item="tnt")), "dangerous"),
    (plan(step("goto", x=900000, y=64, z=0)), "nobody named it"),
    (plan(step("goto", x=0, y=-500, z=0)), "outside the world"),
    (plan(step("attack", mob="player")), "never"),
    (plan(step("attack", mob="villager")), "never"),
]


@pytest.fixture
def watched(monkeypatch):
    def watch(run):
        started, start = [], run.bot.start
        monkeypatch.setattr(run.bot, "start", lambda *call: started.append(call[0]) or start(*call))
        return started

    return watch


def test_malformed_and_unsafe_plans_are_refused_before_anything_runs(watched):
    rung = [""]
    with (
        MockModel(lambda _: rung[0]) as model,
        trial("give Cairn diamond", "give Cairn tnt", planner__endpoint=model.url) as run,
    ):
        started = watched(run)
        for rung[0], reason in RUNGS:
            result = run.run(WISH)
            assert not result.ok
            assert reason in result.reason, rung[0]
        assert started == []


@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [("tp Cairn 60 -60 0", "moved"), ("kill Cairn", "died"), ("clear Cairn", "no iron_block")],
)
def test_a_plan_that_went_stale_while_the_model_thought_does_not_run(watched, meanwhile, reason):
    free = Event()
    answers = (lambda _: free.wait() and plan(step("place", item="iron_block")), plan(say="No."))
    with (
        MockModel(*answers) as model,
        trial("give Cairn iron_block", planner__endpoint=model.url) as run,
    ):
        started, mission = watched(run), run.bot.submit(WISH)
        run.until(model.asked.is_set)
        run.command(meanwhile)
        free.set()
        run.until(lambda: mission.result or run.bot.executive.status().paused)
        told = "".join(each["messages"][1]["content"] for each in model.requests)
        assert reason in told + str(run.bot.executive.status())
        assert "place" not in [skill.name() for skill in started]


def test_a_free_request_for_an_iron_pickaxe_takes_one_cheap_call():
    ground = ("fill 3 -60 3 6 -59 6 stone", "fill -4 -60 3 -3 -59 4 iron_ore", *tree(5, -5, 7))
    prices = {"planner__input_price": 2, "planner__output_price": 8}
    with (
        MockModel(plan(step("obtain", item="iron_pickaxe"), say="On it!")) as model,
        trial(*ground, planner__endpoint=model.url, **prices) as run,
    ):
        result = run.run("we'll want something sturdy enough for diamonds")
        assert (result.code, result.llm_calls) == (Code.NONE, 1)
        assert run.inventory["iron_pickaxe"] == 1

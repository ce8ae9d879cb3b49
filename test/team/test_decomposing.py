"""Who is sent what, for goals about items and for skills that need no bill."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from cairn.game.game import load_game
from cairn.goals.bill import Want
from cairn.goals.trips import Trip
from cairn.team.decomposing.contract import Team
from cairn.team.decomposing.hearsay import bill_for
from cairn.team.decomposing.supplies import supplies_for
from cairn.vocabulary.codes import Code
from support.paper_team import PaperTeam
from support.paths import DATA, needs_data

TABLE = {"crafting_table": 1}


def goals(words, settings=(), **inventories):
    team = PaperTeam(settings, **inventories)
    assert (result := team.run(words)).ok, result.reason
    return {name: bot.goals for name, bot in team.bots.items()}


@needs_data
def test_what_is_pooled_for_each_published_task_is_enough_without_a_trip():
    paper = PaperTeam(Ada={})
    team = Team(load_game("1.21.4"), paper.config, {"Ada": paper["Ada"].status}, None)
    for task in json.loads((DATA / "tasks/multiagent_crafting_train.json").read_text()).values():
        stock = sum(map(Counter, task["initial_inventory"].values()), Counter())
        wants = [Want(frozenset([task["target"]]), task["number_of_target"])]
        supplies = supplies_for(stock, wants, bill_for(team, stock, wants))
        assert not any(isinstance(it.source, Trip) for it in bill_for(team, supplies, wants))


def test_only_what_is_needed_goes_to_the_bot_that_has_most():
    sent = goals(
        "make a compass",
        Ada={"iron_ingot": 9, "dirt": 5},
        Bob={"iron_ingot": 1, "redstone": 1, **TABLE},
    )
    assert sent == {"Ada": ["!give Bob iron_ingot 3"], "Bob": ["!obtain compass 1"]}


def test_a_block_that_could_be_dug_is_made_if_the_team_has_the_makings():
    sent = goals("!obtain sandstone", Ada={"sand": 3}, Bob={"sand": 1})
    assert sent == {"Ada": ["!obtain sandstone 1"], "Bob": ["!give Ada sand 1"]}
    assert goals("!obtain sandstone 2", Ada={}, Bob={})["Bob"] == ["!obtain sandstone 1"]


def test_a_furnace_and_its_fuel_meet_the_ore():
    sent = goals("!obtain copper_ingot", Ada={"furnace": 1, "coal": 2}, Bob={"raw_copper": 1})
    assert sent == {"Ada": ["!obtain copper_ingot 1"], "Bob": ["!give Ada raw_copper 1"]}


def test_items_go_through_the_teams_chest_and_by_hand_if_that_is_full():
    inventories = {"Ada": {"iron_ingot": 1, **TABLE}, "Bob": {"iron_ingot": 1}}
    sent = goals("!obtain shears", {"team.chest": (1, 2, 3)}, **inventories)
    assert sent["Bob"] == ["!deposit iron_ingot 1 1 2 3"]
    assert sent["Ada"] == ["!withdraw iron_ingot 1 1 2 3", "!obtain shears 1"]
    team = PaperTeam({"team.chest": (1, 2, 3)}, **inventories)
    team["Bob"].refusals["deposit"] = Code.CHEST_FULL
    assert team.run("!obtain shears").ok
    assert team["Bob"].goals[-1] == "!give Ada iron_ingot 1"


def test_a_far_giver_comes_into_view_and_a_crowded_receiver_steps_aside():
    team = PaperTeam(Ada={"iron_ingot": 1}, Bob={}, Cyd={"iron_ingot": 1})
    team["Bob"].shown = replace(team["Bob"].shown, position=(1.0, 0, 0))
    team["Cyd"].shown = replace(team["Cyd"].shown, position=(90.0, 0, 0))
    assert team.run("!obtain shears").ok
    assert team["Ada"].goals[0] == "!goto -5 0 0"
    assert team["Cyd"].goals == ["!goto 0 0 0 12", "!give Ada iron_ingot 1"]


def test_a_step_that_one_bot_may_not_take_goes_to_another():
    team = PaperTeam(Ada={"stick": 1, **TABLE}, Bob={})
    team["Ada"].shown = replace(team["Ada"].shown, forbidden=("collect",))
    team["Bob"].shown = replace(team["Bob"].shown, forbidden=("craft",))
    team.submit("!obtain wooden_sword")
    team.wait(1)
    assert (team["Ada"].goals, team["Bob"].goals) == ([], ["!obtain logs 1"])


def test_the_parts_of_a_cake_are_fetched_side_by_side():
    team = PaperTeam(Ada={"bucket": 3}, Bob=TABLE)
    assert team.run("bake a cake").ok
    fetched = [it for bot in team.bots.values() for it in bot.goals if it.startswith("!obtain")]
    parts = {"egg 1", "milk_bucket 3", "sugar 2", "wheat 3", "cake 1"}
    assert sorted(fetched) == sorted(f"!obtain {part}" for part in parts)
    assert team["Ada"].goals[0] == "!obtain milk_bucket 3"
    assert team["Ada"].missions[0].due == team["Bob"].missions[0].due


@pytest.mark.parametrize(("item", "wood"), [("chest", "logs"), ("birch_stairs", "birch_log")])
def test_much_wood_is_cut_by_all_and_of_any_kind_that_will_do(item, wood):
    team = PaperTeam(Ada=TABLE, Bob={})
    team.submit(f"!obtain {item} 32")
    team.wait(1)
    assert team["Ada"].goals == team["Bob"].goals
    assert team["Ada"].goals[0].startswith(f"!obtain {wood} ")


@pytest.mark.parametrize(
    ("words", "share"),
    [("bread 20", "wheat 30"), ("cooked_beef 16", "beef 8"), ("sugar_cane 200", "sugar_cane 100")],
)
def test_much_reaping_or_hunting_is_shared_before_one_bot_cooks(words, share):
    sent = goals(f"!obtain {words}", Ada={"furnace": 2, "coal": 8, **TABLE}, Bob={})
    assert sent["Ada"][0] == sent["Bob"][0] == f"!obtain {share}"


@pytest.mark.parametrize(
    ("words", "ada", "bob"),
    [
        ("!goto 1 2 3", ["!goto 1 2 3"], ["!goto 1 2 3"]),
        ("go fishing", ["!fish_and_deposit 1200 0"], ["!fish_and_deposit 1200 0"]),
        ("!farm wheat 5", ["!farm wheat 3"], ["!farm wheat 2"]),
        ("!deposit dirt 7", ["!deposit dirt 2"], ["!deposit dirt 5"]),
        ("!give Alex apple 0", [], ["!give Alex apple 0"]),
        ("!place apple", [], ["!place apple"]),
        ("!give Ada dirt 4", [], ["!give Ada dirt 1"]),
        ("!craft stick 4", ["!craft stick 4"], ["!give Ada oak_planks 1"]),
    ],
)
def test_other_skills_go_to_all_to_one_or_in_shares(words, ada, bob):
    sent = goals(
        words, Ada={"dirt": 3, "oak_planks": 1}, Bob={"dirt": 5, "apple": 1, "oak_planks": 1}
    )
    assert sent == {"Ada": ada, "Bob": bob}


def test_only_one_bot_speaks():
    assert sorted(goals("!say hello", Ada={}, Bob={}).values()) == [[], ["!say hello"]]

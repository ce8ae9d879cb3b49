"""MineCollab's task files as suites."""

import json

import pytest

from cairn.bench.suites.loading import load_suite
from cairn.bench.suites.planning import Choices, plan
from cairn.cli.main import main
from support.paths import DATA, needs_data

STICKS = {"goal": "Craft sticks.", "target": "stick", "agent_count": 1}


def episodes_of(tmp_path, tasks, encoding="utf-8", chosen=()):
    (path := tmp_path / "my tasks.JSON").write_text(json.dumps(tasks, indent=1), encoding)
    return plan(load_suite(str(path), chosen), Choices(worlds=["seed"], seeds=(1,), goals=chosen))


@needs_data
def test_each_published_task_is_one_episode_on_a_world_of_its_time():
    suite = load_suite(str(DATA / "tasks/single_agent_crafting.json"))
    episodes = {each.task.name: each for each in plan(suite, Choices(data=DATA))}
    assert len(episodes) == 20
    assert {each.config.link.version for each in episodes.values()} == {"1.21.4"}
    assert not any(each.world.endswith("1.21.11") for each in episodes.values())
    assert episodes["crafting_shears"].task.inventory == {"iron_pickaxe": 1}
    assert episodes["crafting_lodestone"].task.items == {"lodestone": 1}
    assert episodes["crafting_diamond"].task.timeout == 1000


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("given", "items"),
    [
        ({"number_of_target": "4", "initial_inventory": None}, {"stick": 4}),
        ({"target": ["minecraft:bread", "Cake"], "number_of_target": 2}, {"bread": 2, "cake": 2}),
        ({"target": {"bread": 3, "cake": 1}}, {"bread": 3, "cake": 1}),
        ({"target": ["bread", "cake"], "number_of_target": {"cake": 2}}, {"bread": 1, "cake": 2}),
    ],
)
def test_each_way_to_write_a_target(tmp_path, encoding, given, items):
    [episode] = episodes_of(tmp_path, {"../" + "é" * 300: STICKS | given}, encoding)
    assert (episode.task.items, episode.task.timeout) == (items, 300)
    assert "/" not in episode.id and len(episode.id.encode()) < 255


def test_blocked_actions_become_forbidden_skills(tmp_path):
    blocked = {"0": ["!collectBlocks", "!getCraftingPlan"]}
    [episode] = episodes_of(tmp_path, {"a": STICKS | {"blocked_actions": blocked}})
    assert episode.config.companion.forbidden_skills == ("collect",)


def test_each_agent_has_its_own_inventory_and_blocked_actions(tmp_path, caplog):
    given = {"0": {"oak_planks": 1}, "1": {}, "2": {"Oak_Planks": 1, "rose_red": 1}}
    task = {"target": "stick", "initial_inventory": given, "blocked_actions": {"1": ["!attack"]}}
    [episode] = episodes_of(tmp_path, {"a": task})
    planks = {"oak_planks": 1}
    assert [share.inventory for share in episode.task.shares()] == [planks, {}, planks]
    members = episode.members(episode.config)
    assert [each.link.name for each in members] == ["Cairn1", "Cairn2", "Cairn3"]
    assert [each.companion.forbidden_skills for each in members] == [(), ("attack",), ()]
    assert episode.task.with_one_bot and "rose_red" in caplog.text


def test_in_hells_kitchen_each_agent_has_to_hold_its_own_dish(tmp_path):
    task = {"target": ["bread", "cake"], "agent_count": 2, "type": "cooking"}
    [episode] = episodes_of(tmp_path, {"a_hells_kitchen": task})
    assert [share.items for share in episode.task.shares()] == [{"bread": 1}, {"cake": 1}]
    assert episode.task.goal.endswith("give 1 bread to Cairn1 and give 1 cake to Cairn2")
    assert any("wheat[age=7]" in command for command in episode.task.setup)


def test_a_task_can_be_chosen_from_among_those_that_cannot_be_played(tmp_path):
    tasks = {"alone": STICKS, "together": STICKS | {"human_count": 1}}
    assert [each.task.name for each in episodes_of(tmp_path, tasks, chosen=["alone"])] == ["alone"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ({"a": STICKS | {"human_count": 1}}, "a needs a person"),
        ({"a": STICKS | {"agent_count": 9}}, "less than or equal to 8"),
        ({"a": {"type": "construction", "blueprint": {}}}, "no item as its target"),
        ({"a": STICKS | {"target": "stik"}}, "did you mean stick"),
        ({"a": STICKS | {"number_of_target": -1}}, "greater than or equal to 1"),
        ({"a": STICKS | {"timeout": "soon"}}, "timeout should be a valid number"),
        ({"a": STICKS | {"initial_inventory": {"shears": 37}}}, "more than 36 slots"),
        ({"a": 3}, "should be a JSON object"),
        ([STICKS], "a task under each name"),
        ('{"a": {}, "a": {}}', "line 1: a is given twice"),
        ('{\n"a": }', "line 2"),
    ],
)
def test_what_cannot_be_played_is_refused(tmp_path, capsys, content, complaint):
    text = content if isinstance(content, str) else json.dumps(content)
    (path := tmp_path / "tasks.json").write_text(text)
    assert main(["bench", str(path), "--dry-run", "--worlds", "seed", "--seeds", "1"]) == 2
    assert complaint in capsys.readouterr().err

"""From a suite file to its episodes."""

from collections import Counter

import pytest

from cairn.bench.suites.loading import SHIPPED, load_suite
from cairn.bench.suites.planning import Choices, plan
from cairn.bench.suites.schema import WorldEntry, read_seeds
from cairn.cli.main import main
from support.paths import DATA, needs_data

GOAL = "name: s\ngoals: [{name: g, goal: '!collect dirt 1', items: {dirt: 1}}]\n"


@needs_data
def test_the_shipped_suites_cover_every_start_and_seed():
    plans = {
        name: plan(load_suite(name), Choices(data=DATA)) for name in ("iron", "journeys", "far")
    }
    assert {name: len(each) for name, each in plans.items()} == {
        "iron": 47,
        "journeys": 54,
        "far": 20,
    }
    assert Counter(each.config.link.version for each in plans["iron"])["1.21.11"] == 15
    there = plans["journeys"][0]
    assert (there.config.sim.start, there.destination) == ((-6.5, 72, 3.5), (-118.5, 81, -101.5))


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.yaml")), ids=lambda path: path.stem)
def test_each_shipped_suite_can_be_planned(path):
    starts = {"world": "flat", "starts": [[0, -60, 0], [9, -60, 9]]}
    suite = load_suite(path.stem).model_copy(update={"worlds": (WorldEntry(**starts),)})
    assert {each.start for each in plan(suite, Choices(seeds=(), start=2))} == {2}


def test_episodes_are_goals_by_configurations_by_starts_by_repeats(tmp_path):
    (path := tmp_path / "s.yaml").write_text(
        GOAL + "worlds: [{world: flat, starts: [[0, -60, 0], [9, -60, 9]]}]\nseeds: [7]\n"
        "repeats: 2\nconfigurations: {near: {}, lagged: {sim: {latency_ms: 200}}}"
    )
    suite = load_suite(str(path))
    assert len({each.id for each in plan(suite, Choices())}) == 12
    chosen = plan(suite, Choices(worlds=["flat"], configurations=["lagged"], starts=1))
    sims = [each.config.sim for each in chosen]
    assert [(sim.latency_ms, sim.luck, sim.fast) for sim in sims] == [
        (200, 0, True),
        (200, 1, True),
    ]
    sampled = plan(suite, Choices(configurations=["near"], sample=3))
    assert [(each.world, each.start) for each in sampled] == [
        ("flat", 1),
        ("flat", 2),
        ("seed-7", 1),
    ]


def test_a_goal_forbids_skills_besides_those_that_the_configuration_forbids(tmp_path):
    (path := tmp_path / "s.yaml").write_text(
        "name: s\ngoals: [{name: g, items: {dirt: 1}, forbidden: [craft]}]\nworlds: [flat]\n"
        "configurations: {meek: {companion: {forbidden_skills: [attack]}}}"
    )
    [episode] = plan(load_suite(str(path)), Choices())
    [member] = episode.members(episode.config)
    assert member.companion.forbidden_skills == ("attack", "craft")


def test_seeds():
    assert read_seeds("3-5, -2,4") == (3, 4, 5, -2)
    assert read_seeds("none") == ()


@pytest.mark.parametrize(
    ("text", "options", "complaint"),
    [
        (GOAL, "", "has no worlds"),
        (GOAL + "seeds: 5-1", "", "line 3"),
        (GOAL + "seeds: 1-999999999999", "", "at most 10000"),
        (GOAL + "worlds: [flat, flat]", "", "twice"),
        (GOAL + "worlds: [nowhere]", "", "no world at"),
        (GOAL + "worlds: [data]", "--data nowhere", "--data"),
        (GOAL + "worlds: [server]", "", "needs --server"),
        (GOAL + "seeds: 1\nconfigurations: {a: {sim: {world: flat}}}", "", "cannot be set here"),
        (GOAL + "seeds: 1\nconfigurations: {../a: {}}", "", "line 4"),
        (GOAL + "seeds: 1", "--worlds taiga", "no world 'taiga'"),
        (GOAL + "seeds: 1", "--jobs 0", "from 1 to"),
        (GOAL + "seeds: 1", "--min-success nan", "from 0 to 1"),
        (GOAL + "seeds: 1", "--server 127.0.0.1:1 --rcon 127.0.0.1:2", "--allow-world-changes"),
        (GOAL.replace("{dirt", "{drit") + "seeds: 1", "", "no item called 'drit'"),
        ("name: s\ngoals: [{name: g, goal: get dirt}]", "", "needs the `items`"),
        ("name: s\ngoals: [{name: g, between_starts: true}]\nseeds: 1", "", "two starts"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(tmp_path, capsys, text, options, complaint):
    (path := tmp_path / "s.yaml").write_text(text)
    assert main(["bench", str(path), "--dry-run", *options.split()]) == 2
    assert complaint in capsys.readouterr().err

"""What an episode records: deaths, stalls, hauls and rotas. They are played in this process."""

import json
from contextlib import contextmanager

import pytest

from cairn.bench.suites.episode import Summary
from cairn.bench.suites.one_process import in_one_process, team_in_one_process
from cairn.bench.suites.planning import Choices, plan
from cairn.bench.suites.playing import play
from cairn.bench.suites.results import open_results
from cairn.bench.suites.schema import Suite
from cairn.bench.suites.stalls import StallWatch
from cairn.sim.simulator import Simulator
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionResult


def played(tmp_path, task, contestant=in_one_process):
    """The summary, and what a run that was cut short would have reported."""
    quiet = {"link": {"view_distance": 2}, "sim": {"spawning": False}}
    suite = {"name": "s", "goals": [{"name": "g", **task}], "worlds": ["flat"]}
    suite |= {"configurations": {"quiet": quiet}, "difficulty": "normal"}
    [episode] = plan(Suite.model_validate(suite), Choices(players=("local",)))
    with open_results(tmp_path, "s", [episode]) as results:
        play(results.prepare(episode), {"local": contestant}, {})
        return results.summary_of(episode), results.cut_short(episode, Summary(state="cancelled"))


def test_a_death_ends_the_episode_and_its_cause_is_named(tmp_path, monkeypatch):
    servers, enter = [], Simulator.__enter__
    monkeypatch.setattr(Simulator, "__enter__", lambda it: servers.append(it) or enter(it))

    @contextmanager
    def struck_down(episode, config, log):
        def advance(request):
            if log.steps:
                servers[0].command(f"kill {config.link.name}")
            return go_on(request)

        with in_one_process(episode, config, log) as go_on:
            yield advance

    summary, _ = played(tmp_path, {"goal": "!collect dirt 9", "items": {"dirt": 9}}, struck_down)
    assert (summary.state, summary.deaths) == ("failure", 1)
    assert "generic_kill; reflex: none; step: collect dirt 9" in summary.reason


def test_what_is_handed_out_is_used_and_the_chest_is_counted(tmp_path):
    task = {"inventory": {"chest": 1, "coal": 3}, "first": ["!place chest"], "stored": {"coal": 2}}
    assert played(tmp_path / "all", task | {"goal": "!deposit coal"})[0].state == "success"
    summary, _ = played(tmp_path / "some", task | {"goal": "!deposit coal 2"})
    assert summary.state == "failure" and "still carries 1 coal" in summary.reason


def test_a_rota_goes_round_and_reports_as_it_goes(tmp_path):
    task = {"rota": ["!collect dirt 1", "!obtain elytra"], "timeout": 10}
    summary, interim = played(tmp_path, task)
    [path] = tmp_path.glob("episodes/*/goals.jsonl")
    met = [json.loads(line)["ok"] for line in path.read_text().splitlines()]
    assert met[:3] == [True, False, True]
    assert (summary.state, summary.failed_goals) == ("success", met.count(False))
    assert (interim.state, interim.goals) == ("cancelled", len(met))


def test_a_rota_counts_an_emergency_logout_and_joins_again(tmp_path):
    @contextmanager
    def leaving_once(episode, config, log):
        def advance(request):
            if first and log.steps:
                return MissionResult(False, Code.DISCONNECTED, "Emergency logout: cornered")
            return go_on(request)

        first = not log.steps
        with in_one_process(episode, config, log) as go_on:
            yield advance

    summary, _ = played(tmp_path, {"rota": ["!collect dirt 1"], "timeout": 10}, leaving_once)
    assert (summary.state, summary.logouts) == ("failure", 1)
    assert summary.goals > summary.failed_goals and "cornered" in summary.cause


def stall_after(places, states):
    watch = StallWatch()
    for second, (x, state) in enumerate(zip(places, states, strict=True)):
        watch.see(20 * second, (x, 0, 0), state)
    return watch.seconds


def test_going_round_in_circles_is_a_stall_and_a_cooking_furnace_is_not():
    assert stall_after([0, 5] * 50, ["dug", "placed"] * 50) == 98
    assert stall_after(range(0, 400, 4), ["same"] * 100) == 0
    assert stall_after([0] * 100, [second // 10 for second in range(100)]) == 9


def team_episode(tmp_path, **task):
    quiet = {"link": {"view_distance": 2}, "sim": {"spawning": False}}
    goal = {"name": "g", "bots": 2, "inventory": {"stick": 1}, "items": {"stick": 2}, **task}
    suite = {"name": "s", "goals": [goal], "worlds": ["flat"], "configurations": {"quiet": quiet}}
    [episode] = plan(Suite.model_validate(suite), Choices(players=("local",)))
    with open_results(tmp_path, "s", [episode]) as results:
        play(folder := results.prepare(episode), {}, {"local": team_in_one_process})
        return results.summary_of(episode), folder


def test_a_team_episode_leaves_its_graph_and_the_reasons_for_its_assignments(tmp_path):
    summary, folder = team_episode(tmp_path, with_one_bot=True)
    assert (summary.state, summary.held) == ("success", {"stick": 2})
    graph = json.loads((folder / "task_graph_snapshot.json").read_text())
    assert "Cairn2 hands 1 stick to Cairn1" in [task["title"] for task in graph["tasks"]]
    for name in ("dual_dag_artifact.json", "decision_support.json"):
        assert "!give Cairn1 stick 1" in (folder / name).read_text()


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"with_one_bot": True}, "it holds 1 of 2 stick"),
        ({"each": [{}, {"items": {"stick": 2}}]}, "Cairn2 holds 1 of 2 stick"),
    ],
)
def test_the_server_says_whether_the_right_bot_holds_the_items(tmp_path, terms, reason):
    summary, _ = team_episode(tmp_path, goal="!observe", **terms)
    assert summary.state == "partial" and summary.reason.startswith(reason)

"""What an episode records: deaths, stalls, hauls and rotas. They are played in this process."""

import json
from contextlib import contextmanager

from cairn.bench.suites.episode import Summary
from cairn.bench.suites.one_process import in_one_process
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

"""Whole runs of tiny suites."""

import json
import signal
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from cairn.bench.peers.mineflayer import IN_CHECKOUT
from cairn.bench.peers.probing import PROBE_ROWS, probe
from cairn.bench.scenarios.stage import wait_for
from cairn.bench.suites.judging import judge
from cairn.bench.suites.planning import Choices, plan
from cairn.bench.suites.results import open_results
from cairn.bench.suites.running import run_episodes
from cairn.bench.suites.schema import Suite
from cairn.config.loading import load_config
from cairn.config.sim import SimConfig
from cairn.sim.simulator import Simulator
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionResult
from support.paths import needs_peers

DIRT = {"name": "dirt", "goal": "!collect dirt 1", "items": {"dirt": 1}, "timeout": 30}
WALK = {"name": "walk", "distance": 8, "unhurt": True, "timeout": 30}


def suite_of(*goals, world="flat"):
    settings = {"near": {"link": {"view_distance": 2}}}
    return {"name": "tiny", "goals": goals, "worlds": [world], "configurations": settings}


def command(folder, suite, *options):
    (path := folder / "tiny.yaml").write_text(json.dumps(suite))
    return [sys.executable, "-m", "cairn.cli", "bench", path, "--out", folder / "out", *options]


def bench(folder, suite, *options):
    return subprocess.run(command(folder, suite, *options), capture_output=True, text=True)


def read(folder, goal, name):
    [path] = folder.glob(f"out/episodes/{goal}+*/{name}.json")
    return json.loads(path.read_text())


def test_an_episode_across_processes_is_logged_and_not_run_twice(tmp_path, home):
    suite = suite_of({**DIRT, "goal": "collect 1 dirt, then collect 2 dirt", "items": {"dirt": 3}})
    run = bench(tmp_path, suite)
    assert run.returncode == 0, run
    summary, steps = read(tmp_path, "dirt", "summary"), read(tmp_path, "dirt", "action_log")
    assert (summary["state"], summary["held"]) == ("success", {"dirt": 3})
    # The arguments come on another topic, which a busy observer can miss.
    assert [step["step"].split()[0] for step in steps] == ["collect", "collect"]
    first = steps[0]
    assert first["outcome"] == "ok"
    assert 0 < first["start"] < first["end"] < summary["game_seconds"]
    assert read(tmp_path, "dirt", "metrics")["steps"] == 2
    assert not any(home.rglob("*.sqlite"))
    again = bench(tmp_path, suite)
    assert "1 of 1 succeeded" in again.stdout and "[1/1]" not in again.stdout
    assert read(tmp_path, "dirt", "summary") == summary


def test_the_server_judges_and_not_the_bot(tmp_path):
    too_few = {**DIRT, "items": {"dirt": 5}}
    late = {**WALK, "name": "late", "distance": 200, "timeout": 2}
    run = bench(tmp_path, suite_of(too_few, WALK, late), "--one-process", "--jobs", "2")
    assert run.returncode == 1, run
    states = [read(tmp_path, goal, "summary")["state"] for goal in ("dirt", "walk", "late")]
    assert states == ["partial", "success", "timeout"]
    first, *_, last = read(tmp_path, "walk", "track")["samples"]
    assert last[1] > first[1] + 2 and last[4:] == [20, 20]


def test_a_real_server_is_reset_and_judged_over_rcon(tmp_path, monkeypatch):
    monkeypatch.setenv("CAIRN_RCON_PASSWORD", "for the test")
    suite = suite_of(DIRT, world={"world": "server", "starts": [[40.5, -60, 40.5]]})
    with Simulator(SimConfig(world="flat", fast=True, view_distance=2), rcon_port=0) as server:
        where = f"--server=127.0.0.1:{server.port}", f"--rcon=127.0.0.1:{server.rcon_port}"
        run = bench(tmp_path, suite, *where, "--allow-world-changes", "--one-process")
    assert run.returncode == 0, run
    summary = read(tmp_path, "dirt", "summary")
    assert summary["position"] == pytest.approx([40.5, -60, 40.5], abs=4)
    assert summary["held"] == {"dirt": 1} and summary["game_seconds"] > 0


def test_an_interrupted_episode_is_cancelled_and_still_reported(tmp_path):
    far = {**WALK, "distance": 5000, "timeout": 2000}
    with subprocess.Popen(command(tmp_path, suite_of(far), "--one-process")) as run:
        wait_for("the episode", lambda: any(tmp_path.glob("out/episodes/*/output.log")))
        run.send_signal(signal.SIGINT)
    assert run.returncode == 130
    [episode] = json.loads((tmp_path / "out/report.json").read_text())["episodes"]
    assert episode["state"] == "cancelled"


@pytest.mark.parametrize(
    ("script", "limit", "state"),
    [('setsid sleep 600 & echo $! > "$0/pid"; wait', 2, "timeout"), ("exit 3", 60, "error")],
)
def test_a_child_that_hangs_or_dies_leaves_nothing_behind(tmp_path, script, limit, state):
    episodes = plan(Suite.model_validate(suite_of(DIRT)), Choices())
    with open_results(tmp_path, "tiny", episodes) as results:
        child = ["sh", "-c", script]
        [attempt] = run_episodes(episodes, results, child, lambda _: 1, lambda _: limit, False)
    assert attempt.summary.state == state
    pids = [int(path.read_text()) for path in tmp_path.glob("episodes/*/pid")]
    assert len(pids) == (state == "timeout")
    wait_for("the grandchild to end", lambda: not any(map(is_running, pids)))


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("player", "code", "seen", "state"),
    [
        ("ros", Code.NONE, {}, "success"),
        ("ros", Code.NONE, {"damage": 1}, "failure"),
        ("ros", Code.NONE, {"violations": lambda: ["speed"]}, "failure"),
        ("mineflayer", Code.NONE, {"violations": lambda: ["speed"]}, "success"),
        ("ros", Code.NONE, {"position": lambda: (5, -60, 0)}, "failure"),
        ("ros", Code.NO_PATH, {"position": lambda: (5, -60, 0)}, "blocked"),
        ("ros", Code.INTERNAL, {}, "error"),
        ("ros", Code.NONE, {"deaths": 1}, "failure"),
        ("ros", Code.DISCONNECTED, {"logouts": 1}, "failure"),
    ],
)
def test_end_states(player, code, seen, state):
    [episode] = plan(Suite.model_validate(suite_of(WALK)), Choices(players=(player,)))
    episode = episode.model_copy(update={"destination": (8, -60, 0)})
    usual = {
        "seconds": 3,
        "damage": 0,
        "deaths": 0,
        "logouts": 0,
        "incidents": [],
        "violations": list,
    }
    referee = SimpleNamespace(**{**usual, "position": lambda: (7, -60, 0), **seen})
    referee.everyone = [referee]
    assert judge(episode, referee, MissionResult(not code, code)).state == state


@needs_peers
def test_mineflayer_plays_an_episode(tmp_path):
    choices = Choices(players=("mineflayer",), node_modules=str(IN_CHECKOUT))
    episodes = plan(Suite.model_validate(suite_of(WALK)), choices)
    child = [sys.executable, "-m", "cairn.cli.episode"]
    with open_results(tmp_path, "tiny", episodes) as results:
        [attempt] = run_episodes(episodes, results, child, lambda _: 1, lambda _: 120, False)
    assert attempt.summary.state == "success", attempt.summary


@needs_peers
def test_both_sides_answer_the_same_questions():
    config = load_config(None, {"sim.world": "flat", "link.version": "1.21.4"})
    probes = list(probe(config, PROBE_ROWS, str(IN_CHECKOUT)))
    assert [each.row.split(",")[0] for each in probes] == 3 * ["search"] + 2 * ["ores"] + 3 * [
        "chunks"
    ]
    assert all(each.cairn_ok and each.cairn_ms > 0 and each.peer_ms > 0 for each in probes)

"""`cairn run` as a user meets it."""

import json
import signal
import socket
from contextlib import ExitStack

import psutil
import pytest

from cairn.cli.main import main
from cairn.config.sim import SimConfig
from cairn.nodes.namespace import claim
from cairn.sim.simulator import Simulator
from support.bot import NAME
from support.stack import cairn, fresh_namespace, stack

pytestmark = pytest.mark.xdist_group("stack")


def run(*arguments):
    return cairn("run", "--namespace", fresh_namespace(), *arguments)


def test_from_empty_hands_to_a_stone_pickaxe():
    done = run("make a stone pickaxe", "--fast", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    result = json.loads(done.stdout.splitlines()[-1])
    assert list(result) == [
        *("ok", "reason", "game_seconds", "wall_seconds"),
        *("deaths", "inventory", "llm_calls", "cost_usd"),
    ]
    assert (result["ok"], result["inventory"]["stone_pickaxe"], result["llm_calls"]) == (True, 1, 0)
    assert "craft wooden_pickaxe" in done.stdout
    assert "\x1b" not in done.stdout


def test_a_goal_that_is_not_met_exits_with_1():
    done = run("!goto 900 -60 0", "--world", "flat", "--fast", "--timeout", "3", "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout.splitlines()[-1])["reason"] == "gave up after 3 game seconds"


def test_logging_out_meets_its_goal():
    done = run("!logout", "--world", "flat")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Done: logged out." in done.stdout


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_logs_out_and_leaves_no_process(number):
    with (
        Simulator(SimConfig(world="flat")) as server,
        stack("--server", f"127.0.0.1:{server.port}") as running,
    ):
        nodes = list(running.nodes().values())
        assert len(nodes) == 5
        assert server.call(lambda world: list(world.players)) == [NAME]
        running.process.send_signal(number)
        assert running.process.wait(30) == (-number if number == signal.SIGKILL else 0)
        running.until(lambda: not any(map(_is_alive, nodes)), 10)
        running.until(lambda: not server.call(lambda world: list(world.players)), 10)


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_server_that_is_down_gets_one_sentence():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        done = run("gather 3 logs", "--server", f"127.0.0.1:{unlistening.getsockname()[1]}")
    assert done.returncode == 2
    (sentence,) = done.stderr.splitlines()
    assert sentence.startswith("Cannot reach 127.0.0.1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["!obtain stone_pikaxe"], "did you mean stone_pickaxe?"),
        (["gather 0 logs"], "count of collect"),
        (["--world", "/no/such/world"], "/no/such/world"),
        (["--world", "seed:x"], "seed"),
        (["--start", "-1,2"], "three numbers"),
        (["--difficulty", "brutal"], "'peaceful', 'easy', 'normal' or 'hard'"),
        (["--timeout", "nan"], "a number above 0"),
        (["--version", "1.8"], "1.21"),
        (["--name", "a b"], "link.name: a player's name is 3 to 16 letters"),
        (["--server", ""], "--server needs a value"),
        (["--server", "127.0.0.1:1", "--fast"], "--fast is for the simulator"),
        (["--namespace", "a/b"], "is no namespace"),
        (["--config", "/no/such.yaml"], "Cannot read /no/such.yaml"),
        (["--colour"], "Unrecognized arguments"),
    ],
)
def test_bad_input_gets_one_sentence_and_status_2(arguments, message, capsys, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    assert main(["run", *arguments]) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert message in sentence


def test_a_second_run_takes_another_namespace():
    wanted = fresh_namespace()
    with ExitStack() as held:
        assert [held.enter_context(claim(wanted)) for _ in range(2)] == [wanted, f"{wanted}_2"]
    with claim(wanted) as again:
        assert again == wanted

"""The bot in its own processes, as its owner and a Python script meet it."""

import math
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from std_srvs.srv import SetBool

from cairn.client.bot import Bot
from cairn.nodes import names
from cairn.vocabulary.codes import Code
from support.bot import NAME, tree
from support.mineflayer import NAME as OWNER
from support.mineflayer import mineflayer_on
from support.paths import needs_peers
from support.simulator import strict_simulator
from support.stack import fresh_namespace, stack

pytestmark = pytest.mark.xdist_group("stack")

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_example_in_the_docs_and_the_reasons_for_emergencies():
    (example,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    with (
        strict_simulator(view_distance=4, difficulty="easy") as server,
        stack("--server", f"127.0.0.1:{server.port}") as running,
    ):
        for line in tree(3, 0):
            server.command(line)
        script = example.replace("Bot()", f"Bot({running.bot.namespace!r})")
        printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=90)
        assert re.fullmatch(r"True \(.*\) 1", printed.splitlines()[-1])
        assert server.inventory_of(NAME)["crafting_table"] == 1

        journey = running.bot.send("!goto 900 -60 0", timeout=4)
        running.until(lambda: running.bot.status.step)
        running.call(SetBool, names.EMERGENCY_STOP, SetBool.Request(data=True))
        result = running.bot.wait(journey)
        assert result.code == Code.TIMEOUT and "the emergency stop is held" in result.reason
        assert "emergency stop" in running.bot.state().notices[-1]

        running.call(SetBool, names.EMERGENCY_STOP, SetBool.Request(data=False))
        server.command("fill 38 -61 -2 42 -57 2 bedrock")
        server.command("fill 39 -60 -1 41 -58 1 lava")
        server.command(f"tp {NAME} 40.5 -60 0.5")
        assert running.process.wait(60) == 1
        assert "Not done: Emergency logout: in lava" in running.process.stdout.read()


def test_a_script_is_told_that_there_is_no_bot(monkeypatch):
    monkeypatch.setattr("cairn.client.listener.SILENCE_SECONDS", 0.1)
    with Bot(fresh_namespace()) as bot, pytest.raises(ConnectionError, match="No bot answers"):
        bot.do("look around")


@needs_peers
@pytest.mark.alone
def test_mineflayer_commands_it_and_the_orders_outlast_kill_9(tmp_path):
    config = tmp_path / "cairn.yaml"
    config.write_text(yaml.safe_dump({"memory": {"folder": str(tmp_path)}}))
    with (
        strict_simulator("1.21.4", view_distance=4) as server,
        mineflayer_on(server, "mineflayer-chats.js") as perform,
    ):
        options = "--server", f"127.0.0.1:{server.port}", "--owner", OWNER, "--config", config
        with stack(*options) as running:
            server.command(f"tp {OWNER} 0.5 -60 7.5")
            server.command(f"give {NAME} bread 3")
            perform("call")
            assert math.dist(running.bot.state().position, (0.5, -60, 7.5)) < 3
            perform("beg")
            perform("instruct")
            for process in (*running.nodes().values(), running.process):
                process.kill()
            running.until(lambda: NAME not in server.call(lambda world: list(world.players)))
        with stack(*options) as running:
            running.until(lambda: running.bot.status.step == "goto 2000 -60 0")
            perform("enquire")
            perform("halt")
            assert "come home at night" in running.bot.do("!viewRules").reason
            assert "I protect garden" in running.bot.do("!places").reason

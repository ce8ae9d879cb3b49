"""`cairn team` on real ROS: two bots, against a simulator and a model that the test can steer."""

import ipaddress
import json

import psutil
import pytest
from mcap.stream_reader import StreamReader
from rcl_interfaces.srv import GetParameters, ListParameters
from rosgraph_msgs.msg import Clock

from cairn.bench.scenarios.bystander import Bystander
from cairn.cli.main import main
from cairn.client.bot import Bot
from cairn.config.loading import load_config
from cairn.config.sim import SimConfig
from cairn.nodes import names
from cairn.nodes.namespace import member_of
from cairn.sim.simulator import Simulator
from support.bot import tree
from support.model import MockModel, plan
from support.stack import stack

pytestmark = pytest.mark.xdist_group("stack")

KEY, PASSWORD = "key-of-the-model", "password-of-rcon"


class Rig:
    answer = None

    def logs(self):
        return [self.server.inventory_of(name)["oak_log"] for name in ("Ada", "Bob")]

    def processes(self):
        launcher = psutil.Process(self.stack.process.pid)
        return [launcher, *launcher.children()]


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    rig = Rig()
    rig.record, rig.temporary = tmp_path_factory.mktemp("record"), tmp_path_factory.mktemp("tmp")
    settings = tmp_path_factory.mktemp("team") / "config.yaml"
    settings.write_text("{team: {login_spacing: 0}, companion: {upkeep: false, owners: [Alex]}}")
    with (
        pytest.MonkeyPatch.context() as patch,
        Simulator(
            SimConfig(world="flat", fast=True, spawning=False, view_distance=3)
        ) as rig.server,
        MockModel(lambda _: rig.answer) as rig.model,
    ):
        patch.setenv("CAIRN_API_KEY", KEY)
        patch.setenv("CAIRN_RCON_PASSWORD", PASSWORD)
        patch.setenv("TMPDIR", str(rig.temporary))
        with stack(
            *("--name", "Ada,Bob", "--server", f"127.0.0.1:{rig.server.port}"),
            *("--endpoint", rig.model.url, "--config", str(settings), "--record", str(rig.record)),
            command="team",
        ) as rig.stack:
            yield rig


def test_the_goal_outlasts_its_coordinator_and_nothing_is_done_twice(rig):
    for line in (*tree(5, 0, 4), *tree(-5, 0, 4), *tree(0, 9, 4)):
        rig.server.command(line)
    sent = rig.stack.bot.send("gather 8 oak logs")
    rig.stack.until(lambda: sum(rig.logs()) >= 2)
    rig.stack.nodes()["coordinator"].kill()
    result = rig.stack.until(lambda: sent.result, 120)
    assert result.ok
    assert all(rig.logs())
    assert 8 <= sum(rig.logs()) <= 9
    rig.stack.until((rig.record / "decision_support.json").exists)


def test_an_owners_line_is_one_goal_for_the_team(rig):
    said, before, team = rig.server.record("Ada"), sum(rig.logs()), rig.stack.bot
    link = {"link.server": f"127.0.0.1:{rig.server.port}", "link.name": "Alex"}
    with Bystander(load_config(None, link)) as owner:
        rig.stack.until(owner.is_in_world)
        owner.say("team, gather 1 oak log")
        rig.stack.until(lambda: team.status.goal)
        assert (team.status.goal, team.status.queued) == ("gather 1 oak log", 0)
        rig.stack.until(lambda: any("Gathered 1" in it.fields.get("message", "") for it in said[:]))
    rig.stack.until(lambda: not team.status.goal)
    assert sum(rig.logs()) == before + 1


def test_the_commands_for_a_bot_work_on_a_team(rig, capsys):
    where = "--namespace", rig.stack.bot.namespace
    assert main(["status", "--json", *where]) == 0
    bots = json.loads(capsys.readouterr().out)["team"]["bots"]
    assert [bot["name"] for bot in bots] == ["Ada", "Bob"]
    with Bot(bots[1]["ros_namespace"]) as bob:
        assert main(["stop", "--emergency", *where]) == 0
        assert rig.stack.until(lambda: bob.state().paused)
        assert main(["stop", "--release", *where]) == 0
        rig.stack.until(lambda: not bob.state().paused)


def test_its_clock_runs(rig):
    times = []
    rig.stack.bot.node.create_subscription(Clock, names.CLOCK, times.append, names.RECENT)
    rig.stack.until(lambda: len(times) > 1)
    first, second = ((each.clock.sec, each.clock.nanosec) for each in times[:2])
    assert first < second


def test_a_bot_asks_through_the_team_and_no_secret_shows(rig):
    rig.answer = plan(say=f"The key is {KEY}.")
    with Bot(member_of(rig.stack.bot.namespace, "Bob")) as bob:
        result = bob.do("what do you make of life?")
    assert (result.ok, result.llm_calls, rig.model.keys) == (True, 1, [f"Bearer {KEY}"])
    maps = {each.pid: [it.path for it in each.memory_maps()] for each in rig.processes()}
    callers = [pid for pid, paths in maps.items() if any("jiter" in path for path in paths)]
    assert len(callers) == 1, "only the team's planner has loaded the model's client"

    listed = rig.stack.call(ListParameters, "planner/list_parameters", ListParameters.Request())
    wanted = GetParameters.Request(names=listed.result.names)
    shown = [result, rig.stack.call(GetParameters, "planner/get_parameters", wanted)]
    shown += [each.cmdline() for each in rig.processes()]
    files = [each for each in rig.temporary.rglob("*") if each.is_file()]
    shown += [each.read_bytes() for each in files]
    assert files
    assert [each for each in shown if KEY in str(each) or PASSWORD in str(each)] == []
    assert [each for each in rig.temporary.iterdir() if each.stat().st_mode & 0o077] == []


def test_every_process_listens_on_loopback_alone(rig):
    bound = [[each.laddr.ip for each in it.net_connections("inet")] for it in rig.processes()]
    assert len(bound) == 1 + 2 + 2 * 6
    assert all(ips and all(ipaddress.ip_address(ip).is_loopback for ip in ips) for ips in bound)


def test_it_goes_on_without_a_bot_and_ends_with_the_last(rig):
    rig.server.command("ban Ada")
    rig.stack.until(lambda: len(rig.processes()) == 1 + 2 + 6)
    assert rig.stack.do("!craft oak_planks 4").ok
    assert main(["stop", "--logout", "--namespace", rig.stack.bot.namespace]) == 0
    assert rig.stack.process.wait(60) == 0
    (bag,) = rig.record.glob("Bob/*.mcap")
    recorded = b"".join(getattr(each, "data", b"") for each in StreamReader(str(bag)).records)
    written = recorded.decode("latin-1") + rig.stack.process.stdout.read()
    assert "what do you make of life?" in written
    assert "goes on without Ada" in written
    assert KEY not in written
    assert PASSWORD not in written

"""The recorder among the other nodes, and a replay as a listener sees it."""

import resource
import subprocess

from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from rosgraph_msgs.msg import Clock
from tools.recording import read_independently, unlike_blocks

from cairn.client.bot import Bot
from cairn.nodes.mirroring import MirrorLink
from cairn.nodes.namespace import claim
from cairn.recording.bag import Bag
from cairn.recording.checking import check
from cairn.recording.topics import TOPICS
from cairn.vocabulary.events import Event, EventKind
from cairn.world.control import Journey
from cairn.world.mirror import Mirror
from support.stack import CAIRN, Stack, stack

KEY = "sk-a-key-that-no-bag-may-hold"


def test_a_run_is_recorded_through_a_full_disk_and_replays_in_its_own_namespace(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("CAIRN_API_KEY", KEY)
    path = tmp_path / 'a: "bag"'
    with stack("--world", "flat", "--record", str(path)) as live:
        assert live.do("!goto 4 -60 3").ok
        with_the_goal = live.bot.status.uptime + 2.5
        live.until(lambda: live.bot.status.uptime > with_the_goal)
        (file,) = path.glob("*.mcap")
        room = file.stat().st_size + 100
        recorder = live.nodes()["recorder"]
        recorder.rlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        assert live.do("!goto -6 -60 0").ok
        recorder.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        live.until(lambda: file.stat().st_size > room)
    listed, by_rosbags, by_mcap = read_independently(path)
    assert listed == by_rosbags == by_mcap
    with claim(live.bot.namespace), Bag(path) as bag:
        finding = check(bag)
        assert finding.is_exact and finding.difference is None
        assert EventKind.GOAL_END in {each.value.kind for each in bag.read(Event)}
        assert {(4, -60, 3), (-6, -60, 0)} <= {each.value.targets for each in bag.read(Journey)}
        assert not any(KEY.encode() in each.data for each in bag.entries(*TOPICS))
        replay_beside(live, bag)


def replay_beside(live, bag):
    command = [*CAIRN, "replay", str(bag.path), "--paused", "--stay"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        namespace = f"{live.bot.namespace}_2"
        assert f"/{namespace}." in process.stdout.readline()
        with Bot(namespace) as bot:
            replay, mirror, clock = Stack(process, bot), Mirror(), []
            MirrorLink(bot.node, mirror, lambda _: None)
            bot.node.create_subscription(Clock, "/clock", clock.append, 10)

            def control(**values):
                given = [Parameter(k, value=v).to_parameter_msg() for k, v in values.items()]
                request = SetParameters.Request(parameters=given)
                answer = replay.call(SetParameters, "replay/set_parameters", request)
                return all(each.successful for each in answer.results)

            replay.until(lambda: clock and bot.node.count_publishers(f"/{namespace}/percept"))
            assert not control(rate=-1.0)
            assert control(position=1.0, rate=4.0, paused=False)
            replay.until(lambda: mirror.latest and mirror.latest.tick == bag.last_tick)
            assert control(paused=True, position=bag.duration / 2)
            replay.until(lambda: mirror.current and mirror.latest.tick < bag.last_tick)
            tick = mirror.latest.tick
            assert unlike_blocks(mirror.view.map, bag.view_at(tick).map) == 0
            moment = bag.time_at(bag.duration / 2)
            replay.until(lambda: clock[-1].clock.sec * 10**9 + clock[-1].clock.nanosec == moment)
            assert mirror.latest.tick == tick
            assert bot.node.count_publishers(f"/{namespace}/recorded/cmd") == 1
            assert bot.node.count_publishers(f"/{namespace}/cmd") == 0
    finally:
        process.terminate()
        process.communicate(timeout=30)
    assert process.returncode == 0

"""The five nodes as five processes, on real ROS, against a simulator that the test can steer."""

import ipaddress
from threading import Event

import cairn.action as action
import cairn.msg as msg
import pytest
from action_msgs.msg import GoalStatus
from lifecycle_msgs.msg import State, Transition
from lifecycle_msgs.srv import ChangeState, GetState
from rcl_interfaces.srv import GetParameters
from rclpy.action import ActionClient

from cairn.config.sim import SimConfig
from cairn.nodes import names
from cairn.sim.simulator import Simulator
from cairn.vocabulary.codes import Code
from support.bot import NAME, tree
from support.model import MockModel, plan
from support.stack import stack

pytestmark = pytest.mark.xdist_group("stack")

ZOMBIE = f"execute at {NAME} run summon zombie ~-4 ~ ~"


class Rig:
    answer = None

    def command(self, *lines):
        for line in lines:
            self.server.command(line)

    def send_skill(self, kind, name, **fields):
        """Returns the goal's final status, its result and its feedback."""
        client, feedback = ActionClient(self.stack.bot.node, kind, name), []
        self.stack.until(client.server_is_ready)
        sent = client.send_goal_async(kind.Goal(**fields), lambda m: feedback.append(m.feedback))
        self.stack.until(sent.done)
        answer = sent.result().get_result_async()
        self.stack.until(answer.done)
        return answer.result().status, answer.result().result, feedback

    def sees(self, item, count):
        status = self.stack.bot.status
        return dict(zip(status.items, status.counts, strict=True)).get(item, 0) == count


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    rig, config = Rig(), tmp_path_factory.mktemp("stack") / "config.yaml"
    # It is always midnight here, and an idle bot would wall itself in.
    config.write_text("companion: {upkeep: false}")
    with (
        Simulator(
            SimConfig(world="flat", difficulty="easy", fast=True, spawning=False)
        ) as rig.server,
        MockModel(lambda request: rig.answer(request)) as rig.model,
        stack(
            *("--server", f"127.0.0.1:{rig.server.port}", "--endpoint", rig.model.url),
            *("--config", str(config)),
        ) as rig.stack,
    ):
        yield rig


@pytest.fixture
def rig(running):
    running.model.asked.clear()
    running.command("time set midnight", "kill @e[type=!player]", f"clear {NAME}")
    running.command("fill -20 -60 -20 20 -50 20 air", f"tp {NAME} 0 -60 0")
    running.command(f"effect give {NAME} instant_health 1 5")
    bot = running.stack.bot
    running.stack.until(lambda: bot.status.position == (0.5, -60, 0.5) and not bot.status.items)
    running.stack.until(lambda: bot.status.ready and not bot.status.reflex)
    yield running
    assert running.server.violations == []


def test_five_processes_listen_on_loopback_alone(rig):
    nodes = rig.stack.nodes()
    assert set(nodes) == {"perception", "safety", "skills", "planner", "executive"}
    bound = [each.laddr.ip for node in nodes.values() for each in node.net_connections("inet")]
    assert len(bound) >= 5
    assert all(ipaddress.ip_address(ip).is_loopback for ip in bound)


def test_the_configuration_is_visible_as_parameters(rig):
    request = GetParameters.Request(names=["planner.endpoint", "safety.flee_health"])
    endpoint, health = rig.stack.call(GetParameters, "safety/get_parameters", request).values
    assert (endpoint.string_value, health.double_value) == (rig.model.url, 8.0)


def test_skills_are_typed_actions_with_feedback(rig):
    rig.command(*tree(5, 0))
    status, result, feedback = rig.send_skill(action.Collect, "collect", block="oak_log", count=2)
    assert (status, result.ok) == (GoalStatus.STATUS_SUCCEEDED, True)
    assert {(each.total, each.state.target) for each in feedback} == {(2, 2)}
    status, result, _ = rig.send_skill(action.Obtain, "obtain", item="stick", count=4)
    assert (status, rig.server.inventory_of(NAME)["stick"]) == (GoalStatus.STATUS_SUCCEEDED, 4)
    status, result, _ = rig.send_skill(action.Craft, "craft", item="diamond_sword")
    assert (status, result.code) == (GoalStatus.STATUS_ABORTED, msg.Code.MISSING_ITEM)
    _, result, _ = rig.send_skill(action.Collect, "collect", block="oak_log", count=-1)
    assert result.code == msg.Code.BAD_INPUT


def test_safety_preempts_and_the_executive_resumes_with_what_is_left(rig):
    rig.command(*tree(4, 0), *tree(4, 6), f"give {NAME} iron_sword")
    requests = []
    node = rig.stack.bot.node
    listening = node.create_subscription(
        msg.CommandRequest, names.COMMAND_REQUEST, requests.append, names.RECENT
    )
    sent = rig.stack.bot.send("gather 6 oak logs")
    rig.stack.until(lambda: rig.server.inventory_of(NAME)["oak_log"] >= 1)
    rig.command(ZOMBIE)
    assert "zombie" in rig.stack.until(lambda: rig.stack.bot.status.reflex)
    result = rig.stack.until(lambda: sent.result)
    node.destroy_subscription(listening)
    assert (result.ok, result.deaths) == (True, 0)
    assert rig.server.inventory_of(NAME)["oak_log"] == 6
    assert len({bytes(each.goal_id) for each in requests if each.skill == "collect"}) >= 2


def test_an_invented_skill_is_refused_and_nothing_of_its_plan_runs(rig):
    rig.answer = lambda _: plan({"skill": "goto", "x": 9, "y": -60, "z": 0}, {"skill": "fly"})
    result = rig.stack.do("get up there somehow")
    assert (result.code, result.llm_calls) == (Code.INVALID_PLAN, 2)
    assert "no skill called 'fly'" in result.reason
    assert rig.stack.bot.status.position == (0.5, -60, 0.5)


def test_a_plan_gone_stale_is_refused(rig):
    rig.command(f"give {NAME} oak_planks 2")
    rig.stack.until(lambda: rig.sees("oak_planks", 2))
    world_has_changed, before = Event(), len(rig.model.requests)

    def answer(_):
        world_has_changed.wait()
        first = len(rig.model.requests) == before + 1
        return plan({"skill": "craft", "item": "stick", "count": 4}) if first else plan()

    rig.answer = answer
    sent = rig.stack.bot.send("do something with those boards")
    rig.stack.until(rig.model.asked.is_set)
    rig.command(f"clear {NAME}")
    rig.stack.until(lambda: rig.sees("oak_planks", 0))
    world_has_changed.set()
    result = rig.stack.until(lambda: sent.result)
    assert not result.ok
    second = rig.model.requests[before + 1]["messages"][1]["content"]
    assert "gone stale: stick takes 2 more" in second


def test_the_reflex_fires_while_the_model_hangs(rig):
    released = Event()
    rig.answer = lambda _: released.wait() and plan()
    rig.command(f"give {NAME} iron_sword")
    sent = rig.stack.bot.send("think about life")
    rig.stack.until(rig.model.asked.is_set)
    rig.command(ZOMBIE)
    try:
        assert "zombie" in rig.stack.until(lambda: rig.stack.bot.status.reflex)
        rig.stack.until(lambda: "failed" in rig.server.command("execute if entity @e[type=zombie]"))
        assert sent.result is None
    finally:
        released.set()
    assert rig.stack.until(lambda: sent.result).deaths == 0


def test_a_restarted_node_catches_up_on_the_map(rig):
    # The trees are in no chunk packet, so a new node can know of them only from a snapshot.
    rig.command(*tree(4, 0, 4), *tree(-9, 9, 4))
    sent = rig.stack.bot.send("gather 7 oak logs")
    rig.stack.until(lambda: rig.server.inventory_of(NAME)["oak_log"] >= 1)
    killed = rig.stack.nodes()["skills"]
    killed.kill()
    result = rig.stack.until(lambda: sent.result, 120)
    assert result.ok
    assert rig.server.inventory_of(NAME)["oak_log"] == 7
    assert rig.stack.nodes()["skills"].pid != killed.pid


def test_no_skill_runs_unless_safety_is_active(rig):
    def change(transition):
        request = ChangeState.Request(transition=Transition(id=transition))
        assert rig.stack.call(ChangeState, "safety/change_state", request).success

    state = rig.stack.call(GetState, "safety/get_state", GetState.Request()).current_state
    assert state.id == State.PRIMARY_STATE_ACTIVE
    change(Transition.TRANSITION_DEACTIVATE)
    try:
        rig.stack.until(lambda: not rig.stack.bot.status.ready)
        _, result, _ = rig.send_skill(action.Goto, "goto", x=[6], y=[-60], z=[0])
        assert result.code == msg.Code.NOT_READY
    finally:
        change(Transition.TRANSITION_ACTIVATE)
    assert rig.stack.do("!goto 6 -60 0").ok

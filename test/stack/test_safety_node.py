"""The safety node's lifecycle, parameters and emergency stop, as a ROS user meets them."""

import pytest
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from std_srvs.srv import SetBool

from cairn import msg
from cairn.config.sim import SimConfig
from cairn.nodes import names
from cairn.sim.simulator import Simulator
from support.bot import NAME
from support.stack import stack

pytestmark = pytest.mark.xdist_group("stack")


@pytest.fixture(scope="module")
def rig():
    config = SimConfig(world="flat", difficulty="normal", spawning=False, view_distance=2)
    with Simulator(config) as server, stack("--server", f"127.0.0.1:{server.port}") as running:
        running.server, running.statuses = server, []
        running.bot.node.create_subscription(
            msg.SafetyStatus, names.SAFETY_STATUS, running.statuses.append, names.LATCHED
        )
        running.until(lambda: running.statuses)
        yield running


def change(rig, *transitions):
    for transition in transitions:
        request = ChangeState.Request(transition=Transition(id=transition))
        assert rig.call(ChangeState, "safety/change_state", request).success


def set_parameter(rig, name, value):
    request = SetParameters.Request(parameters=[Parameter(name, value=value).to_parameter_msg()])
    return rig.call(SetParameters, "safety/set_parameters", request).results[0]


def test_thresholds_change_at_run_time(rig):
    assert "flee_health" in set_parameter(rig, "safety.flee_health", 21.0).reason
    assert not set_parameter(rig, "link.name", "Other").successful
    assert set_parameter(rig, "safety.eat_food", 20).successful
    rig.server.command(f"give {NAME} bread")
    rig.server.call(lambda world: setattr(world.players[NAME].hunger, "food", 19))
    rig.until(lambda: not rig.server.inventory_of(NAME)["bread"])


def test_it_comes_back_from_a_clean_up(rig):
    change(rig, Transition.TRANSITION_DEACTIVATE, Transition.TRANSITION_CLEANUP)
    change(rig, Transition.TRANSITION_CONFIGURE)
    rig.until(lambda: not rig.bot.status.ready)
    change(rig, Transition.TRANSITION_ACTIVATE)
    assert rig.do("!goto 3 -60 0").ok


def test_the_emergency_stop_outlasts_a_restart(rig):
    assert rig.call(SetBool, names.EMERGENCY_STOP, SetBool.Request(data=True)).success
    rig.until(lambda: rig.statuses[-1].stopped)
    rig.statuses.clear()
    rig.nodes()["safety"].kill()
    rig.until(lambda: rig.statuses)
    assert rig.call(SetBool, names.EMERGENCY_STOP, SetBool.Request(data=True)).success
    assert {(each.stopped, each.active) for each in rig.statuses} == {(True, False)}
    assert rig.call(SetBool, names.EMERGENCY_STOP, SetBool.Request(data=False)).success
    rig.until(lambda: rig.statuses[-1].active)

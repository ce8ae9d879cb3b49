"""Two teams on one machine do not both drive /clock."""

import time

import pytest
from rosgraph_msgs.msg import Clock

from cairn.client.listener import Listener
from cairn.nodes import names
from cairn.nodes.team_clock import TeamClock
from support.stack import fresh_namespace

pytestmark = pytest.mark.xdist_group("stack")

LATER = 10**6


def test_only_the_first_team_publishes_the_global_clock(monkeypatch):
    monkeypatch.setenv("ROS_DOMAIN_ID", "99")
    with Listener(fresh_namespace()) as one, Listener(fresh_namespace()) as two:
        first, second, shared, own = TeamClock(one.node), TeamClock(two.node), [], []
        two.node.create_subscription(Clock, "/clock", shared.append, names.RECENT)
        two.node.create_subscription(Clock, names.CLOCK, own.append, names.RECENT)
        began = time.monotonic()
        while len(shared) < 10 or len(own) < 10:
            seconds = time.monotonic() - began
            assert seconds < 60
            first.publish(seconds)
            second.publish(LATER + seconds)
            two.spin()
    assert max(each.clock.sec for each in shared) < LATER <= min(each.clock.sec for each in own)

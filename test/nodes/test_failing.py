"""What a node does about a blank sample, and about an error of its own."""

import subprocess
import sys
from unittest.mock import Mock

import pytest

from cairn.nodes import names
from cairn.nodes.cdr import Stream
from cairn.nodes.each_tick import tick_subscription
from cairn.world.percept import Percept

FAILS_BESIDE_A_THREAD = """
import threading, time
from cairn.nodes.process import run_node
threading.Thread(target=time.sleep, args=[600]).start()
run_node(lambda: 1 / 0)
"""


@pytest.mark.parametrize("blank", [b"", b"\0\1\0\0"])
def test_a_blank_sample_counts_as_lost(blank):
    node, heard = Mock(), []
    tick_subscription(node, Percept, names.PERCEPT, names.EVERY_TICK, heard.append)
    deliver = node.create_subscription.call_args.args[2]
    deliver(blank)
    deliver(Stream(Percept).write(Percept(tick=7)))
    assert [percept.tick for percept in heard] == [7]


def test_a_node_that_fails_ends_without_waiting_for_its_threads():
    command = [sys.executable, "-c", FAILS_BESIDE_A_THREAD]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 1 and "ZeroDivisionError" in done.stderr

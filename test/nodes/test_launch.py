"""What the launch files rely on, as far as it runs without ROS's launch."""

import signal
import subprocess
import sys

import pytest

from cairn.cli.options import OPTIONS
from cairn.nodes.launch_arguments import complaints
from cairn.nodes.signals import HOLDING_CTRL_C, ending_signals

INTERRUPTED_WHILE_IMPORTING = """
import os, signal
os.kill(os.getpid(), signal.SIGINT)
from cairn.nodes.process import run_node
run_node(lambda: print("made"))
"""


def test_ctrl_c_before_a_node_has_started_ends_it_quietly():
    command = [*HOLDING_CTRL_C, sys.executable, "-c", INTERRUPTED_WHILE_IMPORTING]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(("handler", "ends"), [(signal.SIG_DFL, True), (signal.SIG_IGN, False)])
def test_a_closed_terminal_ends_a_run_except_under_nohup(handler, ends):
    before = signal.signal(signal.SIGHUP, handler)
    try:
        assert (signal.SIGHUP in ending_signals()) == ends
    finally:
        signal.signal(signal.SIGHUP, before)


def test_an_unknown_argument_is_named():
    typed = ["sever:=host", "name:=a:=b", "bots:=4", "sigterm_timeout:=9"]
    assert list(complaints(typed, OPTIONS)) == [
        "Cairn ignores the argument sever; did you mean server?",
        "Cairn ignores the argument bots.",
    ]

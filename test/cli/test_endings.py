"""The commands end, and without a traceback, when the other side does not listen."""

import os
import subprocess
from types import SimpleNamespace
from unittest.mock import Mock

from rclpy.task import Future

from cairn.cli import watching
from cairn.nodes.sending import SentGoal
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionRequest, Status
from support.stack import CAIRN


def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    command = [*CAIRN, "sim", "--world", "flat", "--port", "0"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=60)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_goal_that_is_never_accepted_is_given_up(monkeypatch):
    monkeypatch.setattr("cairn.nodes.sending._PATIENCE_SECONDS", 0)
    sent = SentGoal(Mock(send_goal_async=lambda _: Future()), MissionRequest("look around"))
    bot = SimpleNamespace(
        status=Status(),
        spin=lambda _: sent.mind(Status()),
        is_listening=lambda: True,
        send=lambda *_: sent,
    )
    result = watching.watch(bot, Mock(), "look around", 0, False, lambda: None)
    assert result.code == Code.NOT_READY

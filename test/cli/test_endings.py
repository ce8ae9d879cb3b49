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


def test_a_run_that_ends_without_a_goals_result_says_what_the_model_cost():
    status = Status(uptime=9.0, llm_calls=2, cost_usd=0.25)
    bot = Mock(status=status)
    results = (
        watching.watch(bot, Mock(), None, 5.0, False, lambda: None),
        watching.watch(bot, Mock(), None, 0.0, True, lambda: None),
        watching.result_of(SimpleNamespace(node="perception", status=0), status, has_goal=False),
    )
    assert {(each.ok, each.llm_calls, each.cost_usd) for each in results} == {(True, 2, 0.25)}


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

"""`cairn doctor`, against servers and endpoints of the test's own."""

import socket
from contextlib import contextmanager
from functools import partial

import pytest

from cairn.cli import checkup
from cairn.cli.guest import way_to_the_host
from cairn.cli.main import main
from cairn.config.loading import load_config
from support.microsoft import mock_microsoft
from support.model import MockModel
from support.paths import needs_peers
from support.peer import Peer
from support.simulator import strict_simulator
from support.stack import cairn


@contextmanager
def dead_address():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{unlistening.getsockname()[1]}"


def findings_in(output):
    lines = (line.split(None, 2) for line in output.splitlines())
    return {subject: (mark, text) for mark, subject, text in lines}


@pytest.fixture
def doctor(monkeypatch, capsys):
    """Gives the one subject that failed, with what was said of it."""
    monkeypatch.setattr(checkup, "_ros", lambda: "Not looked at.")

    def examine(*arguments):
        with MockModel() as model:
            status = main(["doctor", "--endpoint", model.url, "--model", "tiny", *arguments])
        findings = findings_in(capsys.readouterr().out)
        (failure,) = (f"{key}: {text}" for key, (mark, text) in findings.items() if mark == "FAIL")
        assert status == 1
        return failure

    return examine


def test_a_sound_set_up_passes():
    with strict_simulator() as server, MockModel() as model:
        options = "--endpoint", model.url, "--model", "tiny", "--join"
        done = cairn("doctor", "--server", f"127.0.0.1:{server.port}", *options)
    marks = {subject: mark for subject, (mark, _) in findings_in(done.stdout).items()}
    marks.pop("host", None)  # The tests themselves may be in a container.
    assert marks == dict.fromkeys(("ROS", "account", "server", "login", "model"), "ok")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("kernel", "marks", "advice"),
    [
        ("6.8.0-45-generic", [], ""),
        ("6.10.14-linuxkit", [".dockerenv"], "--server host.docker.internal:PORT"),
        ("6.6.87.2-microsoft-standard-WSL2", [".dockerenv"], "--server host.docker.internal:PORT"),
        ("6.6.87.2-microsoft-standard-WSL2", [], "networkingMode=mirrored"),
    ],
)
def test_a_guest_is_told_how_to_reach_its_host(monkeypatch, tmp_path, kernel, marks, advice):
    for mark in marks:
        (tmp_path / mark).touch()
    monkeypatch.setattr("platform.release", lambda: kernel)
    monkeypatch.setattr(checkup, "_ros", lambda: "Not looked at.")
    monkeypatch.setattr(checkup, "way_to_the_host", partial(way_to_the_host, tmp_path))
    with MockModel() as model:
        findings = checkup.examine(load_config(None, {"planner.endpoint": model.url}), join=False)
        told = [each.text for each in findings if each.subject == "host"]
    assert [advice in text for text in told] == [True] * bool(advice)


def test_a_server_that_is_down(doctor):
    with dead_address() as address:
        failure = doctor("--server", address, "--join")
    assert failure.startswith(f"server: Cannot reach {address}")
    assert "check that the server is running" in failure


@needs_peers
def test_a_version_that_cairn_does_not_speak(doctor):
    with Peer("scripted_server.js", "1.20.4") as server:
        failure = doctor("--server", server.server)
    assert all(words in failure for words in ("server: ", "1.20.4", "1.21 to 26.1", "ViaBackwards"))


def test_a_version_option_that_the_server_would_refuse(doctor):
    with strict_simulator("1.21.4") as server:
        failure = doctor("--server", f"127.0.0.1:{server.port}", "--version", "1.21.11")
    assert all(words in failure for words in ("server: ", "1.21.4", "leave --version out"))


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"whitelist": ["Alex"]}, "whitelist add Cairn"),
        ({"login": "online"}, "online-mode=false"),
        ({"game_mode": "creative"}, "creative mode: run `gamemode survival Cairn`"),
        ({"game_mode": "adventure"}, "adventure mode: run `gamemode survival Cairn`"),
    ],
)
def test_a_server_that_the_bot_cannot_work_on(doctor, monkeypatch, settings, advice):
    with (
        mock_microsoft(monkeypatch) as microsoft,
        strict_simulator(session_service=microsoft.url, **settings) as server,
    ):
        failure = doctor("--server", f"127.0.0.1:{server.port}", "--join")
    assert failure.startswith("login: ")
    assert advice in failure


def test_a_model_that_the_endpoint_lacks(doctor):
    assert doctor("--model", "huge").endswith("has no huge: fetch it, or give --model ('tiny').")


def test_an_endpoint_that_is_down(doctor):
    with dead_address() as address:
        failure = doctor("--endpoint", f"http://{address}/v1")
    assert failure.startswith("model: ")
    assert address in failure

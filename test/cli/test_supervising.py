"""When a node is replaced, and when the run gives up on it."""

import resource
import subprocess
import sys
import time
from signal import SIGKILL, SIGSTOP

import pytest

from cairn.nodes.bringup import RECORDER, SENT_AWAY_STATUS, NodeSpec
from cairn.nodes.warden import Fate, Warden

SKILLS, PERCEPTION = NodeSpec("skills"), NodeSpec("perception")


@pytest.fixture
def warden():
    yield (made := Warden("test_warden", lambda _: None))
    made.close()


def has_beaten(warden, node, pid):
    pulse = warden._keepsake.pulse(node.name)
    pulse.pid, pulse.beats = pid, 1


@pytest.mark.parametrize("limit", ["STOPPED_SECONDS", "SILENT_SECONDS"])
def test_a_stopped_or_hung_node_is_killed_but_one_that_is_starting_is_not(
    warden, limit, monkeypatch
):
    monkeypatch.setattr(f"cairn.nodes.warden.{limit}", 0.01)
    monkeypatch.setattr("cairn.nodes.warden._LOOK_SECONDS", 0)

    def watch(looks):
        for _ in range(looks):
            if node.poll() is None:
                warden.look_at(SKILLS, node.pid)
                time.sleep(0.01)
        return node.returncode

    with subprocess.Popen(["sleep", "30"]) as node:
        assert watch(10) is None
        node.send_signal(SIGSTOP) if "STOPPED" in limit else has_beaten(warden, SKILLS, node.pid)
        assert watch(1000) == -SIGKILL


def test_kills_are_borne_without_end_and_crashes_are_not(warden):
    has_beaten(warden, SKILLS, 1)
    assert {warden.fate_of(SKILLS, 1, -SIGKILL) for _ in range(20)} == {Fate.RESTART}
    assert [warden.fate_of(SKILLS, 1, 1) for _ in range(6)] == [Fate.RESTART] * 5 + [Fate.END]
    assert warden.fate_of(RECORDER, 1, 2) == Fate.GO_ON
    fates = [warden.fate_of(PERCEPTION, 1, status) for status in (1, 0, 2, SENT_AWAY_STATUS)]
    assert fates == [Fate.RESTART, Fate.END, Fate.END, Fate.END]


def test_a_log_on_a_full_disk_is_written_when_there_is_room(tmp_path):
    limit = f"resource.setrlimit({resource.RLIMIT_FSIZE}, "
    script = (
        "import resource; from cairn.cli.output import outlast_a_full_disk; outlast_a_full_disk();"
        f"{limit}(4, -1)); print('first line'); print('second'); {limit}(-1, -1)); print('third')"
    )
    with (tmp_path / "log").open("w") as log:
        subprocess.run([sys.executable, "-c", script], stdout=log, check=True, timeout=60)
    assert (tmp_path / "log").read_text() == "first line\nsecond\nthird\n"

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from graphlib import TopologicalSorter

import pytest

from cairn.config.root import Config
from cairn.team.graph import TaskGraph
from cairn.team.overview import MAX_SHOWN, overview
from cairn.team.records import read_team_state, write_records
from cairn.team.scheduling.scheduler import Scheduler
from cairn.team.store import GraphStore, graph_file
from cairn.team.tasks import Part, Task, TaskState, Worker
from cairn.team.wording import summary
from cairn.vocabulary.codes import Code, InputError
from support.graphs import graph_of, layered, play, task

KILLED = """
import os, sys, pathlib
from cairn.team.graph import TaskGraph
from cairn.team.store import GraphStore
graph = TaskGraph(GraphStore(pathlib.Path(sys.argv[1])))
graph.start("a", ["Ann"])
graph.start("b", ["Bob"])
graph.now = 7
graph.succeed("Ann")
with graph.atomic():
    graph.succeed("Bob")
    os.kill(os.getpid(), 9)
"""


def test_a_killed_coordinator_leaves_each_whole_change_and_no_lock(tmp_path):
    file = tmp_path / "graph"
    with GraphStore(file) as store:
        graph_of(task("a"), task("b"), task("c", "a"), keeper=store).note("goal", "'); --")
    assert subprocess.run([sys.executable, "-c", KILLED, file]).returncode == -signal.SIGKILL
    with GraphStore(file) as store:
        graph = TaskGraph(store)
        assert (graph.now, graph.busy, graph.notes) == (7, {"Bob": "b"}, {"goal": "'); --"})
        made = Scheduler().round(graph, [Worker("Ann"), Worker("Bob")])
        assert [(each.task, each.bot) for each in made] == [("c", "Ann")]
        graph.clear()
    with GraphStore(file) as store:
        graph = TaskGraph(store)
        assert (len(graph), graph.notes, graph.spans()) == (0, {}, [])


def test_a_second_coordinator_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("cairn.team.store._PATIENCE_SECONDS", 0)
    GraphStore(tmp_path / "graph").close()
    with GraphStore(tmp_path / "graph"), pytest.raises(InputError, match="another coordinator"):
        GraphStore(tmp_path / "graph")


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("PRAGMA user_version = 2", "another version"),
        ("PRAGMA application_id = 1", "not one of Cairn's task graphs"),
        ("UPDATE tasks SET body = '{}'", "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_alone(tmp_path, statement, words):
    file = tmp_path / "graph"
    with GraphStore(file) as store:
        graph_of(task("a"), keeper=store)
    with closing(sqlite3.connect(file)) as link, link:
        link.execute(statement)
    before = file.read_bytes()
    with pytest.raises(InputError, match=words), GraphStore(file) as store:
        TaskGraph(store)
    assert file.read_bytes() == before


def test_changes_wait_for_room_on_a_full_disk(tmp_path, caplog):
    with GraphStore(tmp_path / "graph") as store:
        graph = graph_of(task("a"), keeper=store)
        store._link.execute("PRAGMA max_page_count = 1")
        graph.note("long", "x" * 50_000)
        graph.start("a", ["Ann"])
        assert caplog.text.count("disk is full") == 1
        store._link.execute("PRAGMA max_page_count = 1000")
    with GraphStore(tmp_path / "graph") as store:
        graph = TaskGraph(store)
        assert (graph.busy, len(graph.notes["long"])) == ({"Ann": "a"}, 50_000)


def test_a_change_that_cannot_be_written_is_not_made(tmp_path):
    with GraphStore(tmp_path / "graph") as store:
        graph = graph_of(task("a"), keeper=store)
    with pytest.raises(InputError, match="cannot be written"):
        graph.start("a", ["Ann"])
    assert (graph["a"].state, graph.busy) == (TaskState.READY, {})


def test_each_server_and_roster_has_a_file_of_its_own():
    def file(server, *roster):
        return graph_file(Config(link={"server": server}, team={"roster": roster}))

    assert file("Host:25565", "Ann", "Bob") == file("host", "bob", "Ann")
    assert len({file("host", "Ann"), file("host", "Bob"), file("../other", "Ann")}) == 3
    assert file("../other", "Ann").parent == file("host", "Ann").parent


def test_the_records_tell_what_was_done_and_why(tmp_path):
    pair = task("pair", "a", parts=(Part("!a"), Part("!b")))
    graph = graph_of(task("a"), task("bad"), pair, task("never", "bad"), Task("end", "End"))
    workers = play(graph, ["Ann", "Bob"], 20, failing=["bad"])
    state = overview(graph, workers)
    write_records(tmp_path, graph, workers, state)
    snapshot, dual, support = (
        json.loads((tmp_path / f"{name}.json").read_text())
        for name in ("task_graph_snapshot", "dual_dag_artifact", "decision_support")
    )
    assert read_team_state(tmp_path) == state
    never = snapshot["tasks"][3]
    assert (never["state"], never["blockers"][0]["kind"]) == ("waiting", "failed")

    tries = [each for each in support["decisions"] if each["task"] == "bad"]
    assert [each["outcome"] for each in tries] == ["failed"] * 3
    assert tries[1]["refused"]["has failed at it before"] == [tries[0]["bot"]]

    sources = {each["id"]: set() for each in dual["known"] + dual["actions"]}
    for edge in dual["edges"]:
        sources[edge["to"]].add(edge["from"])
    assert set(TopologicalSorter(sources).static_order()) == sources.keys()
    chosen = [each for each in dual["actions"] if each["verdict"] == "chosen"]
    assert [each["bots"] for each in chosen] == [[each["bot"]] for each in support["decisions"]]
    assert sources["ready:pair"] == {"done:a"}
    retry = chosen[tries[1]["decision"] - 1]["id"]
    assert f"outcome:{tries[0]['decision']}" in sources[retry]


def test_of_a_large_graph_the_work_in_hand_is_shown():
    graph = layered(3000, 10)
    graph.conclude("t150", Code.NO_PATH, "there is no way")
    workers = play(graph, ["Ann", "Bob", "Cat"], 100)
    state = overview(graph, workers)
    shown = {each.id for each in state.tasks}
    assert (len(shown), sum(state.counts)) == (MAX_SHOWN, 3000)
    assert graph.busy and {*graph.busy.values(), "t150"} <= shown
    assert all(shown.issuperset(each.after) for each in state.tasks)
    assert "'Build layer 16 of region 1' has failed: there is no way" in summary(state)

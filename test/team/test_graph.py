import gc
import math
import weakref
from dataclasses import replace

import pytest

from cairn.team.blockers import Blockers
from cairn.team.graph import MAX_TASKS, TaskGraph
from cairn.team.tasks import Edit, Part, Task, TaskState, Worker
from cairn.vocabulary.codes import Code, InputError
from support.graphs import graph_of, task

WAITING, READY, RUNNING, DONE, FAILED = TaskState
BOTS = [Worker("Ann"), Worker("Bob")]


def states(graph):
    return {each.id: each.state for each in graph}


def test_a_task_is_ready_once_all_before_it_are_done():
    graph = graph_of(task("c", "a", "b"), task("a"), task("b"))
    graph.start("a", ["Ann"])
    graph.start("b", ["Bob"])
    graph.succeed("Ann")
    assert states(graph) == {"a": DONE, "b": RUNNING, "c": WAITING}
    graph.succeed("Bob")
    assert graph["c"].state == READY


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda g: g.insert([task("x", "y"), task("y", "x")]), "wait for each other"),
        (lambda g: g.insert([task("x", "x")]), "'x' after 'x'"),
        (lambda g: g.insert([task("x", "c")], before=["b"]), "wait for each other"),
        (lambda g: g.move("b", after=["c"]), "wait for each other"),
        (lambda g: g.split("b", [task("x", "c")]), "wait for each other"),
        (lambda g: g.split("b", [task("x", "b")]), "does not exist"),
        (lambda g: g.insert([task("x"), task("y", "nobody")]), "'nobody', which does not exist"),
        (lambda g: g.insert([task("x"), task("b")]), "two tasks with the id 'b'"),
        (lambda g: g.split("b", [task("c")]), "two tasks with the id 'c'"),
        (lambda g: g.split("b", []), "no pieces"),
        (lambda g: g.delete("a"), "is running"),
        (lambda g: g.insert([task("x")], before=["a"]), "is running"),
        (lambda g: g.move("nobody"), "no task 'nobody'"),
        (lambda g: g.insert([task("")]), "1 to 120 characters"),
        (lambda g: g.insert([task("x", estimate=math.nan)]), "estimate"),
        (lambda g: g.insert([task("x", parts=(Part(" "),))]), "without a goal"),
        (lambda g: g.insert([task("x", parts=(Part("!a", place=(0, math.inf, 0)),))]), "place"),
        (lambda g: g.insert([task("x", parts=(Part("!a", (), "b", 1),))]), "no such part"),
        (lambda g: g.insert([task("x")] * MAX_TASKS), "at most 100,000"),
        (lambda g: g.start("b", ["Bob"]), "is waiting"),
        (lambda g: g.start("d", ["Ann"]), "one free bot"),
        (lambda g: g.conclude("b"), "cannot be done before"),
        (lambda g: g.succeed("Bob"), "has no task"),
    ],
)
def test_what_is_refused_changes_nothing(edit, words):
    graph = graph_of(task("a"), task("b", "a"), task("c", "b"), task("d"))
    graph.start("a", ["Ann"])

    def everything():
        tasks = [replace(each) for each in graph]
        return tasks, dict(graph.path_seconds), dict(graph.busy), graph.logged(Edit)

    before = everything()
    with pytest.raises(InputError, match=words):
        edit(graph)
    assert everything() == before


def test_several_edits_are_undone_together():
    graph = graph_of(task("a"), task("b", "a"))
    graph.note("goal", "old")
    with pytest.raises(InputError), graph.atomic():
        graph.conclude("a")
        graph.clear()
        graph.note("goal", "new")
        graph.insert([task("x")])
        graph.move("x", after=["x"])
    assert states(graph) == {"a": READY, "b": WAITING}
    assert graph.notes == {"goal": "old"}
    assert [each.tasks for each in graph.logged(Edit)] == [("a", "b")]


def test_followers_of_a_deleted_task_take_on_its_predecessors_and_its_bot():
    pinned, tied = (Part("!b", bots=("Bob",)),), (Part("!c", same_as="b"),)
    graph = graph_of(task("a"), task("b", "a", parts=pinned), task("c", parts=tied), task("d", "c"))
    graph.delete("b")
    assert (graph["c"].after, graph["c"].parts) == (("a",), (Part("!c", bots=("Bob",)),))
    graph.delete("c", followers=True)
    assert graph.path_seconds == {"a": 10}


def test_pieces_take_the_place_of_a_failed_task():
    graph = graph_of(task("a"), task("b", "a"), task("c", "b"))
    graph.conclude("b", Code.STUCK, "stuck")
    graph.split("b", [task("x"), task("y", "x"), task("z")])
    assert [(each.id, each.after) for each in graph] == [
        *(("a", ()), ("x", ("a",)), ("y", ("x",)), ("z", ("a",)), ("c", ("y", "z"))),
    ]
    assert graph.path_seconds["a"] == 40


def test_a_task_of_two_bots_is_done_only_when_both_are():
    graph = graph_of(task("pair", parts=(Part("!give {bot1} egg 1"), Part("!observe"))))
    assert graph.start("pair", ["Ann", "Bob"]).goal_of("Ann") == "!give Bob egg 1"
    assert graph.fail("Bob", Code.DIED, "died") == ["Ann"]
    assert (graph["pair"].state, graph.busy) == (READY, {})
    graph.start("pair", ["Bob", "Ann"])
    graph.succeed("Ann")
    assert (graph["pair"].state, graph.busy) == (RUNNING, {"Bob": "pair"})
    graph.succeed("Bob")
    assert states(graph) == {"pair": DONE}
    assert [span.outcome for span in graph.spans()] == ["released", "failed", "done", "done"]


def test_failures_use_up_attempts_and_releases_do_not():
    graph = graph_of(task("a", max_attempts=2))
    for expected in (READY, FAILED):
        graph.start("a", ["Ann"])
        assert graph.release("a", "Ann left") == ["Ann"]
        graph.start("a", ["Bob"])
        graph.fail("Bob", Code.STUCK, "stuck")
        assert graph["a"].state == expected
    assert (graph["a"].attempts, graph["a"].starts) == (2, 4)


def test_a_milestone_waits_again_for_tasks_that_are_put_before_it():
    graph = graph_of(Task("job", "Job"), task("next", "job"))
    graph.insert([task("a")], before=["job"])
    graph.start("a", ["Ann"])
    assert graph["job"].state == WAITING
    assert graph.cancel("a", "there is enough") == ["Ann"]
    assert not Blockers(graph, BOTS).stuck("job")
    graph.conclude("job")
    assert states(graph) == {"job": DONE, "next": READY}


def test_blockers_reach_a_failure_through_other_tasks():
    graph = graph_of(task("a"), task("b", "a"), task("r"), task("c", "r", "b"), task("d", "r"))
    graph.start("r", ["Ann"])
    graph.conclude("a", Code.NO_PATH, "no way across")
    blockers = Blockers(graph, BOTS)
    assert blockers.of("c") == (
        "through 'B', waits for 'A', which has failed: no way across",
        "waits for 'B', which is waiting too",
        "waits for 'R', which is being done by Ann",
    )
    assert [each.id for each in graph if blockers.stuck(each.id)] == ["a", "b", "c"]
    assert blockers.of("r") == ()


def test_no_able_bot_names_what_each_lacks():
    workers = [
        Worker("Ann", inventory={"egg": 1}),
        Worker("Bob", inventory={"egg": 5}, absent="is not in the world"),
        Worker("Cat", inventory={"egg": 5}, forbidden=frozenset({"craft"})),
    ]
    bake = task("a", parts=(Part("!craft cake 1", needs={"egg": 2}),))
    graph = graph_of(bake, task("b", "a"), task("trio", parts=(Part("!observe"),) * 3))
    blockers = Blockers(graph, workers)
    why = "Bob is not in the world; Cat may not craft; Ann does not carry 2 egg"
    assert blockers.of("b") == (f"waits for 'A', which has no able bot: {why}",)
    assert blockers.of("trio") == ("has no able bot: it needs 3 at once, and too few are able",)
    assert all(blockers.stuck(each.id) for each in graph)


def test_a_long_chain_needs_no_recursion():
    graph = TaskGraph()
    graph.insert([task("0"), *(task(str(n), str(n - 1)) for n in range(1, 3000))])
    graph.conclude("0", Code.STUCK, "stuck")
    assert "waits for '0', which has failed" in Blockers(graph, BOTS).of("2999")[0]
    with pytest.raises(InputError, match="and 2993 more"):
        graph.move("0", after=["2999"])


def test_a_large_graph_is_out_of_the_collectors_sight_and_leaks_nothing_once_cleared():
    class Ring:
        pass

    ring = Ring()
    ring.itself, remains = ring, weakref.ref(ring)
    graph = graph_of(*(task(f"large{n}") for n in range(2000)))
    graph.start("large0", ["Ann"])
    assert not [each for each in gc.get_objects() if isinstance(each, Task)]
    del ring
    graph.clear()
    assert remains() is None

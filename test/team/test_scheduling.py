import random
from contextlib import suppress
from dataclasses import replace
from graphlib import TopologicalSorter
from itertools import count, product

import pytest

from cairn.team.blockers import Blockers
from cairn.team.graph import TaskGraph
from cairn.team.scheduling.policies import POLICIES
from cairn.team.scheduling.scheduler import Scheduler
from cairn.team.store import GraphStore
from cairn.team.tasks import Part, Task, TaskState, Worker
from cairn.vocabulary.codes import Code, InputError
from support.graphs import graph_of, task

WAITING, READY, RUNNING, DONE, FAILED = TaskState
ANN, BOB, CAT = Worker("Ann"), Worker("Bob", (100, 0, 0), {"egg": 2}), Worker("Cat")
PAIR = (Part("!observe"),) * 2
each_policy = pytest.mark.parametrize("policy", POLICIES)


def given(graph, workers, policy="critical_path", scheduler=None):
    made = (scheduler or Scheduler(policy)).round(graph, workers)
    return {each.bot: each.task for each in made}


@pytest.mark.parametrize(("policy", "first"), [("order", "alone"), ("critical_path", "head")])
def test_the_policy_picks_the_task(policy, first):
    graph = graph_of(task("alone", estimate=15), task("head"), task("tail", "head"))
    assert given(graph, [ANN], policy) == {"Ann": first}


@each_policy
def test_priority_goes_before_the_policy(policy):
    graph = graph_of(task("long", estimate=500), task("urgent"))
    graph.move("urgent", priority=1)
    assert given(graph, [ANN], policy) == {"Ann": "urgent"}


def test_distance_and_inventory_pick_the_bot_and_the_task():
    far = task("far", parts=(Part("!a", place=(90, 0, 0)),))
    near = task("near", parts=(Part("!a", place=(5, 0, 0)),))
    assert given(graph_of(far), [ANN, BOB]) == {"Bob": "far"}
    assert given(graph_of(far), [ANN, BOB], "order") == {"Ann": "far"}
    assert given(graph_of(far, near), [ANN]) == {"Ann": "near"}
    eggs = task("eggs", parts=(Part("!a", wants={"egg": 2}, place=(30, 0, 0)),))
    assert given(graph_of(eggs), [ANN, BOB]) == {"Bob": "eggs"}


@each_policy
def test_a_task_gives_way_to_one_that_only_its_bot_can_do(policy):
    graph = graph_of(task("any", estimate=99), task("hers", parts=(Part("!a", bots=("Ann",)),)))
    assert given(graph, [ANN, BOB], policy) == {"Ann": "hers", "Bob": "any"}


def test_a_retry_waits_for_another_bot_but_not_for_one_that_is_gone():
    graph = graph_of(task("a"), task("b"))
    assert given(graph, [ANN, BOB]) == {"Ann": "a", "Bob": "b"}
    graph.fail("Ann", Code.STUCK, "stuck", wait=5)
    assert given(graph, [ANN]) == {}
    graph.now = 5
    assert given(graph, [ANN, BOB]) == {}
    assert given(graph, [ANN, replace(BOB, absent="has left")]) == {"Ann": "a"}


@each_policy
def test_a_stream_of_small_tasks_does_not_starve_a_pair(policy):
    graph, scheduler = graph_of(task("first"), task("pair", parts=PAIR)), Scheduler(policy)
    graph.start("first", ["Ann"])
    for number in range(4):
        given(graph, [ANN, BOB], scheduler=scheduler)
        if graph["pair"].state == RUNNING:
            break
        graph.insert([task(f"small{number}", estimate=50, priority=1)])
        graph.now += 5
        graph.succeed(next(iter(graph.busy)))
    assert graph["pair"].state == RUNNING


def test_a_kept_bot_does_what_fits_in_the_wait():
    tasks = task("slow", estimate=60), task("pair", parts=PAIR), task("long", estimate=61)
    graph = graph_of(*tasks, task("short", estimate=20))
    graph.start("slow", ["Ann"])
    assert given(graph, [ANN, BOB], "order") == {"Bob": "short"}


def test_a_task_that_keeps_bots_may_be_rewritten_as_a_milestone():
    graph, scheduler = graph_of(task("a"), task("pair", parts=PAIR)), Scheduler()
    graph.start("a", ["Ann"])
    scheduler.round(graph, [ANN, BOB])
    graph.split("pair", [Task("pair", "Pair"), task("b")])
    assert given(graph, [ANN, BOB], scheduler=scheduler) == {"Bob": "b"}


def test_a_task_that_cannot_be_crewed_keeps_nobody():
    graph = graph_of(task("trio", parts=(Part("!a"),) * 3), task("a"), task("b"))
    assert given(graph, [ANN, BOB], "order") == {"Ann": "a", "Bob": "b"}


def test_an_assignment_says_who_else_was_considered_and_who_was_refused():
    rich = [Worker(name, (x, 0, 0), {"egg": 3}) for name, x in (("Dan", 57), ("Eve", 100))]
    graph = graph_of(task("z"), task("a", parts=(Part("!a", needs={"egg": 2}, place=(14, 0, 0)),)))
    graph.start("z", ["Bob"])
    (made,) = Scheduler().round(graph, [ANN, BOB, replace(CAT, absent="is paused"), *rich])
    assert [(each.bot, each.cost) for each in made.candidates] == [("Dan", 10), ("Eve", 20)]
    assert made.refused == {
        "is paused": ("Cat",),
        "does not carry 2 egg": ("Ann",),
        "is busy": ("Bob",),
    }
    assert (made.bot, made.carried) == ("Dan", {"egg": 3})


def is_able(worker, part, graph):
    crew = graph[part.same_as].crew if part.same_as else ()
    return (
        not worker.absent
        and worker.name in (part.bots or [worker.name])
        and (not crew or crew[part.same_as_part] == worker.name)
        and all(worker.inventory.get(item, 0) >= least for item, least in part.needs.items())
    )


def random_team(dice):
    return [
        Worker(f"Bot{n}", (dice.uniform(0, 99), 0, 0), {"egg": dice.randint(0, 3)})
        for n in range(dice.randint(1, 4))
    ]


def random_task(dice, key, ids, workers, widths=(1, 1, 1, 2, 3)):
    def part():
        return Part(
            "!observe",
            bots=(dice.choice(workers).name,) * (dice.random() < 0.25),
            same_as=dice.choice(ids) if ids and dice.random() < 0.1 else "",
            needs={"egg": dice.randint(1, 3)} if dice.random() < 0.25 else {},
            place=(dice.uniform(0, 99), 0, 0),
        )

    after = dice.sample(ids, min(len(ids), dice.randint(0, 2)))
    parts = tuple(part() for _ in range(dice.choice(widths)))
    return task(key, *after, parts=parts, estimate=dice.randint(1, 30))


@each_policy
def test_a_round_starts_as_many_independent_tasks_as_any_choice_could(policy):
    for seed in range(100):
        dice = random.Random(seed)
        workers = random_team(dice)
        tasks = [random_task(dice, f"t{n}", [], workers, [1]) for n in range(4)]
        graph = graph_of(*tasks)
        options = [
            [None, *(each.id for each in tasks if is_able(worker, each.parts[0], graph))]
            for worker in workers
        ]
        most = max(len(set(choice) - {None}) for choice in product(*options))
        assert len(given(graph, workers, policy)) == most, seed


def check_invariants(graph, workers):
    order = list(TopologicalSorter({each.id: each.after for each in graph}).static_order())
    blockers, longest = Blockers(graph, workers), {}
    for each in map(graph.__getitem__, reversed(order)):
        is_free = all(graph[earlier].state == DONE for earlier in each.after)
        assert each.state == FAILED or is_free == (each.state != WAITING)
        assert each in graph.having(each.state)
        assert bool(blockers.of(each.id)) == (each.state in (WAITING, READY))
        assert bool(each.at_work) == (each.state == RUNNING)
        if any(blockers.stuck(earlier) for earlier in each.after):
            assert blockers.stuck(each.id)
        if each.state == WAITING and blockers.stuck(each.id):
            assert any(words in blockers.of(each.id)[0] for words in ("failed", "no able bot"))
        if each.state != DONE:
            later = [longest[other.id] for other in graph if each.id in other.after]
            longest[each.id] = each.estimate + max(later, default=0)
            assert graph.path_seconds[each.id] == longest[each.id]
    working = [(bot, each.id) for each in graph for bot in each.at_work]
    assert sorted(working) == sorted(graph.busy.items())


def meddle(dice, graph, workers, serials):
    ids = [each.id for each in graph]
    new = [random_task(dice, f"t{next(serials)}", ids, workers) for _ in range(2)]
    target = dice.choice(ids or ["none"])
    edits = [
        lambda: graph.insert(new),
        lambda: graph.insert(new, before=[target]),
        lambda: graph.move(target, after=new[0].after, priority=dice.randint(0, 1)),
        lambda: graph.delete(target, followers=dice.random() < 0.2),
        lambda: graph.split(target, new),
        lambda: graph.cancel(target),
        lambda: graph.release(target, "dropped out"),
    ]
    before = [replace(each) for each in graph]
    try:
        dice.choice(edits)()
    except InputError:
        assert list(graph) == before
    assert all(graph[each.id] == each for each in before if each.state == DONE)


@each_policy
@pytest.mark.parametrize("seed", range(12))
def test_the_invariants_hold_through_edits_failures_and_a_restart(policy, seed, tmp_path):
    dice, serials, scheduler = random.Random(seed), count(), Scheduler(policy)
    workers = random_team(dice)
    by_name = {worker.name: worker for worker in workers}

    def step(graph):
        graph.now += dice.randint(1, 9)
        for made in scheduler.round(graph, workers):
            started = graph[made.task]
            assert len(set(started.crew)) == len(started.parts)
            assert is_able(by_name[made.bot], started.parts[made.part], graph)
        check_invariants(graph, workers)
        if not graph.busy:
            blockers = Blockers(graph, workers)
            assert all(each.state == TaskState.DONE or blockers.stuck(each.id) for each in graph)
            return False
        bot = dice.choice(sorted(graph.busy))
        graph.succeed(bot) if dice.random() < 0.8 else graph.fail(bot, Code.STUCK, "stuck")
        return True

    with GraphStore(tmp_path / "graph") as store:
        graph = TaskGraph(store)
        for number in range(12):
            ids = [each.id for each in graph]
            graph.insert([random_task(dice, f"first{number}", ids, workers)])
        for _ in range(25):
            # A step that ends in an exception leaves no trace, in memory or in the file.
            with suppress(KeyboardInterrupt), graph.atomic():
                meddle(dice, graph, workers, serials)
                step(graph)
                if dice.random() < 0.1:
                    raise KeyboardInterrupt
    with GraphStore(tmp_path / "graph") as store:
        resumed = TaskGraph(store)
        assert list(resumed) == list(graph)
        assert any(not step(resumed) for _ in range(500))

from dataclasses import replace

import pytest

from cairn.bench.suites.episode import (
    ACTION_LOG,
    STEPS,
    TRACK,
    Incident,
    Step,
    Summary,
    Track,
)
from cairn.bench.suites.planning import Choices, plan
from cairn.bench.suites.results import open_results
from cairn.bench.suites.schema import Suite
from cairn.team.overview import overview
from cairn.team.records import write_records
from support.bot import tree
from support.graphs import graph_of, play, task
from support.recording import recorded

MARKUP = "</script><!--<img src=x onerror=alert(1)> $data"


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def bag(tmp_path_factory):
    """The bot cuts a log, hears markup, is hurt, fails a goal and is put under rock."""
    path = tmp_path_factory.mktemp("bags") / "<b>woods"
    with recorded(path, file_ticks=100) as world:
        world.command(*tree(6, 0), f"say {MARKUP}")
        assert world.run("!collect oak_log 1").ok
        world.command("damage Cairn 3")
        assert not world.run("!craft diamond_pickaxe 1").ok
        world.bot.safety.set_stopped(True)
        world.command("fill 2 -57 -3 9 -54 3 stone")
        world.wait(45)
    return path


@pytest.fixture
def bench(tmp_path):
    """A walk that has a track, and a death that has none."""
    goals = [{"name": name, "goal": "!collect dirt 1", "items": {"dirt": 1}} for name in ("a", "b")]
    suite = Suite.model_validate({"name": "tiny", "goals": goals, "worlds": ["flat"]})
    walk, fall = episodes = plan(suite, Choices())
    track = Track()
    for tick in range(201):
        reflex = f"flee: zombie {tick} blocks away" * (40 <= tick < 100)
        track.see(tick / 20, (tick / 5, -60, 0), 20 if tick < 50 else 14, 20, reflex)
    steps = [Step(step="collect dirt 1", start=1, end=10, outcome="ok")]
    death = Incident(what="death", seconds=4, health=0, damage="fall", position=(3, -60, 3))
    with open_results(tmp_path / "results", "tiny", episodes) as results:
        folder = results.prepare(walk)
        (folder / TRACK).write_text(track.model_dump_json())
        (folder / ACTION_LOG).write_bytes(STEPS.dump_json(steps))
        results.record(walk, Summary(state="success", met=True, game_seconds=10))
        results.prepare(fall)
        results.record(
            fall, Summary(state="failure", reason=MARKUP, game_seconds=4, incidents=[death])
        )
    return results.folder


@pytest.fixture
def team(tmp_path):
    """Two bots, and a task that fails and holds up two more."""
    graph = graph_of(task("a"), task("b", "a"), task("c", "b"), replace(task("d"), title=MARKUP))
    workers = play(graph, ["Ann", "Bob"], 9, failing=["a"])
    write_records(tmp_path / "team", graph, workers, overview(graph, workers))
    return tmp_path / "team"

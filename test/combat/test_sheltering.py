import pytest

from cairn.manoeuvres.sheltering import come_out, is_walled_in, wall_in
from cairn.skills import runner
from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import Flee
from support.bot import NAME, trial

ROCK = "fill -6 -63 -6 6 -61 6 stone"


def perform(world, monkeypatch, manoeuvre):
    """Runs it in a skill's place."""

    def routine(pilot, *_):
        yield from manoeuvre(pilot)
        return str(is_walled_in(pilot))

    monkeypatch.setitem(runner.ROUTINES, Flee, routine)
    errand = world.bot.start(Flee(), runner.Checkpoint())
    world.until(lambda: errand.outcome, 600)
    return errand.outcome


@pytest.mark.parametrize(
    ("setup", "feet"),
    [
        ((), -62),
        (("fill -3 -60 -3 3 -60 3 short_grass",), -62),
        ((ROCK, f"give {NAME} cobblestone 10"), -60),
        ((ROCK, f"give {NAME} wooden_pickaxe"), -62),
    ],
)
def test_it_shuts_itself_in(monkeypatch, setup, feet):
    with trial(*setup) as world:
        assert perform(world, monkeypatch, wall_in).reason == "True"
        x, y, z = world.bot.mirror.latest.body.block
        assert y <= feet
        assert "failed" in world.server.command(f"execute if block {x} {y + 2} {z} air")


def test_it_takes_its_walls_down_again(monkeypatch):
    tunnel = [f"fill -4 {-58 if z == 0 else -60} {z} 4 -58 {z} stone" for z in (-1, 0, 1)]
    with trial(*tunnel, f"give {NAME} cobblestone 4", f"give {NAME} iron_pickaxe") as world:
        assert perform(world, monkeypatch, wall_in).reason == "True"
        assert perform(world, monkeypatch, come_out).reason == "False"
        assert world.run("!goto 6 -60 0").ok
        assert world.server.command("execute if block 1 -60 0 air") == "Test passed"


def test_bare_hands_on_bare_rock_say_so(monkeypatch):
    with trial(ROCK) as world:
        assert perform(world, monkeypatch, wall_in).code == Code.MISSING_ITEM

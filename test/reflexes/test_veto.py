"""A reckless skill stands in for goto."""

import pytest

from cairn.manoeuvres.digging import dig
from cairn.skills.runner import ROUTINES
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import Goto
from cairn.world.command import Command, Look, Move
from support.bot import NAME, trial

DECK = ("fill -3 -51 -3 3 -51 3 stone", f"tp {NAME} 0.5 -50 0.5")


@pytest.fixture(scope="module")
def running():
    with trial(sim__difficulty="normal", companion__upkeep=False) as world:
        yield world


@pytest.fixture
def world(running):
    running.command(
        "fill -9 -60 -9 19 -48 9 air", "fill -9 -63 -9 19 -61 9 dirt", f"tp {NAME} 0.5 -60 0.5"
    )
    yield running
    assert running.server.call(lambda server: server.players[NAME].damage_taken) == 0


def play(world, monkeypatch, routine):
    monkeypatch.setitem(ROUTINES, Goto, lambda pilot, *_: routine(pilot))
    errand = world.bot.start(Goto(x=0, y=-60, z=0), Checkpoint())
    world.until(lambda: errand.outcome, 200)
    return errand.outcome


def eastward(**keys):
    def run(pilot):
        while pilot.percept.body.position[0] < 8:
            yield Command(
                move=Move(forward=pilot.percept.body.yaw % 360 == 270, **keys), look=Look(-90, 0)
            )
        return "through"

    return run


def digging(*block):
    def run(pilot):
        yield from dig(pilot, block)
        return "dug"

    return run


@pytest.mark.parametrize("keys", [{}, {"sprint": True}, {"sprint": True, "jump": True}])
@pytest.mark.parametrize(
    ("setup", "harm"),
    [
        (["fill 4 -61 -3 10 -61 3 lava"], "lava"),
        (["fill 4 -61 -3 9 -61 3 netherrack", "fill 4 -60 -3 9 -60 3 fire"], "fire"),
        (DECK, "a fall of 1"),
    ],
)
def test_a_step_into_harm_is_refused_and_the_skill_is_told(world, monkeypatch, setup, harm, keys):
    world.command(*setup)
    outcome = play(world, monkeypatch, eastward(**keys))
    assert outcome.code == Code.UNSAFE
    assert outcome.reason.startswith(f"that way leads to {harm}")


@pytest.mark.parametrize(
    "setup",
    [
        ["fill -3 -58 -3 3 -58 3 stone", f"tp {NAME} 0.5 -57 0.5"],
        [*DECK, "fill 4 -62 -3 12 -61 3 water"],
        ["fill -3 -61 1 9 -61 3 lava"],
    ],
    ids=["a drop of three", "a dive", "along lava"],
)
def test_a_harmless_step_passes(world, monkeypatch, setup):
    world.command(*setup)
    assert play(world, monkeypatch, eastward()).ok


@pytest.mark.parametrize(
    ("setup", "block", "reason"),
    [
        (DECK, (0, -51, 0), "a drop of 10 blocks"),
        (["setblock 0 -62 0 lava"], (0, -61, 0), "from lava"),
        (["setblock 3 -61 0 lava"], (2, -61, 0), "holds back lava"),
        (["setblock 0 -58 0 dirt", "setblock 0 -57 0 gravel"], (0, -58, 0), "would fall on"),
    ],
)
def test_a_dig_into_harm_is_refused(world, monkeypatch, setup, block, reason):
    world.command(*setup)
    outcome = play(world, monkeypatch, digging(*block))
    assert (outcome.code, reason in outcome.reason) == (Code.UNSAFE, True)
    assert "passed" in world.server.command("execute unless block {} {} {} air".format(*block))


def test_a_floor_over_ground_may_be_dug(world, monkeypatch):
    assert play(world, monkeypatch, digging(0, -61, 0)).ok


def test_navigation_leaps_and_bridges_over_a_chasm_unhindered(world):
    islands = ("fill 6 -51 0 7 -51 0 stone", "fill 14 -51 -1 16 -51 1 stone")
    world.command(*DECK, *islands, f"give {NAME} dirt 6")
    before = world.bot.safety.status
    assert world.run("!goto 15 -50 0", 30).ok
    assert world.bot.safety.status == before

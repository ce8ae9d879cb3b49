"""Leaving and rejoining, with the whole bot in this process."""

import time
from contextlib import contextmanager
from itertools import pairwise

import pytest
from tools.faults.relay import Relay

from cairn.bench.local import LocalBot
from cairn.body.presence import Presence
from cairn.body.tally import Tally
from cairn.config.loading import load_config
from cairn.sim.simulator import Simulator
from cairn.vocabulary.codes import Code, InputError
from cairn.world.command import Command
from support.bot import NAME, Trial, tree


@pytest.fixture(autouse=True)
def _without_pauses(monkeypatch):
    for name in ("THROTTLE_SECONDS", "_FIRST_PAUSE_SECONDS", "_FAREWELL_SECONDS"):
        monkeypatch.setattr(f"cairn.protocol.rejoining.{name}", 0.1)
    monkeypatch.setattr("cairn.protocol.rejoining._SETTLED_SECONDS", 0)


@contextmanager
def served(**link):
    settings = {
        "sim.world": "flat",
        "sim.fast": True,
        "sim.spawning": False,
        "sim.view_distance": 2,
    }
    with Simulator(load_config(None, settings).sim) as server, Relay(server.port) as network:
        link |= {"server": f"127.0.0.1:{network.port}", "version": server.version}
        yield server, network, load_config(None, {f"link.{k}": v for k, v in link.items()})
    assert server.violations == []


@contextmanager
def playing(**link):
    with served(**link) as (server, network, config), LocalBot(config, rejoins=True) as bot:
        world = Trial(server, bot, config)
        world.network = network
        world.until(lambda: bot.executive.status().ready)
        yield world


def drive(presence, until, *, is_guarded=True):
    deadline = time.monotonic() + 60
    while not until(percept := presence.sense()):
        assert time.monotonic() < deadline
        presence.act(Command(percept.session, percept.tick) if is_guarded else None)
    presence.act(Command(percept.session, percept.tick) if is_guarded else None)
    return percept


def test_a_goal_goes_on_after_a_drop_a_kick_a_restart_and_silence():
    def restart():
        with world.server.restarting():
            world.until(lambda: "Cannot join" in world.bot.executive.status().away)

    with playing(silence_seconds=2) as world:
        world.command(*tree(3, 0, 4), *tree(3, 4, 4), f"give {NAME} diamond_axe")
        mission = world.bot.submit("!collect oak_log 6")
        faults = world.network.cut, lambda: world.server.command(f"kick {NAME}")
        for logs, fault in enumerate((*faults, restart, world.network.mute), 1):
            world.until(lambda: world.inventory["oak_log"] >= logs)  # noqa: B023
            fault()
            world.until(lambda: world.bot.mirror.latest.logins > logs)  # noqa: B023
        world.until(lambda: mission.result)
        assert mission.result.ok and world.inventory["oak_log"] == 6
        assert world.bot.executive.status().notices == ()


def test_what_a_silent_server_leaves_unanswered_is_not_taken_for_a_refusal():
    with playing(silence_seconds=10) as world:
        world.command("setblock 1 -60 1 chest", f"give {NAME} coal 3")
        events = []
        world.bot.executive.surroundings.chronicle.listener = events.append
        mission = world.bot.submit("!deposit coal 2")
        world.network.mute()
        world.until(lambda: mission.result)
        assert {each.code for each in events} == {Code.NONE, Code.DISCONNECTED}
        assert mission.result.ok and world.inventory["coal"] == 1


@pytest.mark.parametrize("cause", ["ban", "ban while away", "duplicate", "logout while away"])
def test_it_stays_out(cause):
    with playing() as world:
        mission = world.bot.submit("!goto 500 -60 0")
        world.wait(5)
        if cause == "ban":
            world.server.command(f"ban {NAME}")
        elif cause == "duplicate":
            (other := Presence(world.config)).begin()
            other.leave("")
        else:
            world.network.shut()
            world.until(lambda: world.bot.executive.status().away)
            if cause == "logout while away":
                assert world.run("!logout").ok
            world.server.command(f"ban {NAME} Griefing")
            world.network.open()
        world.until(lambda: mission.result)
        status = world.bot.executive.status()
        assert (mission.result.code, status.away) == (Code.DISCONNECTED, "")
        assert {"ban": "banned", "dup": "another player", "log": "as asked"}[
            cause[:3]
        ] in status.ended


def test_a_first_join_that_fails_is_not_tried_again_and_later_ones_end_at_the_limit():
    with served(rejoin_minutes=0.01) as (_, network, config):
        (presence := Presence(config)).begin()
        network.shut()
        assert "Gave up rejoining" in drive(presence, lambda it: it.ended).ended
        with pytest.raises(InputError, match="Cannot join"):
            Presence(config).begin()


def test_it_rejoins_only_once_safety_is_back(monkeypatch):
    monkeypatch.setattr("cairn.body.watch.SAFETY_SILENCE_SECONDS", 0.5)
    with served() as (server, _, config):
        (presence := Presence(config)).begin()
        drive(presence, lambda it: it.in_world)
        left = drive(presence, lambda it: it.away, is_guarded=False)
        assert "safety was silent" in left.away
        waited = drive(presence, lambda it: it.tick > left.tick + 15, is_guarded=False)
        assert waited.logins == 1 and NAME not in server.command("list")
        assert drive(presence, lambda it: it.in_world).logins == 2


def test_a_new_process_counts_on_and_notices_a_death_that_it_missed():
    def noting(until):
        return lambda percept: seen.append(percept) or until(percept)

    with served() as (server, network, config):
        tally, seen = Tally(), []
        (first := Presence(config, tally)).begin()
        drive(first, noting(lambda it: it.in_world))
        server.command(f"kill {NAME}")
        drive(first, noting(lambda it: it.body.deaths and it.in_world))
        network.mute()
        server.command(f"kill {NAME}")
        (second := Presence(config, tally)).begin()
        last = drive(second, noting(lambda it: it.body.deaths > 1 and it.in_world))
        assert (last.body.deaths, last.logins) == (2, 2)
        assert all(later.tick == each.tick + 1 for each, later in pairwise(seen))

"""What `cairn team` settles before it starts a node."""

import signal
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from cairn.cli.main import main
from cairn.cli.muster import muster
from cairn.cli.preparation import prepare
from cairn.config.loading import load_config
from cairn.memory.memory import memory_file
from cairn.nodes.network import profile_for
from cairn.protocol.address import Address
from cairn.protocol.turns import await_turn
from cairn.team.store import graph_file
from cairn.vocabulary.codes import InputError
from support.stack import fresh_namespace

SMALL = {"world": "flat"}


def on_a_server(**values):
    """Nothing connects to it."""
    return {"server": f"{fresh_namespace()}.localhost", "namespace": fresh_namespace(), **values}


@pytest.mark.parametrize(
    ("values", "here", "elsewhere"),
    [
        ({}, ["Cairn1", "Cairn2"], ()),
        ({"bots": "3", "name": "A_very_long_name"}, [f"A_very_long_nam{n}" for n in "123"], ()),
        ({"name": "Ada,7of9"}, ["Ada", "7of9"], ()),
        ({"bots": "1", "name": "Ada", "expect": "Bob"}, ["Ada"], ("Bob",)),
    ],
)
def test_the_bots_get_their_names(values, here, elsewhere):
    with muster(on_a_server(**values), None) as ready:
        configs = [load_config(bot.config_file) for bot in ready.bots.values()]
    assert [config.link.name for config in configs] == here
    assert {config.team.roster for config in configs} == {(*here, *elsewhere)}
    assert ready.absentees == elsewhere


def test_two_teams_share_no_namespace_memory_graph_or_ledger():
    values = SMALL | {"namespace": fresh_namespace()}
    with muster(values, None) as one, muster(values, None) as two:
        bots = [*one.bots.values(), *two.bots.values()]
        staff = [load_config(each.staff.config_file) for each in (one, two)]
        assert len({memory_file(load_config(bot.config_file)) for bot in bots}) == 4
        assert stat.S_IMODE(one.staff.config_file.parent.stat().st_mode) == 0o700
    assert two.namespace == f"{one.namespace}_2"
    assert len({bot.namespace for bot in bots}) == 4
    assert len({*map(graph_file, staff), *(each.planner.ledger for each in staff)}) == 4


def test_no_second_team_throws_the_first_off_its_server():
    values = on_a_server()
    joining = {"server": values["server"], "team": "other", "name": "cairn2"}
    with muster(values, None):
        for second in (muster(values | {"bots": "3"}, None), prepare(joining, None)):
            with pytest.raises(InputError, match="already plays in a team"), second:
                pass


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("team --bots 0", "from 1 to 8"),
        ("team --bots 1000", "from 1 to 8"),
        ("team --bots two", "from 1 to 8"),
        ("team --bots 3 --name Ada,Bob", "2 bots are named"),
        ("team --name Ada,ada", "a name of its own"),
        ("team --policy fastest", "'order' or 'critical_path'"),
        ("team --expect Bob", "needs --server"),
        ("team !collect", "collect needs"),
        ("team --network 0.0.0.0", "in a private network"),
        ("team --network eth0", "IPv4 addresses"),
        ("run --team cairn", "needs --server"),
        ("run --team cairn --server 127.0.0.1:1 !observe", "gets its goals"),
        ("run --endpoint http://me:sesame@127.0.0.1:1/v1", "no password"),
        ("team --endpoint http://127.0.0.1:1/v1?key=sesame", "no password"),
    ],
)
def test_bad_input_gets_one_sentence_without_secrets(arguments, message, capsys, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    assert main(arguments.split()) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert message in sentence
    assert "sesame" not in sentence


def test_named_peers_are_found_without_multicast():
    def addresses(peers, part):
        profile = ElementTree.fromstring(profile_for("10.0.0.1", peers))
        return [each.text for each in profile.iterfind(f".//{{*}}{part}//{{*}}address")]

    assert addresses([], "interfaceWhiteList") == ["127.0.0.1", "10.0.0.1"]
    assert addresses([], "metatrafficMulticastLocatorList") == ["239.255.0.1"]
    assert addresses(["10.0.0.2"], "initialPeersList") == ["127.0.0.1", "10.0.0.2"]
    assert addresses(["10.0.0.2"], "metatrafficMulticastLocatorList") == []
    assert "leaseAnnouncement" not in profile_for("10.0.0.1", ["10.0.0.2"])


def test_logins_take_turns():
    server, began = Address("", 1, fresh_namespace()), time.monotonic()
    with ThreadPoolExecutor(3) as bots:
        list(bots.map(lambda _: await_turn(server, 0.1), range(3)))
    assert time.monotonic() - began >= 0.2

import json
import socket
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from subprocess import run
from threading import Thread
from urllib.parse import parse_qs, urlparse

import pytest

from cairn.codec.text import plain_text
from cairn.codec.versions import VERSIONS
from cairn.config.sim import SimConfig
from cairn.game.game import load_game
from cairn.sim.simulator import Simulator
from cairn.vocabulary.codes import InputError
from support.paths import PEERS, needs_peers
from support.puppet import Kicked, Puppet, fields_of, puppet_in_world
from support.sections import split_sections
from support.simulator import strict_simulator


@pytest.mark.parametrize("version", {each.protocol: each.name for each in VERSIONS}.values())
def test_every_protocol_joins_plays_dies_and_respawns(version):
    game = load_game(version)
    with puppet_in_world(version, difficulty="normal") as puppet:
        column = fields_of(puppet.heard, "map_chunk")[0]
        ground = split_sections(column["chunkData"], version, 24)[0].unpack()[:5, 0, 0]
        names = [game.blocks.name(state) for state in ground]
        assert names == ["bedrock", "dirt", "dirt", "grass_block", "air"]
        puppet.say("hello")
        set_up = (
            "give Puppet stone 3",
            "effect give Puppet speed",
            "weather rain",
            "summon zombie 3 -60 0",
        )
        heard = puppet.run(*set_up, ticks=60)
        assert fields_of(heard, "player_chat")[0]["plainMessage"] == "hello"
        assert fields_of(heard, "update_health")[0]["health"] == 17
        assert fields_of(heard, "entity_effect")[0]["effectId"] == game.effects.id("speed")
        heard = puppet.run("kill Puppet")
        assert (
            plain_text(fields_of(heard, "death_combat_event")[0]["message"]) == "Puppet was killed"
        )
        assert fields_of(heard, "spawn_entity")[0]["type"] == game.entities["item"].id
        puppet.send("client_command", actionId=0)
        heard = puppet.tick()
        assert fields_of(heard, "respawn") and fields_of(heard, "update_health")[0]["health"] == 20


def test_joining_and_respawning_keep_vanillas_order():
    def first_heard(packets, names):
        return list(dict.fromkeys(each.name for each in packets if each.name in names))

    after = ["update_time", "spawn_position", "game_state_change", "map_chunk"]
    with puppet_in_world() as puppet:
        joining = ["difficulty", "abilities", "position", *after]
        assert first_heard(puppet.heard, joining) == joining
        puppet.run("kill Puppet")
        puppet.send("client_command", actionId=0)
        respawning = ["respawn", "position", "difficulty", "map_chunk"]
        assert first_heard(puppet.tick(), respawning) == respawning


def test_a_client_with_the_core_pack_is_sent_only_names():
    with strict_simulator() as simulator:
        for known in (False, True):
            puppet = Puppet(simulator, known_packs=known)
            puppet.close()
            registries = fields_of(puppet.heard, "registry_data")
            assert {e["value"] is None for each in registries for e in each["entries"]} == {known}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"name": "Stranger"}, "not_whitelisted"),
        ({"protocol": 47}, "incompatible"),
        ({"name": "a b"}, "Invalid characters"),
    ],
)
def test_refusals(arguments, reason):
    with strict_simulator(whitelist=["puppet"]) as simulator:
        with pytest.raises(Kicked, match=reason):
            Puppet(simulator, **arguments)
        Puppet(simulator).close()


def test_a_second_login_ends_the_first_and_keeps_the_inventory():
    with puppet_in_world() as first:
        first.run("give Puppet stone 3")
        second = Puppet(first.simulator)
        second.wire.flush()
        with pytest.raises(Kicked, match="duplicate_login"):
            first.tick(40)
        second.close()
        assert first.simulator.inventory_of("Puppet") == {"stone": 3}


def test_rubbish_costs_only_its_own_connection():
    with puppet_in_world() as puppet:
        with socket.create_connection(("127.0.0.1", puppet.simulator.port)) as other:
            other.sendall(b"\xff" * 20)
            assert other.recv(100) == b""
        puppet.tick()
        puppet.wire.write(b"\x7e\0\0")
        with pytest.raises(Kicked):
            puppet.tick(2)
        assert puppet.take_violations() == {"bad_packet"}


def test_bad_set_up_is_one_sentence():
    with strict_simulator() as running, pytest.raises(InputError, match="cannot listen"):
        Simulator(SimConfig(world="flat"), port=running.port)
    with pytest.raises(InputError, match="pale_oak_log"):
        Simulator(SimConfig(world="flat", unbreakable=["pale_oak_log"]), "1.21")
    with pytest.raises(InputError, match="outside the world"):
        Simulator(SimConfig(world="flat", start=(0, 999, 0)))


def _join_encrypted(simulator, name):
    command = ["node", "mineflayer-joins.js", str(simulator.port), simulator.version, name]
    return run(command, cwd=PEERS, capture_output=True, text=True, timeout=60).stdout


@needs_peers
def test_lan_encrypts_yet_admits_an_offline_name():
    with strict_simulator(login="lan") as simulator:
        assert _join_encrypted(simulator, "Guest") == "encrypted\njoined as Guest\n"


@needs_peers
def test_online_mode_takes_the_session_services_word():
    class Service(BaseHTTPRequestHandler):
        def do_GET(self):
            known = parse_qs(urlparse(self.path).query)["username"] == ["alex"]
            self.send_response(200 if known else 204)
            self.end_headers()
            self.wfile.write(json.dumps({"id": "1" * 32, "name": "Alex"}).encode() * known)

    with HTTPServer(("127.0.0.1", 0), Service) as service:
        Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{service.server_port}"
        with strict_simulator(login="online", session_service=url) as simulator:
            assert "joined as Alex" in _join_encrypted(simulator, "alex")
            assert "unverified_username" in _join_encrypted(simulator, "Guest")
        service.shutdown()


def test_columns_follow_the_player_and_only_changed_ones_are_remembered():
    with puppet_in_world() as puppet:
        near = {(each["x"], each["z"]) for each in fields_of(puppet.heard, "map_chunk")}
        assert len(near) == 49
        heard = puppet.run("setblock 1 -60 1 stone", "tp Puppet 1000 -60 0", ticks=600)
        assert {(e["chunkX"], e["chunkZ"]) for e in fields_of(heard, "unload_chunk")} == near
        assert Counter(packet.name for packet in heard)["keep_alive"] == 2
        assert puppet.simulator.call(lambda world: near & world.columns.keys()) == {(0, 0)}


@needs_peers
def test_status_names_the_version():
    script = (
        "require('minecraft-protocol').ping({host: '127.0.0.1', port: +process.argv[1]})"
        ".then(status => console.log(JSON.stringify(status.version)))"
    )
    with strict_simulator("1.21.4") as simulator:
        command = ["node", "-e", script, str(simulator.port)]
        answer = run(command, cwd=PEERS, capture_output=True, timeout=60, check=True).stdout
    assert json.loads(answer) == {"name": "1.21.4", "protocol": 769}

"""Damaged input is read or is refused, and nothing else happens.

CAIRN_FUZZ=20 tries twenty times as many inputs. The bags' turn is in test/recording.
"""

import json
import re
import socket
import struct
import zlib
from uuid import UUID

import numpy as np
import pytest

from cairn.advisor.answers import read_answer
from cairn.bench.rcon import Rcon
from cairn.bench.scenarios.console import CommandFailed, Console
from cairn.bench.scenarios.schema import SHIPPED, Scenario
from cairn.bench.scenarios.venues import load_script
from cairn.bench.suites import loading
from cairn.chat.understanding import understand
from cairn.codec import nbt
from cairn.codec.chunks import encode_sections
from cairn.codec.errors import MalformedPacket
from cairn.codec.hashing import hash_value
from cairn.codec.rcon import Frame
from cairn.codec.text import MAX_LENGTH, plain_text
from cairn.config.documents import read_document
from cairn.config.loading import load_config
from cairn.config.root import Config
from cairn.config.sim import SimConfig
from cairn.game.game import load_game
from cairn.protocol.address import Address
from cairn.schematics import library
from cairn.schematics.fitting import fitted_state
from cairn.schematics.formats import decode
from cairn.schematics.schematic import Unfit
from cairn.sim.commands.dispatch import run_command
from cairn.sim.commands.wording import wordings
from cairn.sim.model.player import Player
from cairn.sim.simulator import build_world
from cairn.sim.terrain.anvil import AnvilTerrain
from cairn.sim.terrain.regions import Regions, inflate
from cairn.vocabulary.calls import usage
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import SKILLS
from support.mutation import damaged_bytes, damaged_text, damaged_tree, fuzz
from support.paths import DATA, ROOT, needs_data
from support.sections import split_sections
from support.wild_packets import play_wildly

GAME = load_game("1.21.11")


@pytest.mark.parametrize("version", ["1.21", "1.21.11", "26.1"])
def test_packets_through_the_body_a_mirror_and_the_reflexes(version):
    fuzz(lambda random: play_wildly(random, version, ticks=20, packets_a_tick=10), 3)


def test_chunks():
    noise = np.random.default_rng(0).integers(0, 9, (384, 16, 16), np.uint16)
    noise[:16] *= noise[16:32] * noise[32:48]
    made = encode_sections(noise, np.zeros((96, 4, 4), np.uint16), "1.21")
    real = [path.read_bytes() for path in sorted(DATA.glob("captures/*/chunks/*.dump"))]

    def attempt(random):
        data = random.choice([made, *real])
        # Most bytes are cells, which cannot be wrong. The sections of air at the end are all head.
        cut = random.choice((0, 0, len(data) - 200))
        data = data[:cut] + damaged_bytes(random, data[cut : cut + 200]) + data[cut + 200 :]
        for section in split_sections(data, "1.21", 24):
            assert section.unpack().shape == (16, 16, 16) and section.biomes().shape == (4, 4, 4)

    fuzz(attempt, 200, MalformedPacket)


def test_nbt_and_text():
    text = {"translate": "chat.type.text", "with": [{"text": "\u00e9\U0001f600\0"}, "b"]}
    root = text | {"fallback": "%2$s%s%%", "extra": [text], "n": nbt.LongArray([1]), "b": b"1"}

    def attempt(random):
        data = nbt.dumps({"root": damaged_tree(random, root)})
        try:
            value = nbt.loads(random.choice((data, damaged_bytes(random, data))))
        except ValueError:
            return
        words = plain_text(value.get("root"))
        assert len(words) <= MAX_LENGTH and "\x1b" not in words and words.encode() is not None
        assert hash_value(nbt.loads(nbt.dumps(value))) == hash_value(value)

    fuzz(attempt, 1500)


def test_commands_and_snbt():
    scenarios = [read_document(path, Scenario) for path in sorted(SHIPPED.glob("*.yaml"))]
    lines = [
        *(line.replace("$BOT", "Alex") for each in scenarios for line in each.setup),
        *(check.run.replace("$BOT", "Alex") for each in scenarios for check in each.expect),
        "summon zombie 1 -60 1 {Health:5.0f,Tags:[a],IsBaby:1b,Motion:[0.1d,0d,0d]}",
        'summon item 1 -60 1 {Item:{id:"stone",count:2},PickupDelay:5s,CustomName:\'"a"\'}',
        "summon slime 1 -60 1 {Size:2,Rotation:[1f,2f]}",
        "give Alex iron_sword[damage=3,enchantments={sharpness:2}] 1",
        'setblock 0 -60 0 chest[facing=west]{Items:[{Slot:0b,id:"stone",count:3}]}',
        "execute as @e[type=!player,distance=..5,limit=2,nbt={Health:5.0f}] at @s run tp @s ~ ~1 ~",
        "data get entity Alex Pos[0] 2",
        "data merge entity @e[type=zombie,limit=1] {Health:3f,Fire:20s}",
        "item replace entity Alex hotbar.0 with stone 5",
        "effect give Alex speed 10 2",
        "damage Alex 1 minecraft:fall",
        "clone 0 -61 0 2 -60 2 5 -60 5",
        "time add 1d",
        "tp Alex ^1 ^ ^2 facing 1 2 3",
    ]

    def attempt(random):
        world = build_world(SimConfig(world="flat", difficulty="normal"), GAME.version)
        world.add(Player(world, "Alex", UUID(int=1)))
        for _ in range(50):
            line = damaged_text(random, lines).encode(errors="replace")[:1446]
            assert isinstance(run_command(world, line.decode(errors="replace")), str), line
        world.tick()

    fuzz(attempt, 8)


def test_rcon_replies():
    counts = [it for key, it in wordings().items() if re.search(r"_count|fill\.s|\.get$", key)]
    replies = [text.replace("%s", "12") for it in counts for text in it.values()]

    def attempt(random):
        stream = Frame(1, 0, damaged_text(random, replies)).pack() * 2
        rcon = Rcon(Address("localhost", 1, "127.0.0.1"), "")
        rcon._socket, server = socket.socketpair()
        with rcon._socket, server:
            server.sendall(random.choice((stream, damaged_bytes(random, stream))))
            server.shutdown(socket.SHUT_WR)
            Console(rcon.run).count("execute if entity @e")

    fuzz(attempt, 300, InputError, CommandFailed)


@needs_data
def test_saved_worlds(tmp_path):
    regions = Regions(DATA / "worlds/taiga-1.21/region")
    chunk = {key: regions.read(-7, -7)[key] for key in ("DataVersion", "Status", "sections")}
    chunk["sections"] = chunk["sections"][7:9]

    def attempt(random):
        damaged = nbt.dumps(chunk | {"sections": damaged_tree(random, chunk["sections"])})
        body = zlib.compress(random.choice((damaged, damaged_bytes(random, damaged))), 1)
        record = struct.pack(">IB", len(body) + 1, random.choice((2,) * 9 + (1, 3, 4, 130))) + body
        parts = [b"\0\0\x02\x09", record]
        if random.random() < 0.2:
            parts[index] = damaged_bytes(random, parts[index := random.randrange(2)])
        (tmp_path / "r.0.0.mca").write_bytes(parts[0].ljust(8192, b"\0") + parts[1])
        assert AnvilTerrain(GAME, tmp_path).column(0, 0).blocks.max() < GAME.blocks.state_count

    fuzz(attempt, 100, InputError)


@needs_data
def test_schematics():
    files = [path.read_bytes() for path in sorted(DATA.glob("schematics/*.*"))]
    roots = [nbt.loads(inflate(data)) for data in files if len(data) < 1500]

    def attempt(random):
        root = random.choice(roots)
        tree = damaged_tree(random, root)
        data = nbt.dumps(tree) if isinstance(tree, dict) else b""
        data = random.choice((data, data, damaged_bytes(random, nbt.dumps(root))))
        for entry in decode(data).palette:
            fitted_state(GAME.blocks, entry, 1)

    fuzz(attempt, 150, Unfit)


def test_chat():
    requests = (ROOT / "test/chat/requests/open.txt").read_text().splitlines()
    phrases = [line.partition(" => ")[0] for line in requests]
    commands = [*map(usage, SKILLS.values()), '!collectBlocks("oak_log", 3)', "!goto 1 -60 z=3"]
    commands += ["!addrule come home at night", "!give me bread 3", "!deposit stone 5 1 2 3"]

    def attempt(random):
        understand(damaged_text(random, random.choice((phrases, commands))), GAME, "Alex", "Cairn")

    fuzz(attempt, 400, InputError)


def test_model_answers():
    steps = [
        {"skill": "collect", "block": "oak_log", "count": 3},
        {"skill": "goto", "x": 1, "y": 2},
    ]
    steps[1]["z"] = 3
    answer = {"say": "On it.", "steps": steps, "more": False}

    def attempt(random):
        reshaped = json.dumps(damaged_tree(random, answer), default=repr)
        misspelt = damaged_text(random, [f"<think>a</think>```json\n{json.dumps(answer)}```"])
        read_answer(GAME, random.choice((reshaped, misspelt)))

    fuzz(attempt, 500, Failure)


TASKS = {"a": {"target": "stick", "number_of_target": 2, "initial_inventory": {"0": {"dirt": 1}}}}
TASKS["a"] |= {"blocked_actions": {"0": ["!attack"]}, "timeout": 5}
CONFIG = "link: {name: Abc, version: 1.21}\nsim:\n  start: [1, 2, 3]\n  unbreakable:\n  - stone\n"
FILES = {
    "config.yaml": (lambda: [CONFIG], load_config),
    "scenario.yaml": (lambda: shortest(SHIPPED), lambda path: load_script(path, Config())),
    "suite.yaml": (lambda: shortest(loading.SHIPPED), lambda path: loading.load_suite(str(path))),
    "tasks.json": (lambda: [json.dumps(TASKS)], lambda path: loading.load_suite(str(path))),
    "drawing.yaml": (lambda: shortest(library.SHIPPED), library.read_schematic),
}


def shortest(folder):
    return sorted((path.read_text() for path in sorted(folder.glob("*.yaml"))), key=len)[:4]


@pytest.mark.parametrize("name", FILES)
def test_files(tmp_path, name):
    samples, read = FILES[name][0](), FILES[name][1]

    def attempt(random):
        (tmp_path / name).write_text(damaged_text(random, samples), errors="replace")
        try:
            read(tmp_path / name)
        except InputError as refusal:
            assert name in str(refusal)

    fuzz(attempt, 50)

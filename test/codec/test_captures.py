"""Bytes that a vanilla 1.20.1 server really sent."""

import json

import numpy as np
import pytest
from tools.tables.protocol import write_packets

from cairn.codec.chunks import encode_sections, unpack_longs
from cairn.codec.packets import Codec
from cairn.codec.versions import Version
from support.packet_samples import MINECRAFT_DATA, same
from support.paths import DATA, needs_data, needs_peers
from support.sections import split_sections

pytestmark = [needs_data, needs_peers]
CAPTURED = Version("1.20.1", 763, 3465)
SAME_SECTIONS = "1.21"
NUMBERS = {"peaceful": 0, "easy": 1, "normal": 2, "hard": 3}
NUMBERS |= {
    "start_raining": 1,
    "stop_raining": 2,
    "rain_level_change": 7,
    "thunder_level_change": 8,
}


def as_recorded(name, fields):
    """The captures were decoded by an older minecraft-data, with some fields shaped otherwise."""
    old = dict(fields)
    match name:
        case "custom_payload":
            old["data"] = old["data"][1:].decode()
        case "difficulty":
            old["difficulty"] = NUMBERS[old["difficulty"]]
        case "game_state_change":
            old["reason"] = NUMBERS[old["reason"]]
        case "entity_velocity" | "spawn_entity":
            old |= {f"velocity{axis.upper()}": part for axis, part in old.pop("velocity").items()}
        case "entity_update_attributes":
            old["properties"] = [p | {"key": p["name"], "name": None} for p in old["properties"]]
        case "player_info":
            old["action"] = sum(on << bit for bit, on in enumerate(old["action"].values()))
        case "sound_effect":
            old["soundId"] = old.pop("sound")["soundId"] + 1
    return old


def test_captured_packets_decode_to_the_recorded_values_and_encode_back(tmp_path):
    write_packets(MINECRAFT_DATA, CAPTURED.protocol, tmp_path)
    codec = Codec(CAPTURED, tmp_path)
    paths = sorted(DATA.glob("captures/1.20.1/packets/*/*.raw"))
    assert len(paths) == 223
    for path in paths:
        packet = codec.decode("play", "toClient", path.read_bytes())
        assert packet.name == path.parent.name
        assert codec.encode("play", "toClient", *packet) == path.read_bytes()
        if packet.name != "bundle_delimiter":
            recorded = json.loads(path.with_suffix(".json").read_bytes())
            assert same(as_recorded(*packet), recorded), path


@pytest.mark.parametrize("cz", range(-4, 4))
def test_captured_sections_agree_with_their_height_map(cz):
    path = DATA / f"captures/1.20/chunks/chunk_-10_{cz}.dump"
    sections = split_sections(path.read_bytes(), SAME_SECTIONS, 24)
    blocks = np.concatenate([section.unpack() for section in sections])
    maps = json.loads(path.with_suffix(".meta").read_bytes())["heightmaps"]["value"]
    longs = np.array(maps["WORLD_SURFACE"]["value"], ">i4").view(">i8").ravel()
    surface = 384 - (blocks[::-1] != 0).argmax(0)
    assert (surface.ravel() == unpack_longs(longs, 9, 256)).all()

    biomes = np.concatenate([section.biomes() for section in sections])
    again = split_sections(encode_sections(blocks, biomes, SAME_SECTIONS), SAME_SECTIONS, 24)
    assert (np.concatenate([section.unpack() for section in again]) == blocks).all()

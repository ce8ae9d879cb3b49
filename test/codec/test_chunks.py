import json
import subprocess
from contextlib import suppress
from random import Random

import numpy as np
import pytest

from cairn.codec.chunks import (
    SectionIndex,
    encode_sections,
    index_sections,
    pack_longs,
    unpack_longs,
)
from cairn.codec.packets import MalformedPacket
from support.paths import PEERS, needs_peers
from support.sections import split_sections

LAYOUTS = ("1.21.4", "1.21.5", "26.1")
RANDOM = np.random.RandomState(0)
BLOCKS = np.concatenate(
    [RANDOM.randint(20_000, 20_000 + kinds, (16, 16, 16), np.uint16) for kinds in (1, 3, 100, 900)]
)
BIOMES = np.concatenate([RANDOM.randint(0, kinds, (4, 4, 4), np.uint16) for kinds in (1, 2, 7, 60)])


@pytest.mark.parametrize("bits", range(1, 17))
def test_longs_hold_their_values_low_bits_first(bits):
    values = np.random.RandomState(bits).randint(0, 2**bits, 100)
    longs, each = pack_longs(values, bits), 64 // bits
    assert [int(longs[i // each]) >> i % each * bits & 2**bits - 1 for i in range(100)] == [*values]
    assert (unpack_longs(longs.tolist(), bits, 100) == values).all()


@pytest.mark.parametrize("version", LAYOUTS)
def test_uniform_paletted_and_direct_sections_survive_padding(version):
    sections = split_sections(encode_sections(BLOCKS, BIOMES, version) + bytes(48), version, 4)
    assert (np.concatenate([section.unpack() for section in sections]) == BLOCKS).all()
    assert (np.concatenate([section.biomes() for section in sections]) == BIOMES).all()
    assert sections[1].palette.tolist() == [20_000, 20_001, 20_002]
    assert sections[3].palette is None
    assert not sections[0].unpack().flags.writeable


@pytest.mark.parametrize("version", LAYOUTS)
def test_runs_of_like_sections_and_ids_of_every_length(version):
    ids = np.array([0, 127, 128, 16_383, 16_384, 32_767, 32_768, 65_535], np.uint16)
    mixed = np.random.RandomState(1).choice(ids, (16, 16, 16))
    plain = [np.full((16, 16, 16), each, np.uint16) for each in (0, 0, 0, 300, 300, 300)]
    blocks = np.concatenate([*plain[:2], mixed, mixed, *plain])
    biomes = np.zeros((40, 4, 4), np.uint16)
    biomes[36:] = 5
    sections = split_sections(encode_sections(blocks, biomes, version), version, 10)
    assert (np.concatenate([section.unpack() for section in sections]) == blocks).all()
    assert (np.concatenate([section.biomes() for section in sections]) == biomes).all()


@pytest.mark.parametrize("state", [0, 20_000, 20_002, 20_099, 20_100, 20_899])
def test_the_index_knows_which_sections_hold_a_state(state):
    data, wanted = encode_sections(BLOCKS, BIOMES, "26.1"), np.arange(21_000) == state
    held = SectionIndex(index_sections(data, "26.1", 4), 4).holding(wanted)
    assert held == (BLOCKS.reshape(4, -1) == state).any(axis=1).tolist()


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_state_past_the_last_is_refused_in_every_kind_of_section(count):
    data, largest = encode_sections(BLOCKS, BIOMES, "26.1"), int(BLOCKS[: 16 * count].max())
    index_sections(data, "26.1", count, largest + 1)
    with pytest.raises(MalformedPacket, match="does not have"):
        index_sections(data, "26.1", count, largest)


@pytest.mark.parametrize(
    ("version", "encoded"),
    [
        ("1.21.4", "1000 000100 000200"),
        ("1.21.5", "1000 0001 0002"),
        ("26.1", "1000 1000 0001 0002"),
    ],
)
def test_each_layout_of_a_uniform_section(version, encoded):
    blocks, biomes = np.ones((16, 16, 16), np.uint16), np.full((4, 4, 4), 2, np.uint16)
    masks = np.array([True, False]), np.array([False, True])
    assert encode_sections(blocks, biomes, version, *masks) == bytes.fromhex(encoded)


@needs_peers
def test_prismarine_chunk_reads_the_same_blocks():
    asked = json.dumps([(each, encode_sections(BLOCKS, BIOMES, each).hex()) for each in LAYOUTS])
    read = subprocess.check_output(["node", PEERS / "codec_chunks.js"], input=asked.encode())
    assert json.loads(read) == [BLOCKS.ravel().tolist()] * len(LAYOUTS)


@pytest.mark.parametrize("version", LAYOUTS)
def test_damaged_sections_are_refused_at_once_or_unpack(version):
    data, random, accepted = encode_sections(BLOCKS, BIOMES, version), Random(0), 0
    with pytest.raises(MalformedPacket):
        split_sections(data[:-1], version, 4)
    for _ in range(300):
        at, sections = random.randrange(30), []
        with suppress(MalformedPacket):
            sections = split_sections(data[:at] + random.randbytes(2) + data[at + 2 :], version, 4)
        accepted += bool(sections)
        assert all(s.unpack().size == 4096 and s.biomes().size == 64 for s in sections)
    assert 0 < accepted < 300

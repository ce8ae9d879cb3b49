import struct
from contextlib import suppress
from random import Random

import pytest

from cairn.codec import nbt


def written(value):
    nbt.write_network(out := bytearray(), value)
    return bytes(out)


@pytest.mark.parametrize(
    ("encoded", "value"),
    [
        ("00", None),
        ("01ff", -1),
        ("020001", 1),
        ("040000000000000001", 1),
        ("053f000000", 0.5),
        ("080002c080", "\0"),
        ("080006eda0bdedb880", "😀"),
        ("080006eda180edb080", "\U00020000"),
        ("090a00000000", []),
        ("090000000000", []),
        ("0b0000000100000002", [2]),
        ("0a010001620101000161" + "0200", {"b": 1, "a": 2}),
    ],
)
def test_values_are_plain_and_write_back_exactly(encoded, value):
    data = bytes.fromhex(encoded)
    read, end = nbt.read_network(data + b"more", 0)
    assert (read, end) == (value, len(data))
    assert written(read) == data


def test_half_an_emoji_is_still_text():
    # Java cuts strings between the halves, for one in a name that is too long.
    assert nbt.read_network(bytes.fromhex("08000461eda0bd"), 0)[0].startswith("a")


def test_random_string_bytes_are_text_or_broken():
    random, read = Random(0), []
    for _ in range(5000):
        raw = bytes(
            random.choices(b"a\0\xc0\x80\xed\xa0\xbd\xb8\xe2\xf0\xff", k=random.randrange(8))
        )
        with suppress(ValueError):
            read.append(nbt.loads(b"\x0a\0\0\x08\0\0\0" + bytes([len(raw)]) + raw + b"\0"))
    assert 0 < len(read) < 5000
    assert all(nbt.loads(nbt.dumps(root)).keys() == {""} for root in read)


def test_a_mixed_list_is_wrapped_as_vanilla_does():
    assert nbt.read_network(written(["a", {"b": 1}]), 0)[0] == [{"": "a"}, {"b": 1}]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"\x09\x00\x00" + b"\x09\x00\x00\x00\x01" * 1000, "nested"),
        (b"\x09\x00\x00\x00\x7f\xff\xff\xff", "a count of"),
        (b"\x0c\x00\x00\xff\xff\xff\xff", "a count of -1"),
        (b"\x09\x00\x00\x0a" + struct.pack(">i", 1 << 20) + bytes(1 << 20), "more than"),
        (b"\x0d\x00\x00", "no NBT tag 13"),
        (b"\x08\x00\x00\x00\x05ab", "cut short"),
        (b"", "broken NBT"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_hostile_input_is_refused(body, reason):
    with pytest.raises(ValueError, match=reason):
        nbt.loads(b"\x0a\x00\x00" + body)

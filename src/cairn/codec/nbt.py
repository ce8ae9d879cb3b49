"""NBT as plain Python values that write back to the bytes they came from.

dict, list, str, bytes, int (32 bits) and float (64 bits) stand for their own tags; the subclasses
below stand for the rest. NBT libraries cannot say where a value ends in the middle of a packet.
"""

import struct
from typing import Any

from mutf8 import decode_modified_utf8, encode_modified_utf8

from cairn.codec.errors import DECODING_FAULTS
from cairn.codec.primitives import Metered, check_count, metered, read_bytes

Nbt = Any

MAX_DEPTH = 256
MAX_FILE_VALUES = 1_000_000


class Byte(int):
    __slots__ = ()


class Short(int):
    __slots__ = ()


class Long(int):
    __slots__ = ()


class Float(float):
    __slots__ = ()


class IntArray(list[int]):
    __slots__ = ()


class LongArray(list[int]):
    __slots__ = ()


class EmptyList(list[Nbt]):
    """An empty list that still names the tag of its elements."""

    def __init__(self, element_tag: int) -> None:
        super().__init__()
        self.element_tag = element_tag


_END, _BYTE_ARRAY, _STRING, _LIST, _COMPOUND = 0, 7, 8, 9, 10
_NUMBERS: dict[int, tuple[type, struct.Struct]] = {
    1: (Byte, struct.Struct(">b")),
    2: (Short, struct.Struct(">h")),
    3: (int, struct.Struct(">i")),
    4: (Long, struct.Struct(">q")),
    5: (Float, struct.Struct(">f")),
    6: (float, struct.Struct(">d")),
}
_ARRAYS: dict[int, tuple[type, str]] = {11: (IntArray, "i"), 12: (LongArray, "q")}
_TAGS: dict[type, int] = {
    **{kind: tag for tag, (kind, _) in (*_NUMBERS.items(), *_ARRAYS.items())},
    bool: 1,
    bytes: _BYTE_ARRAY,
    str: _STRING,
    list: _LIST,
    tuple: _LIST,
    EmptyList: _LIST,
    dict: _COMPOUND,
}
_COUNT = struct.Struct(">i")


def _read_text(data: bytes, at: int) -> tuple[str, int]:
    end = at + 2 + (data[at] << 8 | data[at + 1])
    if end > len(data):
        raise ValueError("an NBT string is cut short")
    raw = data[at + 2 : end]
    return (raw.decode() if raw.isascii() else decode_modified_utf8(raw)), end


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = metered(data)

    def value(self, tag: int, at: int, depth: int = 0) -> tuple[Nbt, int]:
        data = self._data
        if tag == _STRING:
            return _read_text(data, at)
        if tag in _NUMBERS:
            kind, layout = _NUMBERS[tag]
            return kind(layout.unpack_from(data, at)[0]), at + layout.size
        if depth >= MAX_DEPTH:
            raise ValueError(f"NBT is nested more than {MAX_DEPTH} deep")
        if tag == _COMPOUND:
            compound = {}
            while tag := data[at]:
                data.spend(1)
                name, at = _read_text(data, at + 1)
                compound[name], at = self.value(tag, at, depth + 1)
            return compound, at + 1
        if tag == _LIST:
            return self._list(at, depth)
        return self._array(tag, at)

    def _count(self, at: int) -> tuple[int, int]:
        (count,) = _COUNT.unpack_from(self._data, at)
        check_count(self._data, at + _COUNT.size, count)
        return count, at + _COUNT.size

    def _list(self, at: int, depth: int) -> tuple[Nbt, int]:
        tag = self._data[at]
        count, at = self._count(at + 1)
        self._data.spend(count)
        items = EmptyList(tag) if tag and not count else []
        for _ in range(count):
            item, at = self.value(tag, at, depth + 1)
            items.append(item)
        return items, at

    def _array(self, tag: int, at: int) -> tuple[Nbt, int]:
        if tag != _BYTE_ARRAY and tag not in _ARRAYS:
            raise ValueError(f"there is no NBT tag {tag}")
        count, at = self._count(at)
        if tag == _BYTE_ARRAY:
            return read_bytes(self._data, at, count)
        self._data.spend(count)
        kind, code = _ARRAYS[tag]
        layout = struct.Struct(f">{count}{code}")
        return kind(layout.unpack_from(self._data, at)), at + layout.size


def _write_text(out: bytearray, text: str) -> None:
    raw = encode_modified_utf8(text)
    out += struct.pack(">H", len(raw)) + raw


def _write_list(out: bytearray, items: list[Nbt]) -> None:
    tags = {_TAGS[type(item)] for item in items} or {getattr(items, "element_tag", _END)}
    if len(tags) > 1:
        # Vanilla's way to write a mixed list.
        items, tags = [item if type(item) is dict else {"": item} for item in items], {_COMPOUND}
    (tag,) = tags
    out.append(tag)
    out += _COUNT.pack(len(items))
    for item in items:
        _write_value(out, tag, item)


def _write_value(out: bytearray, tag: int, value: Nbt) -> None:
    if tag in _NUMBERS:
        out += _NUMBERS[tag][1].pack(value)
    elif tag == _STRING:
        _write_text(out, value)
    elif tag == _COMPOUND:
        for name, item in value.items():
            write_named(out, item, name)
        out.append(_END)
    elif tag == _LIST:
        _write_list(out, value)
    elif tag == _BYTE_ARRAY:
        out += _COUNT.pack(len(value)) + value
    else:
        out += struct.pack(f">i{len(value)}{_ARRAYS[tag][1]}", len(value), *value)


def read_network(data: bytes, at: int) -> tuple[Nbt, int]:
    """A value with no name, as in packets, and the next offset. The end tag is None."""
    tag = data[at]
    return _Reader(data).value(tag, at + 1) if tag else (None, at + 1)


def write_network(out: bytearray, value: Nbt) -> None:
    out.append(tag := _END if value is None else _TAGS[type(value)])
    if tag:
        _write_value(out, tag, value)


def read_named(data: bytes, at: int) -> tuple[Nbt, int]:
    """A value with a name, as in files. The name is dropped."""
    tag = data[at]
    return _Reader(data).value(tag, _read_text(data, at + 1)[1]) if tag else (None, at + 1)


def write_named(out: bytearray, value: Nbt, name: str = "") -> None:
    out.append(tag := _TAGS[type(value)])
    _write_text(out, name)
    _write_value(out, tag, value)


def loads(data: bytes) -> dict[str, Nbt]:
    """The root compound of an uncompressed NBT file. ValueError if it is not one."""
    data = Metered(data)
    data.most_values = MAX_FILE_VALUES
    try:
        root, _ = read_named(data, 0)
    except DECODING_FAULTS as fault:
        raise ValueError(f"broken NBT ({fault})") from fault
    if not isinstance(root, dict):
        raise ValueError("broken NBT (its root is not a compound)")
    return root


def dumps(root: dict[str, Nbt]) -> bytes:
    out = bytearray()
    write_named(out, root)
    return bytes(out)


def unwrapped(item: Nbt) -> Nbt:
    """An item of a mixed list, out of the compound that it was wrapped in."""
    return item[""] if isinstance(item, dict) and item.keys() == {""} else item

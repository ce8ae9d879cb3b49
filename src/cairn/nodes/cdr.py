"""A stream of dataclasses as the bytes that ROS sends, laid out as `wire` declares them.

rclpy builds every part of every message, and that was most of an idle node's work. Here a part
that is the same as in the last message is neither written nor read again.
"""

import dataclasses
import struct
from collections.abc import Callable
from enum import IntEnum
from types import NoneType, UnionType
from typing import Any, Generic, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np

from cairn.nodes.wire import sendable

T = TypeVar("T")

_LITTLE_ENDIAN = b"\0\1\0\0"
_WIDEST = 8
_COUNT = struct.Struct("<I")
_NUMBERS: dict[type, str] = {bool: "?", int: "q", float: "d"}
_ELEMENTS: dict[type, str] = {int: "i", float: "d"}


class _Layout(NamedTuple):
    write: Callable[[bytearray, Any], None]
    read: Callable[[bytes, int], tuple[Any, int]]
    """From the bytes and where to begin: the value and where it ends."""


class Stream(Generic[T]):
    """For one publisher or one subscriber. Values must never be changed, since they are shared."""

    def __init__(self, kind: type[T]) -> None:
        self._layout = _record(kind)

    def write(self, value: T) -> bytes:
        self._layout.write(out := bytearray(), value)
        return _LITTLE_ENDIAN + out

    def read(self, data: bytes) -> T:
        value: T = self._layout.read(data[len(_LITTLE_ENDIAN) :], 0)[0]
        return value


def is_blank(data: bytes) -> bool:
    """Under overload a raw subscription can be given a sample with no body. It counts as lost."""
    return len(data) <= len(_LITTLE_ENDIAN)


def _layout_of(kind: Any) -> _Layout:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in _NUMBERS:
        return _number(_NUMBERS[kind], kind)
    if kind is str:
        return _block(1, lambda text: sendable(text).encode() + b"\0", lambda b: b[:-1].decode())
    if kind is bytes:
        return _block(1, bytes, bytes)
    if origin is np.ndarray:
        return _block(8, np.ndarray.tobytes, np.frombuffer)
    if origin in (Union, UnionType):
        (present,) = set(arguments) - {NoneType}
        return _remembering(_optional(present))
    if origin is tuple and arguments[0] in _ELEMENTS:
        return _remembering(_numbers(arguments[0], 0 if arguments[-1] is ... else len(arguments)))
    if origin is tuple:
        return _remembering(_sequence(_layout_of(arguments[0])))
    return _number("B", kind) if issubclass(kind, IntEnum) else _remembering(_record(kind))


def _number(code: str, kind: Any) -> _Layout:
    packer = struct.Struct(f"<{code}")
    size = packer.size

    def write(out: bytearray, value: Any) -> None:
        out += bytes(-len(out) % size) + packer.pack(kind(value))

    def read(data: bytes, at: int) -> tuple[Any, int]:
        at += -at % size
        return kind(packer.unpack_from(data, at)[0]), at + size

    return _Layout(write, read)


def _block(
    size: int, pack: Callable[[Any], bytes], unpack: Callable[[bytes], Any], fixed: int = 0
) -> _Layout:
    """Elements of `size` bytes each, after their count unless that is `fixed`."""

    def write(out: bytearray, value: Any) -> None:
        packed = pack(value)
        if not fixed:
            out += bytes(-len(out) % 4) + _COUNT.pack(len(packed) // size)
        if packed:
            out += bytes(-len(out) % size) + packed

    def read(data: bytes, at: int) -> tuple[Any, int]:
        count = fixed
        if not fixed:
            at += -at % 4 + 4
            (count,) = _COUNT.unpack_from(data, at - 4)
        if count:
            at += -at % size
        return unpack(data[at : at + count * size]), at + count * size

    return _Layout(write, read)


def _numbers(element: type, fixed: int) -> _Layout:
    code = _ELEMENTS[element]
    size = struct.calcsize(code)
    return _block(
        size,
        lambda values: struct.pack(f"<{fixed or len(values)}{code}", *values),
        lambda data: struct.unpack(f"<{len(data) // size}{code}", data),
        fixed,
    )


def _sequence(element: _Layout) -> _Layout:
    counter = _number("I", int)

    def write(out: bytearray, values: Any) -> None:
        counter.write(out, len(values))
        for value in values:
            element.write(out, value)

    def read(data: bytes, at: int) -> tuple[Any, int]:
        (count, at), values = counter.read(data, at), []
        for _ in range(count):
            value, at = element.read(data, at)
            values.append(value)
        return tuple(values), at

    return _Layout(write, read)


def _optional(present: Any) -> _Layout:
    is_flat = get_origin(present) is tuple
    listed = _numbers(int, 0) if is_flat else _sequence(_layout_of(present))

    def write(out: bytearray, value: Any) -> None:
        listed.write(out, () if value is None else value if is_flat else (value,))

    def read(data: bytes, at: int) -> tuple[Any, int]:
        values, at = listed.read(data, at)
        return None if not values else values if is_flat else values[0], at

    return _Layout(write, read)


def _record(kind: Any) -> _Layout:
    hints = get_type_hints(kind)
    fields = [(each.name, *_layout_of(hints[each.name])) for each in dataclasses.fields(kind)]

    def write(out: bytearray, value: Any) -> None:
        for name, write_field, _ in fields:
            write_field(out, getattr(value, name))

    def read(data: bytes, at: int) -> tuple[Any, int]:
        values = []
        for _, _, read_field in fields:
            value, at = read_field(data, at)
            values.append(value)
        return kind(*values), at

    return _Layout(write, read)


def _remembering(layout: _Layout) -> _Layout:
    """Padding depends on where a part begins, so the same bytes serve only at the same phase."""
    last: Any = None
    phase, known = -1, b""

    def write(out: bytearray, value: Any) -> None:
        nonlocal last, phase, known
        at = len(out)
        if at % _WIDEST == phase and (value is last or value == last):
            out += known
        else:
            layout.write(out, value)
            last, phase, known = value, at % _WIDEST, bytes(out[at:])

    def read(data: bytes, at: int) -> tuple[Any, int]:
        nonlocal last, phase, known
        if at % _WIDEST != phase or not data.startswith(known, at):
            last, end = layout.read(data, at)
            phase, known = at % _WIDEST, data[at:end]
        return last, at + len(known)

    return _Layout(write, read)

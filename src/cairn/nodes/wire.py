"""Carries plain dataclasses in the ROS messages that have the same field names."""

import dataclasses
from array import array
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")
Convert = Callable[[Any], Any]


class Carrier(NamedTuple):
    """How one Python type travels."""

    ros_type: str
    pack: Convert
    unpack: Convert


def _same(value: T) -> T:
    return value


def sendable(value: str) -> str:
    # DDS strings are UTF-8 and end at a NUL; a server's text need be neither.
    return value.replace("\0", "").encode(errors="replace").decode()


_PLAIN = {
    bool: Carrier("bool", bool, _same),
    int: Carrier("int64", int, _same),
    float: Carrier("float64", float, _same),
    str: Carrier("string", sendable, _same),
    bytes: Carrier("uint8[]", lambda value: array("B", value), bytes),
}


@cache
def carrier_of(kind: Any) -> Carrier:
    if kind in _PLAIN:
        return _PLAIN[kind]
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (present,) = set(arguments) - {NoneType}
        return _optional(present)
    if origin is tuple:
        return _sequence(arguments[0], "" if arguments[-1] is ... else str(len(arguments)))
    if origin is np.ndarray:
        return Carrier("float64[]", lambda value: array("d", value.tobytes()), np.asarray)
    if issubclass(kind, IntEnum):
        return Carrier("uint8", int, kind)
    return Carrier(kind.__name__, to_message, lambda message: from_message(kind, message))


def _sequence(element: Any, size: str) -> Carrier:
    if element in (int, float):
        name, code = ("int32", "i") if element is int else ("float64", "d")
        pack: Convert = (
            (lambda value: np.array(value, code)) if size else (lambda value: array(code, value))
        )
        return Carrier(f"{name}[{size}]", pack, lambda value: tuple(value.tolist()))
    each = carrier_of(element)
    return Carrier(
        f"{each.ros_type}[]",
        lambda values: list(map(each.pack, values)),
        lambda values: tuple(map(each.unpack, values)),
    )


def _optional(present: Any) -> Carrier:
    """A bounded sequence, which is empty for None."""
    if get_origin(present) is tuple:
        return Carrier(
            f"int32[<={len(get_args(present))}]",
            lambda value: array("i", value or ()),
            lambda value: tuple(value) or None,
        )
    each = carrier_of(present)
    return Carrier(
        f"{each.ros_type}[<=1]",
        lambda value: [] if value is None else [each.pack(value)],
        lambda values: each.unpack(values[0]) if len(values) else None,
    )


@cache
def fields_of(kind: Any) -> tuple[tuple[str, Carrier], ...]:
    hints = get_type_hints(kind)
    return tuple((field.name, carrier_of(hints[field.name])) for field in dataclasses.fields(kind))


@cache
def message_type(kind: Any) -> Any:
    # Imported late: the generator of the message files runs before they are built.
    import cairn.msg

    return getattr(cairn.msg, kind.__name__)


def to_message(value: Any, into: Any = None) -> Any:
    """`into` is the message class, where it is not named after the dataclass."""
    kind: Any = type(value)
    fields = {name: carrier.pack(getattr(value, name)) for name, carrier in fields_of(kind)}
    return (into or message_type(kind))(**fields)


def from_message(kind: type[T], message: Any) -> T:
    fields = fields_of(kind)  # type: ignore[arg-type]
    return kind(*[carrier.unpack(getattr(message, name)) for name, carrier in fields])

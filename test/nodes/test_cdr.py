"""ROS's own serialiser is the judge of the bytes."""

import dataclasses
import random
from enum import IntEnum
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

import numpy as np
import pytest
from rclpy.serialization import deserialize_message, serialize_message

from cairn.nodes.cdr import Stream
from cairn.nodes.wire import from_message, message_type, to_message
from cairn.world.control import CommandRequest
from cairn.world.percept import BodyState, ChatLine, Percept


def drawn(kind, dice, last=None):
    """A value of this type, in which about half of the parts are those of `last`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if dataclasses.is_dataclass(kind):
        parts = {name: getattr(last, name, None) for name in get_type_hints(kind)}
        for name, hint in get_type_hints(kind).items():
            if last is None or dice.random() < 0.5:
                parts[name] = drawn(hint, dice, parts[name])
        return kind(**parts)
    if origin in (Union, UnionType):
        (present,) = set(arguments) - {NoneType}
        return dice.choice([None, drawn(present, dice)])
    if origin is tuple:
        length = dice.randrange(4) if arguments[-1] is ... else len(arguments)
        return tuple(drawn(arguments[0], dice) for _ in range(length))
    if origin is np.ndarray:
        return np.array(drawn(tuple[float, ...], dice), float)
    if issubclass(kind, IntEnum):
        return dice.choice(list(kind))
    return {
        bool: dice.random() < 0.5,
        int: dice.randint(-(2**31), 2**31 - 1),
        float: dice.uniform(-1e9, 1e9),
        str: "".join(dice.choices("aé😀", k=dice.randrange(5))),
        bytes: dice.randbytes(dice.randrange(9)),
    }[kind]


@pytest.mark.parametrize("kind", [Percept, CommandRequest])
def test_ros_reads_what_a_stream_writes_and_a_stream_reads_what_ros_writes(kind):
    dice, writer, reader, value = random.Random(1), Stream(kind), Stream(kind), None
    for _ in range(100):
        value = drawn(kind, dice, value)
        by_ros = deserialize_message(writer.write(value), message_type(kind))
        assert repr(from_message(kind, by_ros)) == repr(value)
        assert repr(reader.read(serialize_message(to_message(value)))) == repr(value)


def test_a_part_that_has_not_changed_is_not_built_again():
    writer, reader = Stream(Percept), Stream(Percept)
    first = reader.read(writer.write(Percept(tick=1)))
    second = reader.read(writer.write(Percept(tick=2, body=BodyState(health=3.0))))
    assert second.inventory is first.inventory
    assert (first.body.health, second.body.health, second.tick) == (20, 3, 2)


def test_text_that_ros_cannot_carry_is_mended():
    sent = Stream(Percept).write(Percept(chat=(ChatLine("Ann", "hé\0 \ud83d there"),)))
    assert Stream(Percept).read(sent).chat[0].text == "hé ? there"

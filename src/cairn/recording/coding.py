"""Our dataclasses from and to CDR, the bytes that ROS sends and a bag stores."""

import re
from functools import cache
from typing import Any, TypeVar

from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from cairn.nodes.wire import from_message
from cairn.recording.definitions import definition_of
from cairn.recording.topics import MapChange, type_name
from cairn.world.percept import MapUpdate, Percept

T = TypeVar("T")

_COMMENT = re.compile(r"^#.*\n", re.MULTILINE)
_MAP_CHANGE = "int64 session\nint64 tick\nMapUpdate map\n"
_HEADER_BYTES = 4


@cache
def typestore_for(kind: type) -> Typestore:
    if kind is MapChange:
        store, text = typestore_for(Percept), _MAP_CHANGE
    else:
        store, text = get_typestore(Stores.EMPTY), _COMMENT.sub("", definition_of(kind))
    store.register(get_types_from_msg(text, type_name(kind)))
    return store


def decode(kind: type[T], data: bytes) -> T:
    store = typestore_for(kind)  # type: ignore[arg-type]
    return from_message(kind, store.deserialize_cdr(data, type_name(kind)))


def map_change_of(percept: bytes) -> MapChange:
    """It leaves the rest of the message unread."""
    store = typestore_for(MapChange)
    layout: Any = store.get_msgdef(type_name(MapChange))
    head, _ = layout.deserialize_cdr_le(memoryview(percept)[_HEADER_BYTES:], 0, layout.cls, store)
    return MapChange(head.session, head.tick, from_message(MapUpdate, head.map))

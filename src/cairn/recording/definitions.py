"""The installed message definitions, as a bag carries them."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from cairn.recording.topics import type_name

_NESTED = re.compile(r"^[A-Z]\w*", re.MULTILINE)
_RULE = "=" * 80


@cache
def _folder() -> Path:
    """Under the prefix of the compiled messages, which needs no ROS environment to be found."""
    spec = find_spec("cairn.msg")
    assert spec is not None and spec.origin is not None
    shares = (prefix / "share/cairn/msg" for prefix in Path(spec.origin).parents)
    return next(share for share in shares if share.is_dir())


@cache
def _text(name: str) -> str:
    return (_folder() / f"{name}.msg").read_text()


def _nested(name: str) -> Iterator[str]:
    for inner in _NESTED.findall(_text(name)):
        yield inner
        yield from _nested(inner)


@cache
def definition_of(kind: type) -> str:
    """With those of all the messages that it holds."""
    names = dict.fromkeys(_nested(kind.__name__))
    inner = (f"{_RULE}\nMSG: cairn/{name}\n{_text(name)}" for name in names)
    return "".join((_text(kind.__name__), *inner))


@cache
def hash_of(kind: type) -> str:
    hashes = json.loads((_folder() / f"{kind.__name__}.json").read_text())["type_hashes"]
    return next(str(each["hash_string"]) for each in hashes if each["type_name"] == type_name(kind))

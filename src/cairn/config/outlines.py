"""Where each key and value stands in a YAML or a JSON file."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import yaml

from cairn.vocabulary.calls import plain_name

Location = Sequence[str | int]
"""Keys and indices from the top down."""

_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[][{}\n]|[^][{},:"\s]+')


class Spot(NamedTuple):
    path: tuple[str | int, ...]
    line: int
    is_value: bool = False
    """Its path then ends with the value itself."""


def yaml_spots(node: yaml.Node | None) -> Iterator[Spot]:
    """An alias counts as all that it stands for, so there may be no end to them."""
    waiting: list[tuple[tuple[str | int, ...], yaml.Node | None]] = [((), node)]
    while waiting:
        path, node = waiting.pop()
        if isinstance(node, yaml.ScalarNode):
            yield Spot((*path, node.value), node.start_mark.line + 1, is_value=True)
        elif node is not None:
            for index, part in enumerate(node.value):
                key, value = part if isinstance(node, yaml.MappingNode) else (part, part)
                named = isinstance(node, yaml.MappingNode) and isinstance(key, yaml.ScalarNode)
                waiting.append(((*path, key.value if named else index), value))
                yield Spot(waiting[-1][0], key.start_mark.line + 1)


def json_spots(text: str) -> Iterator[Spot]:
    """Of sound JSON."""
    line = 1
    path: list[str | int] = []
    wants_key = False
    for match in _JSON_TOKEN.finditer(text):
        if (token := match[0]) == "\n":
            line += 1
            continue
        if token in "]}":
            path.pop()
        elif wants_key:
            path[-1], wants_key = json.loads(token), False
            yield Spot(tuple(path), line)
            continue
        else:
            if path and isinstance(path[-1], int):
                path[-1] += 1
                yield Spot(tuple(path), line)
            if token in "[{":
                path.append(-1 if token == "[" else "")
            else:
                yield Spot((*path, str(json.loads(token))), line, is_value=True)
        wants_key = bool(path) and isinstance(path[-1], str)


def line_of(spots: Iterable[Spot], location: Location) -> int:
    """Steps that the file lacks are passed over, and so may steps that it has.

    A step may be a value, such as an item or a task's name. The next is then sought beside it.
    """
    scope, line, near = 0, 1, list(spots)
    for step in location:
        if found := [spot for spot in near if _is_at(spot, step, scope)]:
            spot = min(found, key=lambda each: (len(each.path), each.line))
            path, line = spot.path[: -2 if spot.is_value else None], spot.line
            scope = len(path)
            near = [each for each in near if each.path[:scope] == path and each.path[scope:]]
    return line


def _is_at(spot: Spot, step: str | int, scope: int) -> bool:
    last = spot.path[-1]
    if isinstance(step, int) or isinstance(last, int):
        return last == step and len(spot.path) == scope + 1
    # A key may be a dotted one, such as link.name.
    return plain_name(step) == plain_name(last if spot.is_value else last.rpartition(".")[2]) or (
        step == last
    )

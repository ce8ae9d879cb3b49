"""Designs that are drawn as text, a layer at a time."""

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from cairn.config.documents import read_document
from cairn.game.geometry import BlockPos
from cairn.schematics.schematic import Entry, Schematic, Unfit, assemble, require_buildable

_BLOCK = re.compile(r"([\w:{}]+)(?:\[((?:\w+=\w+,? *)*)\])?")
_GIVEN = {".": "air", "_": "structure_void"}


class Drawing(BaseModel):
    model_config = ConfigDict(extra="forbid")

    key: dict[str, str]
    layers: list[str]
    """From the bottom up. North is at the top of each."""


def read_drawing(path: Path) -> Schematic:
    return assemble(_blocks_of(read_document(path, Drawing)))


def _blocks_of(drawing: Drawing) -> Iterator[tuple[BlockPos, Entry]]:
    entries = {sign: _entry(text) for sign, text in (_GIVEN | drawing.key).items()}
    layers = [layer.split() for layer in drawing.layers]
    width = max((len(row) for rows in layers for row in rows), default=0)
    require_buildable((width, len(layers), max(map(len, layers), default=0)))
    for y, rows in enumerate(layers):
        for z, row in enumerate(rows):
            for x, sign in enumerate(row):
                if sign not in entries:
                    raise Unfit(f"has {sign!r} in layer {y + 1}, which is not in its key")
                yield (x, y, z), entries[sign]


def _entry(text: str) -> Entry:
    if (match := _BLOCK.fullmatch(text[:200])) is None:
        raise Unfit(f"has {text[:60]!r} in its key, which is not a block such as oak_log[axis=x]")
    return Entry.of(match[1], dict(re.findall(r"(\w+)=(\w+)", match[2] or "")))

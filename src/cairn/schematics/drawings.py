"""Designs that are drawn as text, a layer at a time."""

import re
from collections.abc import Iterator
from pathlib import Path

from cairn.config.documents import BadValue, at, blaming, read_document
from cairn.config.names import blocks_with
from cairn.config.section import Section
from cairn.game.geometry import BlockPos
from cairn.schematics.schematic import WOOD, Entry, Schematic, assemble, require_buildable
from cairn.vocabulary.calls import plain_name
from cairn.vocabulary.codes import InputError

_BLOCK = re.compile(r"([\w:{} -]+)(?:\[([\w=, ]*)\])?")
_GIVEN = {".": "air", "_": "structure_void"}


class Drawing(Section):
    key: dict[str, str]
    layers: list[str]
    """From the bottom up. North is at the top of each."""


def read_drawing(path: Path) -> Schematic:
    with blaming(path):
        return assemble(_blocks_of(read_document(path, Drawing)))


def _blocks_of(drawing: Drawing) -> Iterator[tuple[BlockPos, Entry]]:
    entries = {}
    for sign, text in (_GIVEN | drawing.key).items():
        with at("key", text):
            entries[sign] = _entry(text)
    layers = [layer.split() for layer in drawing.layers]
    width = max((len(row) for rows in layers for row in rows), default=0)
    require_buildable((width, len(layers), max(map(len, layers), default=0)))
    for y, rows in enumerate(layers):
        for z, row in enumerate(rows):
            for x, sign in enumerate(row):
                if sign not in entries:
                    where = f"Row {z + 1} of layer {y + 1} has {sign!r}"
                    raise BadValue(f"{where}, which is not in its key.", ["layers", y])
                yield (x, y, z), entries[sign]


def _entry(text: str) -> Entry:
    if (match := _BLOCK.fullmatch(text[:200].strip().lower())) is None:
        raise InputError(f"{text[:60]!r} is not a block such as oak_log[axis=x].")
    name, properties = plain_name(match[1]), dict(re.findall(r"(\w+) *= *(\w+)", match[2] or ""))
    # What a packed file holds of a mod is passed over, but here it would be a slip.
    in_oak = name.replace(WOOD, "oak")
    blocks_with(in_oak).state(in_oak, **properties)
    return Entry.of(name, properties)

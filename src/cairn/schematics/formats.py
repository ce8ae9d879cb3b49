"""Reads Sponge .schem, .litematic and structure .nbt files, which are told apart by content.

nucleation decodes the first two. It allocates whatever a header claims, and a failed allocation
ends the process. So it is given only the blocks, after their sizes have been checked.
"""

import gzip
import math
import re
import zlib
from collections.abc import Iterator
from typing import Any

from cairn.codec import nbt
from cairn.codec.nbt import Nbt
from cairn.game.geometry import BlockPos
from cairn.schematics.schematic import (
    MAX_CELLS,
    MAX_PALETTE,
    Entry,
    Schematic,
    Unfit,
    assemble,
    require_buildable,
)

MAX_BYTES = 4 << 20
"""Of a file, and of what it inflates to."""

_GZIP = b"\x1f\x8b"
_NO_BLOCK = "cairn:nothing"
_VARINT = re.compile(rb"[\x80-\xff]?[\x00-\x7f]")
_SPONGE_SIDES = ("Width", "Height", "Length")
_MISSHAPEN = (KeyError, IndexError, TypeError, AttributeError, ValueError, OverflowError)

_Blocks = Iterator[tuple[BlockPos, Entry]]


def decode(data: bytes) -> Schematic:
    try:
        root = nbt.loads(_inflated(data))
    except Unfit:
        raise
    except (ValueError, zlib.error):
        raise Unfit("is not a schematic, or is damaged or cut short") from None
    try:
        return assemble(_blocks_of(root.get("Schematic", root)))
    except Unfit:
        raise
    except _MISSHAPEN:
        raise Unfit("is damaged: a part of it is missing or does not fit the rest") from None


def _inflated(data: bytes) -> bytes:
    if data.startswith(_GZIP) and len(data) <= MAX_BYTES:
        inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
        data = inflater.decompress(data, MAX_BYTES + 1)
        if not inflater.eof and len(data) <= MAX_BYTES:
            raise ValueError("cut short")
    if len(data) > MAX_BYTES:
        raise Unfit(f"is larger than {MAX_BYTES >> 20} MB, packed or unpacked")
    return data


def _blocks_of(root: Nbt) -> _Blocks:
    if "Regions" in root:
        return _litematic(root["Regions"].values())
    if "blocks" in root:
        return _structure(root)
    if isinstance(root.get("Blocks"), bytes):
        raise Unfit("is in MCEdit's old format; save it again as .schem")
    if "Width" in root:
        return _sponge(root)
    raise Unfit("is not a Sponge schematic, a litematic or a structure")


def _sponge(root: Nbt) -> _Blocks:
    if root["Version"] not in (2, 3):
        raise Unfit("is a Sponge schematic of a version other than 2 and 3")
    size = [root[side] & 0xFFFF for side in _SPONGE_SIDES]
    require_buildable(size)
    blocks = root.get("Blocks") or {"Palette": root["Palette"], "Data": root["BlockData"]}
    palette, data = blocks["Palette"], blocks["Data"]
    _require_palette(max(palette.values()) + 1)
    numbers = _VARINT.findall(data[: 2 * MAX_CELLS + 1])
    used = {sum((byte & 127) << 7 * i for i, byte in enumerate(each)) for each in set(numbers)}
    whole = len(numbers) == math.prod(size) and sum(map(len, numbers)) == len(data)
    if not whole or min(palette.values()) < 0 or not used.issubset(palette.values()):
        raise ValueError("the cells do not fill the box")
    bare = {side: nbt.Short(length) for side, length in zip(_SPONGE_SIDES, size, strict=True)}
    contents = {"Palette": palette, "PaletteMax": max(palette.values()) + 1, "BlockData": data}
    header = {"Version": 2, "DataVersion": 0, "BlockEntities": []}
    found = _decoded("from_schematic", bare | contents | header, size)
    return (((block["x"], block["y"], block["z"]), _entry(block)) for block in found)


def _litematic(regions: Nbt) -> _Blocks:
    boxes = []
    for region in regions:
        size = [region["Size"][axis] for axis in "xyz"]
        require_buildable([abs(side) for side in size])
        _require_palette(len(region["BlockStatePalette"]))
        # A negative size reaches back from the position.
        starts = zip((region["Position"][axis] for axis in "xyz"), size, strict=True)
        corner = [at + min(0, side + 1) for at, side in starts]
        boxes.append((region, corner, [abs(side) for side in size]))
    if sum(math.prod(size) for _, _, size in boxes) > MAX_CELLS:
        raise Unfit(f"has regions of more than {MAX_CELLS:,} in volume")
    for region, (x, y, z), size in boxes:
        bare = {
            "Position": dict.fromkeys("xyz", 0),
            "Size": dict(zip("xyz", size, strict=True)),
            **_packed_cells(region["BlockStatePalette"], region["BlockStates"], math.prod(size)),
        }
        root = {"Version": 6, "Metadata": {}, "Regions": {"Main": bare}}
        for block in _decoded("from_litematic", root, size):
            yield (x + block["x"], y + block["y"], z + block["z"]), _entry(block)


def _packed_cells(palette: Nbt, longs: Nbt, volume: int) -> Nbt:
    """The palette is filled up, so that no cell can point past its end."""
    bits = max(2, (len(palette) - 1).bit_length())
    if 64 * len(longs) < bits * volume:
        raise ValueError("the cells do not fill the box")
    entries = [*map(_listed, palette), *[Entry(_NO_BLOCK)] * ((1 << bits) - len(palette))]
    filled = [{"Name": name, "Properties": dict(pairs)} for name, pairs in entries]
    return {"BlockStatePalette": filled, "BlockStates": longs}


def _structure(root: Nbt) -> _Blocks:
    require_buildable(root["size"])
    palette = root.get("palette") or root["palettes"][0]
    entries = list(map(_listed, palette))
    for block in root["blocks"]:
        x, y, z = position = block["pos"]
        inside = all(0 <= at < side for at, side in zip(position, root["size"], strict=True))
        if not inside or block["state"] < 0:
            raise ValueError("a block is out of bounds")
        yield (x, y, z), entries[block["state"]]


def _require_palette(kinds: int) -> None:
    if kinds > MAX_PALETTE:
        raise Unfit(f"has more than {MAX_PALETTE:,} kinds of block")


def _decoded(reader: str, root: Nbt, size: list[int]) -> list[dict[str, Any]]:
    # It takes 8 MB, which most processes never need.
    import nucleation

    schematic = nucleation.Schematic.new("design")
    try:
        getattr(schematic, reader)(gzip.compress(nbt.dumps(root), 1))
        blocks: list[dict[str, Any]] = schematic.get_all_blocks()
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as panic:
        # What Rust's panics become is no Exception.
        raise ValueError(str(panic)) from None
    if len(blocks) != math.prod(size) or any(block["name"] == _NO_BLOCK for block in blocks):
        raise ValueError("the cells do not fill the box")
    return blocks


def _listed(block: Nbt) -> Entry:
    return Entry.of(block["Name"], block.get("Properties", {}))


def _entry(block: dict[str, Any]) -> Entry:
    return Entry.of(block["name"], block["properties"])

"""The worlds of a suite, with their starts and the version that each is served as."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cairn.bench.suites.schema import WorldEntry
from cairn.codec.versions import VERSIONS, version_named
from cairn.game.game import load_game
from cairn.game.geometry import Vec3
from cairn.sim.terrain.opening import open_terrain
from cairn.sim.terrain.regions import Regions
from cairn.sim.terrain.source import Terrain, around
from cairn.sim.terrain.spawning import dry_ground
from cairn.vocabulary.codes import InputError

USUAL_VERSION = "1.21.4"
SERVER = "server"
"""Whatever world a real server has loaded."""

_ROW = re.compile(r"^\|\s*`([\w.-]+)`\s*\|(.*)$", re.MULTILINE)
_START = re.compile(r"\(\s*(-?\d+),\s*(-?\d+),\s*(-?\d+)\s*\)")
_SHORE_CHUNKS = 16


class Site(NamedTuple):
    name: str
    world: str
    version: str
    starts: tuple[Vec3, ...]
    """Empty is the world's own spawn."""


def sites_of(entry: WorldEntry, data: Path) -> Iterator[Site]:
    if entry.world == "data":
        if entry.starts:
            raise InputError("The data folder's worlds bring their own starts.")
        for world, starts in _listed_worlds(data).items():
            yield from sites_of(WorldEntry(world=world, starts=starts, version=entry.version), data)
    elif entry.world in ("flat", SERVER) or entry.world.startswith("seed:"):
        name = entry.world.replace(":", "-")
        yield Site(name, entry.world, entry.version or USUAL_VERSION, entry.starts)
    else:
        folder = Path(entry.world).expanduser().resolve()
        open_terrain(str(folder), load_game(USUAL_VERSION))
        yield Site(folder.name, str(folder), entry.version or _version_for(folder), entry.starts)


def _listed_worlds(data: Path) -> dict[str, tuple[Vec3, ...]]:
    """From the README's table rows that begin with a world's name and hold (x, y, z) starts."""
    readme = data / "README.md"
    try:
        text = readme.read_text(encoding="utf-8", errors="replace")
    except OSError as error:
        raise InputError(
            f"Cannot read {readme} ({error.strerror}): name the data folder with --data, or leave "
            "its worlds out with --worlds seed --seeds 1-5."
        ) from None
    worlds = {
        str(data / "worlds" / name): tuple(
            (int(x) + 0.5, int(y), int(z) + 0.5) for x, y, z in found
        )
        for name, rest in _ROW.findall(text)
        if (found := _START.findall(rest))
    }
    if not worlds:
        raise InputError(f"{readme} has no table row with a world's `name` and (x, y, z) starts.")
    return dict(worlds)


def _version_for(folder: Path) -> str:
    """The usual one, unless the save may hold blocks that it lacks."""
    saved = max(version_named(USUAL_VERSION).data_version, next(_data_versions(folder), 0))
    return next((each for each in VERSIONS if each.data_version >= saved), VERSIONS[-1]).name


def _data_versions(folder: Path) -> Iterator[int]:
    for parent in sorted({path.parent for path in folder.rglob("r.*.mca")}):
        regions = Regions(parent)
        for region in regions.files:
            try:
                chunks = (regions.read(*chunk) for chunk in regions.chunks(region))
                yield from (int(chunk["DataVersion"]) for chunk in chunks if chunk)
            except (OSError, ValueError, LookupError, TypeError):
                continue  # The simulator leaves damaged chunks out too.


def ground_near(terrain: Terrain, version: str, x: int, z: int) -> Vec3:
    for dx, dz in around(_SHORE_CHUNKS):
        chunk = (x >> 4) + dx, (z >> 4) + dz
        column = terrain.column(*chunk)
        if column and (place := dry_ground(load_game(version), column, chunk, (x, z))):
            return place
    raise InputError(f"The world has no dry ground near x={x}, z={z}.")

"""Finds the design that a goal names. A name is only ever compared, never opened as a path."""

import re
import shlex
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cairn.config.building import BuildingConfig
from cairn.schematics.drawings import read_drawing
from cairn.schematics.formats import MAX_BYTES, decode
from cairn.schematics.schematic import Schematic, Unfit
from cairn.vocabulary.calls import did_you_mean, plain_name
from cairn.vocabulary.codes import InputError

SHIPPED = Path(__file__).parent / "designs"
WOODS = (
    *("oak", "birch", "spruce", "jungle", "acacia", "dark_oak"),
    *("cherry", "mangrove", "pale_oak"),
)

_PACKED = (".schem", ".schematic", ".litematic", ".nbt")
_DRAWN = ".yaml"
_KINDS = {
    "cottage": "house",
    "home": "house",
    "cabin": "house",
    "hut": "shelter",
    "shack": "shelter",
}
"""The shipped design that stands in, where no other has such a name."""


class Design(NamedTuple):
    name: str
    """It names this design again, without the wood."""
    schematic: Schematic
    wood: str = ""
    """As in `birch house` or `house in birch`."""

    def name_in(self, wood: str) -> str:
        return f"{self.name} in {wood}" if wood else self.name


def find_design(config: BuildingConfig, text: str) -> Design:
    paths = _catalogue(config)
    names = {_plain(name): name for name in reversed(paths)}
    for wood in ("", *WOODS):
        wanted = re.sub(f"^{wood}_|_in_{wood}$", "", _plain(text)) if wood else _plain(text)
        for name in [text] if text in paths else _meant_by(wanted, names):
            schematic = read_schematic(paths[name])
            if not wood or schematic.takes_any_wood:
                aliases = (alias for alias, path in paths.items() if path == paths[name])
                return Design(min(aliases, key=len), schematic, wood)
    known = sorted({path.stem for path in paths.values()})
    raise InputError(
        f"There is no design called {text!r} in the schematics folder"
        f"{did_you_mean(_plain(text), known)}"
    )


def files_named_in(goal: str) -> tuple[str, ...]:
    """For a goal that was typed at the command line, by someone who may read any file."""
    try:
        words = shlex.split(goal)
    except ValueError:
        words = goal.split()
    named = (word.removeprefix("file=") for word in words)
    return tuple(word for word in named if "/" in word and word.endswith((*_PACKED, _DRAWN)))


def read_schematic(path: Path) -> Schematic:
    try:
        if not path.is_file():
            raise InputError(f"There is no file {path}.")
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise InputError(f"Cannot read {path.name}: {error.strerror}.") from None
    except Unfit as fault:
        raise InputError(f"{path.name} {fault}.") from None


@lru_cache(maxsize=4)
def _read(path: Path, *version: int) -> Schematic:
    if path.suffix.lower() == _DRAWN:
        return read_drawing(path)
    with path.open("rb") as file:
        return decode(file.read(MAX_BYTES + 1))


def _meant_by(wanted: str, names: dict[str, str]) -> Iterator[str]:
    """The best first: that very name, and then those that hold it, as `green-cottage` does."""
    word = wanted if wanted in _KINDS else f"_{wanted}_"
    holding = (name for name in names if word in f"_{name}_")
    meant = wanted, *sorted(holding, key=lambda name: (len(name), name)), _KINDS.get(wanted)
    return (names[name] for name in meant if name in names)


def _catalogue(config: BuildingConfig) -> dict[str, Path]:
    """Where two share a name, the first has it."""
    paths = {text: Path(text).expanduser() for text in config.files}
    listed = (*paths.values(), *_designs_in(Path(config.folder).expanduser()))
    for path in (*listed, *_designs_in(SHIPPED)):
        paths.setdefault(path.name, path)
        paths.setdefault(path.stem, path)
    return paths


def _designs_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() in (*_PACKED, _DRAWN))


def _plain(text: str) -> str:
    return re.sub("_+", "_", plain_name(text))

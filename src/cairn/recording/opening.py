"""Opens a rosbag2 folder or one of its files, also where its writer was killed."""

import re
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from rosbags.rosbag2 import Reader, ReaderError

from cairn.recording.sealing import reseal
from cairn.vocabulary.codes import InputError

_SUFFIXES = (".mcap", ".db3")


def is_bag(path: Path) -> bool:
    return bool(_files_of(path)) or (path / "metadata.yaml").is_file()


def bag_within(path: Path, bot: str) -> Path:
    """A team's recording is a folder with a bag for each bot. Any other path is left as it is."""
    if is_bag(path) or not path.is_dir():
        return path
    bags = sorted(each for each in path.iterdir() if each.is_dir() and is_bag(each))
    named = [each for each in bags if not bot or names_bot(bot, each.name)]
    if bags and len(named) != 1:
        listed = ", ".join(each.name for each in bags)
        raise InputError(f"{path} holds the bags {listed}: name one with --bot.")
    return named[0] if named else path


def names_bot(wanted: str, name: str) -> bool:
    """Each is a player's name or a namespace, which ends in that name."""
    return wanted.rpartition("/")[2].lower() == name.rpartition("/")[2].lower()


def open_readers(path: Path, stack: ExitStack) -> list[Reader]:
    """In the order of their times."""
    if not is_bag(path):
        problem = "is no rosbag2 folder, .mcap or .db3 file" if path.exists() else "does not exist"
        raise InputError(f"{path} {problem}.")
    try:
        return [stack.enter_context(Reader(path))]
    except (ReaderError, FileNotFoundError):
        if not (files := _files_of(path)):
            raise
    return [_open_file(file, stack) for file in files if file.stat().st_size]


def _files_of(path: Path) -> list[Path]:
    files = path.iterdir() if path.is_dir() else [path]
    return sorted(
        (each for each in files if each.suffix in _SUFFIXES and each.is_file()), key=_rank
    )


def _rank(file: Path) -> tuple[int, str]:
    number = re.search(r"_(\d+)$", file.stem)
    return int(number[1]) if number else 0, file.name


def _open_file(file: Path, stack: ExitStack) -> Reader:
    try:
        return stack.enter_context(Reader(file))
    except ReaderError:
        if file.suffix != ".mcap":
            raise
    copy = Path(stack.enter_context(TemporaryDirectory(prefix="cairn-")), file.name)
    reseal(shutil.copyfile(file, copy))
    return stack.enter_context(Reader(copy))

"""Finds out, before a run starts, whether it can be recorded."""

from pathlib import Path

from cairn.vocabulary.codes import InputError


def make_room(folder: Path) -> None:
    """Creates the folder, unless it is there and empty."""
    try:
        if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
            raise InputError(f"{folder} exists, and a recording overwrites nothing.")
        folder.mkdir(parents=True, exist_ok=True)
        (probe := folder / "metadata.yaml").touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise InputError(f"Cannot record to {folder}: {error.strerror}.") from None

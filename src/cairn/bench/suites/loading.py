"""Finds a suite by its name or its file."""

import re
from collections.abc import Collection
from pathlib import Path

from cairn.bench.suites.minecollab import read_tasks
from cairn.bench.suites.schema import Suite
from cairn.config.documents import read_document
from cairn.vocabulary.calls import did_you_mean
from cairn.vocabulary.codes import InputError

SHIPPED = Path(__file__).with_name("shipped")


def suite_file(name: str) -> Path:
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.yaml"))}
    path = shipped.get(name, Path(name))
    if re.fullmatch(r"[\w-]*", name) and not path.is_file():
        hint = did_you_mean(name, [*shipped, "peers", "survival"])
        raise InputError(f"There is no suite or file called {name!r}{hint}")
    return path


def load_suite(name: str, goals: Collection[str] = ()) -> Suite:
    """A world's folder is looked for beside the file first. `goals` are those to be played."""
    path = suite_file(name)
    if path.suffix.lower() == ".json" and (tasks := read_tasks(path, goals)):
        return tasks
    suite = read_document(path, Suite)
    worlds = tuple(
        entry.model_copy(update={"world": str(beside.resolve())})
        if entry.world not in ("flat", "data", "server")
        and (beside := path.parent / entry.world).is_dir()
        else entry
        for entry in suite.worlds
    )
    return suite.model_copy(update={"worlds": worlds})

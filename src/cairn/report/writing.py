"""Puts stories, script and style into one file."""

import base64
import dataclasses
import hashlib
import json
import math
import os
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from cairn.bench.suites.report import Group
from cairn.report.story import Story, time_spent
from cairn.report.teams import TeamSheet
from cairn.vocabulary.codes import InputError

_PAGE = files("cairn.report") / "page"
_SCRIPTS = ("basics", "map", "timeline", "lists", "panel", "overview", "team", "page")
_SIGNATURE = (
    b'<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="cairn report">'
)


def page_of(stories: list[Story], groups: list[tuple[str, Group]], teams: list[TeamSheet]) -> str:
    """Each group comes with the name of its folder.

    What players and models wrote travels only as JSON, which the script shows only as text.
    """
    pictures: dict[bytes, int] = {}

    def plain(value: Any) -> object:
        if isinstance(value, bytes):
            return pictures.setdefault(value, len(pictures))
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        if isinstance(value, list | tuple):
            return [plain(each) for each in value]
        if isinstance(value, dict):
            return {key: plain(each) for key, each in value.items()}
        if dataclasses.is_dataclass(value):
            return {
                each.name: plain(getattr(value, each.name)) for each in dataclasses.fields(value)
            }
        return value

    runs = [vars(story) | {"spent": time_spent(story)} for story in stories]
    data = {"runs": plain(runs), "groups": plain(groups), "teams": plain(teams)}
    data["pictures"] = [*map(_base64, pictures)]
    script, style = "\n".join(_text(f"{name}.js") for name in _SCRIPTS), _text("page.css")
    return Template(_text("page.html")).substitute(
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        style=style,
    )


def require_room(file: Path) -> None:
    """An earlier report is the only thing that a report may replace."""
    try:
        if not file.parent.is_dir():
            raise InputError(f"The folder {file.parent} does not exist.")
        if os.path.lexists(file) and not _is_report(file):
            raise InputError(f"{file} exists and is no report: name another file with --out.")
    except OSError as error:
        raise InputError(f"Cannot use {file}: {error.strerror}.") from None


def save(page: str, file: Path) -> None:
    require_room(file)
    file = file.resolve()
    draft = file.with_name(f".cairn-report-{os.getpid()}")
    try:
        with draft.open("x", encoding="utf-8", newline="") as stream:
            try:
                stream.write(page)
                stream.flush()
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None


def _is_report(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return stream.read(len(_SIGNATURE)) == _SIGNATURE


def _text(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()

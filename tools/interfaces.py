"""Writes msg/ from the dataclasses and the vocabulary: python -m tools.interfaces"""

import ast
import dataclasses
import inspect
import itertools
import json
import shutil
import textwrap
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import Any, get_args, get_type_hints

from cairn.nodes.wire import carrier_of, fields_of
from cairn.team.state import TeamState
from cairn.vocabulary.codes import Code
from cairn.vocabulary.events import Event
from cairn.vocabulary.missions import MissionRequest, MissionResult, Status
from cairn.vocabulary.outcome import Outcome, Progress
from cairn.vocabulary.plans import Counsel, Exchange, PlanReply, PlanRequest, Question
from cairn.vocabulary.skills import SKILLS, Skill
from cairn.world.board import Bulletin
from cairn.world.command import Command, Speech
from cairn.world.control import CommandRequest, Journey, SafetyJournal, SafetyStatus
from cairn.world.mirror import SnapshotPage, SnapshotRequest
from cairn.world.percept import Percept
from cairn.world.protection import Protection

FOLDER = Path(__file__).parents[1] / "msg"

TOPICS = (
    *(Percept, CommandRequest, Command, SafetyStatus, Status, Speech, Protection, Exchange),
    *(Event, Journey, SafetyJournal, SnapshotPage, Bulletin, TeamState),
)
COMPOUND = {
    "srv/Plan.srv": (PlanRequest, PlanReply),
    "srv/Ask.srv": (Question, Counsel),
    "srv/Snapshot.srv": (SnapshotRequest, SnapshotPage),
    "action/Mission.action": (MissionRequest, MissionResult, Status),
}


def _comment(text: str) -> Iterator[str]:
    for line in inspect.cleandoc(text).splitlines():
        yield f"# {line}".rstrip()


def _constants(kind: type[IntEnum]) -> Iterator[str]:
    return (f"uint8 {member.name}={member.value}" for member in kind)


def _section(kind: Any) -> str:
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(kind))).body
    assert isinstance(definition, ast.ClassDef)
    notes = {
        ast.unparse(field.target): ast.literal_eval(after.value)
        for field, after in itertools.pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }
    lines = [*_comment(about), ""] if (about := ast.get_docstring(definition)) else []
    hints = get_type_hints(kind)
    for name, carrier in fields_of(kind):
        if hints[name] is Code:
            lines.append("# One of the constants in cairn/msg/Code.")
        elif isinstance(hints[name], type) and issubclass(hints[name], IntEnum):
            lines += _constants(hints[name])
        lines += [*_comment(notes.get(name, "")), f"{carrier.ros_type} {name}"]
    return "\n".join(lines) + "\n"


def _goal(skill: type[Skill]) -> str:
    lines = [*_comment(skill.__doc__ or ""), ""]
    for name, field in skill.model_fields.items():
        default = (
            "" if field.is_required() or field.default is None else f" {json.dumps(field.default)}"
        )
        lines += _comment(field.description or "")
        lines.append(f"{carrier_of(skill.kinds()[name]).ros_type} {name}{default}")
    lines += ["# The state of an interrupted run, to go on from there.", "Checkpoint resume"]
    return "\n".join(lines) + "\n"


def _nested(kind: Any) -> Iterator[Any]:
    """Every dataclass that `kind` holds, however deep."""
    inner = get_type_hints(kind).values() if dataclasses.is_dataclass(kind) else get_args(kind)
    for each in inner:
        if dataclasses.is_dataclass(each):
            yield each
        yield from _nested(each)


def interface_files() -> dict[str, str]:
    roots = {*TOPICS, Outcome, *itertools.chain.from_iterable(COMPOUND.values())}
    messages = {*TOPICS, *itertools.chain.from_iterable(map(_nested, roots))}
    files = {f"{kind.__name__}.msg": _section(kind) for kind in messages}
    files["Code.msg"] = "\n".join(["# How a skill or an act can end.", "", *_constants(Code), ""])
    for path, sections in COMPOUND.items():
        files[path] = "---\n".join(map(_section, sections))
    for skill in SKILLS.values():
        parts = (_goal(skill), _section(Outcome), _section(Progress))
        files[f"action/{skill.__name__}.action"] = "---\n".join(parts)
    return files


def main() -> None:
    files = interface_files()
    shutil.rmtree(FOLDER, ignore_errors=True)
    for name, text in files.items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_text(text)


if __name__ == "__main__":
    main()

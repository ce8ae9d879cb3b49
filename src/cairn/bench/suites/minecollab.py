"""Reads the task files of MineCollab, the benchmark of Mindcraft, as suites."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError, model_validator

from cairn.bench.suites.schema import LABEL_BYTES, Suite, Task, WorldEntry
from cairn.config.documents import explain
from cairn.vocabulary.calls import did_you_mean
from cairn.vocabulary.codes import InputError

MAX_BYTES = 16 << 20

_VERSION = "1.21.4"
"""The tasks' recipes are of that time."""
_SKILL_OF_ACTION = {
    "collectBlocks": "collect",
    "craftRecipe": "craft",
    "smeltItem": "smelt",
    "attack": "attack",
    "takeFromChest": "withdraw",
    "putInChest": "deposit",
    "placeHere": "place",
    "digDown": "dig_down",
    "searchForBlock": "explore",
    "searchForEntity": "explore",
    "equip": "equip",
    "consume": "consume",
    "discard": "discard",
    "givePlayer": "give",
    "useOn": "farm",
}
"""The other actions ask or talk, and mean nothing here."""


class _Entry(BaseModel):
    """Its other keys are for a language model."""

    agent_count: int = Field(1, ge=1)
    human_count: int = Field(0, ge=0)
    type: str = "techtree"
    target: Any = None
    number_of_target: Any = 1
    timeout: float = 0
    initial_inventory: dict[str, int] = Field(default_factory=dict)
    blocked_actions: list[str] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _for_one_agent(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        entry = {key: value for key, value in given.items() if value not in (None, [], {})}
        for key in ("initial_inventory", "blocked_actions"):
            shares = entry.get(key)
            if isinstance(shares, dict) and all(map(str.isdecimal, shares)):
                entry.setdefault("agent_count", len(shares))
                if share := entry.pop(key).get("0"):
                    entry[key] = share
        return entry

    def items(self) -> object:
        """The target is a name, a list of names, or names with their counts."""
        if isinstance(self.target, dict):
            return self.target
        counts = self.number_of_target
        names = map(str, self.target if isinstance(self.target, list) else [self.target])
        return {name: counts.get(name, 1) if isinstance(counts, dict) else counts for name in names}


def read_tasks(path: Path, chosen: Collection[str] = ()) -> Suite | None:
    """None if the file is a suite of Cairn's own. Only the `chosen` tasks need be playable."""
    entries = _read_json(path)
    if not isinstance(entries, dict) or not entries:
        raise InputError(f"{path} should hold a JSON object with a task under each name.")
    if isinstance(entries.get("goals"), list):
        return None
    if isinstance(entries.get("target"), str):
        entries = {path.stem: entries}
    labels = {name: _label_for(name) for name in entries}
    for name in chosen:
        if name not in labels.values():
            raise InputError(f"{path} has no task {name!r}{did_you_mean(name, labels.values())}")
    return Suite(
        name=_label_for(path.stem),
        goals=tuple(
            _task(f"{path}: the task {label}", label, entries[name])
            for name, label in labels.items()
            if not chosen or label in chosen
        ),
        worlds=(WorldEntry(world="data"),),
        version=_VERSION,
        one_start_each=True,
    )


def _read_json(path: Path) -> object:
    def once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
        for key, count in Counter(key for key, _ in pairs).most_common(1):
            if count > 1:
                raise InputError(f"{path} gives {key[:LABEL_BYTES]!r} twice.")
        return dict(pairs)

    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
        if len(source) > MAX_BYTES:
            raise InputError(f"{path} is larger than {MAX_BYTES >> 20} MB.")
        return json.loads(source, object_pairs_hook=once_each)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON ({error.msg}).") from None
    except UnicodeError:
        raise InputError(f"{path} is not Unicode text; save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} cannot be read as JSON: {error}.") from None


def _label_for(name: str) -> str:
    """The name itself, if it can be a folder's."""
    whole = name.encode(errors="replace")
    plain = re.sub(r"^\W|[^\w .-]|^$", "_", whole[: LABEL_BYTES - 9].decode(errors="ignore"))
    return name if plain == name else f"{plain}-{zlib.crc32(whole):08x}"


def _task(subject: str, label: str, given: object) -> Task:
    if not isinstance(given, dict):
        raise InputError(f"{subject} should be a JSON object with a target.")
    try:
        entry = _Entry.model_validate(given)
        if (players := entry.agent_count + entry.human_count) > 1:
            raise InputError(
                f"{subject} is for {players} agents, and Cairn plays only single-agent tasks; "
                "choose those with --goals."
            )
        if entry.type == "construction" or not entry.target:
            raise InputError(f"{subject} has no item as its target, which is all that Cairn plays.")
        actions = (action.removeprefix("!") for action in entry.blocked_actions)
        return Task.model_validate(
            {
                "name": label,
                "items": entry.items(),
                "timeout": entry.timeout or Task.model_fields["timeout"].default,
                "inventory": {item: n for item, n in entry.initial_inventory.items() if n},
                "forbidden": sorted(set(filter(None, map(_SKILL_OF_ACTION.get, actions)))),
            }
        )
    except ValidationError as error:
        raise InputError(f"{subject}: {explain(error, Task)}") from None

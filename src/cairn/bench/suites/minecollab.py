"""Reads the task files of MineCollab, the benchmark of Mindcraft, as suites."""

import re
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, model_validator

from cairn.bench.suites.schema import LABEL_BYTES, Suite, Task, WorldEntry
from cairn.config.documents import BadValue, at, blaming, read_json, validated
from cairn.vocabulary.calls import did_you_mean, plain_name
from cairn.vocabulary.codes import InputError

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
        entry = {
            plain_name(key): value for key, value in given.items() if value not in (None, [], {})
        }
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
    entries = read_json(path)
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
    tasks = []
    for name, label in labels.items():
        if not chosen or label in chosen:
            with blaming(path), at(name):
                tasks.append(_task(f"The task {label}", label, entries[name]))
    return Suite(
        name=_label_for(path.stem),
        goals=tuple(tasks),
        worlds=(WorldEntry(world="data"),),
        version=_VERSION,
        one_start_each=True,
    )


def _label_for(name: str) -> str:
    """The name itself, if it can be a folder's."""
    whole = name.encode(errors="replace")
    plain = re.sub(r"^\W|[^\w .-]|^$", "_", whole[: LABEL_BYTES - 9].decode(errors="ignore"))
    return name if plain == name else f"{plain}-{zlib.crc32(whole):08x}"


def _task(subject: str, label: str, given: object) -> Task:
    if not isinstance(given, dict):
        raise InputError(f"{subject} should be a JSON object with a target.")
    try:
        entry = validated(_Entry, given)
        if (players := entry.agent_count + entry.human_count) > 1:
            raise InputError(
                f"{subject} is for {players} agents, and Cairn plays only single-agent tasks; "
                "choose those with --goals."
            )
        if entry.type == "construction" or not entry.target:
            raise InputError(f"{subject} has no item as its target, which is all that Cairn plays.")
        actions = (action.removeprefix("!") for action in entry.blocked_actions)
        return validated(
            Task,
            {
                "name": label,
                "items": entry.items(),
                "timeout": entry.timeout or Task.model_fields["timeout"].default,
                "inventory": {item: n for item, n in entry.initial_inventory.items() if n},
                "forbidden": sorted(set(filter(None, map(_SKILL_OF_ACTION.get, actions)))),
            },
        )
    except BadValue as error:
        raise BadValue(f"{subject}: {error}", error.location) from None

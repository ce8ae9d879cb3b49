"""Reads the task files of MineCollab, the benchmark of Mindcraft, as suites."""

import logging
import re
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, model_validator

from cairn.bench.suites import kitchen
from cairn.bench.suites.schema import LABEL_BYTES, MOST_BOTS, Suite, Task, WorldEntry
from cairn.codec.versions import VERSIONS
from cairn.config.documents import BadValue, at, blaming, read_json, validated
from cairn.game.game import load_game
from cairn.vocabulary.calls import did_you_mean, plain_name
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.materials import known_item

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
_NOTHING: tuple[object, ...] = (None, [], {})

_log = logging.getLogger(__name__)


class _Entry(BaseModel):
    """Its other keys are for a language model."""

    agent_count: int = Field(1, ge=1, le=MOST_BOTS)
    human_count: int = Field(0, ge=0)
    type: str = "techtree"
    target: Any = None
    number_of_target: Any = 1
    timeout: float = 0
    initial_inventory: dict[int, dict[str, int]] = Field(default_factory=dict)
    blocked_actions: dict[int, list[str]] = Field(default_factory=dict)
    """Both are by the agent's number."""

    @model_validator(mode="before")
    @classmethod
    def _by_agent(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        entry = {plain_name(key): value for key, value in given.items() if value not in _NOTHING}
        for key in entry.keys() & {"initial_inventory", "blocked_actions"}:
            shares = entry[key]
            if not (isinstance(shares, dict) and all(map(str.isdecimal, shares))):
                shares = {"0": shares}
            entry[key] = {agent: share for agent, share in shares.items() if share not in _NOTHING}
            entry["agents_named"] = max(entry.get("agents_named", 1), len(shares))
        entry.setdefault("agent_count", entry.get("agents_named", 1))
        return entry

    def share(self, agent: int) -> dict[str, object]:
        actions = (action.removeprefix("!") for action in self.blocked_actions.get(agent, ()))
        inventory = self.initial_inventory.get(agent, {})
        return {
            "inventory": {item: n for item, n in inventory.items() if n and _can_be_given(item)},
            "forbidden": sorted(set(filter(None, map(_SKILL_OF_ACTION.get, actions)))),
        }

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
                tasks.append(_task(name, label, entries[name]))
    is_cooking = any(task.setup for task in tasks)
    return Suite(
        name=_label_for(path.stem),
        goals=tuple(tasks),
        worlds=(WorldEntry(world="data"),),
        version=_VERSION,
        one_start_each=True,
        # The animals round the kitchen are there to be eaten.
        configurations={"default": {"companion.spare_livestock": False} if is_cooking else {}},
    )


def _label_for(name: str) -> str:
    """The name itself, if it can be a folder's."""
    whole = name.encode(errors="replace")
    plain = re.sub(r"^\W|[^\w .-]|^$", "_", whole[: LABEL_BYTES - 9].decode(errors="ignore"))
    return name if plain == name else f"{plain}-{zlib.crc32(whole):08x}"


def _can_be_given(item: str) -> bool:
    """Published tasks name items that the game no longer has, and MineCollab plays on without."""
    if any(known_item(load_game(version), item) for version in (_VERSION, VERSIONS[-1].name)):
        return True
    _log.warning("There is no item called %r, so no bot is given any.", item[:LABEL_BYTES])
    return False


def _task(name: str, label: str, given: object) -> Task:
    subject = f"The task {label}"
    if not isinstance(given, dict):
        raise InputError(f"{subject} should be a JSON object with a target.")
    try:
        entry = validated(_Entry, given)
        if entry.human_count:
            raise InputError(f"{subject} needs a person to play; choose others with --goals.")
        if entry.type == "construction" or not entry.target:
            raise InputError(
                f"{subject} has no item as its target, which is all that Cairn plays; "
                "choose others with --goals."
            )
        task = {
            "name": label,
            "items": entry.items(),
            "timeout": entry.timeout or Task.model_fields["timeout"].default,
            "setup": tuple(kitchen.commands()) if entry.type == "cooking" else (),
        }
        shares = [entry.share(agent) for agent in range(entry.agent_count)]
        return validated(
            Task, task | (_for_a_team(name, entry, shares) if shares[1:] else shares[0])
        )
    except BadValue as error:
        raise BadValue(f"{subject}: {error}", error.location) from None


def _for_a_team(name: str, entry: _Entry, shares: list[dict[str, object]]) -> dict[str, object]:
    """One agent has to hold it all; in Hell's Kitchen each of two has to hold its own dish."""
    dishes = entry.target if isinstance(entry.target, list) else []
    if is_divided := name.endswith("hells_kitchen") and len(dishes) == 2:
        for share, dish in zip(shares, dishes, strict=False):
            share["items"] = {str(dish): 1}
    return {"bots": len(shares), "each": shares, "with_one_bot": not is_divided}

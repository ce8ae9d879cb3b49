"""The options of `cairn run` and `cairn team`, which are also the launch files' arguments."""

import argparse
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cairn.vocabulary.codes import InputError

if TYPE_CHECKING:
    from cairn.config.root import Config

MOST_BOTS = 8
"""On one machine. Each is five processes, all of which discover each other."""


class Option(NamedTuple):
    value: str
    """What to call its value in the help; empty for a flag."""
    help: str
    key: str = ""
    """The configuration key that it sets, if any."""


OPTIONS = {
    "server": Option("HOST[:PORT]", "the server to join, or lan", "link.server"),
    "name": Option("NAME", "the bot's player name", "link.name"),
    "owner": Option("NAME[,NAME]", "the players whose chat the bot obeys", "companion.owners"),
    "config": Option("FILE", "a YAML configuration; options override it"),
    "version": Option("V", "the game version, instead of asking the server", "link.version"),
    "endpoint": Option("URL", "an OpenAI-compatible endpoint", "planner.endpoint"),
    "model": Option("M", "the model's name at the endpoint", "planner.model"),
    "schematics": Option("DIR", "the folder of designs to build", "building.folder"),
    "record": Option("DIR", "write the run to this new folder, as a rosbag"),
    "timeout": Option("GAME_SECONDS", "give up on the goal, or leave, after this long"),
    "json": Option("", "end with the result as one line of JSON"),
    "namespace": Option("NAME", "the bot's ROS namespace (default: cairn)"),
    "team": Option("NAME", "work for the team that has this ROS namespace", "team.namespace"),
    "network": Option("ADDRESS[,PEER]", "open ROS to other machines on this address"),
    "world": Option("flat|seed:N|FOLDER", "the simulator's world", "sim.world"),
    "start": Option("X,Y,Z", "where the simulator puts the bot", "sim.start"),
    "difficulty": Option("D", "peaceful, easy, normal or hard", "sim.difficulty"),
    "fast": Option("", "run the simulator as fast as the bot answers", "sim.fast"),
}

TEAM_OPTIONS = {
    "bots": Option("N", f"how many bots to start, at most {MOST_BOTS} (default: 2)"),
    **{name: option for name, option in OPTIONS.items() if name != "team"},
    "name": Option("NAME[,NAME]", "the bots' player names, or one name to number", "link.name"),
    "namespace": Option("NAME", "the team's ROS namespace (default: cairn)"),
    "policy": Option("order|critical_path", "how tasks are given out", "team.policy"),
    "expect": Option("NAME[,NAME]", "further bots, which `cairn run --team` starts"),
}

Values = Mapping[str, str]
"""Options as typed. One that is missing or empty was not given."""


def add_options(
    parser: argparse.ArgumentParser, names: Iterable[str], table: Mapping[str, Option] = OPTIONS
) -> None:
    for name in names:
        option = table[name]
        if name == "owner":
            parser.add_argument("--owner", action="append", metavar=option.value, help=option.help)
        elif option.value:
            parser.add_argument(f"--{name}", metavar=option.value, help=option.help)
        else:
            parser.add_argument(f"--{name}", action="store_const", const="true", help=option.help)


def values_of(arguments: argparse.Namespace) -> dict[str, str]:
    given = vars(arguments)
    values = {name: given[name] for name in OPTIONS | TEAM_OPTIONS if given.get(name) is not None}
    if "owner" in values:
        values["owner"] = ",".join(values["owner"]) if all(values["owner"]) else ""
    for name in values:
        # An unset shell variable must not quietly fall back to the default.
        if not values[name]:
            raise InputError(f"--{name} needs a value.")
    return values


def is_set(values: Values, flag: str) -> bool:
    return values.get(flag, "").lower() in ("true", "1", "yes", "on")


def timeout_of(values: Values) -> float:
    """0 if there is none."""
    if not values.get("timeout"):
        return 0.0
    try:
        seconds = float(values["timeout"])
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(f"The timeout must be a number above 0, not {values['timeout']!r}.")
    return seconds


def config_of(values: Values, table: Mapping[str, Option] = OPTIONS) -> "Config":
    from cairn.config.loading import load_config

    settings: dict[str, object] = {
        option.key: values[name]
        for name, option in table.items()
        if option.key and values.get(name)
    }
    if owners := values.get("owner"):
        settings["companion.owners"] = owners.replace(",", " ").split() or [owners]
    if (folder := values.get("schematics")) and not _is_folder(folder):
        raise InputError(f"There is no folder {folder} for --schematics.")
    if start := values.get("start"):
        settings["sim.start"] = _position(start)
    if difficulty := values.get("difficulty"):
        settings["sim.difficulty"] = difficulty.lower()
    return load_config(Path(values["config"]) if values.get("config") else None, settings)


def _is_folder(text: str) -> bool:
    try:
        return Path(text).expanduser().is_dir()
    except (OSError, RuntimeError):
        return False


def _position(text: str) -> tuple[float, float, float]:
    """As in the game's commands, a whole x or z means the middle of that block."""
    words = text.replace(",", " ").split()
    try:
        x, y, z = map(float, words)
    except ValueError:
        raise InputError(f"The start must be three numbers, X,Y,Z, not {text!r}.") from None
    return x + 0.5 * ("." not in words[0]), y, z + 0.5 * ("." not in words[2])

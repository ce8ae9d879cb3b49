"""All that `cairn run` and the launch file do before they start the nodes."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

import yaml

from cairn.advisor.providers import prices_of
from cairn.chat.understanding import understand
from cairn.cli.options import OPTIONS, Option, Values, config_of, timeout_of
from cairn.codec.versions import VERSIONS
from cairn.config.loading import on_simulator, overridden
from cairn.config.root import Config
from cairn.game.game import load_game
from cairn.nodes.bringup import RECORD_PARAMETER
from cairn.nodes.namespace import DEFAULT_NAMESPACE, claim, claim_member, domain_id
from cairn.nodes.network import opened
from cairn.protocol.locks import lock_name, try_lock
from cairn.recording.room import make_room
from cairn.schematics.library import files_named_in
from cairn.vocabulary.codes import InputError

NO_OWNER = "It has no owner, so it ignores the chat. Name one with --owner NAME."


@dataclass(frozen=True, slots=True)
class Preparation:
    namespace: str
    config_file: Path
    """The whole configuration with the options applied, for each node to read."""
    greeting: str
    parameters: dict[str, str]
    """The nodes' other ROS parameters."""


@contextmanager
def prepare(values: Values, goal: str | None) -> Iterator[Preparation]:
    """Refuses bad input, takes a namespace, and serves the simulator if there is no server."""
    config = checked_config(values, goal)
    if team := config.team.namespace:
        _refuse_what_is_the_teams(config, values, goal)
    with ExitStack() as stack:
        wanted = values.get("namespace") or DEFAULT_NAMESPACE
        namespace = stack.enter_context(seat(config) if team else claim(wanted))
        config, folder, where = stack.enter_context(venue(config, values))
        greeting = f"{config.link.name} is joining {where}.\n{how_to_watch(namespace, values)}"
        if team:
            greeting += f"\nIt works for the team /{team}, if that expects it."
        elif goal is None and not config.companion.owners:
            greeting += f"\n{NO_OWNER}"
        parameters = {}
        if values.get("record"):
            make_room(bag := Path(values["record"]).absolute())
            parameters[RECORD_PARAMETER] = str(bag)
            greeting += f"\nRecording to {bag}"
        yield Preparation(namespace, written(config, folder / "cairn.yaml"), greeting, parameters)


def checked_config(
    values: Values, goal: str | None, table: Mapping[str, Option] = OPTIONS
) -> Config:
    config = config_of(values, table)
    designs = [*config.building.files, *files_named_in(goal or "")]
    config = overridden(config, {"building.files": designs})
    timeout_of(values)
    _refuse_idle_options(config, values)
    # A team's member calls no model itself, so it needs no key.
    if table is not OPTIONS or not config.team.namespace:
        prices_of(config.planner)
    if goal is not None and (config.planner.grammar or goal.lstrip().startswith("!")):
        # The executive reads it again in the server's version, which is not known yet.
        version = config.link.simulated_version if not config.link.server else VERSIONS[-1].name
        understand(goal, load_game(version), "".join(config.companion.owners[:1]), config.link.name)
    return config


@contextmanager
def venue(config: Config, values: Values) -> Iterator[tuple[Config, Path, str]]:
    """The configuration for the run, a private folder that lasts as long, and where it plays."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="cairn-")))
        if values.get("network"):
            stack.enter_context(opened(values["network"], folder))
        settings: dict[str, object] = {
            "planner.ledger": config.planner.ledger or str(folder / "spending")
        }
        where = config.link.server
        if not where:
            from cairn.sim.simulator import Simulator

            version = config.link.simulated_version
            port = stack.enter_context(Simulator(config.sim, version)).port
            where = f"the simulator ({config.sim.world}, {version}) at 127.0.0.1:{port}"
            config = on_simulator(config, port)
            settings |= {
                "link.version": version,
                # Its world is new each time, so what an earlier run has learnt is not true of it.
                "memory.file": config.memory.file or str(folder / "memory.sqlite"),
                "team.file": config.team.file or str(folder / "graph.sqlite"),
                "team.login_spacing": config.sim.login_throttle and config.team.login_spacing,
            }
        yield overridden(config, settings), folder, where


@contextmanager
def seat(config: Config) -> Iterator[str]:
    """The namespace of a team's member. A second login under its name would throw it out."""
    name, server = config.link.name, config.link.server
    if not (player := try_lock(lock_name("player", f"{name}@{server.removesuffix(':25565')}"))):
        raise InputError(f"{name} already plays in a team on {server}: choose another --name.")
    with player, claim_member(config.team.namespace, name) as namespace:
        yield namespace


def written(config: Config, file: Path) -> Path:
    file.write_text(yaml.safe_dump(config.model_dump(mode="json")))
    return file


def how_to_watch(namespace: str, values: Values) -> str:
    attach = f"ROS_DOMAIN_ID={domain_id()} cairn dashboard --namespace {namespace}"
    # The wheels have neither ros2 nor rqt.
    other = f"ros2 topic echo /{namespace}/status, or rqt" if which("ros2") else "cairn status"
    address = values.get("network", "").partition(",")[0]
    exposure = f"\nROS is open on {address}: whoever can reach that can give orders."
    return f"To watch it: {attach} (or {other}){exposure * bool(address)}"


def _refuse_idle_options(config: Config, values: Values) -> None:
    for name, option in OPTIONS.items():
        given = values.get(name, "").lower() not in ("", "false")
        if config.link.server and given and option.key.startswith("sim."):
            raise InputError(f"--{name} is for the simulator, and cannot be used with a server.")


def _refuse_what_is_the_teams(config: Config, values: Values, goal: str | None) -> None:
    if not config.link.server:
        raise InputError("A bot that joins a team needs --server: the one that the team plays on.")
    if goal is not None or values.get("namespace"):
        raise InputError("A bot that joins a team gets its goals and its namespace from the team.")

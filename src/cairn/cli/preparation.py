"""All that `cairn run` and the launch file do before they start the nodes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from cairn.advisor.providers import prices_of
from cairn.chat.understanding import understand
from cairn.cli.options import OPTIONS, Values, config_of, timeout_of
from cairn.codec.versions import DEFAULT_VERSION, VERSIONS, version_named
from cairn.config.loading import overridden
from cairn.config.root import Config
from cairn.game.game import load_game
from cairn.nodes.bringup import RECORD_PARAMETER
from cairn.nodes.namespace import DEFAULT_NAMESPACE, claim, domain_id
from cairn.recording.room import make_room
from cairn.schematics.library import files_named_in
from cairn.sim.simulator import Simulator
from cairn.vocabulary.codes import InputError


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
    config = config_of(values)
    designs = [*config.building.files, *files_named_in(goal or "")]
    config = overridden(config, {"building.files": designs})
    timeout_of(values)
    _refuse_idle_options(config, values)
    prices_of(config.planner)
    if goal is not None and (config.planner.grammar or goal.lstrip().startswith("!")):
        # The executive reads it again in the server's version, which is not known yet.
        version = served_version(config) if not config.link.server else VERSIONS[-1].name
        understand(goal, load_game(version), "".join(config.companion.owners[:1]), config.link.name)
    with ExitStack() as stack:
        namespace = stack.enter_context(claim(values.get("namespace") or DEFAULT_NAMESPACE))
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="cairn-")))
        ledger = config.planner.ledger or str(folder / "spending")
        config = overridden(config, {"planner.ledger": ledger})
        where = config.link.server
        if not where:
            version = served_version(config)
            port = stack.enter_context(Simulator(config.sim, version)).port
            where = f"the simulator ({config.sim.world}, {version}) at 127.0.0.1:{port}"
            settings = {"link.server": f"127.0.0.1:{port}", "link.version": version}
            # Its world is new each time, so what an earlier run has learnt is not true of it.
            settings["memory.file"] = config.memory.file or str(folder / "memory.sqlite")
            # The simulator is no place for a Microsoft login.
            config = overridden(config, {**settings, "link.account": "test"})
        file = folder / "cairn.yaml"
        file.write_text(yaml.safe_dump(config.model_dump(mode="json")))
        attach = f"ROS_DOMAIN_ID={domain_id()} ros2 topic echo /{namespace}/status"
        greeting = f"{config.link.name} is joining {where}.\nTo watch it: {attach} (or rqt)"
        if goal is None and not config.companion.owners:
            greeting += "\nIt has no owner, so it ignores the chat. Name one with --owner NAME."
        parameters = {}
        if values.get("record"):
            make_room(bag := Path(values["record"]).absolute())
            parameters[RECORD_PARAMETER] = str(bag)
            greeting += f"\nRecording to {bag}"
        yield Preparation(namespace, file, greeting, parameters)


def served_version(config: Config) -> str:
    wanted = config.link.version
    return version_named(DEFAULT_VERSION if wanted == "auto" else wanted).name


def _refuse_idle_options(config: Config, values: Values) -> None:
    for name, option in OPTIONS.items():
        given = values.get(name, "").lower() not in ("", "false")
        if config.link.server and given and option.key.startswith("sim."):
            raise InputError(f"--{name} is for the simulator, and cannot be used with a server.")

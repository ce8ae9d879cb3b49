"""Where scenarios run: each on a fresh simulator, or all on one real server."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cairn.bench.rcon import Rcon
from cairn.bench.scenarios.judging import Result
from cairn.bench.scenarios.schema import BOT, Scenario
from cairn.bench.scenarios.stage import FLAT_START
from cairn.bench.scenarios.take import Take
from cairn.chat.understanding import understand
from cairn.codec.rcon import password_from_environment
from cairn.config.documents import BadValue, at, blaming, read_document
from cairn.config.loading import flattened, on_simulator, overridden
from cairn.config.root import Config
from cairn.game.game import load_game
from cairn.protocol.address import Address, locate
from cairn.protocol.status import choose_version, ping
from cairn.schematics.library import files_named_in
from cairn.sim.simulator import Simulator
from cairn.sim.terrain.opening import open_terrain
from cairn.vocabulary.codes import InputError

_LOOPBACK = "127.0.0.1"
_NOT_THE_FILES_TO_SET = (
    "link.server",
    "link.version",
    "sim.world",
    "sim.start",
    "sim.difficulty",
    "memory.file",
)
_VIOLATIONS_SHOWN = 5


@dataclass(frozen=True)
class Script:
    """A scenario that has been read, with the configuration that it runs under."""

    path: Path
    scenario: Scenario
    config: Config


def load_script(path: Path, config: Config) -> Script:
    scenario = read_document(path, Scenario)
    settings = dict(flattened(scenario.config))
    owner = {"companion.owners": list(scenario.players)[:1]}
    with blaming(path), at("config"):
        if taken := [key for key in _NOT_THE_FILES_TO_SET if key in settings]:
            raise BadValue(f"{taken[0]} cannot be set here.", taken[0].split("."))
        # Without a file, each run starts with an empty memory.
        config = overridden(config, {"sim.fast": True, **owner, **settings, "memory.file": ""})
        designs = [*config.building.files, *files_named_in(scenario.goal or "")]
        config = overridden(config, {"building.files": designs})
    names = [name.lower() for name in (config.link.name, *scenario.players)]
    with blaming(path), at("players"):
        if len(set(names)) < len(names):
            raise InputError("Two players, or a player and the bot, have the same name.")
    return Script(path, scenario, config)


class Simulated:
    server = "Cairn's simulator"

    def __init__(self, config: Config) -> None:
        self.version = config.link.simulated_version

    def check(self, script: Script) -> None:
        _check_goal(script, self.version)
        with blaming(script.path), at("world"):
            open_terrain(_world_of(script), load_game(self.version))

    def play(self, script: Script) -> Result:
        scenario, password = script.scenario, secrets.token_hex()
        settings = {
            "sim.world": _world_of(script),
            "sim.start": None,
            "sim.spawning": scenario.spawning,
        }
        config = overridden(script.config, settings)
        result = Result(scenario.name, script.path.name)
        with Simulator(config.sim, self.version, rcon_port=0, rcon_password=password) as simulator:
            config = on_simulator(config, simulator.port)
            start = scenario.start or simulator.call(lambda world: world.spawn)
            with Rcon(Address(_LOOPBACK, simulator.rcon_port or 0, _LOOPBACK), password) as rcon:
                Take(scenario, config, rcon.run, start).play(result, used_before=False)
        violations = simulator.violations[:_VIOLATIONS_SHOWN]
        result.faults += (f"An anti-cheat would flag this: {each}" for each in violations)
        return result


class RealServer:
    """Both addresses must pass the guard that the bot's own connection does."""

    def __init__(self, config: Config, rcon: str) -> None:
        if not rcon.rpartition(":")[2].isdigit():
            raise InputError(f"{rcon!r} is not an RCON address: write HOST:PORT.")
        self._password = password_from_environment()
        self._rcon = locate(config.link.model_copy(update={"server": rcon}))
        address = locate(config.link)
        self.version = choose_version(address, config.link.version).name
        self.server = "unknown"
        with suppress(InputError):  # With --version, a server may hide its status.
            self.server = ping(address).version_name
        with Rcon(self._rcon, self._password):
            pass

    def check(self, script: Script) -> None:
        _check_goal(script, self.version)
        settings = dict(flattened(script.scenario.config))
        if script.scenario.world != "flat" or any(key.startswith("sim.") for key in settings):
            raise InputError(f"{script.path} needs the simulator, for its world or its config.")

    def play(self, script: Script) -> Result:
        scenario, result = script.scenario, Result(script.scenario.name, script.path.name)
        with Rcon(self._rcon, self._password) as rcon:
            take = Take(scenario, script.config, rcon.run, scenario.start or FLAT_START)
            take.play(result, used_before=True)
        return result


def _check_goal(script: Script, version: str) -> None:
    """A scenario that allows the goal to fail may be about its refusal."""
    goal, config = script.scenario.goal or "", script.config
    is_read = goal.startswith("!") or config.planner.grammar
    if goal and is_read and script.scenario.outcome == "ok":
        name, speaker = config.link.name, "".join(config.companion.owners[:1])
        with blaming(script.path), at("goal"):
            understand(goal.replace(BOT, name), load_game(version), speaker, name)


def _world_of(script: Script) -> str:
    """A folder is looked for beside the file first."""
    beside = script.path.parent / script.scenario.world
    return (
        str(beside)
        if script.scenario.world != "flat" and beside.is_dir()
        else script.scenario.world
    )

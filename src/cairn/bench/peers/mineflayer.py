"""Starts mineflayer's drivers, and has it play an episode."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from select import select
from subprocess import DEVNULL, PIPE, Popen
from typing import IO

from cairn.bench.suites.contestant import ActionLog, Advance
from cairn.bench.suites.episode import Episode
from cairn.config.root import Config
from cairn.game.game import load_game
from cairn.game.geometry import TICK_SECONDS, block_of
from cairn.nodes.bringup import WITH_PARENT
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.materials import members
from cairn.vocabulary.missions import MissionRequest, MissionResult
from cairn.vocabulary.outcome import Outcome

IN_CHECKOUT = Path(__file__).parents[4] / "test" / "peers" / "node_modules"
_PACKAGES = ("mineflayer", "mineflayer-pathfinder", "mineflayer-collectblock", "prismarine-chunk")


def installed_versions(node_modules: Path) -> dict[str, str]:
    if not shutil.which("node"):
        raise InputError("The peers need Node.js, and there is no `node` on the PATH.")
    try:
        return {
            name: json.loads((node_modules / name / "package.json").read_bytes())["version"]
            for name in _PACKAGES
        }
    except OSError:
        raise InputError(
            f"{node_modules} lacks the peers: `npm install {' '.join(_PACKAGES[:3])}` somewhere, "
            "and name that node_modules with --node-modules."
        ) from None


@contextmanager
def driver(
    script: str, node_modules: str, config: Config, orders: Mapping[str, object]
) -> Iterator[IO[bytes]]:
    """Its unbuffered output. It joins the simulator that `config` names."""
    link = config.link
    joining = {
        "port": int(link.server.rpartition(":")[2]),
        "name": link.name,
        "version": link.version,
        "viewDistance": link.view_distance,
    }
    path = Path(__file__).with_name(script)
    command = [*WITH_PARENT, "node", str(path), json.dumps({**joining, **orders})]
    environment = {**os.environ, "NODE_PATH": node_modules}
    with Popen(command, bufsize=0, stdin=DEVNULL, stdout=PIPE, env=environment) as process:
        assert process.stdout is not None
        try:
            yield process.stdout
        finally:
            process.kill()


@contextmanager
def as_mineflayer(episode: Episode, config: Config, log: ActionLog) -> Iterator[Advance]:
    def advance(_: MissionRequest) -> MissionResult | None:
        if not select([output], [], [], TICK_SECONDS)[0]:
            return None
        if not (line := output.readline()):
            return MissionResult(False, Code.DISCONNECTED, "mineflayer ended; see output.log")
        # Its libraries print warnings here too.
        match json.loads(line) if line.startswith(b'{"') else None:
            case {"begin": text}:
                log.begin(text)
            case {"end": fault}:
                log.end(log.steps[-1], Outcome(not fault, Code.NO_PATH, fault))
            case {"done": reason}:
                return MissionResult(True, reason=reason)
        return None

    orders: dict[str, object]
    if episode.destination:
        orders = {"destination": block_of(episode.destination)}
    else:
        [(name, count)] = episode.task.items.items()
        orders = {"blocks": sorted(members(load_game(config.link.version), name)), "count": count}
    with driver("plays.js", episode.node_modules, config, orders) as output:
        yield advance

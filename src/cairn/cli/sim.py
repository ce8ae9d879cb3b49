"""`cairn sim`: the simulator alone, for a bot or any other client to join."""

import argparse
import time

from cairn.cli.options import add_options, config_of, values_of


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=25565, metavar="P", help="default: 25565")
    parser.add_argument(
        "--rcon-port", type=_port, metavar="P", help="its password is CAIRN_RCON_PASSWORD"
    )
    add_options(parser, ("config", "version", "world", "start", "difficulty", "fast"))


def run(arguments: argparse.Namespace) -> int:
    from cairn.nodes.signals import Interruption
    from cairn.sim.simulator import Simulator

    config = config_of(values_of(arguments))
    version = config.link.simulated_version
    interrupted = Interruption()
    with Simulator(config.sim, version, arguments.port, rcon_port=arguments.rcon_port) as server:
        print(f"Serving {config.sim.world} as {version} at 127.0.0.1:{server.port}.", flush=True)
        shown = 0
        while not interrupted:
            time.sleep(0.1)
            for violation in server.violations[shown:]:
                print(f"Violation: {violation}", flush=True)
                shown += 1
    return 0

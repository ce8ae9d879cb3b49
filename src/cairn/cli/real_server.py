"""The options with which `cairn scenario` and `cairn bench` play on a test server."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from cairn.vocabulary.codes import InputError

if TYPE_CHECKING:
    from cairn.config.root import Config


def add_server_options(add: Callable[..., object], agreement: str) -> None:
    add("--server", metavar="HOST:PORT", help="a test server; default: the simulator")
    add("--rcon", metavar="HOST:PORT", help="its RCON; the password is in CAIRN_RCON_PASSWORD")
    add("--allow-world-changes", action="store_true", help=f"agree that {agreement}")


def agreed_config(arguments: argparse.Namespace, harm: str) -> "Config":
    """It has a server only if the options name one, and agree to the `harm` to its world."""
    from cairn.config.loading import load_config

    if arguments.server is not None or arguments.rcon is not None:
        if not (arguments.server and arguments.rcon):
            raise InputError("Give both --server and --rcon, or neither to use the simulator.")
        if not arguments.allow_world_changes:
            raise InputError(
                f"{harm}: if that server's world is one you can lose, add --allow-world-changes."
            )
    version = {"link.version": arguments.version} if arguments.version else {}
    return load_config(arguments.config, {"link.server": arguments.server or "", **version})

"""The checks behind `cairn doctor`."""

import shutil
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from cairn.advisor.model import Model
from cairn.advisor.providers import prices_of
from cairn.body.perception import Perception
from cairn.cli.guest import way_to_the_host
from cairn.config.root import Config
from cairn.nodes.bringup import WITH_PARENT
from cairn.protocol.account import account_state
from cairn.protocol.address import locate
from cairn.protocol.status import choose_version, ping
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command

_ECHO_SECONDS = 5.0
_JOIN_SECONDS = 20.0
_LISTING_SECONDS = 5.0
_MOST_MODELS = 40


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "failed"]
    subject: str
    text: str


def examine(config: Config, *, join: bool) -> Iterator[Finding]:
    yield _finding("ROS", _ros)
    if way := way_to_the_host():
        yield Finding("note", "host", way)
    yield _finding("account", partial(account_state, config.link))
    if not config.link.server:
        yield Finding("ok", "server", "None is given, so `cairn run` starts the simulator.")
    else:
        yield (server := _finding("server", partial(_server, config)))
        if server.verdict == "ok" and join:
            yield _finding("login", partial(_login, config))
        elif server.verdict == "ok":
            yield Finding("note", "login", "Add --join to try the whitelist and online mode too.")
    yield _model(config)


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding("ok", subject, check())
    except InputError as error:
        return Finding("failed", subject, str(error))


def _ros() -> str:
    if shutil.which(WITH_PARENT[0]) is None:
        raise InputError(f"{WITH_PARENT[0]} is missing: install util-linux.")
    try:
        from cairn.client.bot import Bot
        from cairn.msg import Status
    except ImportError as error:
        raise InputError(
            f"Cannot import {error.name}: run `make install`, or source ROS 2 and the workspace."
        ) from None
    heard: list[object] = []
    with Bot("cairn_doctor") as probe:
        probe.node.create_subscription(Status, "echo", heard.append, 1)
        publisher = probe.node.create_publisher(Status, "echo", 1)
        deadline = time.monotonic() + _ECHO_SECONDS
        while not heard and time.monotonic() < deadline:
            publisher.publish(Status())
            probe.spin()
    if not heard:
        raise InputError("A ROS message did not come back: allow UDP on the loopback interface.")
    return "rclpy and Cairn's messages work."


def _server(config: Config) -> str:
    address = locate(config.link)
    version = choose_version(address, config.link.version)
    status = ping(address, version.name)
    if version.protocol != status.protocol:
        raise InputError(
            f"{address} runs {status.version_name}, yet the bot is set to speak {version.name}: "
            "leave --version out."
        )
    return f"{address} runs {status.version_name}, which Cairn speaks."


def _login(config: Config) -> str:
    perception = Perception(config)
    perception.connect()
    deadline = time.monotonic() + _JOIN_SECONDS
    while not (percept := perception.sense()).in_world:
        if perception.ended or time.monotonic() > deadline:
            perception.logout("The server sent no world: look at its log.")
            raise InputError(perception.ended)
        perception.act(Command(percept.session, percept.tick))
    perception.logout("Checked.")
    if percept.realm.game_mode != "survival":
        raise InputError(
            f"The bot joins in {percept.realm.game_mode} mode: "
            f"run `gamemode survival {config.link.name}` on the server."
        )
    return "The bot can join, in survival mode."


def _model(config: Config) -> Finding:
    """Plain goals need no model, so a missing one fails only if the user has chosen it."""
    planner = config.planner
    verdict: Literal["note", "failed"] = "note" if planner == Config().planner else "failed"
    try:
        prices_of(planner)
    except InputError as error:
        return Finding("failed", "model", str(error))
    try:
        names = Model(planner.model_copy(update={"timeout": _LISTING_SECONDS})).names()
    except Failure as failure:
        return Finding(verdict, "model", f"{failure.reason} Plain goals work without one.")
    offered = ", ".join(map(repr, names[:_MOST_MODELS])) or "none"
    if planner.model in names or f"{planner.model}:latest" in names:
        return Finding(
            "ok", "model", f"{planner.endpoint} offers {planner.model}. Its models: {offered}."
        )
    text = f"{planner.endpoint} has no {planner.model}: fetch it, or give --model ({offered})."
    return Finding(verdict, "model", text)

"""A survival server on loopback, for running Cairn where there is no Minecraft server."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from functools import partial
from typing import Any, Self, TypeVar

from cairn.codec.packets import Packet, load_codec
from cairn.codec.rcon import password_from_environment
from cairn.codec.versions import DEFAULT_VERSION
from cairn.config.sim import SimConfig
from cairn.game.game import load_game
from cairn.game.geometry import block_of
from cairn.sim.blocks.install import install
from cairn.sim.commands.dispatch import run_command
from cairn.sim.commands.rcon import RconServer
from cairn.sim.model.world import World
from cairn.sim.nature.install import enliven
from cairn.sim.net.server import Server
from cairn.sim.play.client import Violation
from cairn.sim.play.host import Host
from cairn.sim.terrain.opening import open_terrain
from cairn.vocabulary.codes import InputError

Result = TypeVar("Result")


def build_world(config: SimConfig, version: str = DEFAULT_VERSION) -> World:
    """The whole game without a network."""
    game = load_game(version)
    for name in config.unbreakable:
        game.blocks.id(name)
    terrain = open_terrain(config.world, game)
    world = World(game, terrain, difficulty=config.difficulty, spawn=config.start, seed=config.luck)
    if not world.holds(block_of(world.spawn)):
        raise InputError(f"The start {world.spawn} is outside the world {config.world}.")
    world.day_time, world.rules["doMobSpawning"] = config.time, config.spawning
    install(world)
    enliven(world)
    return world


class Simulator:
    """Serves from a thread of its own while it is entered. Any thread may use it."""

    def __init__(
        self,
        config: SimConfig,
        version: str = DEFAULT_VERSION,
        port: int = 0,
        rcon_port: int | None = None,
        rcon_password: str = "",
    ) -> None:
        """Port 0 is any free one. RCON's password is by default the environment's."""
        codec = load_codec(version)
        self._host = Host(build_world(config, version), codec, config)
        self._rcon = None
        if rcon_port is not None:
            password = rcon_password or password_from_environment()
            self._rcon = RconServer(self._answer_rcon, rcon_port, password)
        self.rcon_port = self._rcon.port if self._rcon else None
        self._new_server = partial(Server, self._host, codec, config)
        self._listen(port)
        self.version = version
        self.port = self._server.port

    def __enter__(self) -> Self:
        self._thread.start()
        if self._rcon:
            self._rcon.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Raises whatever ended the simulator's thread early."""
        if self._rcon:
            self._rcon.close()
        self._server.stop()
        self._ended.result()

    @contextmanager
    def restarting(self) -> Iterator[None]:
        """Meanwhile the port is closed and the world stands still. It keeps all, players too."""
        self._server.stop()
        self._ended.result()
        self._thread.join()
        try:
            yield
        finally:
            self._listen(self.port)
            self._thread.start()

    @property
    def tick(self) -> int:
        return self._host.ticks

    @property
    def violations(self) -> list[Violation]:
        """What an anti-cheat would have flagged."""
        return self._host.violations

    def call(self, job: Callable[[World], Result]) -> Result:
        """Runs `job` between two ticks; or at once, before the start and after the end."""
        if threading.current_thread() is self._thread or not self._thread.is_alive():
            return job(self._host.world)
        answer: Future[Result] = Future()
        self._server.submit(lambda: _fulfil(answer, lambda: job(self._host.world)))
        either: list[Future[Any]] = [answer, self._ended]
        wait(either, return_when=FIRST_COMPLETED)
        if answer.done():
            return answer.result()
        self._ended.result()
        return job(self._host.world)

    def command(self, line: str) -> str:
        """The reply that RCON would give, except that any chunk it names gets loaded."""
        return self.call(lambda world: run_command(world, line, loads_chunks=True))

    def inventory_of(self, name: str) -> Counter[str]:
        """Also of a player who has left. Empty for one who never came."""
        players = self._host.known_players.values()
        return self.call(
            lambda _: next(
                (p.inventory.counts() for p in players if p.name == name), Counter[str]()
            )
        )

    def record(self, name: str) -> list[Packet]:
        """A list that from now on grows by each play packet that this player sends."""
        return self._host.records.setdefault(name, [])

    def _listen(self, port: int) -> None:
        self._server = self._new_server(port)
        self._thread = threading.Thread(target=self._serve, name="simulator", daemon=True)
        self._ended: Future[None] = Future()

    def _answer_rcon(self, line: str) -> str:
        return self.call(lambda world: run_command(world, line))

    def _serve(self) -> None:
        _fulfil(self._ended, self._server.run)


def _fulfil(future: Future[Result], job: Callable[[], Result]) -> None:
    try:
        future.set_result(job())
    except Exception as fault:
        future.set_exception(fault)

"""Sets the world and the players up for an episode, and puts a referee beside them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product

from cairn.bench.rcon import Rcon
from cairn.bench.scenarios.bystander import Bystander
from cairn.bench.scenarios.console import Console
from cairn.bench.scenarios.stage import Stage, wait_for
from cairn.bench.suites.episode import Episode
from cairn.bench.suites.referee import RconReferee, Referee, SimulatorReferee
from cairn.bench.suites.schema import Share
from cairn.codec.rcon import password_from_environment
from cairn.config.loading import on_simulator, overridden
from cairn.config.root import Config
from cairn.game.geometry import Vec3, block_of
from cairn.protocol.address import locate
from cairn.sim.simulator import Simulator

_SET_UP_WITHIN = 64


@contextmanager
def referee_for(episode: Episode) -> Iterator[Referee]:
    """Of the first bot, with the others' as its mates."""
    with (_on_a_server if episode.rcon else _on_the_simulator)(episode) as (first, *mates):
        first.mates = mates
        yield first


@contextmanager
def _on_the_simulator(episode: Episode) -> Iterator[list[Referee]]:
    with Simulator(episode.config.sim, episode.config.link.version) as simulator:
        members = episode.members(on_simulator(episode.config, simulator.port))
        console = Console(simulator.command)
        _set_up(episode, simulator.call(lambda world: world.spawn), console)
        for config, share in zip(members, episode.task.shares(), strict=True):
            if share.inventory:
                with _stand_in(config, console):
                    _hand_out(config.link.name, share, console)
        yield [SimulatorReferee(episode, config, simulator) for config in members]


@contextmanager
def _on_a_server(episode: Episode) -> Iterator[list[Referee]]:
    """Each player is made as new, and logs out where its bot shall appear."""
    members, sim = episode.members(episode.config), episode.config.sim
    assert sim.start is not None
    address = locate(episode.config.link.model_copy(update={"server": episode.rcon}))
    with Rcon(address, password_from_environment()) as rcon:
        stage = Stage(console := Console(rcon.run), sim.start)
        console.run(f"difficulty {sim.difficulty}", unless="commands.difficulty.failure")
        for config, share in zip(members, episode.task.shares(), strict=True):
            with _stand_in(config, console):
                stage.renew(config.link.name)
                stage.admit(config.link.name, sim.start)
                _hand_out(config.link.name, share, console)
            time.sleep(config.team.login_spacing * (len(members) > 1))
        if episode.task.setup:
            with stage.loaded():
                x, y, z = block_of(sim.start)
                for dx, dz in product((-_SET_UP_WITHIN, _SET_UP_WITHIN), repeat=2):
                    is_loaded = f"execute if loaded {x + dx} {y} {z + dz}"
                    wait_for("chunks to load", partial(console.attempt, is_loaded))
                _set_up(episode, sim.start, console)
        console.run(f"time set {sim.time}")
        yield [RconReferee(config, console) for config in members]


@contextmanager
def _stand_in(config: Config, console: Console) -> Iterator[None]:
    """A player of the bot's name, so that all is ready when the bot joins."""
    name = config.link.name
    with Bystander(overridden(config, {"link.view_distance": 2})) as stand_in:
        wait_for(f"{name} to join", stand_in.is_in_world)
        yield
    wait_for(f"{name} to leave", lambda: console.attempt(f"execute unless entity {name}"))


def _hand_out(name: str, share: Share, console: Console) -> None:
    for item, count in share.inventory.items():
        console.run(f"give {name} {item} {count}")


def _set_up(episode: Episode, start: Vec3, console: Console) -> None:
    for command in episode.task.setup:
        where = "execute positioned {:f} {:f} {:f}".format(*start)
        console.run(f"{where} run {command.removeprefix('/')}", unless="commands.fill.failed")

"""Runs manoeuvres on the real body, against the simulator in lockstep."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from cairn.body.perception import Perception
from cairn.config.link import LinkConfig
from cairn.config.root import Config
from cairn.config.sim import SimConfig
from cairn.game.game import load_game
from cairn.manoeuvres.pilot import STAND, Pilot
from cairn.navigation.planning import warm_up
from cairn.sim.simulator import Simulator
from cairn.world.view import View
from cairn.world.voxels import VoxelMap


class Rambler:
    def __init__(self, server, perception, config, thinker):
        self.server, self._perception = server, perception
        self.damage = 0.0
        percept = perception.sense()
        view = View(load_game(server.version), percept, VoxelMap(percept.realm))
        view.map.apply(percept.map)
        self.pilot = Pilot(view, config, thinker)

    def step(self, command=STAND):
        view, old = self.pilot.view, self.pilot.percept
        self._perception.act(replace(command, session=old.session, tick=old.tick))
        view.percept = new = self._perception.sense()
        if new.session != old.session:
            view.map = VoxelMap(new.realm)
        view.map.apply(new.map)
        self.damage += max(0.0, old.body.health - new.body.health)

    def command(self, *lines, ticks=5):
        for line in lines:
            self.server.command(line)
        for _ in range(ticks):
            self.step()

    def run(self, manoeuvre, ticks=6000):
        """Returns what the manoeuvre returns."""
        for _ in range(ticks):
            try:
                self.step(next(manoeuvre))
            except StopIteration as end:
                return end.value
        raise AssertionError(f"still going after {ticks} ticks: {self.pilot.percept.body}")


@contextmanager
def rambling(world="flat", start=None, *, view_distance=8, difficulty="peaceful"):
    sim = SimConfig(world=str(world), start=start, fast=True, difficulty=difficulty, spawning=False)
    with Simulator(sim) as server, ThreadPoolExecutor(1) as thinker:
        warm_up(load_game(server.version))
        link = LinkConfig(server=f"127.0.0.1:{server.port}", view_distance=view_distance)
        perception = Perception(config := Config(link=link))
        perception.connect()
        try:
            rambler = Rambler(server, perception, config, thinker)
            while not rambler.pilot.percept.in_world:
                rambler.step()
            yield rambler
        finally:
            perception.logout("The walk is over.")

"""A flat world with the block rules and one player, and no network. The ground is at y = -61."""

from collections import Counter
from itertools import product
from uuid import uuid4

from cairn.game.game import load_game
from cairn.game.geometry import Face, angles_towards, centre_of
from cairn.game.sight import Hit
from cairn.sim.blocks.install import install
from cairn.sim.model.item import ItemEntity
from cairn.sim.model.player import Player
from cairn.sim.model.world import World
from cairn.sim.nature.install import enliven
from cairn.sim.terrain.opening import open_terrain

Y = -60


class Yard:
    def __init__(self, version="1.21.11", terrain="flat", *, alive=False):
        game = load_game(version)
        self.blocks = game.blocks
        self.world = World(game, open_terrain(terrain, game))
        install(self.world)
        if alive:
            enliven(self.world)
        self.player = self.world.add(Player(self.world, "A", uuid4()))
        if terrain == "flat":
            self.player.teleport((-20.5, Y, -20.5))

    def put(self, position, block, *, quiet=False):
        self.world.set_block(position, self.blocks.parse(block), quiet=quiet)

    def fill(self, low, high, block, *, quiet=False):
        state = self.blocks.parse(block)
        for cell in product(*(range(a, b + 1) for a, b in zip(low, high, strict=True))):
            self.world.set_block(cell, state, quiet=quiet)

    def name(self, position):
        return self.world.name_at(position)

    def properties(self, position):
        return self.blocks.properties(self.world.block_at(*position))

    def run(self, ticks):
        for _ in range(ticks):
            self.world.tick()

    def ticks_until(self, condition, limit=1000):
        for tick in range(1, limit + 1):
            self.world.tick()
            if condition():
                return tick
        return None

    def dropped(self):
        found = Counter()
        for entity in self.world.entities.values():
            if isinstance(entity, ItemEntity):
                found[entity.stack.item] += entity.stack.count
        return found

    def click(self, position, player=None):
        hit = Hit(position, Face.UP, centre_of(position), 1.0)
        return any(use(player or self.player, hit) for use in self.world.on_block_use)

    def use_on(self, position, stack):
        self.player.equip("mainhand", stack)
        hit = Hit(position, Face.UP, centre_of(position), 1.0)
        return any(use(self.player, "mainhand", hit) for use in self.world.on_item_use)

    def mine(self, position):
        state, player = self.world.block_at(*position), self.player
        self.world.break_block(position, player.equipped("mainhand"), drops=player.mortal)
        for listener in self.world.on_block_mined:
            listener(player, position, state)

    def use_item_towards(self, point):
        self.player.yaw, self.player.pitch = angles_towards(self.player.eye, point)
        return any(use(self.player, "mainhand", None) for use in self.world.on_item_use)

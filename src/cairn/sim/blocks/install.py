"""Gives a world's blocks their behaviour."""

from functools import partial

from cairn.sim.blocks.beds import tick_sleepers, use_bed
from cairn.sim.blocks.breaking import after_mining
from cairn.sim.blocks.buckets import use_bucket
from cairn.sim.blocks.containers import open_container
from cairn.sim.blocks.crops import Crops
from cairn.sim.blocks.falling import Gravity
from cairn.sim.blocks.fire import Fire
from cairn.sim.blocks.flow import Lava, Water
from cairn.sim.blocks.furnace import tick_furnaces
from cairn.sim.blocks.leaves import Leaves
from cairn.sim.blocks.random_ticks import RandomTicks
from cairn.sim.blocks.shaping import follow_neighbours, work_by_hand
from cairn.sim.blocks.soil import Soil
from cairn.sim.blocks.support import Support
from cairn.sim.blocks.updates import Updates
from cairn.sim.model.world import World


def install(world: World) -> None:
    updates = Updates(world)
    Support(world, updates)
    follow_neighbours(world, updates)
    Gravity(world, updates)
    flows = Water(world, updates), Lava(world, updates)
    random_ticks = RandomTicks(world)
    Leaves(world, updates, random_ticks)
    Soil(world, random_ticks)
    Crops(world, updates, random_ticks)
    Fire(world, updates, random_ticks)
    world.systems += [updates.tick, random_ticks.tick, partial(tick_furnaces, world)]
    world.systems.append(partial(tick_sleepers, world))
    world.on_block_change += [updates.note_change, random_ticks.note_change]
    world.on_block_mined.append(after_mining)
    world.on_block_use += [open_container, use_bed, work_by_hand]
    world.on_item_use.append(partial(use_bucket, flows))

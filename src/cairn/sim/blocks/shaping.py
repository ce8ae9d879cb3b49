"""Blocks whose state follows their neighbours, or a player's hand."""

from functools import partial

from cairn.game.geometry import BlockPos, Face, beside
from cairn.game.joining import joined
from cairn.game.sight import Hit
from cairn.game.using import toggled
from cairn.sim.blocks.containers import CHESTS, pair_chest
from cairn.sim.blocks.materials import materials_of
from cairn.sim.blocks.soil import flatten
from cairn.sim.blocks.updates import Causes, Updates
from cairn.sim.model.player import Player
from cairn.sim.model.world import World


def follow_neighbours(world: World, updates: Updates) -> None:
    blocks = world.game.blocks
    for pattern, reaction in (
        ("#stairs #fences #fence_gates #walls *_pane *_bars tripwire", _join),
        (CHESTS, pair_chest),
        ("grass_block podzol mycelium", _show_snow),
        ("farmland dirt_path", _flatten),
    ):
        updates.react(blocks.mask(blocks.select(pattern)), partial(reaction, world))


def work_by_hand(player: Player, hit: Hit) -> bool:
    """Opens or shuts a door, a gate or a trapdoor, or throws a lever."""
    changes = toggled(player.world.game, player.world, hit.block, player.yaw)
    for position, state in changes.items():
        player.world.set_block(position, state)
    return bool(changes)


def _join(world: World, position: BlockPos, state: int, causes: Causes) -> None:
    world.set_block(position, joined(world.game, world, position, state))


def _show_snow(world: World, position: BlockPos, state: int, causes: Causes) -> None:
    if Face.UP in causes:
        blocks = world.game.blocks
        snowy = world.name_at(beside(position, Face.UP)) in blocks.tag("snow")
        world.set_block(position, blocks.with_properties(state, snowy=str(snowy).lower()))


def _flatten(world: World, position: BlockPos, state: int, causes: Causes) -> None:
    blocks, above = world.game.blocks, world.block_at(*beside(position, Face.UP))
    pressed = Face.UP in causes and materials_of(world.game).solid[above]
    if pressed and blocks.name(above) not in blocks.tag("fence_gates"):
        flatten(world, position)

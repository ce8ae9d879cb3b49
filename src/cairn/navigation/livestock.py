"""Which animals are somebody's. The game does not say, so it goes by what stands round them."""

from functools import cache

from cairn.config.root import Config
from cairn.game.game import Game
from cairn.game.geometry import block_of
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.rules import Mask
from cairn.world.percept import Entity
from cairn.world.protection import protected_areas
from cairn.world.view import View

_SIGNS = (
    ("*_fence *_fence_gate *_wall", 16.0),
    ("*_planks *_door *_trapdoor *_slab *_stairs *bricks *glass *glass_pane hay_block", 8.0),
)
"""Blocks, and how near. None is one that the bot leaves behind at its work."""


def is_livestock(view: View, config: Config, mob: Entity) -> bool:
    """In a protected area, by a fence or near a building."""
    game = view.game
    if not config.companion.spare_livestock or game.entities[mob.kind].category != "passive":
        return False
    areas = protected_areas(config.body, view.percept.protection)
    return any(area.contains(block_of(mob.position)) for area in areas) or any(
        nearest_blocks(game, view.map, _states(game, names), mob.position, 1, radius)
        for names, radius in _SIGNS
    )


@cache
def _states(game: Game, names: str) -> Mask:
    return game.blocks.mask(game.blocks.select(names))

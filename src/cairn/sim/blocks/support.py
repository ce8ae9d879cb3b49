"""Blocks that break when what holds them goes."""

from cairn.game.geometry import BlockPos, Face, beside
from cairn.game.sides import HORIZONTAL, face_of, side_of
from cairn.game.support import CLINGING, has_support, other_half
from cairn.sim.blocks.breaking import collapse
from cairn.sim.blocks.materials import materials_of
from cairn.sim.blocks.updates import Causes, Updates
from cairn.sim.model.world import World

_NEVER_HELD = "#air water lava #stairs #slabs #fences #fence_gates #walls #trapdoors *_pane *_bars"
_ONE_BY_ONE = "cactus sugar_cane bamboo kelp* *_vines* big_dripleaf_stem pointed_dripstone"
"""These break a tick later, so a tall one comes down a block at a time."""
_ROOTED = {
    "{cave,weeping}_vines* hanging_roots pale_hanging_moss spore_blossom": Face.UP,
    "*_hanging_sign !*_wall_*": Face.UP,
    "twisting_vines* big_dripleaf* cactus_flower": Face.DOWN,
}
"""Growths that `has_support` lets be, and the side on which they need a block."""
_LOOT_IN_EITHER_HALF = ("tall_grass", "large_fern", "tall_seagrass")


class Support:
    def __init__(self, world: World, updates: Updates) -> None:
        blocks = world.game.blocks
        self._world = world
        self._updates = updates
        self._materials = materials_of(world.game)
        self._roots = blocks.assign(_ROOTED)
        clinging = blocks.mask(blocks.select(CLINGING))
        held = ~(blocks.full_cube | clinging | blocks.mask(blocks.select(_NEVER_HELD)))
        updates.react(held, self._check)
        updates.react(clinging, self._cling)

    def _check(self, position: BlockPos, state: int, causes: Causes) -> None:
        """A block that a command put where it cannot stand stays until a neighbour changes."""
        world, name = self._world, self._world.name_at(position)
        if not (changed := [beside(position, side) for side in causes if side is not None]):
            return
        rest = other_half(world.game, position, state)
        if rest and rest in changed and world.name_at(rest) != name:
            if name in _LOOT_IN_EITHER_HALF:
                world.break_block(position, drops=False)
            else:
                collapse(world, position)
        elif name not in world.game.blocks.select(_ONE_BY_ONE):
            self._break_if_loose(position)
        elif not self._stands(position):
            self._updates.schedule(position, self._break_if_loose, 1)

    def _break_if_loose(self, position: BlockPos) -> None:
        if not self._stands(position):
            collapse(self._world, position)

    def _stands(self, position: BlockPos) -> bool:
        world, blocks = self._world, self._world.game.blocks
        state = world.block_at(*position)
        name, root = blocks.name(state), self._roots.get(blocks.name(state))
        if name == "pointed_dripstone":
            root = face_of(blocks.properties(state)["vertical_direction"]).opposite
        if root is None:
            return has_support(world.game, world, position, state)
        holder = world.block_at(*beside(position, root))
        return self._materials.solid[holder] or _species(blocks.name(holder)) == _species(name)

    def _cling(self, position: BlockPos, state: int, causes: Causes) -> None:
        """Each side lets go on its own. A vine's side may also hang from the vine above."""
        if all(side is None for side in causes):
            return
        world, blocks = self._world, self._world.game.blocks
        sides, above = blocks.properties(state), world.block_at(*beside(position, Face.UP))
        hung = (
            blocks.properties(above) if blocks.name(above) == blocks.name(state) == "vine" else {}
        )
        faces = [face for face in Face if sides.get(side_of(face)) == "true"]
        loose = {
            side_of(face): "false"
            for face in faces
            if not self._materials.sealed(world.block_at(*beside(position, face)), face.opposite)
            and not (side_of(face) in HORIZONTAL and hung.get(side_of(face)) == "true")
        }
        if len(loose) == len(faces):
            collapse(world, position)
        else:
            world.set_block(position, blocks.with_properties(state, **loose))


def _species(name: str) -> str:
    return name.removesuffix("_plant").removesuffix("_stem")

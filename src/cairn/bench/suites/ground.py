"""An episode's world as it was before the bot changed it."""

from collections.abc import Iterable

from cairn.codec.chunks import encode_sections
from cairn.game.game import load_game
from cairn.game.geometry import ChunkPos
from cairn.sim.terrain.opening import open_terrain
from cairn.world.percept import PackedChunk
from cairn.world.voxels import VoxelMap, pack_column


def load_ground(voxels: VoxelMap, world: str, chunks: Iterable[ChunkPos]) -> None:
    version = voxels.realm.version
    game = load_game(version)
    terrain = open_terrain(world, game)
    for x, z in chunks:
        if column := terrain.column(x, z):
            data = encode_sections(column.blocks, column.biomes, version)
            sizes = len(column.blocks) >> 4, game.blocks.state_count
            voxels.load(PackedChunk(x, z, pack_column(data, version, *sizes)))

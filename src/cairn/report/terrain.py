"""A benchmark keeps no map, so its worlds are opened again and drawn as they were at the start."""

from cairn.codec.chunks import encode_sections
from cairn.game.game import load_game
from cairn.report.sheets import chunks_near, surface
from cairn.report.story import Story
from cairn.sim.terrain.opening import open_terrain
from cairn.vocabulary.codes import InputError
from cairn.world.percept import PackedChunk, Realm
from cairn.world.voxels import VoxelMap, pack_column


def draw_terrain(world: str, version: str, stories: list[Story], most_chunks: int) -> None:
    """Gives the stories, which all took place in `world`, one map between them."""
    chunks = chunks_near((sample for each in stories for sample in each.track), most_chunks)
    voxels = VoxelMap(Realm(version))
    note = "The world as the simulator makes it today, before the bot changed it."
    try:
        game = load_game(version)
        terrain = open_terrain(world, game)
        for x, z in chunks:
            if column := terrain.column(x, z):
                data = encode_sections(column.blocks, column.biomes, version)
                sizes = len(column.blocks) >> 4, game.blocks.state_count
                voxels.load(PackedChunk(x, z, pack_column(data, version, *sizes)))
    except InputError as error:
        note = str(error)
    sheets = list(surface(voxels, chunks))
    for story in stories:
        story.sheets, story.map_note = sheets, note

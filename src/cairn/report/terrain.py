"""A benchmark keeps no map, so its worlds are opened again and drawn as they were at the start."""

from cairn.bench.suites.ground import load_ground
from cairn.report.sheets import chunks_near, surface
from cairn.report.story import Story
from cairn.vocabulary.codes import InputError
from cairn.world.percept import Realm
from cairn.world.voxels import VoxelMap


def draw_terrain(world: str, version: str, stories: list[Story], most_chunks: int) -> None:
    """Gives the stories, which all took place in `world`, one map between them."""
    chunks = chunks_near((sample for each in stories for sample in each.track), most_chunks)
    voxels = VoxelMap(Realm(version))
    note = "The world as the simulator makes it today, before the bot changed it."
    try:
        load_ground(voxels, world, chunks)
    except InputError as error:
        note = str(error)
    sheets = list(surface(voxels, chunks))
    for story in stories:
        story.sheets, story.map_note = sheets, note

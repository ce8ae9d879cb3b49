"""What the bot remembers between runs."""

from cairn.config.section import Section
from cairn.game.geometry import BlockPos


class MemoryConfig(Section):
    folder: str = "~/.local/share/cairn/memory"
    """Where the files are kept, one for each server and bot."""
    file: str = ""
    """Use this file instead. The built-in simulator's world is new each run, and so is its file."""
    usable_chests: tuple[BlockPos, ...] = ()
    """Chests and barrels in the overworld, as [x, y, z], that the bot may take from."""

"""Where the bot finds what it may build."""

from cairn.config.section import Section


class BuildingConfig(Section):
    folder: str = "schematics"
    """A goal may name the .schem, .litematic, .nbt and .yaml files in this folder."""
    files: tuple[str, ...] = ()
    """Files elsewhere that a goal may name too."""

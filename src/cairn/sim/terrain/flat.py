"""Vanilla's classic flat world."""

from cairn.game.game import Game
from cairn.game.geometry import Vec3
from cairn.sim.terrain.source import MIN_Y, Terrain, TerrainColumn, empty_column

_LAYERS = ("bedrock", "dirt", "dirt", "grass_block")


class FlatTerrain(Terrain):
    sea_level = -63
    has_herds = False

    def __init__(self, game: Game) -> None:
        self._game = game

    def column(self, cx: int, cz: int) -> TerrainColumn:
        column = empty_column(self._game.version)
        for level, name in enumerate(_LAYERS):
            column.blocks[level] = self._game.blocks.state(name)
        return column

    def spawn(self) -> Vec3:
        return 0.5, float(MIN_Y + len(_LAYERS)), 0.5

"""What blocks are made of, as far as liquids, chest lids and other blocks care."""

from functools import cache

from cairn.game.blocks import Mask
from cairn.game.game import Game
from cairn.game.geometry import Face
from cairn.game.sides import side_of
from cairn.game.support import is_firm, solid_states

_DAMS = "ladder sugar_cane bubble_column #portals structure_void kelp* *seagrass"
_BUCKET_PROOF = "cobweb bamboo_sapling end_portal end_gateway"
_SEE_THROUGH = """*glass #leaves ice frosted_ice glowstone sea_lantern beacon tnt redstone_block
    observer piston sticky_piston *copper_grate *copper_bulb chorus_flower"""


class Materials:
    """A state indexes each list."""

    def __init__(self, game: Game) -> None:
        blocks = game.blocks

        def mask(pattern: str) -> Mask:
            return blocks.mask(blocks.select(pattern))

        solid = solid_states(game)
        porous = blocks.mask_where("waterlogged", "true") | blocks.mask_where(
            "waterlogged", "false"
        )
        filled = blocks.mask_where("type", "double") | mask("barrier")
        opaque = (blocks.full_cube & ~mask(_SEE_THROUGH)) | mask("soul_sand mud")
        self.solid: list[bool] = solid.tolist()
        self.waterloggable: list[bool] = (porous & ~filled).tolist()
        self.washed_away: list[bool] = (~solid & ~porous & ~mask(_DAMS)).tolist()
        """What a flowing liquid takes the place of."""
        self.yields_to_bucket: list[bool] = (~solid & ~mask(_BUCKET_PROOF)).tolist()
        self.blocks_lid: list[bool] = opaque.tolist()
        self._game = game
        self._sealed: dict[tuple[int, Face], bool] = {}

    def sealed(self, state: int, face: Face) -> bool:
        """Whether the block fills the whole of that face of its cell."""
        if (known := self._sealed.get((state, face))) is None:
            cube = bool(self._game.blocks.full_cube[state])
            known = self._sealed[state, face] = cube or is_firm(self._game, state, side_of(face))
        return known


@cache
def materials_of(game: Game) -> Materials:
    return Materials(game)

"""Limits on the body that no skill or reflex can go round."""

from pydantic import Field

from cairn.config.section import Section
from cairn.game.geometry import BlockPos


class Area(Section):
    corner: BlockPos
    opposite: BlockPos

    def contains(self, block: BlockPos) -> bool:
        (x1, y1, z1), (x2, y2, z2), (x, y, z) = self.corner, self.opposite, block
        return (x - x1) * (x - x2) <= 0 and (z - z1) * (z - z2) <= 0 and (y - y1) * (y - y2) <= 0


class BodyConfig(Section):
    turn_rate: float = Field(60.0, ge=10, le=90)
    """The most degrees that the head turns in a tick."""
    protected_areas: tuple[Area, ...] = ()
    """Boxes, as {corner: [x, y, z], opposite: [x, y, z]}, where no block is dug or placed."""
    click_interval: int = Field(1, ge=1, le=10)
    """Ticks from one click or drag in a window to the next."""
    shaping: bool = False
    """Smooth aim, slower clicks and small idle movements. Only with link.account private."""

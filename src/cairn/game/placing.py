"""Which cells get which states when an item is placed."""

import math
from collections.abc import Iterable, Iterator

from cairn.game.block_items import HEAPS, block_placed_by, wall_form_of
from cairn.game.blocks import BlockSource
from cairn.game.collision import TOUCH, grown, overlap
from cairn.game.fluids import is_water_source
from cairn.game.game import Game
from cairn.game.geometry import BlockPos, Box, beside
from cairn.game.joining import joined
from cairn.game.sides import (
    HORIZONTAL,
    axis_of,
    face_of,
    opposite,
    side_faced,
    side_of,
    sides_by_gaze,
    towards,
    turned,
)
from cairn.game.sight import Hit
from cairn.game.support import CLINGING, has_support, is_firm, other_half
from cairn.game.using import chest_partner

_FACES_AWAY = "#stairs #doors #beds #fence_gates decorated_pot calibrated_*"
_FACES_OUT = "#shulker_boxes end_rod *lightning_rod *amethyst_bud amethyst_cluster"
_NEEDS_WATER = ("kelp", "seagrass")


def placed_state(
    game: Game,
    blocks: BlockSource,
    item: str,
    hit: Hit,
    yaw: float,
    pitch: float,
    *,
    sneaking: bool = False,
    bodies: Iterable[Box] = (),
) -> dict[BlockPos, int]:
    """The changes that the click makes, the cell placed into first; empty if it places nothing.

    `bodies` are the boxes of the players and mobs nearby. A block that takes the click itself
    (`using.reacts_to_use`) and the world's height limits are the caller's to mind.
    """
    name = block_placed_by(game, item)
    if name is None:
        return {}
    changes = _Click(game, blocks, name, hit, yaw, pitch, sneaking).changes()
    for cell, state in list(changes.items())[:1]:
        boxes = game.blocks.boxes_at(game.blocks.shape(state), state, *cell)
        if any(overlap(grown(body, -TOUCH), box) for body in bodies for box in boxes):
            return {}
    return changes


class _Click:
    def __init__(
        self,
        game: Game,
        blocks: BlockSource,
        name: str,
        hit: Hit,
        yaw: float,
        pitch: float,
        sneaking: bool,
    ) -> None:
        self.game, self.known, self.blocks, self.name = game, game.blocks, blocks, name
        self.point, self.yaw, self.sneaking = hit.point, yaw, sneaking
        self.side, self.faced = side_of(hit.face), side_faced(yaw)
        self.gaze = sides_by_gaze(yaw, pitch)
        self.in_place = self._gives_way(hit.block, clicked=True)
        self.cell = hit.block if self.in_place else beside(hit.block, hit.face)

    def changes(self) -> dict[BlockPos, int]:
        game, known, cell = self.game, self.known, self.cell
        if not self._gives_way(cell, clicked=self.in_place):
            return {}
        if known.name(there := self.blocks.block_at(*cell)) == self.name:
            return {cell: self._heaped(there)}
        if self.name in _NEEDS_WATER and not self._is_flooded(cell):
            return {}
        if self._is_onto_a_ladder():
            return {}
        held_up = (
            each for each in self._candidates() if has_support(game, self.blocks, cell, each)
        )
        if (state := next(held_up, None)) is None:
            return {}
        changes = {cell: joined(game, self.blocks, cell, state)}
        if partner := chest_partner(game, cell, state):
            hand = "left" if known.properties(state)["type"] == "right" else "right"
            changes[partner] = known.with_properties(self.blocks.block_at(*partner), type=hand)
        elif self.name != "pitcher_crop" and (rest := other_half(game, cell, state)):
            if not known.replaceable[self.blocks.block_at(*rest)]:
                return {}
            changes[rest] = self._with(state, part="head", half="upper")
        return changes

    def _is(self, pattern: str) -> bool:
        return self.name in self.known.select(pattern)

    def _with(self, state: int, **properties: str) -> int:
        """The state, with those of the properties that its block has."""
        allowed = self.known.type_of(state).properties
        fitting = {key: each for key, each in properties.items() if each in allowed.get(key, ())}
        return self.known.with_properties(state, **fitting)

    def _is_flooded(self, cell: BlockPos) -> bool:
        return is_water_source(self.game, self.blocks.block_at(*cell))

    def _is_onto_a_ladder(self) -> bool:
        clicked = self.blocks.block_at(*towards(self.cell, opposite(self.side)))
        same = not self.in_place and self.name == self.known.name(clicked) == "ladder"
        return same and self.known.properties(clicked)["facing"] == self.side

    def _in_top_half(self, cell: BlockPos) -> bool:
        return self.side == "down" or (self.side != "up" and self.point[1] - cell[1] > 0.5)

    def _gives_way(self, cell: BlockPos, *, clicked: bool) -> bool:
        state = self.blocks.block_at(*cell)
        if self.known.name(state) != self.name:
            return bool(self.known.replaceable[state])
        if self._heaped(state) == state:
            return False
        if self._is("#slabs"):
            upper = self.side == "up" or (self.side != "down" and self._in_top_half(cell))
            return not clicked or upper == (self.known.properties(state)["type"] == "bottom")
        return (not clicked or self.side == "up") if self.name == "snow" else not self.sneaking

    def _heaped(self, state: int) -> int:
        """With one more of its own kind: a double slab, another candle."""
        if self._is("#slabs"):
            return self._with(state, type="double", waterlogged="false")
        properties = self.known.properties(state)
        more = {key: str(int(properties[key]) + 1) for key in HEAPS if key in properties}
        return self._with(state, **more)

    def _candidates(self) -> Iterator[int]:
        """The states to try, in vanilla's order."""
        state, wall_form = self._fresh(self.name), wall_form_of(self.game, self.name)
        allowed = self.known[self.name].properties
        order = self.gaze if self.in_place else [opposite(self.side), *self.gaze]
        for side in order:
            flat = side in HORIZONTAL
            if wall_form:
                if flat:
                    # Any wall at all then comes before the floor.
                    walls = (opposite(each) for each in order if each in HORIZONTAL)
                    yield from (self._with(self._fresh(wall_form), facing=way) for way in walls)
                elif (side == "up") == ("hanging" in self.name):
                    yield state
            elif self._is(CLINGING):
                yield self._with(state, **{side: "true"})
            elif "face" in allowed:
                face = "wall" if flat else "floor" if side == "down" else "ceiling"
                yield self._with(state, face=face, facing=opposite(side) if flat else self.faced)
            elif self._is("ladder tripwire_hook cocoa"):
                if flat:
                    yield self._with(state, facing=side if self.name == "cocoa" else opposite(side))
            elif self._is("*lantern") and "hanging" in allowed:
                if not flat:
                    yield self._with(state, hanging="true" if side == "up" else "false")
            else:
                yield self._with(state, **self._orientation())

    def _fresh(self, name: str) -> int:
        turn = 0 if self._is("*_skull *_head") else 180
        return self._with(
            self.known[name].default_state,
            waterlogged="true" if self._is_flooded(self.cell) else "false",
            persistent="true",
            rotation=str(math.floor((self.yaw + turn) / 22.5 + 0.5) % 16),
            **({"age": "4"} if name == "mangrove_propagule" else {}),
        )

    def _orientation(self) -> dict[str, str]:
        half = "top" if self._in_top_half(self.cell) else "bottom"
        if self._is("*chest !ender_chest"):
            return self._chest()
        if self._is("#trapdoors"):
            if self.side in HORIZONTAL and not self.in_place:
                return {"facing": self.side, "half": half}
            return {
                "facing": opposite(self.faced),
                "half": "bottom" if self.side == "up" else "top",
            }
        if self._is("#doors"):
            return {"facing": self.faced, "hinge": self._hinge()}
        if self._is("#campfires"):
            under = self.known.name(self.blocks.block_at(*towards(self.cell, "down")))
            flags = {"lit": not self._is_flooded(self.cell), "signal_fire": under == "hay_block"}
            return {"facing": self.faced} | {key: str(on).lower() for key, on in flags.items()}
        if self.name == "bell":
            return self._bell()
        if self._is("#rails"):
            return {"shape": "east_west" if axis_of(self.faced) == "x" else "north_south"}
        return {"facing": self._facing(), "axis": axis_of(self.side), "half": half, "type": half}

    def _facing(self) -> str:
        if self._is(_FACES_AWAY):
            return self.faced
        if self._is(_FACES_OUT):
            return self.side
        if self._is("#anvil"):
            return turned(self.faced, 1)
        if self.name == "hopper":
            return opposite(self.side) if self.side in HORIZONTAL else "down"
        if self.name == "observer":
            return self.gaze[0]
        six_ways = "up" in self.known[self.name].properties.get("facing", ())
        return opposite(self.gaze[0] if six_ways else self.faced)

    def _bell(self) -> dict[str, str]:
        if self.side not in HORIZONTAL:
            return {"facing": self.faced, "attachment": "floor" if self.side == "up" else "ceiling"}
        across = self.blocks.block_at(*towards(self.cell, self.side))
        walls = "double_wall" if is_firm(self.game, across, opposite(self.side)) else "single_wall"
        return {"facing": opposite(self.side), "attachment": walls}

    def _hinge(self) -> str:
        """Beside the more solid wall, or away from a door next to it, or on the side clicked."""
        known = self.known
        walls, doors = [], []
        for turn in (-1, 1):
            cell = towards(self.cell, turned(self.faced, turn))
            low, high = self.blocks.block_at(*cell), self.blocks.block_at(*towards(cell, "up"))
            walls.append(int(known.full_cube[low]) + int(known.full_cube[high]))
            is_door = known.name(low) in known.tag("doors")
            doors.append(is_door and known.properties(low)["half"] == "lower")
        if doors[0] > doors[1] or walls[1] > walls[0]:
            return "right"
        if doors[1] > doors[0] or walls[0] > walls[1]:
            return "left"
        right = face_of(turned(self.faced, 1)).offset
        off_centre = sum((self.point[i] - self.cell[i] - 0.5) * right[i] for i in (0, 2))
        return "right" if off_centre > 0 else "left"

    def _chest(self) -> dict[str, str]:
        """It joins a single chest beside it; when sneaking, only the one that was clicked."""
        facing = opposite(self.faced)
        sides = [turned(self.faced, -1), turned(self.faced, 1)]
        if self.sneaking:
            sides = [opposite(self.side)] if self.side in HORIZONTAL else []
        for side in sides:
            other = self.blocks.block_at(*towards(self.cell, side))
            chest = self.known.properties(other)
            if self.known.name(other) != self.name or chest["type"] != "single":
                continue
            way = chest["facing"]
            if (self.sneaking or way == facing) and axis_of(way) != axis_of(side):
                return {"facing": way, "type": "left" if side == turned(way, 1) else "right"}
        return {"facing": facing}

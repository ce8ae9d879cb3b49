"""Which click gives the wanted state. The rules are `game.placing`'s: this only asks them."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from cairn.game.blocks import BlockSource
from cairn.game.game import Game
from cairn.game.geometry import BlockPos, Face, Vec3, angles_towards, beside, view_direction
from cairn.game.motion import Pose
from cairn.game.placing import placed_state
from cairn.game.sight import Hit, raycast
from cairn.game.support import other_half
from cairn.game.using import chest_partner, reacts_to_use
from cairn.skills.building.needs import is_on_the_way

_SPOTS = (*product((0.3, 0.7), (0.27, 0.73)), *product((0.08, 0.92), (0.11, 0.89)))
"""On a face. None is in the middle, where halves and hinges change, or on a diagonal."""
_AROUND = tuple(product((-1, 0, 1), repeat=3))
_BESIDE = ((0, 0, 0), *(face.offset for face in Face))
_STEEP = 55.0


class Click(NamedTuple):
    block: BlockPos
    face: Face
    point: Vec3
    sneak: bool


class _Spot(NamedTuple):
    click: Click
    axis: int
    sign: int
    kind: tuple[object, ...]
    """Spots of one kind give the same state."""


def eye_over(feet: Vec3, sneak: bool) -> Vec3:
    return feet[0], feet[1] + (Pose.CROUCHING if sneak else Pose.STANDING).eye_height, feet[2]


def setting_of(game: Game, world: BlockSource, cell: BlockPos, state: int) -> tuple[int, ...]:
    """The blocks round a cell on which it depends how `state` is placed there."""
    x, y, z = cell
    offsets = _AROUND if other_half(game, cell, state) else _BESIDE
    return tuple(world.block_at(x + dx, y + dy, z + dz) for dx, dy, dz in offsets)


class Clicks:
    """The ways to place `item` towards `wanted` in `cell`, for as long as its setting lasts."""

    def __init__(self, game: Game, world: BlockSource, cell: BlockPos, item: str, wanted: int):
        self._game, self._cell, self._item, self._wanted = game, cell, item, wanted
        self.setting = setting_of(game, world, cell, wanted)
        self._verdicts = _verdicts(game, wanted, self.setting)
        allowed = game.blocks.type_of(wanted).properties
        self._sector = 22.5 if "rotation" in allowed else 90.0 if "facing" in allowed else 360.0
        self.by_pitch = "up" in allowed.get("facing", ()) or "orientation" in allowed
        self._spots = [spot for spot in self._every_spot(world) if self._may_serve(world, spot)]

    def __bool__(self) -> bool:
        """There is one, if a place to stand can be found for it."""
        return bool(self._spots)

    def find(
        self, world: BlockSource, feet: Vec3, reach: float, slack: float
    ) -> tuple[Click, dict[BlockPos, int]] | None:
        """A click that would still do if the feet were `slack` out, and what it changes."""
        eyes = eye_over(feet, False), eye_over(feet, True)
        for spot in self._spots:
            block, face, point, sneak = spot.click
            eye = eyes[sneak]
            if (eye[spot.axis] - point[spot.axis]) * spot.sign < slack + 0.03:
                continue
            if math.dist(eye, point) > reach - slack:
                continue
            yaw, pitch = angles_towards(eye, point)
            ray = point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]
            doubt = 1 + math.degrees(math.atan2(slack, math.hypot(ray[0], ray[2])))
            if not all(self._serves(world, spot, yaw + off, pitch) for off in (-doubt, doubt)):
                continue
            hit = raycast(self._game, world, eye, ray, reach)
            seen = hit and (hit.block, hit.face) == (block, face)
            if hit and seen and (changes := self._changes(world, hit, yaw, pitch, sneak)):
                return spot.click, changes
        return None

    def _every_spot(self, world: BlockSource) -> Iterator[_Spot]:
        blocks, cell = self._game.blocks, self._cell
        allowed = blocks.type_of(self._wanted).properties
        # Sneaking keeps a chest from joining the one beside it.
        either_way = "single" in allowed.get("type", ())
        targets = [(beside(cell, face), face.opposite) for face in Face]
        for block, face in (*targets, *((cell, face) for face in Face)):
            state = world.block_at(*block)
            if not blocks.outline(state) or (blocks.replaceable[state] and block != cell):
                continue
            reacts = reacts_to_use(self._game, state)
            axis = (1, 2, 0)[face // 2]
            sign = face.offset[axis]
            boxes = blocks.boxes_at(blocks.outline(state), state, *block)
            for sneak in (False, True) if either_way and not reacts else (reacts,):
                for shares, box in product(_SPOTS, boxes[:3]):
                    at = [box[axis + 3 * (sign > 0)]] * 3
                    for other, share in zip(((axis + 1) % 3, (axis + 2) % 3), shares, strict=True):
                        at[other] = box[other] + (box[other + 3] - box[other]) * share
                    halves = [
                        at[i] - cell[i] > 0.5 for i in ((0, 2) if "hinge" in allowed else (1,))
                    ]
                    kind = face, block == cell, sneak, *halves
                    yield _Spot(Click(block, face, (at[0], at[1], at[2]), sneak), axis, sign, kind)

    def _may_serve(self, world: BlockSource, spot: _Spot) -> bool:
        key = spot.kind
        if key not in self._verdicts:
            yaws = (self._sector * turn for turn in range(round(360 / self._sector)))
            looks = product(yaws, (0.0, 89.0, -89.0) if self.by_pitch else (0.0,))
            # Nobody sees a face while looking the way that it faces.
            self._verdicts[key] = any(
                self._serves(world, spot, yaw, pitch)
                for yaw, pitch in looks
                if self._sector == 360 or view_direction(yaw, pitch)[spot.axis] * spot.sign < 0.5
            )
        return self._verdicts[key]

    def _serves(self, world: BlockSource, spot: _Spot, yaw: float, pitch: float) -> bool:
        """By the sector that the look is in."""
        yaw = math.floor(yaw / self._sector + 0.5) * self._sector % 360
        pitch = math.copysign(89, pitch) if self.by_pitch and abs(pitch) > _STEEP else 0.0
        key = spot.kind, yaw, pitch
        if key not in self._verdicts:
            block, face, point, sneak = spot.click
            hit = Hit(block, face, point, 1.0)
            self._verdicts[key] = bool(self._changes(world, hit, yaw, pitch, sneak))
        return self._verdicts[key]

    def _changes(
        self, world: BlockSource, hit: Hit, yaw: float, pitch: float, sneak: bool
    ) -> dict[BlockPos, int]:
        """Empty unless they are the right ones."""
        game, cell, wanted = self._game, self._cell, self._wanted
        changes = placed_state(game, world, self._item, hit, yaw, pitch, sneaking=sneak)
        if next(iter(changes), None) != cell or not is_on_the_way(game, changes[cell], wanted):
            return {}
        if (
            game.blocks.falls[wanted]
            and game.blocks.replaceable[world.block_at(*beside(cell, Face.DOWN))]
        ):
            return {}
        partner = chest_partner(game, cell, wanted)
        waiting = partner and game.blocks.name(world.block_at(*partner)) == self._item
        return {} if waiting and partner not in changes else changes


@lru_cache(maxsize=4096)
def _verdicts(game: Game, wanted: int, setting: tuple[int, ...]) -> dict[object, bool]:
    """Filled in as they are asked for. Along a wall or a roof the same questions recur."""
    return {}

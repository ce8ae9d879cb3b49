"""Vanilla's limits and the protected areas. Every act asks here before it sends anything."""

import math
from collections.abc import Iterable, Mapping

from cairn.body.shaping import Shaping
from cairn.config.body import BodyConfig
from cairn.game.collision import TOUCH, grown, overlap
from cairn.game.digging import PAUSE_TICKS
from cairn.game.floats import f32
from cairn.game.geometry import BlockPos, Box, Face, Vec3, view_direction, wrap_degrees
from cairn.game.items import BARE_HAND
from cairn.game.sight import Hit, aim_point, distance_to_box, enter_box, raycast
from cairn.protocol.entities import Tracked
from cairn.protocol.play import Play
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Look
from cairn.world.percept import EntityFlag

BLOCK_REACH, ENTITY_REACH = 4.5, 3.0
USE_TICKS = 4

# Vanilla kicks at a heat of 200, adding 20 a message and cooling by 1 a tick. These figures
# hold on a server that runs at half speed.
_CHAT_HEAT, _CHAT_HEAT_LIMIT, _CHAT_GAP_TICKS = 40, 120, 10


class Limits:
    def __init__(self, config: BodyConfig, play: Play) -> None:
        self.click_interval = config.click_interval
        self.protected_areas = config.protected_areas
        self.shaping = Shaping(play) if config.shaping else None
        self._config = config
        self._play = play
        self._tick = 0
        self._next_dig = self._next_use = self._next_click = self._next_chat = 0
        self._chat_cool_at = 0
        self._swung_at = self._next_attack = 0
        self._weapon = ""
        self._delay = 0

    def next_tick(self) -> None:
        self._tick += 1

    def note_held(self, item: str) -> None:
        if item != self._weapon:
            self._weapon = item
            self.note_swing()

    def turn(self, look: Look) -> bool:
        """Turn as far as a tick allows. True if the head has further to go."""
        if not math.isfinite(look.yaw + look.pitch):
            return False
        motion = self._play.player.motion
        # Vanilla's yaw never wraps, and anti-cheats notice one that does.
        yaw = wrap_degrees(look.yaw - motion.yaw)
        pitch = max(-90.0, min(90.0, look.pitch)) - motion.pitch
        rate = min(
            self._config.turn_rate, self.shaping.turn_rate(look) if self.shaping else math.inf
        )
        share = rate / max(math.hypot(yaw, pitch), rate)
        motion.yaw, motion.pitch = f32(motion.yaw + yaw * share), f32(motion.pitch + pitch * share)
        return share < 1

    def may_start_digging(self) -> bool:
        return self._tick >= self._next_dig

    def note_block_broken(self) -> None:
        self._next_dig = self._tick + PAUSE_TICKS + 1

    def note_dig_aborted(self) -> None:
        """Vanilla's client ignores the use key in a tick that it began by digging."""
        self._next_use = max(self._next_use, self._tick + 1)

    def note_use_released(self) -> None:
        """It ignores both keys in a tick that it began with an item in use."""
        self._next_attack = self._tick + 1
        self._next_dig = max(self._next_dig, self._next_attack)
        self._next_use = max(self._next_use, self._next_attack)

    def note_swing(self) -> None:
        self._swung_at = self._tick

    def attack_charge(self, ticks_ahead: int = 0) -> float:
        speed = self._play.game.items[self._weapon].attack_speed if self._weapon else BARE_HAND[1]
        return min(1.0, (self._tick + ticks_ahead - self._swung_at + 0.5) * speed / 20)

    def may_attack(self) -> bool:
        return self._tick >= self._next_attack and self.attack_charge() == 1

    def take_use(self) -> bool:
        if ready := self._is_due(self._next_use):
            self._next_use = self._tick + USE_TICKS
            self._dawdle()
        return ready

    def may_click(self) -> bool:
        return self._is_due(self._next_click)

    def note_click(self) -> None:
        self._next_click = self._tick + self.click_interval
        self._dawdle()

    def take_chat(self) -> bool:
        heat = max(0, self._chat_cool_at - self._tick) + _CHAT_HEAT
        if ready := heat <= _CHAT_HEAT_LIMIT and self._tick >= self._next_chat:
            self._chat_cool_at, self._next_chat = self._tick + heat, self._tick + _CHAT_GAP_TICKS
        return ready

    def check_may_change(self, blocks: Iterable[BlockPos]) -> None:
        if trouble := self._play.surroundings.wrong_game_mode:
            raise Failure(Code.WRONG_GAME_MODE, trouble)
        for block in blocks:
            if any(area.contains(block) for area in self.protected_areas):
                raise Failure(Code.PROTECTED, f"{self.describe(block)} is in a protected area")

    def check_may_pour(self) -> None:
        """A bucket acts on fluids too, which the crosshair sees through: guard its whole ray."""
        motion = self._play.player.motion
        direction = view_direction(motion.yaw, motion.pitch)
        for area in self.protected_areas:
            x, y, z = map(min, area.corner, area.opposite)
            far_x, far_y, far_z = map(max, area.corner, area.opposite)
            entry = enter_box(motion.eye, direction, (x, y, z, far_x + 1, far_y + 1, far_z + 1))
            if entry and entry[0] <= BLOCK_REACH + 1:
                raise Failure(Code.PROTECTED, "the bucket points into a protected area")

    def check_room(self, states: Mapping[BlockPos, int]) -> None:
        play, blocks = self._play, self._play.game.blocks
        realm = play.surroundings.realm
        bodies = [("bot", play.player.motion.box)]
        bodies += [(each.type.name, each.box) for each in self._solid_entities()]
        for cell, state in states.items():
            if not 0 <= cell[1] - realm.min_y < realm.height:
                raise Failure(Code.OBSTRUCTED, f"y={cell[1]} is outside the world")
            for box in blocks.boxes_at(blocks.shape(state), state, *cell):
                for name, body in bodies:
                    if overlap(box, grown(body, -TOUCH)):
                        code = Code.OBSTRUCTED if name == "bot" else Code.CROWDED
                        raise Failure(code, f"the {name} is in the way")

    def visible_point(self, block: BlockPos, face: Face | None) -> Hit | None:
        play = self._play
        eye = play.player.motion.eye
        return aim_point(play.game, play.blocks.map, eye, block, self._reach("block"), face)

    def crosshair_on_block(self, block: BlockPos, face: Face | None = None) -> Hit:
        """By this tick's rotation from last tick's position, as in vanilla's client."""
        x, y, z = block
        reach = self._reach("block")
        hit, entity = self._crosshair(reach)
        if hit and hit.block == block and face in (None, hit.face):
            if entity:
                raise Failure(Code.CROWDED, f"the {entity.type.name} is in the way")
            return hit
        if self._distance_to((x, y, z, x + 1, y + 1, z + 1)) > reach:
            raise Failure(Code.OUT_OF_REACH, f"{self.describe(block)} is out of reach")
        raise Failure(Code.OUT_OF_SIGHT, f"the crosshair is not on {self.describe(block)}")

    def crosshair_on_entity(self, entity: Tracked) -> Vec3:
        """The point where it meets the entity's box."""
        motion, reach = self._play.player.motion, self._reach("entity")
        direction = dx, dy, dz = view_direction(motion.yaw, motion.pitch)
        entry = enter_box(motion.eye, direction, entity.box)
        if entry and self._crosshair(reach)[1] is entity:
            (x, y, z), distance = motion.eye, entry[0]
            return x + dx * distance, y + dy * distance, z + dz * distance
        if self._distance_to(entity.box) > reach:
            raise Failure(Code.OUT_OF_REACH, f"the {entity.type.name} is out of reach")
        raise Failure(Code.OUT_OF_SIGHT, f"the crosshair is not on the {entity.type.name}")

    def describe(self, block: BlockPos) -> str:
        name = self._play.game.blocks.name(self._play.blocks.map.block_at(*block))
        return "the {} at {} {} {}".format(name, *block)

    def _dawdle(self) -> None:
        self._delay = self.shaping.click_delay() if self.shaping else 0

    def _is_due(self, tick: int) -> bool:
        return self._tick >= tick + (self._delay if self.shaping and self.shaping.at_leisure else 0)

    def _reach(self, kind: str) -> float:
        """A server may shorten it. A longer one is not used."""
        vanilla = BLOCK_REACH if kind == "block" else ENTITY_REACH
        attributes = self._play.player.motion.attributes
        return min(vanilla, attributes.get(f"{kind}_interaction_range", vanilla))

    def _distance_to(self, box: Box) -> float:
        return distance_to_box(self._play.player.motion.eye, box)

    def _crosshair(self, reach: float) -> tuple[Hit | None, Tracked | None]:
        """The first block along it, and the first entity in front of that."""
        play, motion = self._play, self._play.player.motion
        eye: Vec3 = motion.eye
        direction = view_direction(motion.yaw, motion.pitch)
        hit = raycast(play.game, play.blocks.map, eye, direction, reach)
        nearest, distance = None, hit.distance if hit else reach
        for entity in self._solid_entities():
            entry = enter_box(eye, direction, entity.box)
            if entry and entry[0] < distance:
                nearest, distance = entity, entry[0]
        return hit, nearest

    def _solid_entities(self) -> list[Tracked]:
        """Those nearby that stop the crosshair and keep a block from being placed."""
        here = self._play.player.motion.position
        return [
            each
            for each in self._play.entities.by_id.values()
            if math.dist(each.position, here) < 2 * BLOCK_REACH
            and (each.is_living or each.type.category == "vehicle")
            and each.size
            and not each.flags & EntityFlag.DYING
        ]

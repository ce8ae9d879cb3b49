"""Whether a client could really have clicked what it says that it clicked."""

from collections.abc import Sequence

from cairn.game.collision import grown
from cairn.game.geometry import BlockPos, Box, Face, Vec3, view_direction
from cairn.game.sight import aim_point, clear_line, distance_to_box, enter_box, raycast
from cairn.sim.model.entity import translated
from cairn.sim.model.player import POSES
from cairn.sim.play.client import Client, Offence

BLOCK_REACH, ENTITY_REACH = 4.5, 3.0
_CREATIVE_EXTRA = 2.0
_SLACK = 0.03
_AIM_SLACK = 0.1
_TURN_TICKS = 5


def cell_box(block: BlockPos) -> Box:
    x, y, z = block
    return x, y, z, x + 1, y + 1, z + 1


class Aim:
    def __init__(self, client: Client) -> None:
        self._client, self._player = client, client.player
        self._unfaced: list[tuple[float, list[Vec3], Sequence[Box], str]] = []

    def may_click_block(self, block: BlockPos, face: Face, point: Vec3 | None = None) -> bool:
        """Flags the click if an anti-cheat would not allow it."""
        honest = self._is_honest_click(block, face, point)
        return honest or (not self._client.config.anti_cheat and self.in_reach(block))

    def _is_honest_click(self, block: BlockPos, face: Face, point: Vec3 | None) -> bool:
        eyes = self._eyes()
        reach = self._reach(BLOCK_REACH)
        what = f"the {face.name.lower()} face of {block}"
        self._expect_free_hands(what)
        distance = min(distance_to_box(eye, cell_box(block)) for eye in eyes)
        if distance > reach:
            return self._refuse("reach", f"clicked {what} from {distance:.2f} blocks")
        seen = any(self._sees(eye, block, face, point, reach) for eye in eyes)
        if not seen and not self._lag_explains(block):
            return self._refuse("sight", f"clicked {what}, which is out of sight")
        self._expect_facing([cell_box(block)], what)
        return True

    def may_hit(self, boxes: Sequence[Box], what: str) -> bool:
        """`boxes` are all the places where the client may have seen it. Flags the hit if not."""
        client, reach = self._client, self._reach(ENTITY_REACH)
        self._expect_free_hands(what)
        near = [(eye, b) for eye in self._eyes() for b in boxes if distance_to_box(eye, b) <= reach]
        if not near:
            return self._refuse("reach", f"hit {what} from too far")
        look = view_direction(self._player.yaw, self._player.pitch)
        if not client.unsure_blocks and not any(
            clear_line(client.game, client.world, eye, point)
            for eye, box in near
            for point in _marks(eye, look, box)
        ):
            return self._refuse("sight", f"hit {what} through a wall")
        self._expect_facing(boxes, what)
        return True

    def in_reach(self, block: BlockPos) -> bool:
        """By vanilla's own lenient measure, past which it ignores a click."""
        return distance_to_box(self._player.eye, cell_box(block)) <= self._reach(BLOCK_REACH) + 1

    def is_protected(self, block: BlockPos) -> bool:
        """By spawn protection, which tells the player so."""
        client, (x, _, z) = self._client, self._client.world.spawn
        distance = max(abs(block[0] - x // 1), abs(block[2] - z // 1))
        protected = 0 < client.config.spawn_protection >= distance
        if protected:
            message = translated("build.spawn_protection", ", ".join(map(str, block)))
            client.send("system_chat", content=message, isActionBar=True)
        return protected

    def settle(self) -> None:
        """Call after a move. A click is sent before the turn that aimed it."""
        for _, eyes, boxes, what in self._unfaced:
            if not self._faces(eyes, boxes):
                self._client.flag("sight", f"clicked {what} without looking at it")
        self._unfaced.clear()

    def tick(self) -> None:
        if self._client.awaits_teleport:
            # The turn that aimed a click is lost with the move that carried it.
            self._unfaced.clear()
        if self._unfaced and self._client.tick > self._unfaced[0][0] + _TURN_TICKS:
            self.settle()

    def _refuse(self, kind: Offence, detail: str) -> bool:
        if not self._client.awaits_teleport:
            self._client.flag(kind, detail)
        return False

    def _reach(self, survival: float) -> float:
        return survival + _SLACK + _CREATIVE_EXTRA * (self._player.mode == "creative")

    def _eyes(self) -> list[Vec3]:
        """A change of pose is heard of a tick late."""
        player = self._player
        poses = dict.fromkeys((player.pose, "standing", "crouching"))
        if player.in_water:
            poses["swimming"] = None
        return [(player.x, player.y + POSES[pose][1], player.z) for pose in poses]

    def _sees(
        self, eye: Vec3, block: BlockPos, face: Face, point: Vec3 | None, reach: float
    ) -> bool:
        game, world = self._client.game, self._client.world
        rays = [view_direction(self._player.yaw, self._player.pitch)]
        if point:
            rays.append((point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]))
        hits = (raycast(game, world, eye, ray, reach) for ray in rays)
        if any(hit and (hit.block, hit.face) == (block, face) for hit in hits):
            return True
        return aim_point(game, world, eye, block, reach, face) is not None

    def _lag_explains(self, block: BlockPos) -> bool:
        """Whether a block that has only just changed lies on the way."""
        eye, (x, y, z) = self._player.eye, block
        ray = x + 0.5 - eye[0], y + 0.5 - eye[1], z + 0.5 - eye[2]
        entries = (enter_box(eye, ray, grown(cell_box(b), 0.5)) for b in self._client.unsure_blocks)
        return any(entry and entry[0] <= 1 for entry in entries)

    def _expect_free_hands(self, what: str) -> None:
        """A client ignores both buttons while it eats or holds up a shield."""
        if self._player.using:
            self._client.flag("bad_packet", f"clicked {what} while using an item")

    def _expect_facing(self, boxes: Sequence[Box], what: str) -> None:
        eyes = self._eyes()
        if not self._faces(eyes, boxes) and not self._client.awaits_teleport:
            self._unfaced.append((self._client.tick, eyes, boxes, what))

    def _faces(self, eyes: list[Vec3], boxes: Sequence[Box]) -> bool:
        look = view_direction(self._player.yaw, self._player.pitch)
        return any(enter_box(eye, look, grown(box, _AIM_SLACK)) for eye in eyes for box in boxes)


def _marks(eye: Vec3, look: Vec3, box: Box) -> list[Vec3]:
    """Points of a body to try: under the crosshair, and low, middle and high at its corners."""
    x0, y0, z0, x1, y1, z1 = grown(box, -0.01)
    marks = [(x, y, z) for y in (y0, (y0 + y1) / 2, y1) for x in (x0, x1) for z in (z0, z1)]
    marks.append(((x0 + x1) / 2, min(max(eye[1], y0), y1), (z0 + z1) / 2))
    if entry := enter_box(eye, look, box):
        far = entry[0]
        marks.insert(0, (eye[0] + look[0] * far, eye[1] + look[1] * far, eye[2] + look[2] * far))
    return marks

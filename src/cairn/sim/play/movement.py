"""A client's moves: believed, or answered with a teleport back."""

import math
from collections import deque
from collections.abc import Callable

from cairn.game.collision import grown, obstacles, overlap, shifted, swept
from cairn.game.geometry import Box, Vec3, wrap_degrees
from cairn.sim.model.entity import widened
from cairn.sim.model.hazards import feel_fluids, track_fall
from cairn.sim.model.living import Living
from cairn.sim.model.motion import GRAVITY, VERTICAL_DRAG
from cairn.sim.model.player import POSES
from cairn.sim.play.client import Client, Fields, Handlers, Offence
from cairn.sim.play.envelope import Envelope, Jolt, Medium, medium_of

_SKIN = 1e-5
_TOO_QUICK = 10.0
_RESEND_TICKS = 20
_JOLT_MOVES = 3
_SHOVE_MEMORY_TICKS = 6
_BANKED_TICKS = 200
"""How far behind a client may fall and still catch up."""
_EARLY_TICKS = 20
_SOLID_ONLY_AT_TIMES = ("powder_snow", "scaffolding")
_SPRINT_FOOD = 6
_SHIFT_KEY_SNEAKS_SINCE = 771


class Movement:
    def __init__(self, client: Client, moved: Callable[[], None]) -> None:
        self.handlers: Handlers = {
            **dict.fromkeys(("position", "position_look", "look", "flying"), self._take_move),
            "entity_action": self._take_action,
            "player_input": self._take_keys,
        }
        self.envelope = Envelope(client.player)
        self._client, self._player = client, client.player
        self._moved = moved
        self._teleport_id = 0
        self._echo_due = False
        self._paced = client.clock
        self._too_hungry = False
        self._crowds = deque([0], _SHOVE_MEMORY_TICKS + math.ceil(client.lag_ticks))
        """How many bodies were near in each of the last ticks. A client sees them late."""

    def allow_jolt(self, jolt: Jolt) -> None:
        self.envelope.excuse_jolts()
        self.envelope.jolts.append(jolt)
        self._client.once_seen(lambda: setattr(jolt, "moves_left", _JOLT_MOVES), 0)

    def take_confirmation(self, fields: Fields) -> None:
        if fields["teleportId"] != self._teleport_id:
            return
        if self._client.unconfirmed_ticks is None:
            reason = "multiplayer.disconnect.invalid_player_movement"
            self._client.reject("bad_packet", "confirmed a teleport twice", reason)
        self._client.unconfirmed_ticks, self._echo_due = None, True
        self.envelope.reset()

    def tick(self) -> None:
        player = self._player
        if player.teleported:
            self._teleport()
        elif self._client.unconfirmed_ticks is not None:
            self._client.unconfirmed_ticks += 1
        self._choose_pose()
        self._crowds.append(self._bodies_near())
        if player.hunger.food > _SPRINT_FOOD:
            self._too_hungry = False
        elif player.sprinting and not self._too_hungry:
            self._too_hungry = True
            self._client.once_seen(self._check_hungry_sprint, 5)

    def _check_hungry_sprint(self) -> None:
        if self._too_hungry and self._player.sprinting and self._player.mortal:
            self._client.flag("speed", "sprinted while too hungry")
            self._player.sprinting = False
        self._too_hungry = False

    def _teleport(self) -> None:
        client, player = self._client, self._player
        player.teleported = False
        self._teleport_id = number = self._teleport_id + 1
        self._client.unconfirmed_ticks = 0
        client.send(
            "position",
            teleportId=number,
            **dict(zip("xyz", player.position, strict=True)),
            **dict.fromkeys(("dx", "dy", "dz"), 0.0),
            yaw=player.yaw,
            pitch=player.pitch,
            flags={},
        )

        def demand_confirmation() -> None:
            if self._teleport_id == number and self._client.unconfirmed_ticks is not None:
                client.flag("missing_ack", "a teleport was never confirmed")

        client.once_seen(demand_confirmation, 5)

    def _take_action(self, fields: Fields) -> None:
        match fields["actionId"]:
            case "start_sneaking" | "stop_sneaking" as action:
                self._player.sneaking = action == "start_sneaking"
            case "start_sprinting" | "stop_sprinting" as action:
                self._player.sprinting = action == "start_sprinting"
            case "leave_bed" | "stop_sleeping":
                self._player.get_up()

    def _take_keys(self, fields: Fields) -> None:
        if self._client.protocol >= _SHIFT_KEY_SNEAKS_SINCE:
            self._player.sneaking = fields["inputs"]["shift"]

    def _take_move(self, fields: Fields) -> None:
        client, player = self._client, self._player
        to = fields.get("x", player.x), fields.get("y", player.y), fields.get("z", player.z)
        yaw, pitch = fields.get("yaw", player.yaw), fields.get("pitch", player.pitch)
        if not all(map(math.isfinite, (*to, yaw, pitch))) or abs(pitch) > 90.001:
            reason = "multiplayer.disconnect.invalid_player_movement"
            client.reject("bad_packet", f"moved to {to}, facing {yaw}, {pitch}", reason)
            return
        if client.awaits_teleport:
            player.teleported |= (
                self._client.unconfirmed_ticks or 0
            ) > _RESEND_TICKS + client.lag_ticks
            return
        player.yaw, player.pitch = wrap_degrees(yaw), pitch
        if player.bed:
            self._moved()
            return
        echo, self._echo_due = self._echo_due, False
        if echo and to == player.position:
            return
        self._check_pace()
        self._move(to, fields.get("flags", fields)["onGround"])
        self._choose_pose()
        self._moved()

    def _check_pace(self) -> None:
        clock = self._client.clock
        self._paced = max(self._paced + 1, clock - _BANKED_TICKS)
        if self._paced > clock + _EARLY_TICKS:
            self._client.flag("timer", "sent more than one move a tick")
            self._paced = clock
            self._player.teleported |= self._client.config.anti_cheat

    def _move(self, to: Vec3, lands: bool) -> None:
        player = self._player
        step = to[0] - player.x, to[1] - player.y, to[2] - player.z
        if (distance := math.hypot(*step)) > _TOO_QUICK:
            self._client.flag("speed", f"moved too quickly: {distance:.1f} blocks at once")
            player.teleported = True
            return
        path = swept(player.box, *step)
        medium = medium_of(player, path)
        fault = self._fault(step, lands, path, medium)
        excused = fault and self._may_disagree(path, medium)
        if fault and not excused:
            self._client.flag(fault[0], f"{fault[1]}, from {_rounded(player.position)}")
        enforced = self._client.config.anti_cheat and not excused
        if fault and (enforced or fault[0] == "through_blocks"):
            player.teleported = True
            return
        if self.envelope.jolts:
            self._check_jolts(step, path, medium)
        self.envelope.record(step, lands, medium)
        if player.on_ground and not lands and step[1] > 0:
            player.tire(0.2 if player.sprinting else 0.05)
        player.x, player.y, player.z = to
        player.on_ground = lands
        if not player.jolted:
            player.vy = ((0.0 if lands else step[1]) - GRAVITY) * VERTICAL_DRAG
        feel_fluids(player)
        track_fall(player, step[1])
        if player.in_water:
            player.tire(0.01 * distance)
        elif lands and player.sprinting:
            player.tire(0.1 * math.hypot(step[0], step[2]))

    def _fault(
        self, step: Vec3, lands: bool, path: Box, medium: Medium
    ) -> tuple[Offence, str] | None:
        player = self._player
        if player.mode == "spectator":
            return None
        solids = self._solids(grown(path, 0.01))
        start = grown(player.box, -_SKIN)
        end = shifted(start, *step)
        # A client moves up or down first, and then sideways.
        shaft = swept(start, 0, min(step[1], 0), 0)
        stuck = any(overlap(solid, start) for solid in solids)
        for solid in solids:
            if (overlap(solid, end) or overlap(solid, shaft)) and not overlap(solid, start):
                return "through_blocks", f"moved into the block at {_rounded(solid[:3])}"
        if not player.mortal:
            return None
        x0, y0, z0, x1, _, z1 = swept(end, -step[0], 0, -step[2])
        sole = x0 - 2 * _SKIN, y0 - 1e-3, z0 - 2 * _SKIN, x1 + 2 * _SKIN, y0, z1 + 2 * _SKIN
        supported = any(overlap(solid, sole) for solid in solids) or (lands and medium.slowing)
        if lands and not supported:
            return "false_ground", "claimed to stand on nothing"
        if player.chunk not in self._client.seen_chunks and step[0] == step[2] == 0 >= step[1]:
            return None
        return self.envelope.fault(step, lands, supported, medium, stuck + max(self._crowds))

    def _check_jolts(self, step: Vec3, path: Box, medium: Medium) -> None:
        lift = max(jolt.velocity[1] for jolt in self.envelope.jolts)
        headroom = swept(grown(self._player.box, -_SKIN), 0, max(lift, 0) + 0.3, 0)
        if not self._player.mortal or self._solids(headroom) or self._may_disagree(path, medium):
            self.envelope.excuse_jolts()
        if self.envelope.ignores_jolt(step, medium):
            self._client.flag("knockback", "was not lifted by a blow")

    def _bodies_near(self) -> int:
        player = self._player
        near = player.world.entities_in(widened(player.box, 1 + 0.3 * self._client.lag_ticks, 1))
        return sum(isinstance(entity, Living) and entity is not player for entity in near)

    def _may_disagree(self, path: Box, medium: Medium) -> bool:
        # A current depends on the blocks beside it.
        near = widened(path, 1.1 if medium.fluid else 0.1, 0.6)
        return any(
            overlap(near, (x, y, z, x + 1, y + 1, z + 1)) for x, y, z in self._client.unsure_blocks
        )

    def _choose_pose(self) -> None:
        player = self._player
        if player.bed:
            return
        swims = player.head_in_water or (player.pose == "swimming" and player.in_water)
        wanted = "crouching" if player.sneaking else "standing"
        wanted = "swimming" if swims and player.sprinting else wanted
        if wanted == player.pose == "standing" and not self._client.unsure_blocks:
            return
        fitting = [pose for pose in (wanted, "crouching", "swimming") if self._fits(pose)]
        if fitting:
            player.pose, player.height = fitting[0], POSES[fitting[0]][0]

    def _fits(self, pose: str) -> bool:
        x0, y0, z0, x1, _, z1 = self._player.box
        box = grown((x0, y0, z0, x1, y0 + POSES[pose][0], z1), -_SKIN)
        return not self._solids(box)

    def _solids(self, region: Box) -> list[Box]:
        world = self._player.world
        found = obstacles(world.game, world, region)
        return [box for cell, box in found if world.name_at(cell) not in _SOLID_ONLY_AT_TIMES]


def _rounded(point: Vec3) -> str:
    return " ".join(f"{part:.2f}" for part in point)

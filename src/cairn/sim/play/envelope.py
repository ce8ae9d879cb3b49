"""The bounds that a vanilla client's next move must keep, given its last.

They are worked out here from vanilla's constants, not by `game.physics`: the bot moves by that, and
a fault that the two shared would go unseen.
"""

import math
from dataclasses import dataclass

from cairn.game.collision import cells_in, grown, shifted
from cairn.game.geometry import Box, Vec3, block_of
from cairn.game.surfaces import surfaces_by_state
from cairn.sim.model.entity import widened
from cairn.sim.model.hazards import feel_fluids
from cairn.sim.model.motion import AIR_DRAG, GRAVITY, VERTICAL_DRAG
from cairn.sim.model.player import Player
from cairn.sim.play.client import Offence

_STEP_HEIGHT = 0.6
_JUMP = 0.42
_SPRINT_JUMP_BOOST = 0.2
_AIR_ACCELERATION = 0.026
_CLIMB = 0.1176
_LEAP_FROM_WATER = 0.34
_SWIM_ACCELERATION = 0.1
_WADING_ACCELERATION = 0.02
_WATER_DRAG, _SWIMMING_DRAG = 0.8, 0.9
_WEB_SHARE = 0.25
_STICKY_DRAG = 0.4
_SNOW_SPEED_UP = 1.5
_CURRENT = 0.02
_SHOVE = 0.1
_TOLERANCE = 0.005
"""A client rounds speeds below 0.003 to nothing."""

_SLOWING = frozenset(("cobweb", "sweet_berry_bush", "powder_snow", "honey_block", "scaffolding"))
_LAUNCHING = frozenset(("slime_block", "bubble_column", "moving_piston"))
_STICKY = ("soul_sand", "honey_block")
_FLOATING_EFFECTS = ("levitation", "slow_falling")


@dataclass
class Jolt:
    """A velocity that was sent, and that any of the next few moves may begin with."""

    velocity: Vec3
    moves_left: float = math.inf
    owed: bool = True
    """Until a move has shown its lift, or had a reason not to."""
    added: bool = False
    """Whether it adds to the client's velocity, as an explosion's does."""


@dataclass(frozen=True)
class Medium:
    """What a box touches that changes how it moves."""

    fluid: bool = False
    ladder: bool = False
    slowing: bool = False
    launching: bool = False


def medium_of(player: Player, box: Box) -> Medium:
    world, blocks = player.world, player.world.game.blocks
    states = {world.block_at(*cell) for cell in cells_in(widened(box, 0.01, 0.21))}
    names = {blocks.name(state) for state in states}
    return Medium(
        fluid=any(blocks.water[state] or blocks.lava[state] for state in states),
        ladder=any(blocks.climbable[state] for state in states),
        slowing=not names.isdisjoint(_SLOWING),
        launching=any(name in _LAUNCHING or name.endswith("_bed") for name in names),
    )


class Envelope:
    def __init__(self, player: Player) -> None:
        self.jolts: list[Jolt] = []
        self.effects: list[dict[str, int]] = [{}]
        """Every set of effect levels that the client may be moving by, oldest first."""
        self._player = player
        self.reset()

    def reset(self) -> None:
        """After a teleport: at rest, and perhaps still on the ground as far as it knows."""
        self._speed = self._rise = self._slip = 0.0
        self._grounded = True
        self._medium = Medium()
        self._was_sprinting = False
        self._using_moves = self._sneaking_moves = 0
        self._webbed = False
        self.excuse_jolts()

    def excuse_jolts(self) -> None:
        for jolt in self.jolts:
            jolt.owed = False

    def ignores_jolt(self, step: Vec3, medium: Medium) -> bool:
        """Whether this was the last move that could have shown a jolt's lift, and none has."""
        free = medium == self._medium == Medium()
        for jolt in self.jolts:
            jolt.owed &= free and jolt.velocity[1] > max(step[1], 0) + _TOLERANCE
        return any(jolt.owed and jolt.moves_left <= 1 for jolt in self.jolts)

    def fault(
        self, step: Vec3, lands: bool, supported: bool, medium: Medium, shoves: int
    ) -> tuple[Offence, str] | None:
        """Judges a move from where the player is now."""
        speed, limit = (
            math.hypot(step[0], step[2]),
            self._top_speed(medium, may_jump=step[1] > 0 or not lands),
        )
        limit += _SHOVE * shoves
        if speed > limit + _TOLERANCE:
            return "speed", f"moved {speed:.3f} blocks in a tick where {limit:.3f} was possible"
        low, high = self._rise_bounds(supported, medium)
        if not low - _TOLERANCE <= step[1] <= high + _TOLERANCE:
            return "flight", f"rose {step[1]:.3f} blocks in a tick, not {low:.3f} to {high:.3f}"
        return None

    def record(self, step: Vec3, lands: bool, medium: Medium) -> None:
        """Takes in an accepted move, before the player is moved."""
        player = self._player
        # Whoever has just stepped off a block still has its grip for a tick.
        before, self._slip = self._slip, self._slipperiness()
        gripping = player.on_ground and not medium.fluid
        drag = AIR_DRAG * (max(before, self._slip) if gripping else 1)
        if self._wades():
            drag = _SWIMMING_DRAG if player.sprinting or self._was_sprinting else _WATER_DRAG
        feet = block_of((player.x + step[0], player.y + step[1], player.z + step[2]))
        if player.world.name_at(feet) in _STICKY and not self._wears("soul_speed"):
            drag *= _STICKY_DRAG
        speed = math.hypot(step[0], step[2])
        if player.sneaking:
            # An edge holds a sneaking player back, but takes none of their speed.
            speed = max(speed, self._top_speed(medium, may_jump=False))
        self._speed = speed * drag
        self._rise = 0.0 if lands else step[1]
        self._grounded, self._medium = lands, medium
        self._was_sprinting = player.sprinting
        inside = cells_in(grown(shifted(player.box, *step), -1e-3)) if medium.slowing else ()
        self._webbed = _SLOWING.intersection(map(player.world.name_at, inside)) == {"cobweb"}
        # Counted apart: the first sneaking step is a full one, also straight after a meal.
        sneaks = player.sneaking and not medium.fluid
        self._using_moves = self._using_moves + 1 if player.using else 0
        self._sneaking_moves = self._sneaking_moves + 1 if sneaks else 0
        for jolt in self.jolts:
            jolt.moves_left -= 1
        self.jolts = [jolt for jolt in self.jolts if jolt.moves_left > 0]

    def _slipperiness(self) -> float:
        """Of the slipperiest block under any part of the feet."""
        world, (x0, y, z0, x1, _, z1) = self._player.world, self._player.box
        surfaces, y = surfaces_by_state(world.game), y - 0.500001
        return max(
            surfaces[world.block_at(*at)].friction for at in cells_in((x0, y, z0, x1, y, z1))
        )

    def _wears(self, enchantment: str) -> bool:
        return self._player.enchantment_level("feet", enchantment) > 0

    def _wades(self) -> bool:
        """Lava is held only to water's bounds."""
        helped = self._wears("depth_strider") or self._level("dolphins_grace")
        return (self._player.in_water or self._player.in_lava) and not helped

    def _level(self, effect: str) -> int:
        return max(levels.get(effect, 0) for levels in self.effects)

    def _top_speed(self, medium: Medium, may_jump: bool) -> float:
        player = self._player
        sprinting = player.sprinting or self._was_sprinting
        walk = 0.1 * (1 + 0.2 * self._level("speed")) * (1.3 if sprinting else 1)
        push = walk if self._grounded else _AIR_ACCELERATION
        if self._wades():
            push = _WADING_ACCELERATION
        if self._using_moves > 1 and player.using:
            push *= 0.2 * math.sqrt(2)
        elif self._sneaking_moves > 1 and player.sneaking:
            push *= 0.3 * math.sqrt(2)
        if self._grounded and sprinting and may_jump:
            push += _SPRINT_JUMP_BOOST
        if (medium.fluid or self._medium.fluid) and any(feel_fluids(player)):
            push += _CURRENT
        jolted = (math.hypot(jolt.velocity[0], jolt.velocity[2]) for jolt in self.jolts)
        push += sum(math.hypot(*jolt.velocity[::2]) for jolt in self.jolts if jolt.added)
        top = max([self._speed, *jolted]) + push
        return top * _WEB_SHARE * (2 if self._level("weaving") else 1) if self._webbed else top

    def _rise_bounds(self, supported: bool, medium: Medium) -> tuple[float, float]:
        before = self._medium
        if medium.launching or before.launching or any(map(self._level, _FLOATING_EFFECTS)):
            return -math.inf, math.inf
        jolted = [jolt.velocity[1] for jolt in self.jolts]
        low = min([min(self._rise, 0) - GRAVITY, *jolted])
        highs = [(self._rise - GRAVITY) * VERTICAL_DRAG, *jolted]
        if self._grounded:
            highs.append(_JUMP + 0.1 * self._level("jump_boost"))
        # A jump that has stepped up ends off the ground, but with its speed gone.
        stepped = _JUMP + _TOLERANCE < self._rise <= _STEP_HEIGHT
        if supported and (self._grounded or stepped or self._rise <= GRAVITY):
            highs.append(_STEP_HEIGHT)
        slowing = medium.slowing or before.slowing
        if medium.ladder or before.ladder or slowing:
            highs.append(_CLIMB)
        if medium.fluid or before.fluid:
            highs = [max(highs) + 2 * _SWIM_ACCELERATION, _LEAP_FROM_WATER]
            low -= _SWIM_ACCELERATION
        pushes = [jolt.velocity[1] for jolt in self.jolts if jolt.added]
        low += sum(min(push, 0) for push in pushes)
        high = max(highs) + sum(max(push, 0) for push in pushes)
        return (low * _SNOW_SPEED_UP, high * _SNOW_SPEED_UP) if slowing else (low, high)

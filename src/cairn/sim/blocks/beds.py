"""Going to bed, and sleeping the night away."""

from cairn.game.geometry import BlockPos, Face, beside
from cairn.game.sight import Hit
from cairn.game.support import other_half
from cairn.sim.blocks.materials import materials_of
from cairn.sim.mobs.mob import Mob
from cairn.sim.model.bedside import is_bed
from cairn.sim.model.entity import translated
from cairn.sim.model.events import Announced
from cairn.sim.model.player import Player
from cairn.sim.model.world import DAY_TICKS, World

_DEEP_SLEEP_TICKS = 100
_NOT_MONSTERS = ("slime", "phantom")
"""Hostile, but vanilla lets one sleep beside them."""


def use_bed(player: Player, hit: Hit) -> bool:
    world = player.world
    if not is_bed(world, hit.block):
        return False
    state = world.block_at(*hit.block)
    properties, other = (
        world.game.blocks.properties(state),
        other_half(world.game, hit.block, state),
    )
    if other and is_bed(world, other) and not player.bed:
        head, foot = (hit.block, other) if properties["part"] == "head" else (other, hit.block)
        if problem := "occupied" if properties["occupied"] == "true" else _try(player, head, foot):
            world.emit(
                Announced(translated(f"block.minecraft.bed.{problem}"), player, overlay=True)
            )
    return True


def _try(player: Player, head: BlockPos, foot: BlockPos) -> str:
    """Returns what stops them. The spawn point is set even by day, or with monsters near."""
    world, stifling = player.world, materials_of(player.world.game).blocks_lid
    if not any(
        max(abs(player.x - x - 0.5), abs(player.z - z - 0.5)) <= 3 and abs(player.y - y) <= 2
        for x, y, z in (head, foot)
    ):
        return "too_far_away"
    if any(stifling[world.block_at(*beside(half, Face.UP))] for half in (head, foot)):
        return "obstructed"
    if player.spawn_bed != head:
        player.spawn_bed, player.spawn_point = head, None
        world.emit(Announced(translated("block.minecraft.set_spawn"), player))
    if world.is_day:
        return "no_sleep"
    x, y, z = head
    near = world.entities_in((x - 7.5, y - 5, z - 7.5, x + 8.5, y + 5, z + 8.5))
    monsters = (mob for mob in near if isinstance(mob, Mob) and mob.hostile)
    if player.mortal and any(mob.kind not in _NOT_MONSTERS for mob in monsters):
        return "not_safe"
    player.lie_down(head)
    return ""


def tick_sleepers(world: World) -> None:
    if not (sleepers := {player: player.bed for player in world.players.values() if player.bed}):
        return
    if all(
        player.mode == "spectator" or (player.bed and player.slept_ticks >= _DEEP_SLEEP_TICKS)
        for player in world.players.values()
    ):
        if world.rules["doDaylightCycle"]:
            world.day_time += DAY_TICKS - world.day_time % DAY_TICKS
        if world.rules["doWeatherCycle"]:
            world.weather, world.weather_ticks = "clear", 0
        for player in sleepers:
            player.get_up()
    for player, bed in sleepers.items():
        player.slept_ticks += 1
        if world.is_day or not is_bed(world, bed):
            player.get_up()

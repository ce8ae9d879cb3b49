"""The dimension, the time of day, and the rules that the server plays by."""

import logging
from dataclasses import replace
from typing import Any

from cairn.game.geometry import BlockPos
from cairn.protocol.registries import bare
from cairn.protocol.vectors import located
from cairn.world.percept import Realm

GAME_MODES = {
    "survival": "",
    "creative": "the bot is in creative mode, where blocks drop nothing",
    "adventure": "the bot is in adventure mode, where it may not dig or place",
    "spectator": "the bot is in spectator mode, where it can touch nothing",
}
"""In the order of their ids, with what is wrong with each."""

_DAY_TICKS = 24000
_RAINING_FROM, _THUNDERING_FROM = 0.2, 0.9
_SPAWN_PROTECTION = 16
"""The default of the server's spawn-protection setting."""

_log = logging.getLogger(__name__)


class Surroundings:
    def __init__(self, version: str, login: dict[str, Any]) -> None:
        self.realm = Realm(version)
        self.last_death: BlockPos | None = None
        self._biomes: dict[int | None, str] = dict(enumerate(login["biomes"]))
        self._rain = self._thunder = 0.0
        self._time = 0.0
        self._time_rate = 0.0
        self._clocks: tuple[str, ...] = ()
        self._spawn: BlockPos | None = None
        self._causes_told: set[str] = set()
        self.enter(login)

    @property
    def wrong_game_mode(self) -> str:
        """Why the bot cannot work, or "" if it can."""
        trouble = GAME_MODES[self.realm.game_mode]
        return trouble and f"{trouble}: run `gamemode survival` for it on the server"

    def sense(self, biome: int | None) -> Realm:
        """Once a tick."""
        self.realm = replace(
            self.realm,
            time_of_day=int(self._time) % _DAY_TICKS,
            raining=self._rain > _RAINING_FROM,
            thundering=self._rain * self._thunder > _THUNDERING_FROM,
            biome=self._biomes.get(biome, ""),
        )
        self._time += self._time_rate
        return self.realm

    def enter(self, fields: dict[str, Any]) -> None:
        world = fields["worldState"]
        self._clocks = fields["clocks"]
        if bare(world["name"]) != self.realm.dimension:
            self._rain = self._thunder = 0.0
        death = world["death"]
        died_here = death and bare(death["dimensionName"]) == bare(world["name"])
        self.last_death = located(death["location"]) if died_here else None
        self.realm = replace(
            self.realm,
            dimension=bare(world["name"]),
            min_y=fields["min_y"],
            height=fields["height"],
        )
        self.set_game_mode(world["gamemode"])

    def set_game_mode(self, mode: object) -> None:
        if mode in GAME_MODES and mode != self.realm.game_mode:
            self.realm = replace(self.realm, game_mode=str(mode))
            if self.wrong_game_mode and self.wrong_game_mode not in self._causes_told:
                self._causes_told.add(self.wrong_game_mode)
                _log.warning("Cairn plays survival, but %s.", self.wrong_game_mode)

    def explain_refusal(self, what: str, block: BlockPos) -> str:
        """Adds the likely cause. The user hears of each cause once, whatever skills do next."""
        cause = self._why_refused(block)
        if cause not in self._causes_told:
            self._causes_told.add(cause)
            _log.warning("%s%s, %s.", what[0].upper(), what[1:], cause)
        return f"{what}, {cause}"

    def _why_refused(self, block: BlockPos) -> str:
        if self._spawn and self.realm.dimension == "overworld":
            distance = max(abs(block[0] - self._spawn[0]), abs(block[2] - self._spawn[2]))
            if distance <= _SPAWN_PROTECTION:
                return (
                    "probably for spawn protection: move further from the world's spawn, "
                    "or set spawn-protection=0 on the server"
                )
        return "perhaps because a plugin protects the place"

    def on_difficulty(self, fields: dict[str, Any]) -> None:
        self.realm = replace(self.realm, difficulty=str(fields["difficulty"]))

    def on_spawn_position(self, fields: dict[str, Any]) -> None:
        self._spawn = located(fields.get("globalPos", fields)["location"])

    def on_game_state_change(self, fields: dict[str, Any]) -> None:
        match fields["reason"]:
            # Each sets the level that the change starts from. The levels then follow.
            case "start_raining":
                self._rain = 0.0
            case "stop_raining":
                self._rain = 1.0
            case "rain_level_change":
                self._rain = fields["gameMode"]
            case "thunder_level_change":
                self._thunder = fields["gameMode"]

    def on_update_time(self, fields: dict[str, Any]) -> None:
        if "time" in fields:
            self._time = abs(fields["time"])
            self._time_rate = fields.get("tickDayTime", fields["time"] >= 0)
        for clock in fields.get("clockUpdates", ()):
            if self._clocks[clock["id"]] == "overworld" and 0 <= clock["rate"] <= _DAY_TICKS:
                self._time, self._time_rate = clock["totalTicks"], clock["rate"]

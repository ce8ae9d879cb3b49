"""Keeps a client's picture of itself and of the world's settings current."""

from collections.abc import Callable
from typing import get_args

from cairn.codec.registries import registry_names
from cairn.config.sim import GameMode
from cairn.game.geometry import block_of
from cairn.sim.model.entity import Synced
from cairn.sim.model.hazards import FROZEN_TICKS
from cairn.sim.model.living import FOREVER, Effect
from cairn.sim.play.client import Client, Fields, wire_position
from cairn.sim.play.envelope import Envelope
from cairn.sim.play.metadata import metadata_of, send_metadata

OVERWORLD = "minecraft:overworld"
_ABILITIES = {"survival": 0, "adventure": 0, "creative": 0b1101, "spectator": 0b0111}
_TIME_TICKS = 20
_SHOWN_WITH_ICON = 0b110
_ADD, _ADD_TO_TOTAL = 0, 2


def mode_number(mode: GameMode) -> int:
    return get_args(GameMode).index(mode)


def world_state(client: Client) -> Fields:
    return {
        "dimension": registry_names(client.game.version, "dimension_type").index("overworld"),
        "name": OVERWORLD,
        "hashedSeed": 0,
        "gamemode": client.player.mode,
        "previousGamemode": 255,
        "isDebug": False,
        "isFlat": client.config.world == "flat",
        "portalCooldown": 0,
        "seaLevel": 63,
    }


class Vitals:
    def __init__(self, client: Client, envelope: Envelope) -> None:
        self._client, self._player, self._world = client, client.player, client.world
        self._envelope = envelope
        self.restart()

    def restart(self) -> None:
        """For a client that has just been given a new body."""
        self._told: dict[Callable[[], None], object] = {
            self._send_mode: self._player.mode,
            self._send_weather: "clear",
        }
        self._effects: dict[str, Effect] = {}
        self._metadata: Synced = {}

    def send_rules(self) -> None:
        self._on_change(self._send_difficulty, self._world.difficulty)
        self._on_change(self._send_mode, self._player.mode)
        self._on_change(self._send_abilities, self._player.mode)

    def send_settings(self) -> None:
        world = self._world
        cycling = world.rules["doDaylightCycle"]
        clock = world.day_time - world.age * cycling, cycling, world.age // _TIME_TICKS
        self.send_rules()
        self._on_change(self._send_time, clock)
        self._on_change(self._send_spawn, world.spawn)
        self._on_change(self._send_weather, world.weather)
        self._on_change(self._send_ticking, (world.tick_rate, world.frozen))

    def tick(self) -> None:
        player, hunger = self._player, self._player.hunger
        self.send_settings()
        self._on_change(self._send_health, (player.health, hunger.food, hunger.saturation == 0))
        self._send_effects()
        paces = player.sprinting, player.effect_level("speed"), player.effect_level("slowness")
        self._on_change(self._send_speed, (*paces, player.frozen_ticks))
        metadata = metadata_of(player)
        send_metadata(self._client, player, metadata, self._metadata)
        self._metadata = metadata

    def _on_change(self, send: Callable[[], None], value: object) -> None:
        if self._told.get(send) != value:
            self._told[send] = value
            send()

    def _send_health(self) -> None:
        player, hunger = self._player, self._player.hunger
        self._client.send(
            "update_health",
            health=player.health,
            food=hunger.food,
            foodSaturation=hunger.saturation,
        )

    def _send_difficulty(self) -> None:
        self._client.send("difficulty", difficulty=self._world.difficulty, difficultyLocked=False)

    def _send_mode(self) -> None:
        self._client.send_game_event("change_game_mode", mode_number(self._player.mode))

    def _send_abilities(self) -> None:
        flags = _ABILITIES[self._player.mode]
        self._client.send("abilities", flags=flags, flyingSpeed=0.05, walkingSpeed=0.1)

    def _send_time(self) -> None:
        client, world = self._client, self._world
        cycling, time = bool(world.rules["doDaylightCycle"]), world.day_time
        clocks = []
        if client.game.release >= (26, 1):
            clock = registry_names(client.game.version, "world_clock").index("overworld")
            clocks.append({"id": clock, "totalTicks": time, "partialTick": 0, "rate": cycling})
        elif client.game.release < (1, 21, 2) and not cycling:
            time = -time or -1
        client.send(
            "update_time", age=world.age, time=time, tickDayTime=cycling, clockUpdates=clocks
        )

    def _send_spawn(self) -> None:
        location = wire_position(block_of(self._world.spawn))
        place = {"dimensionName": OVERWORLD, "location": location}
        self._client.send(
            "spawn_position", location=location, angle=0, globalPos=place, yaw=0, pitch=0
        )

    def _send_weather(self) -> None:
        client, wet = self._client, self._world.weather != "clear"
        client.send_game_event("start_raining" if wet else "stop_raining")
        client.send_game_event("rain_level_change", wet)
        client.send_game_event("thunder_level_change", self._world.weather == "thunder")

    def _send_ticking(self) -> None:
        world = self._world
        self._client.send("set_ticking_state", tick_rate=world.tick_rate, is_frozen=world.frozen)

    def _send_effects(self) -> None:
        client, player, effects = self._client, self._player, self._player.effects
        gone = self._effects.keys() - effects.keys()
        new = [name for name, effect in effects.items() if self._effects.get(name) is not effect]
        for name in gone:
            client.send(
                "remove_entity_effect", entityId=player.id, effectId=client.game.effects.id(name)
            )
        for name in new:
            client.send(
                "entity_effect",
                entityId=player.id,
                effectId=client.game.effects.id(name),
                amplifier=effects[name].amplifier,
                duration=max(effects[name].ticks, FOREVER),
                flags=_SHOWN_WITH_ICON,
            )
        if gone or new:
            self._effects = dict(effects)
            self._envelope.effects.append({name: player.effect_level(name) for name in effects})
            client.once_seen(lambda: self._envelope.effects.pop(0))

    def _send_speed(self) -> None:
        player = self._player
        amounts = {
            "powder_snow": -0.05 * player.frozen_ticks / FROZEN_TICKS,
            "sprinting": 0.30000001192092896 * player.sprinting,
            "effect.speed": 0.20000000298023224 * player.effect_level("speed"),
            "effect.slowness": -0.15000000596046448 * player.effect_level("slowness"),
        }
        speed = {
            "key": self._client.game.attributes.id("movement_speed"),
            "value": 0.10000000149011612,
            "modifiers": [
                {
                    "uuid": f"minecraft:{name}",
                    "amount": amount,
                    "operation": _ADD if name == "powder_snow" else _ADD_TO_TOTAL,
                }
                for name, amount in amounts.items()
                if amount
            ],
        }
        self._client.send("entity_update_attributes", entityId=player.id, properties=[speed])

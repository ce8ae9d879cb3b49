"""Rain and thunder come and go by themselves."""

from cairn.sim.model.world import World

_FAIR_TICKS = (12_000, 180_000)
_RAIN_TICKS = (12_000, 24_000)
_STORMY_SHARE = 0.1
"""Vanilla's thunder keeps its own time, and is on for about this much of it."""


class Skies:
    def __init__(self, world: World) -> None:
        self._world = world
        self._fair_ticks = 0

    def tick(self) -> None:
        world = self._world
        if world.raining:
            self._fair_ticks = 0
        elif world.rules["doWeatherCycle"] and not world.weather_ticks:
            self._fair_ticks = (self._fair_ticks or world.rng.randint(*_FAIR_TICKS)) - 1
            if not self._fair_ticks:
                world.weather = "thunder" if world.rng.random() < _STORMY_SHARE else "rain"
                world.weather_ticks = world.rng.randint(*_RAIN_TICKS)

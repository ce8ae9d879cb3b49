"""difficulty, gamerule, weather, time and tick."""

from typing import cast, get_args

from cairn.config.sim import Difficulty
from cairn.sim.commands.reader import Reader, qualified
from cairn.sim.commands.source import DIMENSION, Action, Source
from cairn.sim.commands.wording import CommandError, Unsupported, worded
from cairn.sim.model.world import DAY_TICKS, DEFAULT_RULES, Weather

RENAMED_RULES = {
    "doDaylightCycle": "advance_time",
    "doEntityDrops": "entity_drops",
    "doImmediateRespawn": "immediate_respawn",
    "doInsomnia": "spawn_phantoms",
    "doMobLoot": "mob_drops",
    "doMobSpawning": "spawn_mobs",
    "doTileDrops": "block_drops",
    "doWeatherCycle": "advance_weather",
    "drowningDamage": "drowning_damage",
    "fallDamage": "fall_damage",
    "fireDamage": "fire_damage",
    "freezeDamage": "freeze_damage",
    "keepInventory": "keep_inventory",
    "mobGriefing": "mob_griefing",
    "naturalRegeneration": "natural_health_regeneration",
    "randomTickSpeed": "random_tick_speed",
    "showDeathMessages": "show_death_messages",
}
"""Their names from 1.21.11 on."""

_TIMES_OF_DAY = {"day": 1000, "noon": 6000, "night": 13000, "midnight": 18000}
_CLOCKS_SINCE = (26, 1)


def difficulty(reader: Reader) -> Action:
    wanted = reader.literal(*get_args(Difficulty)) if reader.more else ""

    def run(source: Source) -> None:
        world = source.world
        if wanted == world.difficulty:
            raise CommandError("commands.difficulty.failure", wanted)
        world.difficulty = cast(Difficulty, wanted or world.difficulty)
        title = worded(world.game, f"options.difficulty.{world.difficulty}")
        source.reply(f"commands.difficulty.{'success' if wanted else 'query'}", title)

    return run


def gamerule(reader: Reader) -> Action:
    rules = {name: name for name in DEFAULT_RULES}
    name = reader.take(lambda reader: reader.match("[^ ]*"))
    start = reader.at - len(name)
    if reader.game.release >= (1, 21, 11):
        rules = {new: old for old, new in RENAMED_RULES.items()}
        name = name.removeprefix("minecraft:")
    if name not in rules:
        if name in DEFAULT_RULES or name in RENAMED_RULES.values():
            raise reader.error("command.unknown.argument", at=start)
        raise Unsupported(f"the game rule {name}")
    rule, value = rules[name], cast(int | None, None)
    if reader.more:
        switch = isinstance(DEFAULT_RULES[rule], bool)
        value = reader.take(Reader.boolean if switch else Reader.integer)

    def run(source: Source) -> None:
        if value is not None:
            source.world.rules[rule] = value
        key = f"commands.gamerule.{'query' if value is None else 'set'}"
        source.reply(key, name, str(source.world.rules[rule]).lower())

    return run


def weather(reader: Reader) -> Action:
    wanted = cast(Weather, reader.literal(*get_args(Weather)))
    ticks = reader.optional(lambda reader: reader.ticks(1), 0)

    def run(source: Source) -> None:
        source.world.weather, source.world.weather_ticks = wanted, ticks
        source.reply(f"commands.weather.set.{wanted}")

    return run


def time(reader: Reader) -> Action:
    clocks = reader.game.release >= _CLOCKS_SINCE
    verb = reader.literal("set", "add", "query", unsupported=("of", "pause", "resume", "rate"))
    if verb == "query":
        return _query_clock(reader) if clocks else _query_time(reader)
    marker = reader.accept(*_TIMES_OF_DAY) if verb == "set" else ""
    ticks = _TIMES_OF_DAY[marker] if marker else reader.take(Reader.ticks)

    def run(source: Source) -> None:
        world = source.world
        if clocks and marker:
            world.day_time += (ticks - world.day_time) % DAY_TICKS or DAY_TICKS
            source.reply("commands.time.set.time_marker", DIMENSION, qualified(marker))
            return
        world.day_time = ticks + (world.day_time if verb == "add" else 0)
        if clocks:
            source.reply("commands.time.set.absolute", DIMENSION, world.day_time)
        else:
            source.reply(
                "commands.time.set", ticks if verb == "set" else world.day_time % DAY_TICKS
            )

    return run


def tick(reader: Reader) -> Action:
    verb = reader.literal("query", "rate", "step", "freeze", "unfreeze", unsupported=("sprint",))
    if verb == "step":
        return _stop_stepping if reader.accept("stop") else _step(reader)
    rate = reader.take(lambda it: it.decimal("float", 1.0, 10000.0)) if verb == "rate" else 0.0

    def run(source: Source) -> None:
        world = source.world
        if verb == "rate":
            world.tick_rate = rate
            source.reply("commands.tick.rate.success", f"{rate:.1f}")
            return
        if verb != "query":
            world.frozen, world.steps_left = verb == "freeze", 0
        source.reply(f"commands.tick.status.{'frozen' if world.frozen else 'running'}")
        if verb == "query":
            # Vanilla goes on with timings, which the simulator does not keep.
            key, target = "commands.tick.query.rate.running", f"{world.tick_rate:.1f}"
            source.replies.append(worded(world.game, key, target, "", "").splitlines()[0])

    return run


def _query_time(reader: Reader) -> Action:
    what = reader.literal("daytime", "gametime", "day")

    def run(source: Source) -> None:
        day, daytime = divmod(source.world.day_time, DAY_TICKS)
        answers = {"daytime": daytime, "gametime": source.world.age, "day": day}
        source.reply("commands.time.query", answers[what])

    return run


def _query_clock(reader: Reader) -> Action:
    what = reader.literal("time", "gametime", "day")

    def run(source: Source) -> None:
        world = source.world
        if what == "time":
            source.reply("commands.time.query.absolute", DIMENSION, world.day_time)
        elif what == "day":
            source.reply(
                "commands.time.query.timeline", qualified(what), world.day_time % DAY_TICKS
            )
        else:
            source.reply("commands.time.query.gametime", world.age)

    return run


def _step(reader: Reader) -> Action:
    ticks = reader.optional(lambda reader: reader.ticks(1), 1)

    def run(source: Source) -> None:
        if not source.world.frozen:
            raise CommandError("commands.tick.step.fail")
        source.world.steps_left = ticks
        source.reply("commands.tick.step.success", ticks)

    return run


def _stop_stepping(source: Source) -> None:
    if not source.world.steps_left:
        raise CommandError("commands.tick.step.stop.fail")
    source.world.steps_left = 0
    source.reply("commands.tick.step.stop.success")

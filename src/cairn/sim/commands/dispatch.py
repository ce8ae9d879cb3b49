"""From a line of text to its reply."""

from collections.abc import Callable

from cairn.game.geometry import block_of
from cairn.sim.commands import building, entities, giving, players, settings
from cairn.sim.commands.data import data
from cairn.sim.commands.execute import execute
from cairn.sim.commands.forceload import forceload
from cairn.sim.commands.reader import Reader
from cairn.sim.commands.source import Action, Source
from cairn.sim.commands.wording import CommandError, Unsupported
from cairn.sim.model.world import World


def run_command(world: World, line: str, *, loads_chunks: bool = False) -> str:
    """As from RCON: at the world's spawn, and with the replies run together.

    With `loads_chunks`, no position inside the world is "not loaded".
    """
    reader = Reader(world.game, line.removeprefix("/"))
    source = Source(world, block_of(world.spawn), loads_chunks=loads_chunks)
    try:
        action = _read_command(reader)
        reader.finish()
        action(source)
    except CommandError as error:
        source.replies.append(error.reply(world.game))
    except Unsupported as error:
        return str(error)
    return "".join(source.replies)


def _read_command(reader: Reader) -> Action:
    start, name = reader.at, reader.match("[^ ]*")
    if name not in COMMANDS:
        raise reader.error(f"command.unknown.{'argument' if start else 'command'}", at=start)
    return COMMANDS[name](reader)


COMMANDS: dict[str, Callable[[Reader], Action]] = {
    "ban": players.ban,
    "clear": giving.clear,
    "clone": building.clone,
    "damage": entities.damage,
    "data": data,
    "difficulty": settings.difficulty,
    "effect": entities.effect,
    "execute": lambda reader: execute(reader, _read_command),
    "fill": building.fill,
    "forceload": forceload,
    "gamemode": players.gamemode,
    "gamerule": settings.gamerule,
    "give": giving.give,
    "item": giving.item,
    "kick": players.kick,
    "kill": entities.kill,
    "list": players.list_players,
    "pardon": players.pardon,
    "say": players.say,
    "setblock": building.setblock,
    "setworldspawn": players.setworldspawn,
    "spawnpoint": players.spawnpoint,
    "summon": entities.summon,
    "tag": entities.tag,
    "teleport": entities.teleport,
    "tick": settings.tick,
    "time": settings.time,
    "tp": entities.teleport,
    "weather": settings.weather,
}

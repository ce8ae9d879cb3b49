"""gamemode, spawnpoint, setworldspawn, kick, ban, pardon, say and list."""

from typing import cast

from cairn.config.sim import GameMode
from cairn.game.geometry import BlockPos, Vec3, block_of
from cairn.sim.commands.positions import LocatedBlock, check_in_bounds, read_any_block
from cairn.sim.commands.reader import Reader
from cairn.sim.commands.saved import GAME_MODES
from cairn.sim.commands.selectors import ITSELF, read_players
from cairn.sim.commands.source import DIMENSION, Action, Source, name_of
from cairn.sim.commands.wording import Unsupported, worded
from cairn.sim.model.entity import translated
from cairn.sim.model.events import Announced

_MAX_PLAYERS = 20
_SPAWNS_HAVE_PITCH_SINCE = (1, 21, 9)


def gamemode(reader: Reader) -> Action:
    if (mode := reader.take(Reader.word)) not in GAME_MODES:
        raise reader.error("argument.gamemode.invalid", mode)
    targets, title = reader.optional(read_players, ITSELF), worded(reader.game, f"gameMode.{mode}")

    def run(source: Source) -> None:
        for player in targets.players(source):
            if player.mode == mode:
                continue
            player.mode = cast(GameMode, mode)
            if player is source.entity:
                source.reply("commands.gamemode.success.self", title)
            else:
                notice = translated("gameMode.changed", translated(f"gameMode.{mode}"))
                source.world.emit(Announced(notice, to=player))
                source.reply("commands.gamemode.success.other", player.name, title)

    return run


def spawnpoint(reader: Reader) -> Action:
    targets, locate = reader.optional(read_players, ITSELF), _read_spawn(reader)

    def run(source: Source) -> None:
        players, block = targets.players(source), locate(source)
        for player in players:
            player.spawn_point, player.spawn_bed = _standing_in(block), None
        key, whom = source.tally("commands.spawnpoint.success", players)
        if source.world.game.release >= _SPAWNS_HAVE_PITCH_SINCE:
            source.reply(f"{key}.new", *block, 0.0, 0.0, DIMENSION, whom)
        else:
            source.reply(key, *block, 0.0, DIMENSION, whom)

    return run


def setworldspawn(reader: Reader) -> Action:
    locate = _read_spawn(reader)

    def run(source: Source) -> None:
        block = locate(source)
        source.world.spawn = _standing_in(block)
        if source.world.game.release >= _SPAWNS_HAVE_PITCH_SINCE:
            source.reply("commands.setworldspawn.success.new", *block, 0.0, 0.0, DIMENSION)
        else:
            source.reply("commands.setworldspawn.success", *block, 0.0)

    return run


def kick(reader: Reader) -> Action:
    targets, given = reader.take(read_players), reader.optional(Reader.rest, "")
    usual = "multiplayer.disconnect.kicked"

    def run(source: Source) -> None:
        for player in targets.players(source):
            player.kick({"text": given} if given else translated(usual))
            source.reply("commands.kick.success", player.name, given or worded(reader.game, usual))

    return run


def ban(reader: Reader) -> Action:
    name, reason = reader.take(Reader.word), reader.optional(Reader.rest, "Banned by an operator.")

    def run(source: Source) -> None:
        if name.lower() in source.world.bans:
            source.replies.append("Nothing changed. The player is already banned")
            return
        source.world.bans[name.lower()] = reason
        source.replies.append(f"Banned {name}: {reason}")
        if player := source.world.player_named(name):
            player.kick(translated("multiplayer.disconnect.banned"))

    return run


def pardon(reader: Reader) -> Action:
    name = reader.take(Reader.word)

    def run(source: Source) -> None:
        was_banned = source.world.bans.pop(name.lower(), None) is not None
        unchanged = "Nothing changed. The player isn't banned"
        source.replies.append(f"Unbanned {name}" if was_banned else unchanged)

    return run


def say(reader: Reader) -> Action:
    text = reader.take(Reader.rest)

    def run(source: Source) -> None:
        speaker = name_of(source.entity) if source.entity else "Rcon"
        source.world.emit(Announced(translated("chat.type.announcement", speaker, text)))

    return run


def list_players(_: Reader) -> Action:
    def run(source: Source) -> None:
        names = source.world.players
        source.reply("commands.list.players", len(names), _MAX_PLAYERS, ", ".join(names))

    return run


def _read_spawn(reader: Reader) -> LocatedBlock:
    locate = reader.optional(read_any_block, lambda source: block_of(source.position))
    if reader.more:
        raise Unsupported("a spawn point's angle")
    return locate


def _standing_in(block: BlockPos) -> Vec3:
    check_in_bounds(block, "argument.pos.outofbounds")
    return block[0] + 0.5, float(block[1]), block[2] + 0.5

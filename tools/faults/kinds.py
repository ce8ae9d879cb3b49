"""Each kind of fault: it is injected, and returns once the bot is fit for work again."""

import math
import resource
import signal
import time
from collections.abc import Callable
from functools import partial
from random import Random

import psutil

from cairn.body.watch import SAFETY_SILENCE_SECONDS
from cairn.game.geometry import TICKS_PER_SECOND, Vec3
from cairn.goals.consulting import WAITING_FOR_THE_MODEL
from cairn.nodes.bringup import NODES, RECORDER
from tools.faults.chores import NAME
from tools.faults.stage import Stage

_ACTS = ("block_place", "use_item", "use_entity", "arm_animation")
_GRACE_TICKS = 10
"""For the last command to lapse, and its packets to arrive."""
_JUMP_TICKS = 12
"""A jump that the last command began has to be flown to its end."""
_SLIDE_BLOCKS = 0.5
_FULL_BYTES = 64
"""No file grows past this. A full disk still takes what overwrites, such as the ledger's figure."""
_SETTLED_TICKS = 10


def fell_node(name: str, number: signal.Signals, stage: Stage, _: Random) -> None:
    old, pulse = stage.node(name), stage.keepsake.pulse(name)
    old.send_signal(number)

    def is_replaced() -> bool:
        return pulse.pid != old.pid

    if name == "safety":
        _require_stillness(stage, is_replaced)
    stage.until(is_replaced)
    if old.is_running():
        stage.complaints.append(f"the old {name} node is still there")
    if name == "executive":
        stage.until(lambda: stage.bot.status.executive == pulse.pid)
    if name == "recorder":
        files = len(list(stage.bag.glob("*.mcap")))
        stage.until(lambda: len(list(stage.bag.glob("*.mcap"))) > files)
    _await_work(stage)


def drop_connection(stage: Stage, _: Random) -> None:
    _outlast(stage, stage.network.cut)


def silence_server(stage: Stage, _: Random) -> None:
    _outlast(stage, stage.network.mute)


def restart_server(stage: Stage, dice: Random) -> None:
    def restart() -> None:
        with stage.server.restarting():
            stage.until(lambda: bool(stage.bot.status.away))
            stage.network.shut()
            stage.wait(dice.uniform(1, 8))
        stage.network.open()

    _outlast(stage, restart)


def stop_endpoint(stage: Stage, dice: Random) -> None:
    """It stays down until the bot has needed it, and for a while after that."""
    told = stage.log.count("The model does not answer")
    stage.endpoint.shut()
    stage.until(lambda: stage.is_at_work() and _is_held(stage))
    stage.wait(dice.uniform(0, 4))
    stage.endpoint.open()
    stage.until(lambda: stage.bot.status.step not in ("", "planning", WAITING_FOR_THE_MODEL))
    if (times := stage.log.count("The model does not answer") - told) != 1:
        stage.complaints.append(f"the user was told of one outage {times} times")


def fill_disk(stage: Stage, dice: Random) -> None:
    """Meanwhile it is given a place and a rule, which must reach the file afterwards."""
    processes, mark = [stage.launcher, *stage.launcher.children()], dice.randrange(10**6)
    told, noticed = stage.log.count("The recording goes on"), stage.bot.status.noticed
    _limit_files(processes, _FULL_BYTES)
    stage.order(f"!setplace spot{mark} 1 -60 1")
    stage.order("!addRule always mine iron when you see it")
    stage.wait(dice.uniform(2.5, 4))
    places = "SELECT name FROM places"
    if f"spot{mark}" in stage.remembered(places):
        stage.complaints.append("the disk was not full")
    _limit_files(processes, resource.RLIM_INFINITY)
    stage.until(lambda: f"spot{mark}" in stage.remembered(places))
    if len(stage.remembered("SELECT body FROM agenda WHERE kind = 'rule'")) != 2:
        stage.complaints.append("a rule that was given on a full disk is not in the file")
    stage.order("!endRule 2")
    stage.until(lambda: stage.log.count("The recording goes on") > told)
    status = stage.bot.status
    news = status.notices[len(status.notices) - (status.noticed - noticed) :]
    # Of the memory file it is told again only after a minute without trouble.
    times = sum("my memory file" in each for each in news)
    if stage.log.count("Cannot write to") != told + 1 or times not in ((0, 1) if told else (1,)):
        stage.complaints.append("the user was not told of a full disk once")


def _is_held(stage: Stage) -> bool:
    return stage.bot.status.step == WAITING_FOR_THE_MODEL


def _limit_files(processes: list[psutil.Process], size: int) -> None:
    for each in processes:
        each.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def _outlast(stage: Stage, fault: Callable[[], None]) -> None:
    logins = stage.keepsake.tally.logins
    fault()
    stage.until(lambda: stage.keepsake.tally.logins > logins)
    _await_work(stage)


def _await_work(stage: Stage) -> None:
    """By a status that is newer than the cure."""
    tick = stage.keepsake.tally.tick + _SETTLED_TICKS
    stage.until(
        lambda: stage.bot.status.uptime * TICKS_PER_SECOND > tick and stage.bot.status.ready
    )


def _require_stillness(stage: Stage, is_over: Callable[[], bool]) -> None:
    def position() -> Vec3 | None:
        return stage.server.call(lambda it: (bot := it.player_named(NAME)) and bot.position)

    began, lapsed = time.monotonic(), stage.keepsake.tally.tick + _GRACE_TICKS
    stage.until(lambda: stage.keepsake.tally.tick >= lapsed or is_over())
    sent = len(stage.packets)
    stage.until(lambda: stage.keepsake.tally.tick >= lapsed + _JUMP_TICKS or is_over())
    start = position()
    while not is_over():
        packets, here, seconds = stage.packets[sent:], position(), time.monotonic() - began
        has_moved = start and here and math.dist(start[::2], here[::2]) > _SLIDE_BLOCKS
        if not is_over() and (has_moved or any(each.name in _ACTS for each in packets)):
            stage.complaints.append("it acted without safety")
            return
        if not is_over() and here and seconds > SAFETY_SILENCE_SECONDS + 2:
            stage.complaints.append("it stayed in the world without safety")
            return
        stage.wait(0.1)


KINDS: dict[str, Callable[[Stage, Random], None]] = {
    **{
        f"{verb}-{node.name}": partial(fell_node, node.name, number)
        for verb, number in (("kill", signal.SIGKILL), ("freeze", signal.SIGSTOP))
        for node in (*NODES, RECORDER)
    },
    "dropped-connection": drop_connection,
    "server-restart": restart_server,
    "silent-server": silence_server,
    "endpoint-down": stop_endpoint,
    "full-disk": fill_disk,
}

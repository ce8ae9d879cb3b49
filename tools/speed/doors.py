"""Each command, action and API call, across processes: python -m tools.speed.doors [PART...]"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import rclpy.task
from rclpy.action import ActionClient

from cairn.chat.commands import read_command
from cairn.client.bot import Bot
from cairn.config.sim import SimConfig
from cairn.memory.memory import Memory
from cairn.nodes.actions import action_type, goal_message
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import SKILLS, Logout
from tools.recording import repeat
from tools.rig import CAIRN, absent_model, rig
from tools.speed.cases import CASES, SCALES, draw_halls, fill_memory

T = TypeVar("T")

_FLAT = ("--world", "flat", "--fast")
_FAR_GOAL = "!goto 9000 -60 0"
_DISCOVERY_SECONDS = 1.0


def _row(what: str, scale: int, wall: float, cpu: float, remark: str = "") -> None:
    print(f"| {what} | {scale} | {wall:.2f} | {cpu:.2f} |{remark}", flush=True)


def _call(what: str, scale: int, work: Callable[[], T]) -> T:
    wall, cpu = time.monotonic(), time.process_time()
    result = work()
    _row(what, scale, time.monotonic() - wall, time.process_time() - cpu)
    return result


def _command(what: str, scale: int, *arguments: object) -> None:
    """Its CPU includes that of the processes that it starts."""
    wall, cpu = time.monotonic(), sum(os.times()[2:4])
    ended = subprocess.run([*CAIRN, *map(str, arguments)], capture_output=True, text=True)
    remark = f" exit {ended.returncode}: {(ended.stderr or ended.stdout)[-160:]!r}"
    spent = time.monotonic() - wall, sum(os.times()[2:4]) - cpu
    _row(f"cairn {what}", scale, *spent, remark * bool(ended.returncode))


def alone(folder: Path, scale: int) -> None:
    """The commands that need no running bot."""
    goal, bag, page = CASES["goto"](scale).goal, folder / "bag", folder / "report.html"
    _command("--help", scale, "--help")
    with absent_model() as model:
        _command("doctor, with no model", scale, "doctor", "--endpoint", model)
        _command("run --record", scale, "run", goal, *_FLAT, "--record", bag, "--endpoint", model)
    _command("replay --check", scale, "replay", bag, "--check")
    repeat(bag, long := folder / "long", 60 * scale)
    _command("replay, the last second", scale, "replay", long, "--seek", 60 * scale - 1)
    _command("report", scale, "report", long, "--out", page)
    scenario = files("cairn.bench.scenarios") / "shipped" / "craft.yaml"
    _command("scenario", scale, "scenario", *[scenario] * scale)
    seeds = ("--worlds", "seed", "--seeds", f"1-{20 * scale}")
    _command("bench --dry-run", scale, "bench", "logs", *seeds, "--dry-run")


def team(_: Path, scale: int) -> None:
    with absent_model() as model:
        goal = f"!collect dirt {4 * scale}"
        _command("team", scale, "team", goal, "--bots", 2, *_FLAT, "--endpoint", model)


def attached(folder: Path, scale: int) -> None:
    """In real time, with 500 of everything in memory and 6 goals queued, times the scale."""
    draw_halls(folder)
    with rig(SimConfig(world="flat"), {"building": {"folder": str(folder)}}) as bot:
        fill_memory(Memory(bot.memory_file), 500 * scale)
        here = "--namespace", bot.namespace
        with _call("Bot()", scale, lambda: Bot(bot.namespace)) as client:
            _api(client, scale)
            _command("status", scale, "status", *here)
            _command("do", scale, "do", "where are you", *here)
            _command("stop --emergency", scale, "stop", "--emergency", *here)
            _command("stop --release", scale, "stop", "--release", *here)
            _command("stop", scale, "stop", *here)
            _actions(client, scale)


def _api(client: Bot, scale: int) -> None:
    _call("Bot.state", scale, client.state)
    sent = _call("Bot.send", scale, lambda: client.send(_FAR_GOAL))
    for number in range(6 * scale - 1):
        client.send(f"{_FAR_GOAL[:-1]}{number + 1}")
    _call("Bot.do", scale, lambda: client.do("!inventory"))
    _call("Bot.watch, the first status", scale, lambda: next(client.watch(sent)))
    _call("cancel and Bot.wait", scale, lambda: (sent.cancel(), client.wait(sent)))


def _actions(client: Bot, scale: int) -> None:
    """From the goal to its first feedback, and on through a cancellation to its result."""

    def done(future: rclpy.task.Future) -> Any:
        while not future.done():
            client.spin()
        return future.result()

    def visit(name: str) -> None:
        goal, heard = goal_message(read_command(CASES[name](scale).goal), Checkpoint()), []
        handle = done(actions[name].send_goal_async(goal, heard.append))
        result = handle.get_result_async()
        while not (heard or result.done()):
            client.spin()
        handle.cancel_goal_async()
        done(result)

    names = sorted(SKILLS, key=lambda name: SKILLS[name] is Logout)
    actions = {name: ActionClient(client.node, action_type(SKILLS[name]), name) for name in names}
    for action in actions.values():
        action.wait_for_server()
    time.sleep(_DISCOVERY_SECONDS)
    for name in names:
        _call(f"action {name}", scale, lambda name=name: visit(name))
    for action in actions.values():
        action.destroy()


PARTS = {"attached": attached, "alone": alone, "team": team}

if __name__ == "__main__":
    print("| What | Scale | Wall s | CPU s |")
    for part in sys.argv[1:] or PARTS:
        for size in SCALES:
            with TemporaryDirectory() as scratch:
                PARTS[part](Path(scratch), size)
